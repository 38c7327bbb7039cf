// What every format's reader hands to inference.
#pragma once

#include <cstdint>
#include <string_view>

namespace sleuth::infer {

/// What the file itself says that a cell is.
enum class Origin : std::uint8_t {
  text,    // Anything, as a person wrote it.
  number,  // A number in a workbook or JSON: its decimal mark is a point, whatever the text around it uses.
  // JSON arrays, by what they hold.
  empty_list,
  boolean_list,
  integer_list,
  real_list,
  text_list,
};

/// An index into the known units: currencies, percent and fraction. Zero is none.
using Unit = std::uint8_t;

/// UTF-8, followed by `table::text_padding` readable bytes even if it is empty, which is a missing value.
struct Cell {
  const char* data = nullptr;
  std::uint32_t size = 0;
  Origin origin = Origin::text;
  Unit unit = 0;  // What a workbook's format shows beside a number.

  [[nodiscard]] std::string_view text() const { return {data, size}; }
  [[nodiscard]] bool empty() const { return size == 0; }
};

}  // namespace sleuth::infer
