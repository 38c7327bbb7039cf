#include "ask/checks/inflation.hpp"

#include <algorithm>
#include <format>

#include "ask/checks/mends.hpp"
#include "ask/reading.hpp"
#include "ask/steps.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "card/roles.hpp"
#include "engine/sql.hpp"
#include "plan/words/vocabulary.hpp"

namespace sleuth::ask {
namespace {

using engine::identifier;

constexpr std::string_view alarm = "a join repeats summed rows";

bool is_unique_key(const Inquiry& inquiry, const std::vector<card::ColumnId>& key) {
  if (key.empty() || !std::ranges::all_of(key, [&](card::ColumnId part) { return part.table == key[0].table; }))
    return false;
  Words names;
  for (const card::ColumnId part : key) names.push_back(identifier(column_at(inquiry.dataset, part).name));
  const std::string sql =
      std::format("SELECT 1 FROM {} WHERE {} IS NOT NULL GROUP BY {} HAVING count(*) > 1 LIMIT 1",
                  identifier(inquiry.dataset.tables()[key[0].table].name), names[0], base::join(names, ", "));
  return inquiry.run(sql, 1).total == 0;
}

// A price is meant to count once for each sale that it is joined to.
bool sums_only_prices(const Inquiry& inquiry, const engine::JoinedSum& sum) {
  return std::ranges::all_of(sum.columns, [&](card::ColumnId origin) {
    const card::Meaning meaning = card::meanings(inquiry.dataset.profiled_tables()[origin.table])[origin.column];
    return meaning.role != card::Role::measure || meaning.additivity == card::Additivity::rate;
  });
}

// Runs the query with a tripwire beside the sum, in the same groups and under the same filters.
bool repeats_rows(const Inquiry& inquiry, const std::string& sql, const engine::JoinedSum& sum) {
  const engine::Dialect dialect = inquiry.dataset.dialect();
  const auto row_of = [&](const std::string& relation) {
    Words columns;
    for (const std::string& name : sum.row_columns)
      columns.push_back((sum.merged_columns.contains(base::lower(name)) ? "" : identifier(relation) + ".") +
                        identifier(name));
    return dialect(engine::phrase::whole_row, identifier(relation), base::join(columns, ", "));
  };
  std::string own_duplicates = "0";
  if (sum.table) {
    own_duplicates = std::format("(SELECT count(*) - count(DISTINCT {}) FROM {} AS summed_row)", row_of("summed_row"),
                                 identifier(inquiry.dataset.tables()[*sum.table].name));
  }
  std::vector<engine::Edit> edits;
  if (sum.inner)
    edits.push_back({{sum.inner->list_end, 0}, std::format(", {} AS carried_row ", row_of(sum.inner->name))});
  const std::string row = sum.inner ? identifier(sum.relation) + ".carried_row" : row_of(sum.relation);
  const std::string present =
      std::format("FILTER (WHERE {}.{} IS NOT NULL)", identifier(sum.relation), identifier(sum.one_column));
  const std::string tripwire =
      std::format("(CASE WHEN count(*) {1} > count(DISTINCT {0}) {1} + {2} THEN {3} ELSE 1 END) * ", row, present,
                  own_duplicates, dialect(engine::phrase::failure, engine::literal(alarm)));
  edits.push_back({{sum.at, 0}, tripwire});
  try {
    static_cast<void>(inquiry.run(engine::edited(sql, edits), rows_kept));
    return false;
  } catch (const base::Error& error) {
    if (error.fault != base::Fault::bad_query) throw;
    return std::string_view(error.what()).contains(std::format("Error: {}", alarm));
  }
}

// Whether the noun at `mention` is the table's rows, unlike the "customer" of "customer orders".
bool names_rows(const Reading& reading, const Mention* mention, std::optional<std::size_t> table) {
  if (mention == nullptr || !table || mention->tables != std::set{*table}) return false;
  const auto is_another_noun = [&](const Mention& next) {
    return next.word == "s" || (!next.tables.empty() && !next.tables.contains(*table) && !next.word.ends_with("ed"));
  };
  return mention == &reading.mentions.back() || !is_another_noun(mention[1]);
}

// Only the question can tell which rows a count was meant to count.
bool is_meant_to_count(const Inquiry& inquiry, const engine::Outline& outline, const engine::JoinedSum& count) {
  if (outline.filters_groups || std::ranges::count(outline.aggregates, "count", &engine::Aggregate::function) != 1)
    return false;
  const Reading reading(inquiry);
  return names_rows(reading, reading.counted(), count.table);
}

// "The average age of members" takes each once. An average price may well be weighted by sales.
bool may_be_weighted(const Inquiry& inquiry, const engine::JoinedSum& average) {
  if (!sums_only_prices(inquiry, average)) return false;
  const Reading reading(inquiry);
  const auto is_money = [](const std::string& word) { return plan::is_a(word, plan::Cue::money); };
  return std::ranges::any_of(words_of(average.one_column), is_money) ||
         std::ranges::none_of(reading.mentions,
                              [&](const Mention& mention) { return names_rows(reading, &mention, average.table); });
}

}  // namespace

std::optional<Problem> find_inflation(const Inquiry& inquiry, Worked& worked) {
  for (const engine::JoinedSum& sum : worked.outline.joined_sums) {
    const bool counts = sum.function == "count";
    const bool averages = !counts && sum.function != "sum";
    if (counts ? !is_meant_to_count(inquiry, worked.outline, sum) : !averages && sums_only_prices(inquiry, sum))
      continue;
    const auto is_unique = [&](const auto& key) { return is_unique_key(inquiry, key); };
    if (std::ranges::all_of(sum.partners, is_unique) || !repeats_rows(inquiry, worked.step.sql, sum)) continue;
    const std::string name = sum.table ? inquiry.dataset.tables()[*sum.table].name : sum.relation;
    const std::string figure =
        counts ? "the count" : std::format("the {} of {}", averages ? "average" : "sum", spaced(sum.one_column));
    if (averages && may_be_weighted(inquiry, sum)) {
      worked.notes.push_back(
          std::format("A join repeats rows of {}, so {} is weighted by how often each is matched.", name, figure));
      continue;
    }
    const bool can_mend = worked.clauses && sum.table;
    return Problem{
        .for_user = std::format("a join repeats rows of {}, so {} takes them more than once", name, figure),
        .for_model = std::format("The join repeats rows of {0}, so {1} is inflated. Aggregate {0} on its own before "
                                 "joining, or filter it with EXISTS in place of the join.",
                                 name, figure),
        .mended =
            can_mend ? mended(*worked.clauses, without_repeats(*sum.table, inquiry.dataset), inquiry.dataset) : ""};
  }
  return std::nullopt;
}

}  // namespace sleuth::ask
