// A query's rows, handled on the threads that make them, with no copy between.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "engine/worker/database.hpp"

namespace duckdb {
class DataChunk;
}

namespace sleuth::engine::worker {

/// What some consecutive rows have been made into.
struct Piece {
  std::string text;
  std::uint64_t row_count = 0;
  std::vector<Row> first_rows;
};

struct Mould {
  std::function<void(duckdb::DataChunk&, Piece&)> add;  // Called on many threads at once.
  std::function<void(Piece&)> take;                     // Called on one at a time, in the order of the result.
};

/// Runs `select`. Throws what the mould throws, or the database's error.
void pour(const Database& database, const std::string& select, const Mould& mould);

}  // namespace sleuth::engine::worker
