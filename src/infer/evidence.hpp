// What the cells of a column have shown about how it must be read.
#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <span>

#include "infer/cell.hpp"
#include "infer/moment.hpp"
#include "infer/notation.hpp"
#include "infer/number.hpp"

namespace sleuth::infer {

/// The ways to read a column, as bits.
namespace way {
enum : unsigned {
  point_number = 1 << 0,
  comma_number = 1 << 1,
  day_first = 1 << 2,
  month_first = 1 << 3,
  year_first = 1 << 4,
  time = 1 << 5,
  boolean = 1 << 6,
  list = 1 << 7,
  compact_date = 1 << 8,  // The four of these follow the order of Notation.
  serial_date = 1 << 9,
  epoch_time = 1 << 10,
  month = 1 << 11,

  number = point_number | comma_number,
  date = day_first | month_first | year_first,
  notation = compact_date | serial_date | epoch_time | month,
  any = (1 << 12) - 1,
};
constexpr unsigned of(DateOrder order) { return day_first << static_cast<unsigned>(order); }
constexpr unsigned of(Notation of_dates) { return compact_date << static_cast<unsigned>(of_dates); }
constexpr unsigned of(char decimal_mark) { return decimal_mark == ',' ? comma_number : point_number; }
}  // namespace way

/// What some cell has had, as bits.
namespace trait {
enum : unsigned {
  value = 1 << 0,
  marker = 1 << 1,  // NA and the like.
  marks = 1 << 2,   // A point or comma in a number.
  no_marks = 1 << 3,
  no_unit = 1 << 4,
  exponent = 1 << 5,
  code_like = 1 << 6,  // 41E207.
  time = 1 << 7,
  open_order = 1 << 8,  // 03/04/2024.
  short_year = 1 << 9,
  dashes = 1 << 10,  // Within 03-04-24.
  offset = 1 << 11,
  too_fine = 1 << 12,
  truth = 1 << 13,         // Any word for a boolean but "no", which alone may be Norway.
  boolean_list = 1 << 14,  // The four of these follow the order of Origin.
  integer_list = 1 << 15,
  real_list = 1 << 16,
  text_list = 1 << 17,
  bare_month = 1 << 18,  // 03/2024.
  two_parts = 1 << 19,   // 3:25, with no date.
};
}  // namespace trait

struct Extent {
  std::int32_t least = std::numeric_limits<std::int32_t>::max();
  std::int32_t greatest = std::numeric_limits<std::int32_t>::min();

  bool operator==(const Extent&) const = default;
  void include(std::int32_t value);
  [[nodiscard]] std::int64_t size() const { return std::int64_t{greatest} - least; }
};

/// It only ever grows, and ends the same in whatever order the cells come.
struct Evidence {
  unsigned ways = way::any;  // Those that every cell so far allows.
  unsigned traits = 0;
  std::uint64_t units = 0;              // A bit for each.
  std::array<int, 2> scale{};           // The most that a number has had, read with a point and with a comma.
  std::array<int, 2> whole_digits{};    // Likewise.
  std::array<std::uint32_t, 2> seen{};  // A bit for each value of the first and second field of 03/04/2024.
  Extent years;                         // Of its third field. Both serve the month and year of Mar-24 too.
  std::array<Extent, 3> days;           // Of such dates, in each order.

  /// Rules out the ways that `cells` do not allow. If `forced`, it passes over cells that allow none of them.
  void survey(std::span<const Cell> cells, bool forced = false);
  void merge(const Evidence& other);
  bool operator==(const Evidence&) const = default;

  [[nodiscard]] bool has(unsigned any_of_traits) const { return (traits & any_of_traits) != 0; }
  [[nodiscard]] bool allows(unsigned all_of_ways) const { return (ways & all_of_ways) == all_of_ways; }
};

[[nodiscard]] unsigned traits_of(const Number& number, const Cell& cell);
[[nodiscard]] unsigned traits_of(const Moment& moment);
[[nodiscard]] unsigned traits_of(Origin list);
[[nodiscard]] unsigned traits_of_boolean(std::string_view word);

}  // namespace sleuth::infer
