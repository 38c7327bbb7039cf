// A Parquet table's statistics, by the code that gathers those of other files: one scan, and quicker than SQL's.
#pragma once

#include "base/json.hpp"
#include "engine/worker/database.hpp"
#include "table/table.hpp"

namespace sleuth::engine::worker {

/// As `Embedded::tally`, encoded. The table's view must exist.
[[nodiscard]] base::Json tally_columns(const Database& database, const table::Table& table, bool is_small);

}  // namespace sleuth::engine::worker
