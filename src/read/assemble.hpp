#pragma once

#include <span>

#include "read/part.hpp"
#include "read/settings.hpp"
#include "table/table.hpp"

namespace sleuth::read {

/// Reads `parts` into one table, without its footers and totals. It fills in the columns, rows, values and notes.
[[nodiscard]] table::Table assemble(std::span<const Part> parts, const Settings& settings, const Watch& watch);

}  // namespace sleuth::read
