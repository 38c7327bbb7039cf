// DuckDB's settings are not a sandbox, so the process confines itself as well.
#pragma once

#include <filesystem>
#include <vector>

#include "engine/worker/database.hpp"

namespace sleuth::engine::worker {

/// For good: caps memory, leaves `inputs` readable and `spill` writable and no other file, and takes away the network
/// and other programs, as far as the kernel offers it. Then starts the database's threads and locks its settings.
/// Call it while the process has one thread.
void confine(const Database& database, const std::vector<std::filesystem::path>& inputs,
             const std::filesystem::path& spill);

}  // namespace sleuth::engine::worker
