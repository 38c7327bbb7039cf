#pragma once

#include <cstddef>
#include <span>

#include "infer/cell.hpp"
#include "infer/reading.hpp"
#include "table/values.hpp"

namespace sleuth::infer {

struct Conversion {
  /// How many cells were converted. It stops short at one that does not fit the reading, or that shows something
  /// which the evidence lacks: survey that cell, decide again, and start over.
  std::size_t done = 0;
  std::size_t refused = 0;  // Cells that a forced reading made missing.
};

/// Converts `cells` into `values`, whose texts view the cells.
[[nodiscard]] Conversion convert(std::span<const Cell> cells, const Reading& reading, const Evidence& evidence,
                                 table::Values& values);

}  // namespace sleuth::infer
