// Vectors whose rows pick from a list of values. DuckDB groups them, and runs functions on them, several times faster.
#pragma once

#include <duckdb.h>

#include <cstddef>
#include <cstdint>
#include <memory>

#include "table/blocks.hpp"

namespace duckdb {
class VectorChildBuffer;
}

namespace sleuth::engine::worker {

/// Fills `vector` with rows of a chunk that lists its texts.
void fill_from_list(const table::Chunk& chunk, std::size_t first, std::size_t count, duckdb_vector vector);

/// A list of consecutive days that lasts from vector to vector, so that a day's month is worked out only once.
class Days {
 public:
  /// Makes the dates in `vector`, of which none is missing, pick from it, unless they lie too far apart.
  void share_with(duckdb_vector vector, std::size_t count);

 private:
  std::shared_ptr<duckdb::VectorChildBuffer> list_;
  std::int32_t first_ = 0;
  std::int32_t end_ = 0;
};

}  // namespace sleuth::engine::worker
