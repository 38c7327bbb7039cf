#pragma once

#include <optional>

#include "read/input/bytes.hpp"

namespace sleuth::read::csv {

/// For a small table whose columns are lined up with runs of spaces: a copy with tabs instead. Nothing unless every
/// line has the same number of cells, as nothing else would say which column a cell is in.
[[nodiscard]] std::optional<Bytes> aligned_with_tabs(const Bytes& text);

}  // namespace sleuth::read::csv
