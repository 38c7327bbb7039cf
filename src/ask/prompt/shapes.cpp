// Examples of the rarer shapes of query, with the question's own columns and other numbers and values than its own.
#include <algorithm>
#include <format>

#include "ask/period.hpp"
#include "ask/prompt/examples.hpp"
#include "ask/terms.hpp"
#include "engine/sql.hpp"

namespace sleuth::ask {
namespace {

using card::ColumnId;
using card::Role;
using plan::Cue;
using Shape = std::optional<Example>;

std::string said(const Reading& r, ColumnId column) { return spaced(column_at(r.inquiry.dataset, column).name); }
std::string table_said(const Reading& r, std::size_t table) { return spaced(r.inquiry.dataset.tables()[table].name); }
std::string table_sql(const Reading& r, std::size_t table) {
  return engine::identifier(r.inquiry.dataset.tables()[table].name);
}

/// A list of things, or their number if that is what the question asks for.
Example of_things(const Reading& r, const Mention& things, const std::string& rest, const std::string& sql) {
  if (!r.says("how_many number_of")) return {std::format("which {} {}", things.word, rest), {}, sql};
  return {std::format("how many {} {}", things.word, rest), {}, std::format("SELECT COUNT(*) FROM ({})", sql)};
}

Shape change(const Reading& r) {
  const auto amounts = r.measures();
  const auto date = date_column(r.inquiry);
  if (!r.says({Cue::growth, Cue::fall}) || !date || !names_a_time(r.question) || amounts.size() != 1) return {};
  const std::string part = finest_part_named(r.question);
  const int first = part == "year" ? 2011 : 3;
  const auto total = [&](int value) {
    return std::format("SUM({}) FILTER (WHERE {}({}) = {})", r.name(amounts[0]), part, r.name(*date), value);
  };
  const bool in_percent = asks_for_percent(r);
  return Example{std::format("{}change in {} from {}", in_percent ? "percent " : "", said(r, amounts[0]),
                             part == "year" ? "2011 to 2012" : (part == "month" ? "march to april" : "q3 to q4")),
                 {},
                 std::format("SELECT {} FROM {}",
                             in_percent ? std::format("100.0 * {} / {} - 100", total(first + 1), total(first))
                                        : std::format("{} - {}", total(first + 1), total(first)),
                             table_sql(r, amounts[0].table))};
}

Shape absent(const Reading& r) {
  const Mention* things = r.after("how_many number_of which");
  if (things == nullptr || !r.asks("never no without")) return {};
  for (const card::Join& join : r.inquiry.dataset.joins()) {
    const auto elsewhere = [&](const Mention& mention) {
      return mention.tables.contains(join.from.table) ||
             std::ranges::contains(mention.named, join.from.table, &ColumnId::table);
    };
    const bool looks_there = std::any_of(things + 1, r.mentions.data() + r.mentions.size(), elsewhere);
    if (!things->tables.contains(join.to.table) || !join.to_is_unique || (!looks_there && !r.asks("never"))) continue;
    const auto label = r.named_as(things, {Role::text});
    const std::string shown = r.name(label && label->table == join.to.table ? *label : join.to);
    return of_things(
        r, *things, "have no " + table_said(r, join.from.table),
        std::format("SELECT {} FROM {} WHERE NOT EXISTS (SELECT 1 FROM {} WHERE {} = {})", shown,
                    table_sql(r, join.to.table), table_sql(r, join.from.table), r.name(join.from), r.name(join.to)));
  }
  return {};
}

Shape test_on_groups(const Reading& r) {
  const Mention* things = r.after("how_many number_of which list");
  if (things == nullptr) things = r.mentions.data();
  auto thing = r.named_as(things, {Role::category, Role::reference});
  const auto date = date_column(r.inquiry);
  const bool counts_days = !thing && date && things->word == "days";
  if (counts_days) thing = date;
  if (!thing || things->is_value) return {};
  const auto having = [&](const std::string& rest, const std::string& test) {
    const bool is_timed = column_at(r.inquiry.dataset, *thing).type.kind == table::Kind::timestamp;
    return of_things(r, *things, rest,
                     std::format("SELECT {} FROM {} GROUP BY 1 HAVING {}",
                                 is_timed ? std::format("CAST({} AS DATE)", r.name(*thing)) : r.name(*thing),
                                 table_sql(r, thing->table), test));
  };
  if (date && r.says("both") && finest_part_named(r.question) == "year") {
    return having("in both 2011 and 2012",
                  std::format("COUNT_IF(year({0}) = 2011) > 0 AND COUNT_IF(year({0}) = 2012) > 0", r.name(*date)));
  }
  if (const auto terms = terms_in(r); terms.size() == 1 && !terms[0].values.empty() && r.asks("never only no")) {
    const std::string test = r.name(terms[0].column) + " = 'Abc'";
    Example example = r.asks("only") ? having("only have abc", std::format("COUNT_IF({}) = COUNT(*)", test))
                                     : having("never have abc", std::format("COUNT_IF({}) = 0", test));
    example.hints = {test};
    return r.inquiry.share == Share::schema ? Shape() : example;
  }
  if (!r.sets_a_bound()) return {};
  if (r.measures().empty() && !r.says("in_total"))
    return having(std::format("have more than 7 {}", table_said(r, thing->table)), "COUNT(*) > 7");
  const auto amount = amount_in(r);
  const bool averages = r.asks("average avg mean");
  if (!amount || amount->table != thing->table ||
      (!averages && r.meaning(*amount).additivity != card::Additivity::adds))
    return {};
  return having(std::format("have {} {} over 7", averages ? "an average" : "a total", said(r, *amount)),
                std::format("{}({}) > 7", averages ? "AVG" : "SUM", r.name(*amount)));
}

Shape against_the_average(const Reading& r) {
  const auto amounts = r.measures();
  const Mention* bound = r.after("above below than over under");
  if (bound == nullptr || !among("average avg mean", bound->word) || amounts.size() != 1) return {};
  return Example{std::format("how many have {} below average", said(r, amounts[0])),
                 {},
                 std::format("SELECT COUNT(*) FROM {0} WHERE {1} < (SELECT AVG({1}) FROM {0})",
                             table_sql(r, amounts[0].table), r.name(amounts[0]))};
}

Shape share_of_each(const Reading& r) {
  const auto group = r.label_named(r.after("by each per"));
  const auto amounts = r.measures();
  if (!group || !asks_for_share(r) || r.asks("rate ratio") || !terms_in(r).empty() || amounts.size() > 1 ||
      r.sets_a_bound() || std::ranges::any_of(r.mentions, &Mention::is_unknown))
    return {};
  const std::string total = amounts.empty() ? "COUNT(*)" : r.aggregate("SUM(", amounts[0]).sql;
  return Example{std::format("{} of all {} for each {}", asks_for_percent(r) ? "percent" : "share",
                             amounts.empty() ? table_said(r, group->table) : said(r, amounts[0]), said(r, *group)),
                 {},
                 std::format("SELECT {0}, {1}{2} / SUM({2}) OVER () FROM {3} GROUP BY 1", r.name(*group),
                             asks_for_percent(r) ? "100.0 * " : "", total, table_sql(r, group->table))};
}

Shape between_dates(const Reading& r) {
  const auto named = date_column(r.inquiry);
  if (!named || !r.measures().empty() || !(r.says(Cue::late) || r.says("days how_long time_to"))) return {};
  const table::Table& table = r.inquiry.dataset.tables()[named->table];
  std::vector<ColumnId> others;
  for (std::size_t c = 0; c < table.columns.size(); ++c) {
    if (table.columns[c].type.is_dated() && c != named->column) others.push_back({named->table, c});
  }
  if (others.empty()) return {};
  if (!r.says(Cue::late)) {
    const auto [from, to] = std::minmax(*named, named->column < others[0].column ? others.back() : others[0]);
    return Example{std::format("longest time in days from {} to {}", said(r, from), said(r, to)),
                   {},
                   std::format("SELECT MAX({}) FROM {}",
                               r.inquiry.dataset.dialect()(engine::phrase::days_between, r.name(from), r.name(to)),
                               table_sql(r, named->table))};
  }
  const auto due = std::ranges::find_if(others, [&](ColumnId column) {
    return any_among("due expected promised deadline planned scheduled", words_of(r.name(column)));
  });
  if (due == others.end()) return {};
  const ColumnId done = r.mentions_column(*named) && named->column > 0 && *named > others[0] ? *named : others.back();
  return Example{
      std::format("how many {} on time", table_said(r, named->table)),
      {},
      std::format("SELECT COUNT(*) FROM {} WHERE {} <= {}", table_sql(r, named->table), r.name(done), r.name(*due))};
}

}  // namespace

std::optional<Example> example_like(const Reading& reading) {
  if (reading.mentions.empty()) return std::nullopt;
  for (const auto shape : {change, absent, against_the_average, test_on_groups, share_of_each, between_dates}) {
    if (Shape example = shape(reading)) return example;
  }
  return std::nullopt;
}

}  // namespace sleuth::ask
