#include "table/spell.hpp"

#include <array>
#include <bit>
#include <charconv>
#include <chrono>
#include <cmath>
#include <format>

namespace sleuth::table {
namespace {

std::string spell_decimal(std::int64_t value, std::size_t scale) {
  std::string digits = std::format("{:0{}}", value < 0 ? -value : value, scale + 1);
  if (scale > 0) digits.insert(digits.size() - scale, ".");
  return value < 0 ? "-" + digits : digits;
}

std::string spell_real(double value) {
  const bool plain = value == 0 || (std::abs(value) >= 1e-4 && std::abs(value) < 1e16);
  std::array<char, 48> buffer{};
  const auto style = plain ? std::chars_format::fixed : std::chars_format::scientific;
  const std::string text(buffer.data(), std::to_chars(buffer.begin(), buffer.end(), value, style).ptr);
  return plain && !text.contains('.') ? text + ".0" : text;
}

std::string spell_date(std::int64_t days) {
  const std::chrono::year_month_day date(std::chrono::sys_days{std::chrono::days(days)});
  return std::format("{:04}-{:02}-{:02}", static_cast<int>(date.year()), static_cast<unsigned>(date.month()),
                     static_cast<unsigned>(date.day()));
}

std::string spell_time(std::int64_t microseconds) {
  const std::int64_t seconds = microseconds / microseconds_per_second;
  std::string text = std::format("{:02}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
  if (const std::int64_t fraction = microseconds % microseconds_per_second; fraction != 0) {
    text += std::format(".{:06}", fraction);
    text.erase(text.find_last_not_of('0') + 1);
  }
  return text;
}

}  // namespace

std::string spell(std::int64_t value, const Type& type) {
  switch (type.kind) {
    case Kind::boolean:
      return value != 0 ? "true" : "false";
    case Kind::decimal:
      return spell_decimal(value, static_cast<std::size_t>(type.scale));
    case Kind::real:
      return spell_real(std::bit_cast<double>(value));
    case Kind::date:
      return spell_date(value);
    case Kind::time:
      return spell_time(value);
    case Kind::timestamp: {
      const std::int64_t time = (value % microseconds_per_day + microseconds_per_day) % microseconds_per_day;
      return spell_date((value - time) / microseconds_per_day) + " " + spell_time(time);
    }
    default:
      return std::to_string(value);
  }
}

double to_double(std::int64_t value, const Type& type) {
  return type.kind == Kind::real ? std::bit_cast<double>(value) : static_cast<double>(value) / std::pow(10, type.scale);
}

}  // namespace sleuth::table
