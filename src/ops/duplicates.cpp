#include <algorithm>
#include <format>
#include <ranges>

#include "base/text.hpp"
#include "engine/sql.hpp"
#include "ops/clauses.hpp"
#include "ops/job.hpp"
#include "ops/sources.hpp"
#include "ops/tools.hpp"
#include "table/census.hpp"

namespace sleuth::ops {
namespace {

using base::Json;

std::vector<const table::Column*> compared(const table::Table& table, const std::vector<std::string>& names) {
  std::vector<const table::Column*> columns;
  for (const table::Column& column : table.columns) {
    if (std::ranges::contains(names, engine::identifier(column.name))) columns.push_back(&column);
  }
  return columns;
}

std::optional<engine::Result> repeated_values(Job& job, const table::Column& column) {
  auto census = table::take_census(job.table(), column, {.repeated = job.limits.rows}, job.limits.stop);
  if (!census) return std::nullopt;
  engine::Result result{.schema = {{column.name, column.type}, {"_dup_count", {.kind = table::Kind::integer}}},
                        .total = census->repeated_count};
  for (auto& [value, count] : census->repeated) result.rows.push_back({std::move(value), std::to_string(count)});
  if (const std::uint64_t missing = column.stats.null_count; missing > 1) {
    const auto ahead = std::ranges::count_if(census->repeated, [&](const auto& one) { return one.count >= missing; });
    result.rows.insert(result.rows.begin() + ahead, {std::nullopt, std::to_string(missing)});
    result.rows.resize(std::min(result.rows.size(), job.limits.rows));
    ++result.total;
  }
  return job.fitted(std::move(result));
}

/// Rows can repeat only where an id among the compared `columns` does, and that spares grouping all the others.
std::string where_ids_repeat(const Job& job, std::vector<const table::Column*> columns) {
  constexpr std::size_t most_listed = 10'000;
  constexpr std::size_t most_tried = 2;
  const std::uint64_t rows = job.table().row_count;
  std::erase_if(columns, [&](const table::Column* column) { return column->stats.distinct_count <= rows / 10 * 9; });
  std::ranges::stable_partition(columns, [](const table::Column* column) { return column->type.is_number(); });
  for (const table::Column* column : columns | std::views::take(most_tried)) {
    const auto census = table::take_census(job.table(), *column, {.repeated = most_listed}, job.limits.stop);
    if (!census || census->repeated_count > most_listed) continue;
    Json ids = Json::array();
    for (const table::ValueCount& id : census->repeated) ids.push_back(id.value);
    return std::format(" WHERE {0} IS NULL OR {0} IN (SELECT unnest({1}::JSON::VARCHAR[])::{2})",
                       engine::identifier(column->name), engine::literal(base::dump(ids)),
                       table::type_name(column->type));
  }
  return "";
}

engine::Result duplicates(Job& job) {
  const std::vector<std::string> names = columns_or_all(job, "columns");
  const auto columns = compared(job.table(), names);
  if (names.size() == 1 && job.may_skip_engine()) {
    if (auto result = repeated_values(job, *columns.at(0))) return std::move(*result);
  }
  return job.run(std::format(
      "SELECT {0}, count(*) AS _dup_count FROM {1}{2} GROUP BY {0} HAVING count(*) > 1 ORDER BY _dup_count DESC, {0}",
      base::join(names, ", "), job.from(), where_ids_repeat(job, columns)));
}

Json find_duplicates(Job& job) {
  Json keys = engine::to_json(duplicates(job));
  keys["key_columns"] = Json(keys["schema"].begin(), keys["schema"].end() - 1);
  return keys;
}

}  // namespace

Operation find_duplicates_tool() {
  return {.name = "find_duplicates",
          .summary = "Values that stand in more than one row, most repeated first",
          .parameters = {{"columns", Parameter::Kind::list, "Columns to compare (all)", "COLUMN"}, limit_parameter()},
          .names_columns_given = "columns",
          .run = find_duplicates};
}

}  // namespace sleuth::ops
