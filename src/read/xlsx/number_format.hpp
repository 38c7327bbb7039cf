// A workbook stores dates, percents and amounts as bare numbers; only a cell's format says which it is.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "infer/cell.hpp"

namespace sleuth::read::xlsx {

struct NumberFormat {
  bool shows_date = false;
  bool shows_time = false;
  bool shows_split_seconds = false;
  bool is_duration = false;  // Hours go past 24.
  infer::Unit unit = 0;
  std::size_t padded_digits = 0;  // 00000 shows 2481 as the code 02481.
};

[[nodiscard]] NumberFormat built_in_format(std::size_t id);
[[nodiscard]] NumberFormat parse_format(std::string_view code);

/// A stored number as inference should see it: a date or time in ISO form, a code with its zeros, an amount with its
/// currency, and 0.30000000000000004 as 0.3. It views `stored` or `buffer`.
[[nodiscard]] infer::Cell spell_number(std::string_view stored, const NumberFormat& format, bool counts_from_1904,
                                       std::string& buffer);

}  // namespace sleuth::read::xlsx
