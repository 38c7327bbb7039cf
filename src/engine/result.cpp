#include "engine/result.hpp"

#include <charconv>
#include <cmath>

namespace sleuth::engine {

std::optional<double> to_number(const Cell& cell) {
  if (!cell) return std::nullopt;
  double number = 0;
  const char* end = cell->data() + cell->size();
  const auto parsed = std::from_chars(cell->data(), end, number);
  if (parsed.ec != std::errc{} || parsed.ptr != end || !std::isfinite(number)) return std::nullopt;
  return number;
}

base::Json to_json(const Cell& cell, const table::Type& type) {
  if (!cell) return nullptr;
  if (type.kind == table::Kind::boolean) return *cell == "true";
  // NaN and infinity are not JSON, so they stay text, alone or in a list.
  const bool is_json = type.is_number() ? to_number(cell).has_value() : is_nested(type) && base::Json::accept(*cell);
  if (!is_json) return *cell;
  // DuckDB prints a decimal that has no room for a whole part as .5.
  const std::size_t start = cell->starts_with('-') ? 1 : 0;
  return base::verbatim((*cell)[start] == '.' ? std::string(*cell).insert(start, "0") : *cell);
}

base::Json to_json(const Result& result) {
  base::Json schema = base::Json::array();
  for (const Field& field : result.schema) schema.push_back(field.name);
  base::Json rows = base::Json::array();
  for (const Row& row : result.rows) {
    base::Json& cells = rows.emplace_back(base::Json::array());
    for (std::size_t i = 0; i < row.size(); ++i) cells.push_back(to_json(row[i], result.schema[i].type));
  }
  return {{"schema", std::move(schema)},
          {"rows", std::move(rows)},
          {"shown", result.rows.size()},
          {"total", result.total},
          {"truncated", result.truncated()}};
}

bool is_nested(const table::Type& type) {
  return type.kind == table::Kind::list || type.spelled.starts_with("STRUCT") || type.spelled.starts_with("ROW(") ||
         type.spelled.starts_with("MAP");
}

}  // namespace sleuth::engine
