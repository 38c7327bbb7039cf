// A column's values, counted where they lie. That is several times quicker than the engine, which copies each.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "table/table.hpp"

namespace sleuth::table {

/// Missing values are left out.
struct Census {
  /// The longest that each list need be.
  struct Lengths {
    std::size_t least = 0;
    std::size_t repeated = 0;
  };

  std::uint64_t distinct_count = 0;
  std::uint64_t repeated_count = 0;  // Of values that stand in several rows.
  std::vector<std::string> least;    // Ascending.
  std::vector<ValueCount> repeated;  // Commonest first, and ties by value.
};

/// Of one of the table's own columns. Nothing without blocks, for lists or long texts, or for more than fit in memory.
[[nodiscard]] std::optional<Census> take_census(const Table& table, const Column& column, Census::Lengths lengths,
                                                const std::stop_token& stop);

}  // namespace sleuth::table
