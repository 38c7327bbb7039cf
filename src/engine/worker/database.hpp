// DuckDB's database and connection, as far as the engine process needs them.
#pragma once

#include <duckdb.h>

#include <memory>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "engine/result.hpp"

namespace duckdb {
class ClientContext;
}

namespace sleuth::engine::worker {

/// Starts the message of an error that comes from a table's values, and that no other SQL would avoid.
inline constexpr std::string_view scan_failure = "sleuth_scan: ";

template <typename Handle, void (*destroy)(Handle*)>
struct Destroyer {
  void operator()(Handle handle) const { destroy(&handle); }
};

template <typename Handle, void (*destroy)(Handle*)>
using Owned = std::unique_ptr<std::remove_pointer_t<Handle>, Destroyer<Handle, destroy>>;

using LogicalType = Owned<duckdb_logical_type, duckdb_destroy_logical_type>;

/// An in-memory database that lives as long as the process. It starts with one thread and loads no extension.
/// Its errors are `bad_query`, or `stopped` for want of memory.
class Database {
 public:
  Database();

  [[nodiscard]] duckdb_connection connection() const { return connection_; }
  /// For what only the C++ API can do.
  [[nodiscard]] duckdb::ClientContext& context() const;
  /// Runs `sql`, and returns the number of rows that it wrote.
  std::uint64_t execute(const std::string& sql) const;
  /// Runs `sql`, all of whose columns must be VARCHAR.
  [[nodiscard]] std::vector<Row> rows(const std::string& sql) const;
  [[nodiscard]] std::string value(const std::string& sql) const { return rows(sql).at(0).at(0).value_or(""); }
  /// The names and types of the columns of `select`, without running it.
  [[nodiscard]] std::vector<Field> describe(const std::string& select) const;
  [[nodiscard]] std::vector<LogicalType> column_types(const std::string& select) const;

 private:
  duckdb_database database_ = nullptr;
  duckdb_connection connection_ = nullptr;
};

}  // namespace sleuth::engine::worker
