#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/json.hpp"
#include "table/table.hpp"

namespace sleuth::engine {

struct Field {
  std::string name;
  table::Type type;
};

/// A value as the engine prints it, with every digit: 12.50, true, 2024-03-01 08:00:00. Lists and structures are JSON.
using Cell = std::optional<std::string>;
using Row = std::vector<Cell>;

struct Result {
  std::vector<Field> schema;
  std::vector<Row> rows;
  std::uint64_t total = 0;  // Rows that the query gives, kept or not.

  [[nodiscard]] bool truncated() const { return total > rows.size(); }
};

/// Whether cells of this type are JSON text.
[[nodiscard]] bool is_nested(const table::Type& type);

/// The cell's value, if it is a finite number.
[[nodiscard]] std::optional<double> to_number(const Cell& cell);

/// A JSON number, boolean, list, string or null, as `type` says. Write it with `base::dump`.
[[nodiscard]] base::Json to_json(const Cell& cell, const table::Type& type);
/// `{schema, rows, shown, total, truncated}`, where `schema` is the column names.
[[nodiscard]] base::Json to_json(const Result& result);

}  // namespace sleuth::engine
