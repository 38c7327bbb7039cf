// Numbers as people write them.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "infer/cell.hpp"

namespace sleuth::infer {

/// A decimal has at most this many digits.
inline constexpr int most_decimal_digits = 18;

struct Number {
  std::string_view body;     // The digits with their marks and exponent.
  std::uint64_t digits = 0;  // All of them as one integer, unless `is_long`.
  int whole_digits = 0;      // Before the decimal mark, leading zeros aside.
  int scale = 0;             // After it.
  char mark = '.';           // The decimal mark that it was read with.
  Unit unit = 0;
  bool is_negative = false;
  bool is_long = false;    // Its digits do not fit a signed 64-bit integer.
  bool has_marks = false;  // A point or a comma, so that it may read otherwise under the other mark.
  bool has_exponent = false;
  bool is_code = false;      // Written as no quantity is: 007, +4930123456, or a whole number that is long.
  bool may_be_code = false;  // 41E207.

  /// In units of 10^-`column_scale`; nothing if it cannot be held exactly.
  [[nodiscard]] std::optional<std::int64_t> scaled(int column_scale) const;
  [[nodiscard]] double real() const;
};

/// Reads trimmed `text` with `mark` as the decimal mark. It knows Western and Indian grouping by the other mark, spaces
/// or apostrophes; currencies and percents; and negatives with a minus on either side or in parentheses.
[[nodiscard]] std::optional<Number> parse_number(std::string_view text, char mark);

[[nodiscard]] constexpr std::int64_t power_of_ten(int exponent) {
  std::int64_t power = 1;
  for (int i = 0; i < exponent; ++i) power *= 10;
  return power;
}

}  // namespace sleuth::infer
