#pragma once

#include <vector>

#include "engine/worker/database.hpp"
#include "table/table.hpp"

namespace sleuth::engine::worker {

/// Adds the table function `sleuth_scan(N)`, which reads the blocks of `tables[N]` in parallel, and only the columns
/// that a query uses. Its columns are `c0`, `c1`…; a list comes as JSON text. `tables` must outlive the database.
void register_scan(const Database& database, const std::vector<table::Table>& tables);

}  // namespace sleuth::engine::worker
