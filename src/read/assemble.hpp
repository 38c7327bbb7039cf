#pragma once

#include <exception>
#include <map>
#include <span>
#include <utility>
#include <vector>

#include "read/part.hpp"
#include "read/settings.hpp"
#include "table/table.hpp"

namespace sleuth::read {

/// Thrown when parts that are too large to search beforehand turn out to hold several tables each.
struct StackedTables : std::exception {
  using Layouts = std::map<const Source*, std::vector<layout::Layout>>;
  explicit StackedTables(Layouts found) : layouts(std::move(found)) {}
  Layouts layouts;
};

/// Reads `parts` into one table, without its footers and totals. It fills in the columns, rows, values and notes.
[[nodiscard]] table::Table assemble(std::span<const Part> parts, const Settings& settings, const Watch& watch);

}  // namespace sleuth::read
