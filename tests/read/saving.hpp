// Saves a file and reads it back, in this process.
#pragma once

#include <format>
#include <string>
#include <string_view>
#include <vector>

#include "base/text.hpp"
#include "contents.hpp"
#include "read/load.hpp"
#include "support/in_process.hpp"
#include "support/workdir.hpp"

namespace sleuth::test {

inline table::Table read_back(std::string_view content, const read::Options& options = {}) {
  const Workdir workdir;
  const Inside inside(workdir);
  workdir.write("data", content);
  return read::load({"data"}, options).at(0);
}

/// As "cause | hint".
inline std::string error_reading(std::string_view content, const read::Options& options = {}) {
  return error_from([&] { read_back(content, options); });
}

/// "id BIGINT, name VARCHAR".
inline std::string schema_of(const table::Table& table) {
  std::vector<std::string> columns;
  columns.reserve(table.columns.size());
  for (const table::Column& column : table.columns)
    columns.emplace_back(base::trim(std::format("{} {} {}", column.name, table::type_name(column.type), column.unit)));
  return base::join(columns, ", ");
}

/// `line(i)` for each i from 0 to before `count`, joined.
template <class Line>
std::string repeated(int count, Line line) {
  std::string text;
  for (int i = 0; i < count; ++i) text += line(i);
  return text;
}

}  // namespace sleuth::test
