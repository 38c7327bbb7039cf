#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "engine/worker/database.hpp"
#include "table/table.hpp"

namespace sleuth::engine::worker {

/// Where a view gets its columns.
struct Source {
  std::string from;
  std::vector<std::string> expressions;  // One for each of the table's columns.
};

/// Fills in the columns of a Parquet table, named as those of any other format are: structures are flattened to
/// `parent_child`, and instants become UTC. Links may be made in `scratch`.
[[nodiscard]] Source open_parquet(const Database& database, table::Table& table, const std::filesystem::path& scratch);

}  // namespace sleuth::engine::worker
