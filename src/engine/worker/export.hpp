#pragma once

#include <cstddef>
#include <filesystem>

#include "engine/engine.hpp"
#include "engine/worker/statement.hpp"

namespace sleuth::engine::worker {

struct ExportTarget {
  ExportFormat format = ExportFormat::csv;
  int descriptor = -1;
  std::filesystem::path scratch;  // A folder, by way of which Parquet is written.
};

/// Writes the statement's whole result, and returns it with its first `wanted` rows.
Result write_result(const Database& database, const Statement& statement, std::size_t wanted,
                    const ExportTarget& target);

}  // namespace sleuth::engine::worker
