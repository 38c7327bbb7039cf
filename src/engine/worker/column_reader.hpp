#pragma once

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

#include "engine/worker/duckdb_classes.hpp"
#include "table/blocks.hpp"
#include "table/table.hpp"

namespace sleuth::engine::worker {

/// Some rows of one block, no more than a vector holds.
struct Batch {
  std::size_t block = 0;
  std::size_t first = 0;
  std::size_t count = 0;
};

/// One column of a table's blocks as DuckDB's vectors, for one thread. A block that it is not asked for costs nothing.
class ColumnReader {
 public:
  ColumnReader(const table::Table& table, std::size_t column)
      : blocks_(*table.blocks), column_(column), kind_(table.columns[column].type.kind) {}

  /// Long text is not copied: it lasts until another block is read. Texts with few values come as picks from a list,
  /// which DuckDB groups, and runs functions on, several times faster.
  void read(const Batch& batch, duckdb::Vector& vector);

 private:
  void open(std::size_t block);

  const table::Blocks& blocks_;
  std::size_t column_;
  table::Kind kind_;
  std::size_t block_ = 0;
  std::optional<table::Chunk> chunk_;
  duckdb::buffer_ptr<duckdb::VectorChildBuffer> list_;
  std::vector<std::string_view> texts_;
};

}  // namespace sleuth::engine::worker
