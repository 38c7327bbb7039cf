#include <algorithm>
#include <format>

#include "ask/checks/claim.hpp"
#include "ask/checks/cuts.hpp"
#include "ask/period.hpp"
#include "ask/prompt/examples.hpp"
#include "card/inflect.hpp"
#include "plan/words/vocabulary.hpp"

namespace sleuth::ask {
namespace {

using card::ColumnId;
using card::Role;
using engine::Aggregate;
using plan::Cue;

constexpr std::string_view periods = "day week month quarter year";

std::optional<ColumnId> named_as(const Claim& c, const Mention* mention, std::initializer_list<Role> roles) {
  std::optional<ColumnId> best;
  for (const ColumnId column : mention == nullptr ? std::set<ColumnId>{} : mention->named) {
    const bool is_whole_name = c.question.has_all(column_at(c.inquiry.dataset, column).name);
    if (std::ranges::contains(roles, c.meaning(column).role) && (!best || is_whole_name)) best = column;
  }
  return best;
}

std::optional<ColumnId> label_named(const Claim& c, const Mention* mention) {
  return named_as(c, mention, {Role::category, Role::reference, Role::text});
}

bool ranks(const Claim& c) {
  return asks_for_rows(c.question, 1) && !c.says("at_least at_most last_month last_year last_week last_quarter");
}

// "How many donors" counts different donors, and "how many hours" adds hours up.
Doubt wrong_count(const Claim& c) {
  const Mention* counted = c.after("how_many number_of");
  if (counted == nullptr || c.outline.selects > 1 || c.says("average avg mean median")) return std::nullopt;
  const bool is_distinct = std::ranges::any_of(c.outline.aggregates, &Aggregate::is_distinct);
  const auto& tables = c.inquiry.dataset.tables();
  const std::size_t largest =
      std::ranges::max(c.outline.tables, {}, [&](const auto& use) { return tables[use.table].row_count; }).table;
  const bool is_the_rows = counted->tables.contains(largest);
  if (const auto measure = named_as(c, counted, {Role::measure}); measure && !is_the_rows && !label_named(c, counted)) {
    return c.calls("sum") || c.outline.aggregates.empty()
               ? std::nullopt
               : doubt("counts rows instead of adding up", std::format("SUM({})", c.name(*measure)));
  }
  const auto is_read = [&](const engine::TableUse& use) { return counted->tables.contains(use.table); };
  if (!counted->tables.empty() && counted->named.empty() && std::ranges::none_of(c.outline.tables, is_read))
    return doubt("counts something else");
  const bool ends_the_noun =
      counted == &c.mentions.back() || !counted[1].tables.contains(largest) || counted[1].word.ends_with("ed");
  if (const auto thing = label_named(c, counted);
      thing && !is_the_rows && !is_distinct && ends_the_noun && !counted->is_value) {
    return doubt("counts rows instead of different things", std::format("COUNT(DISTINCT {})", c.name(*thing)));
  }
  return is_the_rows && !c.calls("count count_if") ? doubt("counts nothing", "COUNT(*)") : std::nullopt;
}

Doubt wrong_share(const Claim& c) {
  const bool in_percent = c.asks("percent percentage pct") || (c.question.text.contains('%') && !c.calls("< >"));
  if (!in_percent && !c.asks("share proportion rate ratio")) return std::nullopt;
  if (!c.calls("/ avg")) return doubt("computes no share", "100.0 * COUNT_IF(...) / COUNT(*)");
  if (in_percent && !c.outline.constants.contains("100")) return doubt("gives a fraction for a percentage", "100.0 *");
  if (c.result.total == 1 && engine::to_number(c.result.rows[0].back()) == 100.0)
    return doubt("divides the part by itself");
  // In "percent of A that are B", A narrows the whole as well as the part.
  const Mention* whole = c.after("percent_of percentage_of pct_of share_of proportion_of");
  for (const NamedValue& named : likeliest_values(c.inquiry)) {
    const auto is_in_the_part = [&](const Aggregate& aggregate) { return aggregate.columns.contains(named.column); };
    const bool has_other_tests = c.outline.conditions.size() > 1 || c.outline.columns.size() > 1;
    if (whole == nullptr || !words_of(named.phrase).front().starts_with(whole->word) || !has_other_tests) continue;
    if (c.outline.filter_words.empty() && std::ranges::any_of(c.outline.aggregates, is_in_the_part)) {
      return doubt("takes the share of all rows",
                   c.inquiry.share == Share::schema ? "" : "WHERE " + condition_for(c.inquiry, named));
    }
  }
  return std::nullopt;
}

Doubt wrong_average(const Claim& c) {
  if (c.asks("median") && !c.calls("median quantile_cont")) return doubt("takes no median", "MEDIAN()");
  if (!c.asks("average avg mean")) return std::nullopt;
  if (!c.calls("avg mean /")) return doubt("takes no average", "AVG()");
  const Mention* unit = c.after("per");
  const bool is_per_period = c.asks("daily weekly monthly yearly") || (unit != nullptr && among(periods, unit->word));
  return is_per_period && c.is_simple() && !c.calls("/") ? doubt("averages rows, not periods") : std::nullopt;
}

Doubt senseless_aggregate(const Claim& c) {
  for (const Aggregate& aggregate : c.outline.aggregates) {
    if (aggregate.columns.size() != 1 || !among("sum avg", aggregate.function)) continue;
    const ColumnId column = *aggregate.columns.begin();
    const card::Meaning meaning = c.meaning(column);
    if (meaning.role == Role::key || meaning.role == Role::reference) return doubt("adds up an id", "COUNT(*)");
    if (meaning.role != Role::measure) continue;
    if (aggregate.function == "avg" && meaning.additivity == card::Additivity::adds &&
        !c.says("average avg mean typical")) {
      return doubt("averages what the question totals", std::format("SUM({})", c.name(column)));
    }
    const auto meanings = card::meanings(c.inquiry.dataset.profiled_tables()[column.table]);
    const bool is_over_time = std::ranges::contains(meanings, Role::date, &card::Meaning::role) &&
                              !std::ranges::contains(meanings, Role::key, &card::Meaning::role);
    const bool fixes_a_date =
        std::ranges::any_of(c.outline.columns, [&](ColumnId used) { return c.meaning(used).role == Role::date; });
    if (meaning.additivity == card::Additivity::snapshot && is_over_time && !fixes_a_date)
      return doubt("adds up a level across dates");
    if (aggregate.function == "sum" && meaning.additivity == card::Additivity::rate && !c.says(Cue::sum) &&
        !c.says(Cue::how_much)) {
      return doubt("adds up a rate", std::format("AVG({})", c.name(column)));
    }
  }
  return std::nullopt;
}

Doubt wrong_grouping(const Claim& c) {
  const Mention* group = c.after(ranks(c) || c.says(Cue::top) ? "each" : "by each per");
  const auto label = label_named(c, group);
  if (label && !group->is_value && group->tables.empty() &&
      std::ranges::none_of(group->named, [&](ColumnId column) { return c.outline.grouped_by.contains(column); }) &&
      !c.calls("/")) {
    return doubt("does not group by " + group->word, "GROUP BY " + c.name(*label));
  }
  const bool splits = c.says(
      "by each per every vs versus and or breakdown distribution split compare trend over_time monthly daily weekly "
      "yearly quarterly");
  const bool wants_one_number = c.says("how_many how_much what_percent what_percentage") ||
                                among("total average avg median", c.question.words.front());
  if (wants_one_number && !splits && c.result.total > 1) return doubt("gives several rows for one number");
  if (c.says("vs versus") && c.result.total * c.result.schema.size() < 2) return doubt("compares nothing");
  std::string by_period;
  if (const auto date = date_column(c.inquiry); date && group != nullptr && among(periods, group->word)) {
    by_period = group->word == "year" ? std::format("SELECT year({}) AS year", c.name(*date))
                                      : std::format("SELECT DATE_TRUNC('{0}', {1}) AS {0}", group->word, c.name(*date));
    if (c.outline.grouped_by.empty() && !c.calls("/")) return doubt("does not group by " + group->word, by_period);
  }
  const bool shows_groups =
      c.outline.selects > 1 || std::ranges::includes(c.outline.any_output.columns, c.outline.grouped_by);
  return shows_groups || c.result.total == 1 ? std::nullopt : doubt("does not show what it groups by", by_period);
}

Doubt wrong_ranking(const Claim& c) {
  for (const engine::Limit& limit : c.outline.limits) {
    if (limit.is_outermost && !asks_for_rows(c.question, limit.count))
      return doubt("keeps fewer rows than were asked for");
  }
  if (!ranks(c)) return std::nullopt;
  if (c.asks("second third") && !c.outline.has_offset)
    return doubt("gives the first", "LIMIT 1 OFFSET " + std::string(c.says("second") ? "1" : "2"));
  const bool wants_lowest =
      c.asks("lowest least fewest smallest shortest cheapest lightest bottom minimum min earliest youngest");
  const bool wants_highest = c.asks("highest most largest biggest longest heaviest top maximum max busiest best");
  const bool gives_highest = c.outline.descends.value_or(c.calls("max"));
  const bool gives_lowest = c.outline.descends ? !*c.outline.descends : c.calls("min");
  const std::string grouping = c.outline.grouped_by.empty() ? "" : "GROUP BY 1 ";
  const bool worst_is_lowest = c.asks("worst") && std::ranges::any_of(c.mentions, [](const Mention& mention) {
                                 return mention.cues.has(Cue::merit);
                               });
  if ((wants_lowest || worst_is_lowest) && !wants_highest && !gives_lowest)
    return doubt("does not find the lowest", grouping + "ORDER BY 2 ASC");
  if (wants_highest && !wants_lowest && !gives_highest)
    return doubt("does not find the highest", grouping + "ORDER BY 2 DESC");

  const Mention* subject = c.after("which");
  const auto label = label_named(c, subject);
  const bool is_a_period = subject != nullptr && among(periods, subject->word);
  if ((is_a_period ||
       (label && c.says("most least fewest") && !c.says("most_expensive most_recent least_expensive"))) &&
      c.outline.grouped_by.empty() &&
      !(label && card::is_unique(column_at(c.inquiry.dataset, *label), c.inquiry.dataset.tables()[label->table]))) {
    return doubt("ranks single rows instead of totals", label ? "GROUP BY " + c.name(*label) : "");
  }
  const bool names_nothing =
      std::ranges::all_of(c.result.schema, [](const engine::Field& field) { return field.type.is_number(); }) &&
      c.result.schema.size() == 1;
  const bool names_its_measure = std::ranges::any_of(
      c.mentions, [&](const Mention& mention) { return mention.tables.empty() && c.uses_any(mention.named); });
  if (names_nothing && c.calls("max min") && (c.says("which who") || !names_its_measure))
    return doubt("gives a number for a thing", "SELECT * ... ORDER BY ... LIMIT 1");
  const bool wants_one =
      (wants_lowest || wants_highest) && c.says("which who") && !c.says("each by per") && c.outline.limits.empty();
  return wants_one && c.result.total > 1 && c.is_simple() ? doubt("does not pick one", "LIMIT 1") : std::nullopt;
}

}  // namespace

Doubt doubt_computation(const Claim& claim) {
  const auto& rows = claim.result.rows;
  if (rows.empty() || std::ranges::none_of(rows, [](const engine::Row& row) { return row.back().has_value(); }))
    return doubt("finds nothing");
  for (const auto check :
       {wrong_share, wrong_average, wrong_count, senseless_aggregate, wrong_grouping, wrong_ranking}) {
    if (Doubt found = check(claim)) return found;
  }
  return std::nullopt;
}

}  // namespace sleuth::ask
