#pragma once

#include <cstdint>
#include <filesystem>

#include "engine/engine.hpp"
#include "engine/worker/statement.hpp"

namespace sleuth::engine::worker {

/// Writes the statement's whole result to `descriptor`, Parquet by way of `scratch`. Returns the row count.
std::uint64_t write_result(const Database& database, const Statement& statement, ExportFormat format, int descriptor,
                           const std::filesystem::path& scratch);

}  // namespace sleuth::engine::worker
