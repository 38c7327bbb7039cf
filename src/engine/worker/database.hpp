// DuckDB's C API, as far as the engine process needs it.
#pragma once

#include <duckdb.h>

#include <memory>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "engine/result.hpp"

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

using DataChunk = Owned<duckdb_data_chunk, duckdb_destroy_data_chunk>;

/// An in-memory database that lives as long as the process. It starts with one thread and loads no extension.
/// Its errors are `bad_query`, or `stopped` for want of memory.
class Database {
 public:
  Database();

  [[nodiscard]] duckdb_connection connection() const { return connection_; }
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

/// A query whose rows are made as they are asked for. No other may run meanwhile. Its errors are the database's.
class Stream {
 public:
  Stream(const Database& database, std::string select);
  Stream(const Stream&) = delete;
  Stream& operator=(const Stream&) = delete;
  ~Stream() { duckdb_destroy_result(&result_); }

  /// Null after the last.
  [[nodiscard]] DataChunk next();

 private:
  const Database& database_;
  std::string select_;
  duckdb_result result_{};
  bool has_ended_ = false;
};

}  // namespace sleuth::engine::worker
