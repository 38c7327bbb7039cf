// The tools that pick or count a table's own rows.
#include <algorithm>
#include <format>
#include <random>
#include <set>

#include "base/text.hpp"
#include "card/statistics.hpp"
#include "engine/sql.hpp"
#include "ops/clauses.hpp"
#include "ops/sources.hpp"
#include "ops/tools.hpp"
#include "table/census.hpp"
#include "table/rows.hpp"

namespace sleuth::ops {
namespace {

using base::Json;
using enum Parameter::Kind;

/// `count` of the positions below `end`, ascending.
std::vector<std::uint64_t> positions_of(std::size_t count, std::uint64_t end, bool at_random) {
  std::mt19937_64 random(std::random_device{}());
  std::set<std::uint64_t> chosen;
  while (chosen.size() < count)
    chosen.insert(at_random ? std::uniform_int_distribution<std::uint64_t>(0, end - 1)(random) : chosen.size());
  return {chosen.begin(), chosen.end()};
}

engine::Result sample_of(Job& job, std::uint64_t n, bool at_random) {
  const table::Table& table = job.table();
  const auto is_list = [](const table::Column& column) { return column.type.kind == table::Kind::list; };
  if (!job.may_skip_engine() || std::ranges::any_of(table.columns, is_list))
    return job.run(std::format("SELECT * FROM {}{} LIMIT {}", job.from(), at_random ? " ORDER BY random()" : "", n));
  engine::Result result{.rows = table::rows_at(table, positions_of(job.limits.rows, table.row_count, at_random))};
  for (const table::Column& column : table.columns) result.schema.push_back({column.name, column.type});
  return job.fitted(std::move(result));
}

Json sample(Job& job) {
  const bool is_counted = job.table().row_count_is == table::Count::exact;
  const std::uint64_t n =
      std::min<std::uint64_t>(job.arguments.count("n"), is_counted ? job.table().row_count : INT64_MAX);
  job.limits.rows = std::min<std::size_t>(n, most_rows);
  engine::Result result = sample_of(job, n, job.arguments.flag("random"));
  result.total = job.table().row_count;
  Json keys = engine::to_json(result);
  keys.update(row_count_as("total", job.table()));
  return keys;
}

Json count_rows(Job& job) {
  const std::string where = condition_clause(job, "WHERE");
  const std::string sql = std::format("SELECT count(*) AS count FROM {}{}", job.from(), where);
  if (where.empty() && !job.arguments.has("export"))
    return {{"count", card::count_rows(job.table(), job.dataset.engine(), job.limits)}};
  const engine::Result result = job.run(sql);
  const engine::Cell count = result.rows.empty() ? "0" : result.rows[0].at(0);
  if (count == "0") job.explain_no_match(sql);
  return {{"count", engine::to_json(count, result.schema.at(0).type)}};
}

engine::Result distinct_values(Job& job, const table::Column& column) {
  auto census = job.may_skip_engine()
                    ? table::take_census(job.table(), column, {.least = job.limits.rows}, job.limits.stop)
                    : std::nullopt;
  if (!census) {
    return job.run(std::format("SELECT {0} FROM {1} WHERE {0} IS NOT NULL GROUP BY 1 ORDER BY 1",
                               engine::identifier(column.name), job.from()));
  }
  engine::Result result{.total = census->distinct_count};
  for (std::string& value : census->least) result.rows.push_back({std::move(value)});
  return job.fitted(std::move(result));
}

Json distinct(Job& job) {
  const table::Column& column = table::column_named(job.table(), job.arguments.text("column"));
  const engine::Result result = distinct_values(job, column);
  Json values = Json::array();
  for (const engine::Row& row : result.rows) values.push_back(engine::to_json(row[0], column.type));
  return {{"column", column.name},
          {"values", std::move(values)},
          {"shown", result.rows.size()},
          {"total_distinct", result.total},
          {"truncated", result.truncated()}};
}

Json filter(Job& job) {
  const auto columns = columns_or_all(job, "columns");
  const auto resolve = [&](const std::string& name) {
    return engine::identifier(table::column_named(job.table(), name).name);
  };
  // Unsorted rows keep the file's order.
  const auto ties = job.arguments.list("order_by").empty() ? std::vector<std::string>{} : columns;
  const std::string sql = std::format("SELECT {} FROM {}{}{}", base::join(columns, ", "), job.from(),
                                      condition_clause(job, "WHERE"), order_clause(job, resolve, ties));
  Json keys = engine::to_json(job.run(sql));
  if (keys["total"] == 0) job.explain_no_match(sql);
  keys["where"] = job.arguments.has("where") ? Json(job.arguments.text("where")) : Json();
  return keys;
}

}  // namespace

Operation sample_tool() {
  return {.name = "sample",
          .summary = "The first few rows, or random ones",
          .parameters = {{"n", count, "Rows to show", "N", 5}, {"random", flag, "Pick them at random"}},
          .runs_sql = false,
          .run = sample};
}

Operation count_tool() {
  return {.name = "count",
          .summary = "How many rows there are, or match",
          .parameters = {where_parameter()},
          .names_columns_given = "",
          .run = count_rows};
}

Operation distinct_tool() {
  return {.name = "distinct",
          .summary = "A column's distinct values, sorted",
          .parameters = {{.name = "column", .help = "The column", .placeholder = "COLUMN", .required = true},
                         limit_parameter()},
          .runs_sql = false,
          .names_columns_given = "column",
          .run = distinct};
}

Operation filter_tool() {
  return {.name = "filter",
          .summary = "Rows that match, or the top rows by some column",
          .parameters = {where_parameter(),
                         {"columns", list, "Columns to show (all)", "COLUMN"},
                         order_by_parameter(),
                         limit_parameter()},
          .names_columns_given = "columns",
          .run = filter};
}

}  // namespace sleuth::ops
