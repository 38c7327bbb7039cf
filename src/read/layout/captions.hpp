// The words of headers, and of the rows under them that describe columns and are no data.
#pragma once

#include <string_view>

#include "read/layout/row.hpp"

namespace sleuth::read::layout {

/// Whether a cell under a column's name only holds a place: "-" for no unit, or a survey tool's own tag.
[[nodiscard]] bool is_filler(std::string_view cell);
/// Whether all its cells are such.
[[nodiscard]] bool says_nothing(const Row& row);

[[nodiscard]] bool is_row_of_units(const Row& row);

/// Whether `row`, between the `names` of columns and their `body`, gives units, questions or answers to choose from.
[[nodiscard]] bool is_caption(const Row& names, const Row& row, Rows body);

/// Whether `row` has the words that columns are commonly called by, and the rows around it have far fewer.
[[nodiscard]] bool has_the_names(const Row& above, const Row& row, const Row& below);

}  // namespace sleuth::read::layout
