// The commonest spellings, read a word at a time. Whatever these decline goes to the general parsers, which they must
// agree with. They read up to `table::text_padding` bytes past a cell.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <optional>
#include <span>
#include <string_view>

#include "infer/cell.hpp"
#include "infer/moment.hpp"
#include "infer/number.hpp"
#include "infer/words.hpp"
#include "table/spell.hpp"
#include "table/values.hpp"

namespace sleuth::infer::quick {

static_assert(std::endian::native == std::endian::little);

constexpr std::uint64_t in_each_byte(unsigned char byte) { return 0x0101010101010101ULL * byte; }

/// Eight characters, with each digit turned into its value.
inline std::uint64_t digits_at(const char* text) { return table::word_at(text) ^ in_each_byte('0'); }

/// The top bit of each byte that is not a digit's value.
constexpr std::uint64_t non_digits(std::uint64_t word) {
  return (((word & in_each_byte(0x7F)) + in_each_byte(0x76)) | word) & in_each_byte(0x80);
}

/// Eight digits, the first in the lowest byte, as a number.
constexpr std::uint64_t join_digits(std::uint64_t word) {
  word = (word * 10 + (word >> 8)) & 0x00FF00FF00FF00FF;
  word = (word * 100 + (word >> 16)) & 0x0000FFFF0000FFFF;
  return (word * 10000 + (word >> 32)) & 0xFFFFFFFF;
}

inline constexpr auto powers_of_ten = [] {
  std::array<std::int64_t, most_decimal_digits + 1> powers{};
  for (int i = 0; i <= most_decimal_digits; ++i) powers[i] = power_of_ten(i);
  return powers;
}();

/// Copies a number such as -1,234,567.5 without the separators, which are whichever of point and comma `mark` is not.
/// Returns the size of the copy, or zero if the text is not grouped so. It does not check what follows the mark.
inline std::uint32_t without_grouping(std::string_view text, char mark, std::span<char, 64> copy) {
  constexpr std::size_t longest = 24;
  const char separator = mark == '.' ? ',' : '.';
  const char* cell = text.begin();
  const std::size_t minus = cell[0] == '-' ? 1 : 0;
  const std::size_t lead = static_cast<std::size_t>(std::countr_zero(non_digits(digits_at(cell + minus)))) / 8;
  std::size_t from = minus + lead;
  if (text.size() > longest || lead - 1 >= 3 || cell[minus] == '0' || cell[from] != separator) return 0;
  std::memcpy(copy.data(), cell, 4);
  std::size_t size = from;
  for (; from + 4 <= text.size() && cell[from] == separator; from += 4, size += 3) {
    if ((non_digits(digits_at(cell + from + 1)) & 0xFFFFFF) != 0) return 0;
    std::memcpy(&copy[size], cell + from + 1, 4);
  }
  if (from == size || (from < text.size() && cell[from] != mark)) return 0;
  std::memcpy(&copy[size], cell + from, longest);
  return static_cast<std::uint32_t>(size + text.size() - from);
}

/// Three pairs of digits with `separator` between them, as in 24-03-01 and 08:30:00.
inline bool read_pairs(const char* text, char separator, std::array<unsigned, 3>& pairs) {
  const std::uint64_t word = digits_at(text) ^ 0x0000010000010000ULL * static_cast<unsigned char>(separator ^ '0');
  const std::uint64_t joined = word * 10 + (word >> 8);
  pairs = {static_cast<std::uint8_t>(joined), static_cast<std::uint8_t>(joined >> 24),
           static_cast<std::uint8_t>(joined >> 48)};
  return (non_digits(word) | (word & 0x0000FF0000FF0000)) == 0;
}

/// 2024-03-01.
inline std::optional<std::int32_t> read_iso_date(const char* text) {
  std::array<unsigned, 3> pairs{};
  if (!read_pairs(text + 2, '-', pairs) || !is_digit(text[0]) || !is_digit(text[1])) return std::nullopt;
  return days_of(static_cast<unsigned>((text[0] - '0') * 1000 + (text[1] - '0') * 100) + pairs[0], pairs[1], pairs[2]);
}

/// 01/03/2024, with slashes or points.
inline std::optional<std::int32_t> read_ordered_date(const char* text, DateOrder order) {
  std::array<unsigned, 3> pairs{};
  if ((text[2] != '/' && text[2] != '.') || order == DateOrder::ymd || !read_pairs(text, text[2], pairs) ||
      !is_digit(text[8]) || !is_digit(text[9])) {
    return std::nullopt;
  }
  const unsigned year = pairs[2] * 100 + static_cast<unsigned>((text[8] - '0') * 10 + (text[9] - '0'));
  return order == DateOrder::dmy ? days_of(year, pairs[1], pairs[0]) : days_of(year, pairs[0], pairs[1]);
}

/// Reads dates of ten characters. It remembers the months that it has met, so that mostly just the day is left to read.
class Dates {
 public:
  /// With `ymd`, only 2024-03-01 is read.
  explicit Dates(DateOrder order) : order_(order) {}

  [[gnu::always_inline]] bool read(const char* text, std::int64_t& days) {
    const bool is_iso = text[4] == '-';
    const bool month_leads = !is_iso && order_ == DateOrder::mdy;
    const char* day_digits = text + (is_iso ? 8 : month_leads ? 3 : 0);
    std::uint64_t rest = digits_at(is_iso ? text : text + 2);
    if (month_leads) rest = (rest & ~0xFFFF00ULL) | (digits_at(text) & 0xFFFF) << 8;
    const unsigned day = static_cast<unsigned>((day_digits[0] - '0') * 10 + (day_digits[1] - '0'));
    if (!is_digit(day_digits[1])) return false;
    Month& month = months_[is_iso ? 1 : 0][rest * 0x9E3779B97F4A7C15 >> 56];
    if (month.written != rest || day - 1 >= month.days_known) [[unlikely]] {
      const auto found = is_iso ? read_iso_date(text) : read_ordered_date(text, order_);
      if (!found) return false;
      month = {rest, *found - static_cast<std::int32_t>(day), std::max(day, 28U)};
    }
    days = month.day_before + static_cast<std::int32_t>(day);
    return true;
  }

 private:
  struct Month {
    std::uint64_t written = 0;  // All of a date but its day.
    std::int32_t day_before = 0;
    unsigned days_known = 0;
  };

  DateOrder order_;
  std::array<std::array<Month, 256>, 2> months_{};
};

/// 08:30:00, perhaps with up to six places and a Z, in microseconds.
[[gnu::always_inline]] inline std::optional<std::int64_t> read_time(const char* text, unsigned size) {
  std::array<unsigned, 3> pairs{};
  if (size < 8 || !read_pairs(text, ':', pairs) || pairs[0] > 23 || pairs[1] > 59 || pairs[2] > 59) return std::nullopt;
  const std::int64_t whole = (pairs[0] * 3600 + pairs[1] * 60 + pairs[2]) * table::microseconds_per_second;
  if (text[size - 1] == 'Z') --size;
  if (size == 8) return whole;
  const unsigned places = size - 9;
  if (places - 1 >= 6 || text[8] != '.') return std::nullopt;
  const std::uint64_t fraction = (digits_at(text + 9) & ((1ULL << (8 * places)) - 1)) << 16;
  if (non_digits(fraction) != 0) return std::nullopt;
  return whole + static_cast<std::int64_t>(join_digits(fraction));
}

}  // namespace sleuth::infer::quick
