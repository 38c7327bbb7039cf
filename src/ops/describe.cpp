#include <cmath>
#include <format>

#include "ops/job.hpp"
#include "ops/tools.hpp"

namespace sleuth::ops {
namespace {

using base::Json;

Json schema_of(const table::Table& table) {
  Json schema = Json::array();
  for (const table::Column& column : table.columns) {
    Json& entry = schema.emplace_back(Json{{"name", column.name}, {"type", table::type_name(column.type)}});
    if (!column.unit.empty()) entry["unit"] = column.unit;
  }
  return schema;
}

Json join_hints(const Job& job) {
  const auto name_of = [&](card::ColumnId id) {
    const table::Table& table = job.dataset.tables()[id.table];
    return table.name + "." + table.columns[id.column].name;
  };
  Json hints = Json::array();
  for (const card::Join& join : job.dataset.joins(job.limits.stop)) {
    hints.push_back(
        {{"from", name_of(join.from)},
         {"to", name_of(join.to)},
         {"kind", std::format("{}-to-{}", join.from_is_unique ? "one" : "many", join.to_is_unique ? "one" : "many")},
         {"overlap", std::floor(join.overlap * 100) / 100}});
    if (join.is_estimate) hints.back()["is_estimate"] = true;
  }
  return hints;
}

Json describe(Job& job) {
  const auto& tables = job.dataset.tables();
  if (tables.size() == 1) {
    const table::Table& table = tables.front();
    Json keys = {{"path", table.path}, {"table", table.name}, {"format", table.format}};
    keys.update(row_count_as("row_count", table));
    if (table.format != "trino")
      keys.update({{"size_bytes", table.size_bytes}, {"files_matched", std::max<std::size_t>(1, table.files.size())}});
    keys["schema"] = schema_of(table);
    return keys;
  }
  Json described = Json::array();
  for (const table::Table& table : tables) {
    Json& keys = described.emplace_back(Json{{"name", table.name}, {"path", table.path}, {"format", table.format}});
    keys.update(row_count_as("row_count", table));
    keys["schema"] = schema_of(table);
  }
  return {{"tables", std::move(described)}, {"joins", join_hints(job)}};
}

}  // namespace

Operation describe_tool() {
  return {.name = "describe",
          .summary = "Columns, types and row count; with several tables, how they join",
          .runs_sql = false,
          .gives_rows = false,
          .spans_tables = true,
          .run = describe};
}

}  // namespace sleuth::ops
