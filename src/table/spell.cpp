#include "table/spell.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <chrono>
#include <cmath>

namespace sleuth::table {
namespace {

/// The last `count` digits of `number`, with zeros before them.
char* put_digits(char* out, std::uint64_t number, int count) {
  for (int i = count - 1; i >= 0; --i, number /= 10) out[i] = static_cast<char>('0' + number % 10);
  return out + count;
}

char* put_after(char separator, char* out, std::uint64_t number, int count) {
  *out = separator;
  return put_digits(out + 1, number, count);
}

char* put_decimal(char* out, std::int64_t value, int scale) {
  if (value < 0) *out++ = '-';
  std::uint64_t whole = value < 0 ? 0 - static_cast<std::uint64_t>(value) : static_cast<std::uint64_t>(value);
  const std::uint64_t all = whole;
  for (int place = 0; place < scale; ++place) whole /= 10;
  out = std::to_chars(out, out + 20, whole).ptr;
  return scale == 0 ? out : put_after('.', out, all, scale);
}

char* put_real(char* out, double value) {
  const bool plain = value == 0 || (std::abs(value) >= 1e-4 && std::abs(value) < 1e16);
  const auto style = plain ? std::chars_format::fixed : std::chars_format::scientific;
  char* end = std::to_chars(out, out + longest_spelling, value, style).ptr;
  return plain && std::find(out, end, '.') == end ? put_after('.', end, 0, 1) : end;
}

char* put_date(char* out, std::int64_t days) {
  const std::chrono::year_month_day date(std::chrono::sys_days{std::chrono::days(days)});
  const auto year = static_cast<std::uint64_t>(int{date.year()});
  out = put_digits(out, year, year > 9999 ? 5 : 4);  // An offset can take the last day of 9999 past its end.
  return put_after('-', put_after('-', out, unsigned{date.month()}, 2), unsigned{date.day()}, 2);
}

char* put_time(char* out, std::uint64_t microseconds) {
  const std::uint64_t seconds = microseconds / microseconds_per_second;
  out = put_after(':', put_after(':', put_digits(out, seconds / 3600, 2), seconds / 60 % 60, 2), seconds % 60, 2);
  if (microseconds % microseconds_per_second == 0) return out;
  out = put_after('.', out, microseconds, 6);
  while (out[-1] == '0') --out;
  return out;
}

}  // namespace

char* spell_into(char* out, std::int64_t value, const Type& type) {
  switch (type.kind) {
    case Kind::boolean:
      return std::ranges::copy(std::string_view(value != 0 ? "true" : "false"), out).out;
    case Kind::decimal:
      return put_decimal(out, value, type.scale);
    case Kind::real:
      return put_real(out, std::bit_cast<double>(value));
    case Kind::date:
      return put_date(out, value);
    case Kind::time:
      return put_time(out, static_cast<std::uint64_t>(value));
    case Kind::timestamp: {
      const std::int64_t time = (value % microseconds_per_day + microseconds_per_day) % microseconds_per_day;
      out = put_date(out, (value - time) / microseconds_per_day);
      *out = ' ';
      return put_time(out + 1, static_cast<std::uint64_t>(time));
    }
    default:
      return put_decimal(out, value, 0);
  }
}

std::string spell(std::int64_t value, const Type& type) {
  std::array<char, longest_spelling> text{};
  return {text.data(), spell_into(text.data(), value, type)};
}

double to_double(std::int64_t value, const Type& type) {
  return type.kind == Kind::real ? std::bit_cast<double>(value) : static_cast<double>(value) / std::pow(10, type.scale);
}

}  // namespace sleuth::table
