// Tells a header from the titles above it and the data below it.
#pragma once

#include <cstddef>
#include <span>

#include "read/layout/row.hpp"

namespace sleuth::read::layout {

/// Rows [first, end) are the header, so there is none if they are equal. Those before are titles, those after data.
struct HeaderRows {
  std::size_t first = 0;
  std::size_t end = 0;
  std::size_t captions = 0;  // How many of them, at the end, only describe the columns that the others name.
};

/// `rows` are the first of a source; there is at least one.
[[nodiscard]] HeaderRows find_header(Rows rows, std::span<const Merge> merges);

/// Whether the first of `rows` has names where the others have numbers or dates.
[[nodiscard]] bool heads_typed_columns(Rows rows);

}  // namespace sleuth::read::layout
