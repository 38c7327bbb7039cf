#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "table/table.hpp"

namespace sleuth::table {

struct Commonest {
  std::vector<ValueCount> values;  // Commonest first, and ties by value.
  std::uint64_t distinct_count = 0;
};

/// Up to `most` texts of one of the table's own columns, counted where they lie, which spares the engine a copy of
/// each. Nothing without blocks, for long texts, or for more than fit in memory.
[[nodiscard]] std::optional<Commonest> commonest_texts(const Table& table, const Column& column, std::size_t most);

}  // namespace sleuth::table
