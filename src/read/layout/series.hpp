// Numbers that name columns.
#pragma once

#include "read/layout/row.hpp"

namespace sleuth::read::layout {

/// Whether the numbers in a row are periods or positions: years in order, or 1, 2, 3.
[[nodiscard]] bool has_series(const Row& row);

/// Whether a row ends in two years that follow each other.
[[nodiscard]] bool has_consecutive_years(const Row& row);

/// A series names columns unless the rows below have the like.
[[nodiscard]] bool has_series_as_names(const Row& row, Rows body);

}  // namespace sleuth::read::layout
