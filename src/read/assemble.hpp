#pragma once

#include <exception>
#include <map>
#include <span>
#include <utility>
#include <vector>

#include "read/part.hpp"
#include "read/settings.hpp"
#include "read/wanted.hpp"
#include "table/table.hpp"

namespace sleuth::read {

/// Thrown when parts that are too large to search beforehand turn out to hold several tables each.
struct StackedTables : std::exception {
  using Layouts = std::map<const Source*, std::vector<layout::Layout>>;
  explicit StackedTables(Layouts found) : layouts(std::move(found)) {}
  Layouts layouts;
};

/// Reads `parts` into one table, without its footers and totals. It fills in the columns, rows, values and notes.
/// It leaves out the columns that are not wanted, where that is quicker and changes nothing in the others.
[[nodiscard]] table::Table assemble(std::span<const Part> parts, const Settings& settings, const Wanted& wanted,
                                    const Watch& watch);

}  // namespace sleuth::read
