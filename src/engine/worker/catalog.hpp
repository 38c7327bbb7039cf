// The tables, as views that are made when a statement first needs them.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "engine/channel.hpp"
#include "engine/worker/database.hpp"
#include "engine/worker/parquet.hpp"
#include "table/table.hpp"

namespace sleuth::engine::worker {

/// How a view presents decimal columns. Each is slower than the one before, and overflows later.
enum class Decimals { narrow, wide, floating };

class Catalog {
 public:
  Catalog(const Database& database, std::filesystem::path scratch);

  /// A table with a block file takes a second message, which brings its source if it has one.
  void add(Message description);

  [[nodiscard]] std::vector<std::string> names() const;
  /// The files that DuckDB reads itself.
  [[nodiscard]] std::vector<std::filesystem::path> files() const;
  /// Makes the view of a table, and returns the table with its columns.
  const table::Table& expose(const std::string& name, Decimals decimals);

 private:
  const Source& source_of(std::size_t position);

  const Database& database_;
  std::filesystem::path scratch_;
  std::vector<table::Table> tables_;
  std::map<std::size_t, Source> sources_;
  std::map<std::string, Decimals> views_;
};

}  // namespace sleuth::engine::worker
