#pragma once

#include <functional>
#include <string>
#include <vector>

#include "base/json.hpp"
#include "engine/worker/catalog.hpp"
#include "engine/worker/database.hpp"

namespace sleuth::engine::worker {

/// A statement that passed the guard and binds.
struct Statement {
  base::Json tree;  // As it was written.
  std::vector<Field> schema;
  /// The result as something to select from, with columns `c0`, `c1`…
  std::string relation;
  base::Json tree_as_run;    // With its names mended.
  std::size_t row_size = 0;  // The bytes that a row of each of its tables takes in their files, on average.
};

/// As `Statement::relation`.
[[nodiscard]] std::string as_relation(const std::string& sql, std::size_t column_count);
[[nodiscard]] std::string sql_of(const Database& database, const base::Json& tree);

/// Admits and binds `sql`, and returns what `use` makes of it. On the way it steers round DuckDB's traps: the median
/// of decimals is not cut to their scale, a header as written names its column, and where decimal arithmetic
/// overflows, `use` is called again over wider numbers.
base::Json with_statement(const Database& database, Catalog& catalog, const std::string& sql,
                          const std::function<base::Json(const Statement&)>& use);

}  // namespace sleuth::engine::worker
