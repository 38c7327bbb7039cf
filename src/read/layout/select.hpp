// Picks the rows of a block that are data.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "read/layout/layout.hpp"
#include "read/source.hpp"

namespace sleuth::read::layout {

/// What was left out of a block, and what was odd in it.
struct Findings {
  struct WideRow {
    std::uint64_t position = 0;
    std::size_t cells = 0;
  };

  std::size_t blank_rows = 0;
  std::size_t repeated_tops = 0;
  std::size_t comments = 0;
  std::size_t short_rows = 0;
  std::size_t footer_rows = 0;
  std::string footer_start;
  std::size_t wide_rows = 0;
  std::optional<WideRow> first_wide;
  std::optional<WideRow> first_shifted;  // A wide row whose cells cannot be trusted to be in their columns.
  std::optional<WideRow> cut_off;        // A last row that is short and has no line end.
};

struct Selection {
  std::vector<std::uint32_t> rows;
  std::size_t width = 0;  // The columns in which they may have values.
  Findings findings;
};

/// Replaces `selection`. `is_last` says that no later block has a row, so that this one may end in a footer.
void select_rows(const Source& source, const Layout& layout, Batch& batch, std::size_t block, bool is_last,
                 Selection& selection);

}  // namespace sleuth::read::layout
