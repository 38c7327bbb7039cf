// Dates and times as people write them.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

namespace sleuth::infer {

enum class DateOrder : std::uint8_t { dmy, mdy, ymd };

struct Moment {
  std::array<int, 3> fields{};  // Year, month and day; or as written, if `needs_order`.
  std::int64_t time = 0;        // Microseconds from midnight, less any offset from UTC.
  bool has_date = false;
  bool has_time = false;
  bool has_seconds = false;
  bool needs_order = false;     // 03/04/2024.
  bool has_short_year = false;  // 03/04/24.
  bool has_bare_month = false;  // 03/2024, which could as well be the number of a case.
  bool has_dashes = false;
  bool has_offset = false;   // Other than zero.
  bool is_too_fine = false;  // It has digits below the microsecond, which are dropped.

  /// Days from 1970; nothing if there is no such date in that order.
  [[nodiscard]] std::optional<std::int32_t> days(DateOrder order) const;
};

/// Reads trimmed `text` as a date, a time of day, or both. Months may be named, in the commoner European languages.
[[nodiscard]] std::optional<Moment> parse_moment(std::string_view text);

/// Reads Jan-24, March 2024, 03/2024 or 2024-03 as the first day of that month.
[[nodiscard]] std::optional<Moment> parse_month(std::string_view text);

/// Days from 1970; nothing if there is no such date.
[[nodiscard]] inline std::optional<std::int32_t> days_of(unsigned year, unsigned month, unsigned day) {
  static constexpr std::array<unsigned, 13> before = {0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334, 365};
  if (year - 1 >= 9999 || month - 1 >= 12) return std::nullopt;
  if (day - 1 >= before[month] - before[month - 1] &&
      !(month == 2 && day == 29 && year % 4 == 0 && (year % 100 != 0 || year % 400 == 0))) {
    return std::nullopt;
  }
  const unsigned leap_years_through = year - (month <= 2 ? 1 : 0);
  const unsigned leap_days = leap_years_through / 4 - leap_years_through / 100 + leap_years_through / 400;
  constexpr int days_before_1970 = 719'162;
  return static_cast<int>(365 * (year - 1) + leap_days + before[month - 1] + day - 1) - days_before_1970;
}

}  // namespace sleuth::infer
