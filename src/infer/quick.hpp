// The commonest spellings, read a word at a time. Whatever these decline goes to the general parsers, which they must
// agree with. They read up to `table::text_padding` bytes past a cell.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <optional>

#include "infer/cell.hpp"
#include "infer/moment.hpp"
#include "infer/number.hpp"
#include "infer/words.hpp"
#include "table/spell.hpp"

namespace sleuth::infer::quick {

static_assert(std::endian::native == std::endian::little);

constexpr std::uint64_t in_each_byte(unsigned char byte) { return 0x0101010101010101ULL * byte; }

/// Eight characters, with each digit turned into its value.
inline std::uint64_t digits_at(const char* text) {
  std::uint64_t word = 0;
  std::memcpy(&word, text, sizeof word);
  return word ^ in_each_byte('0');
}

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

struct Decimal {
  std::uint64_t digits = 0;
  unsigned scale = 0;  // Zero if it has no mark.
};

/// One to eight characters: digits, with at most one `mark` that is not the last.
[[gnu::always_inline]] inline bool read_short(const char* text, unsigned size, char mark, Decimal& decimal) {
  std::uint64_t word = digits_at(text) << (64 - 8 * size);
  decimal.scale = 0;
  if (const std::uint64_t others = non_digits(word); others != 0) {
    decimal.scale = static_cast<unsigned>(std::countl_zero(others)) / 8;
    if ((others & (others - 1)) != 0 || decimal.scale == 0 || text[size - decimal.scale - 1] != mark) return false;
    word = (word & ((others >> 7) - 1)) << 8 | (word & (0 - (others << 1)));
  }
  decimal.digits = join_digits(word);
  return true;
}

/// Digits with no leading zero, sign or grouping, and at most one `mark`, in up to 16 characters.
[[gnu::always_inline]] inline bool read_decimal(const char* text, unsigned size, char mark, Decimal& decimal) {
  // Not && : a branch on a first zero would be mispredicted wherever 0 and 0.5 are common.
  if (size - 1 >= 16 || (int{text[0] == '0'} & int{size > 1} & int{text[1] != mark}) != 0) return false;
  if (size <= 8) return read_short(text, size, mark, decimal);
  Decimal high;
  if (!read_short(text, size - 8, mark, high) || !read_short(text + size - 8, 8, mark, decimal)) return false;
  if (high.scale != 0 && decimal.scale != 0) return false;
  decimal.digits += high.digits * (decimal.scale != 0 ? 10'000'000 : 100'000'000);
  if (high.scale != 0) decimal.scale = high.scale + 8;
  return true;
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
[[gnu::always_inline]] inline std::optional<std::int32_t> read_iso_date(const char* text) {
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

/// 08:30:00, perhaps with up to six places and a Z, in microseconds.
inline std::optional<std::int64_t> read_time(const char* text, unsigned size) {
  std::array<unsigned, 3> pairs{};
  if (size < 8 || !read_pairs(text, ':', pairs) || pairs[0] > 23 || pairs[1] > 59 || pairs[2] > 59) return std::nullopt;
  const std::int64_t whole = (pairs[0] * 3600 + pairs[1] * 60 + pairs[2]) * table::microseconds_per_second;
  if (text[size - 1] == 'Z') --size;
  if (size == 8) return whole;
  Decimal fraction;
  if (size > 15 || !read_short(text + 8, size - 8, '.', fraction) || fraction.scale != size - 9 || size == 9) {
    return std::nullopt;
  }
  return whole + static_cast<std::int64_t>(fraction.digits) * powers_of_ten[6 - fraction.scale];
}

}  // namespace sleuth::infer::quick
