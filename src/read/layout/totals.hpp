// Finds the rows of a converted table whose figures really are the sums of other rows.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "read/layout/labels.hpp"
#include "table/table.hpp"

namespace sleuth::read::layout {

struct Totals {
  std::vector<std::uint64_t> rows;  // Ascending.
  std::string first_label;          // Empty if none has one.
  std::string unproven_label;       // Of a last row that calls itself the total, but is not the sum.
};

/// Searches the blocks [first_block, end_block), which came from one source. Rows are counted from the first of them;
/// `labelled` ascends.
[[nodiscard]] Totals find_totals(const table::Table& table, std::size_t first_block, std::size_t end_block,
                                 std::span<const LabelledRow> labelled);

/// Whether a table might have totals without labels, going by `ends`: its first rows, and then its last.
[[nodiscard]] bool has_sign_of_totals(const table::Table& ends);

}  // namespace sleuth::read::layout
