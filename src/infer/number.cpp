#include "infer/number.hpp"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <string>

#include "infer/units.hpp"
#include "infer/words.hpp"

namespace sleuth::infer {
namespace {

constexpr std::size_t longest_number = 400;

constexpr int fewest_phone_digits = 9;

/// What stands before and after the digits.
struct Dress {
  int signs = 0;
  int open_brackets = 0;
  bool has_plus = false;
  bool is_negative = false;
  Unit unit = 0;
};

bool take(std::string_view& text, std::string_view prefix) {
  if (text.empty() || text[0] != prefix[0] || (prefix.size() > 1 && !text.starts_with(prefix))) return false;
  text.remove_prefix(prefix.size());
  return true;
}

std::size_t leading_minus(std::string_view text) {
  if (text.starts_with('-')) return 1;
  return text.starts_with("−") || text.starts_with("–") ? 3 : 0;
}

bool ends_unit(char c) { return c == ' ' || c == '(' || c == ')' || c == '+' || c == '-'; }

bool take_unit(std::string_view& text, bool before_digits, Dress& dress) {
  std::size_t size = 0;
  while (size < text.size() && !ends_unit(text[size]) &&
         (text[size] > 0 || leading_space(text.substr(size)) + leading_minus(text.substr(size)) == 0)) {
    ++size;
  }
  const std::string_view spelling = text.substr(0, size);
  text.remove_prefix(size);
  // USD100 and CAD-101 are more often codes than amounts.
  const bool is_code = before_digits && size >= 2 && is_letter(spelling.back()) && spelling.back() < 'a';
  if (dress.unit != 0 || (is_code && leading_space(text) == 0)) return false;
  dress.unit = unit_spelled(spelling);
  return dress.unit != 0;
}

bool read_affix(std::string_view text, bool before_digits, Dress& dress) {
  while (!text.empty()) {
    if (const std::size_t space = leading_space(text)) {
      text.remove_prefix(space);
    } else if (const std::size_t minus = leading_minus(text)) {
      text.remove_prefix(minus);
      dress.is_negative = true;
      ++dress.signs;
    } else if (before_digits && take(text, "+")) {
      dress.has_plus = true;
      ++dress.signs;
    } else if (before_digits && take(text, "(")) {
      dress.is_negative = true;
      ++dress.signs;
      ++dress.open_brackets;
    } else if (!before_digits && take(text, ")")) {
      --dress.open_brackets;
    } else if (!take_unit(text, before_digits, dress)) {
      return false;
    }
  }
  return true;
}

/// Adds the digits that `text` starts with to the number, and returns how many there were.
int take_digits(std::string_view& text, Number& number) {
  std::size_t count = 0;
  for (; count < text.size() && is_digit(text[count]); ++count) {
    number.is_long |= number.digits > std::numeric_limits<std::int64_t>::max() / 10;
    number.digits = number.digits * 10 + static_cast<std::uint64_t>(text[count] - '0');
  }
  text.remove_prefix(count);
  return static_cast<int>(count);
}

std::size_t leading_separator(std::string_view text, char mark) {
  if (text.empty() || text[0] == mark) return 0;
  if (text[0] == '.' || text[0] == ',' || text[0] == '\'' || text[0] == ' ') return 1;
  return text.starts_with("’") ? 3 : text[0] < 0 ? leading_space(text) : 0;
}

/// The digits before the decimal mark: ungrouped, in threes, or in twos before a last three.
bool take_whole(std::string_view& text, Number& number) {
  const bool starts_with_zero = text.starts_with('0');
  const int first = take_digits(text, number);
  number.whole_digits = number.digits == 0 ? 0 : first;
  number.is_code = starts_with_zero && first > 1;
  const std::string_view separator = text.substr(0, leading_separator(text, number.mark));
  if (separator.empty()) return true;

  int inner = 0;
  int last = 0;
  while (take(text, separator)) {
    if (last != 0 && inner != 0 && last != inner) return false;
    inner = last;
    last = take_digits(text, number);
    if (last != 2 && last != 3) return false;
    number.whole_digits += last;
  }
  number.has_marks = separator == "." || separator == ",";
  return !starts_with_zero && last == 3 && first >= 1 && first <= (inner == 2 ? 2 : 3) &&
         (inner != 2 || separator == ",");
}

bool take_exponent(std::string_view& text, bool has_fraction, Number& number) {
  if (!take(text, "e") && !take(text, "E")) return false;
  const bool is_signed = take(text, "-") || take(text, "+");
  number.has_exponent = true;
  number.may_be_code = !is_signed && !has_fraction;
  Number exponent;
  const int digits = take_digits(text, exponent);
  return digits >= 1 && digits <= 3;
}

bool read_body(Number& number) {
  std::string_view text = number.body;
  if (!take_whole(text, number)) return false;
  const bool has_fraction = take(text, {&number.mark, 1});
  if (has_fraction) number.scale = take_digits(text, number);
  number.has_marks |= has_fraction;
  if (!text.empty() && (!take_exponent(text, has_fraction, number) || !text.empty())) return false;
  number.is_long |= number.digits > (1ULL << 63) - (number.is_negative ? 0 : 1);
  number.is_code |= number.is_long && !has_fraction && !number.has_exponent;
  return !(number.has_exponent || number.is_long) || std::isfinite(number.real());
}

}  // namespace

std::optional<std::int64_t> Number::scaled(int column_scale) const {
  if (is_long || has_exponent || scale > column_scale) return std::nullopt;
  if (column_scale > 0 && whole_digits + column_scale > most_decimal_digits) return std::nullopt;
  const std::uint64_t size = digits * static_cast<std::uint64_t>(power_of_ten(column_scale - scale));
  return static_cast<std::int64_t>(is_negative ? 0 - size : size);
}

double Number::real() const {
  std::string plain = "0";
  for (const char c : body) {
    if (c == mark) plain += '.';
    if (is_digit(c) || c == 'e' || c == 'E' || c == '-') plain += c;
  }
  double value = 0;
  fast_float::from_chars(plain.data(), plain.data() + plain.size(), value);
  return (is_negative ? -value : value) + 0.0;  // Adding zero turns -0 into 0.
}

std::optional<Number> parse_number(std::string_view text, char mark) {
  if (text.size() > longest_number) return std::nullopt;
  auto first = static_cast<std::size_t>(std::ranges::find_if(text, is_digit) - text.begin());
  Dress dress;
  if (first == text.size()) {  // Accounts show a zero as "$ -".
    if (!text.contains('-') || !read_affix(text, true, dress) || dress.unit <= fraction) return std::nullopt;
    return Number{.mark = mark, .unit = dress.unit};
  }
  std::size_t end = text.size();
  while (!is_digit(text[end - 1])) --end;
  if (first > 0 && text[first - 1] == mark && (first == 1 || !is_letter(text[first - 2]))) --first;
  if (text.substr(end) == "." && text.find_first_of(".,") == end) text.remove_suffix(1);
  if (!read_affix(text.substr(0, first), true, dress) || !read_affix(text.substr(end), false, dress) ||
      dress.signs > 1 || dress.open_brackets != 0) {
    return std::nullopt;
  }
  Number number{
      .body = text.substr(first, end - first), .mark = mark, .unit = dress.unit, .is_negative = dress.is_negative};
  if (!read_body(number)) return std::nullopt;
  number.is_code |=
      dress.has_plus && !number.has_marks && dress.unit == 0 && number.whole_digits >= fewest_phone_digits;
  return number;
}

}  // namespace sleuth::infer
