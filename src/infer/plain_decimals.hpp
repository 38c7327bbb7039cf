// The commonest spelling of numbers, read many cells at a time. The general parser must agree with it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "infer/cell.hpp"

namespace sleuth::infer {

inline constexpr std::size_t cells_at_once = 64;

/// Which cells to take: those of this origin, with no unit, that have a decimal mark or lack one as allowed.
struct PlainNumbers {
  Origin origin = Origin::text;
  char mark = '.';
  bool may_have_mark = false;
  bool may_lack_mark = false;

  [[nodiscard]] bool include(const Cell& cell, bool has_mark) const {
    return cell.origin == origin && cell.unit == 0 && (has_mark ? may_have_mark : may_lack_mark);
  }
};

/// Takes cells of up to 16 characters: perhaps a minus, then digits with no leading zero or grouping, and at most one
/// mark that is not the last. Sets bit i of the result, and `values[i]` in units of `scale`, for each that it takes.
/// There are at most `cells_at_once` cells, and room for that many values.
std::uint64_t read_plain_decimals(std::span<const Cell> cells, const PlainNumbers& plain, int scale,
                                  std::int64_t* values);

}  // namespace sleuth::infer
