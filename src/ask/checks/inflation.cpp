#include "ask/checks/inflation.hpp"

#include <algorithm>
#include <format>

#include "ask/steps.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "card/roles.hpp"
#include "engine/sql.hpp"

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

}  // namespace

std::optional<Problem> find_inflation(const Inquiry& inquiry, const Worked& worked) {
  for (const engine::JoinedSum& sum : worked.outline.joined_sums) {
    const auto is_unique = [&](const auto& key) { return is_unique_key(inquiry, key); };
    if (sums_only_prices(inquiry, sum) || std::ranges::all_of(sum.partners, is_unique)) continue;
    if (!repeats_rows(inquiry, worked.step.sql, sum)) continue;
    const std::string name = sum.table ? inquiry.dataset.tables()[*sum.table].name : sum.relation;
    return Problem{
        std::format("a join repeats rows of {}, so the sum of {} counts them more than once", name,
                    spaced(sum.one_column)),
        std::format("The join repeats rows of {0}, so sum({1}) is inflated. Total {0} on its own before joining, "
                    "or filter it with EXISTS in place of the join.",
                    name, sum.one_column)};
  }
  return std::nullopt;
}

}  // namespace sleuth::ask
