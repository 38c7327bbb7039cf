#include "infer/convert.hpp"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <optional>

#include "infer/quick.hpp"
#include "infer/words.hpp"
#include "table/format.hpp"
#include "table/spell.hpp"

namespace sleuth::infer {
namespace {

using table::Kind;
using table::microseconds_per_day;

/// Converts any one cell, however it is spelled.
class General {
 public:
  General(const Reading& reading, const Evidence& evidence) : reading_(reading), evidence_(evidence) {}

  [[nodiscard]] std::optional<std::int64_t> value_of(const Cell& cell) const {
    const std::string_view text = trimmed(cell.text());
    if (reading_.kind == Kind::boolean) return boolean(text);
    const bool is_dated = reading_.kind == Kind::date || reading_.kind == Kind::timestamp;
    return is_dated || reading_.kind == Kind::time ? moment(text) : number(cell, text);
  }

  [[nodiscard]] bool knows(unsigned traits) const { return reading_.is_forced || (traits & ~evidence_.traits) == 0; }

 private:
  [[nodiscard]] std::optional<std::int64_t> boolean(std::string_view text) const {
    if (reading_.is_forced && (text == "0" || text == "1")) return text == "1";
    return parse_boolean(text);
  }

  [[nodiscard]] std::optional<std::int64_t> number(const Cell& cell, std::string_view text) const {
    auto number = parse_number(text, cell.origin == Origin::number ? '.' : reading_.mark);
    if (!number || !knows(traits_of(*number, cell))) return std::nullopt;
    const Unit unit = number->unit | cell.unit;
    if (!reading_.is_forced && (number->is_code || (unit != 0 && (evidence_.units >> unit & 1) == 0)))
      return std::nullopt;
    if (reading_.kind == Kind::real) return std::bit_cast<std::int64_t>(number->real());
    // An integer that was asked for may be written 12.0.
    for (; reading_.is_forced && number->scale > reading_.scale && number->digits % 10 == 0; --number->scale) {
      number->digits /= 10;
    }
    return number->scaled(reading_.scale);
  }

  [[nodiscard]] std::optional<std::int64_t> moment(std::string_view text) const {
    auto moment = parse_in(reading_.notation, text);
    if (!moment && reading_.is_forced) moment = parse_month(text);
    if (!moment || !knows(traits_of(*moment)) || moment->has_date == (reading_.kind == Kind::time)) return std::nullopt;
    if (!moment->has_date) return moment->time;
    const auto days = moment->days(reading_.order);
    if (!days || reading_.kind == Kind::date) return days;
    return *days * microseconds_per_day + moment->time;
  }

  const Reading& reading_;
  const Evidence& evidence_;
};

/// The loop that every type shares. `convert_cell(cell, index)` stores a value at that index and says so, or not.
template <class ConvertCell>
Conversion convert_each(std::span<const Cell> cells, const Reading& reading, table::Values& values,
                        ConvertCell convert_cell) {
  const auto validity = table::room_for(values.validity, table::format::validity_words(cells.size()));
  std::ranges::fill(validity, ~0ULL);
  Conversion conversion{.done = cells.size()};
  std::size_t present = 0;
  for (std::size_t row = 0; row < cells.size(); ++row) {
    const Cell& cell = cells[row];
    if (!cell.empty()) [[likely]] {
      if (convert_cell(cell, present)) [[likely]] {
        ++present;
        continue;
      }
      if (!is_missing_marker(trimmed(cell.text()))) {
        if (!reading.is_forced) return {.done = row};
        ++conversion.refused;
      }
    }
    validity[row / 64] &= ~(1ULL << (row % 64));
  }
  values.present = present;
  return conversion;
}

/// Tries `quick_value(cell, value)` on each cell before the general parsers.
template <class QuickValue>
Conversion convert_numbers(std::span<const Cell> cells, const Reading& reading, const General& general,
                           table::Values& values, QuickValue quick_value) {
  std::int64_t* numbers = table::room_for(values.numbers, cells.size()).data();
  return convert_each(cells, reading, values, [=, &general](const Cell& cell, std::size_t index) {
    if (quick_value(cell, numbers[index])) [[likely]]
      return true;
    const auto value = general.value_of(cell);
    numbers[index] = value.value_or(0);
    return value.has_value();
  });
}

/// Which plain numbers would add nothing to the evidence, so that they need no second look.
class PlainNumbers {
 public:
  PlainNumbers(std::span<const Cell> cells, const Reading& reading, const General& general) {
    const auto first = std::ranges::find_if_not(cells, &Cell::empty);
    origin_ = first == cells.end() ? Origin::text : first->origin;
    const bool is_stored = origin_ == Origin::number;
    mark = is_stored ? '.' : reading.mark;
    known_ = {general.knows(trait::no_unit | (is_stored ? 0U : trait::no_marks)),
              general.knows(trait::no_unit | (is_stored ? 0U : trait::marks))};
  }

  [[nodiscard]] bool include(const Cell& cell, bool has_mark) const {
    return cell.origin == origin_ && cell.unit == 0 && known_[has_mark ? 1 : 0];
  }

  char mark;

 private:
  Origin origin_;
  std::array<bool, 2> known_{};
};

auto quick_decimal(const PlainNumbers& plain, int column_scale) {
  const auto scale = static_cast<unsigned>(column_scale);
  return [=](const Cell& cell, std::int64_t& value) {
    const unsigned minus = cell.data[0] == '-' ? 1 : 0;
    quick::Decimal decimal;
    if (!quick::read_decimal(cell.data + minus, cell.size - minus, plain.mark, decimal) || decimal.scale > scale ||
        cell.size + scale > most_decimal_digits || !plain.include(cell, decimal.scale != 0)) {
      return false;
    }
    value = static_cast<std::int64_t>(decimal.digits) * quick::powers_of_ten[scale - decimal.scale] *
            (1 - 2 * std::int64_t{minus});
    return true;
  };
}

auto quick_real(const PlainNumbers& plain, bool knows_exponents) {
  const fast_float::parse_options options(
      knows_exponents ? fast_float::chars_format::general : fast_float::chars_format::fixed, plain.mark);
  return [=](const Cell& cell, std::int64_t& value) {
    const char* end = cell.data + cell.size;
    const char* digits = cell.data + (cell.data[0] == '-' ? 1 : 0);
    const char* mark = std::find_if_not(digits, end, is_digit);
    if (mark == digits || end - mark < 2 || *mark != plain.mark || !is_digit(mark[1]) ||
        (*digits == '0' && mark - digits > 1) || cell.size > 40 || !plain.include(cell, true)) {
      return false;
    }
    double real = 0;
    const auto [stop, error] = fast_float::from_chars_advanced(cell.data, end, real, options);
    value = std::bit_cast<std::int64_t>(real + 0.0);
    return stop == end && error == std::errc();
  };
}

auto quick_moment(const Reading& reading, const General& general) {
  const bool knows_order = general.knows(trait::open_order);
  return [=](const Cell& cell, std::int64_t& value) {
    if (cell.size < 10 || reading.notation != Notation::written) return false;
    const auto days = cell.data[4] == '-' ? quick::read_iso_date(cell.data)
                      : knows_order       ? quick::read_ordered_date(cell.data, reading.order)
                                          : std::nullopt;
    value = days.value_or(0);
    if (!days || reading.kind == Kind::date) return days && cell.size == 10;
    value *= microseconds_per_day;
    if (cell.size == 10) return true;
    const auto time = quick::read_time(cell.data + 11, cell.size - 11);
    value += time.value_or(0);
    return time && (cell.data[10] == ' ' || cell.data[10] == 'T');
  };
}

bool quick_time(const Cell& cell, std::int64_t& value) {
  const auto time = quick::read_time(cell.data, cell.size);
  value = time.value_or(0);
  return time.has_value();
}

bool quick_boolean(const Cell& cell, std::int64_t& value) {
  static constexpr std::array<std::uint64_t, 4> by_size = {0x6F6E, 0x736579, 0x65757274, 0x65736C6166};  // no … false
  if (cell.size - 2 >= by_size.size()) return false;
  const std::uint64_t lower = (quick::digits_at(cell.data) ^ quick::in_each_byte('0')) | quick::in_each_byte(0x20);
  value = cell.size - 3 < 2 ? 1 : 0;
  return (lower & ((1ULL << (8 * cell.size)) - 1)) == by_size[cell.size - 2];
}

/// Has no branch, as text columns are often empty at random.
Conversion convert_texts(std::span<const Cell> cells, table::Values& values) {
  std::string_view* texts = table::room_for(values.texts, cells.size()).data();
  const auto validity = table::room_for(values.validity, table::format::validity_words(cells.size()));
  std::size_t present = 0;
  for (std::size_t first = 0; first < cells.size(); first += 64) {
    std::uint64_t word = 0;
    for (std::size_t i = 0; i < std::min(cells.size() - first, 64UZ); ++i) {
      const std::uint64_t is_present = cells[first + i].empty() ? 0 : 1;
      texts[present] = cells[first + i].text();
      present += is_present;
      word |= is_present << i;
    }
    validity[first / 64] = word;
  }
  values.present = present;
  return {.done = cells.size()};
}

}  // namespace

Conversion convert(std::span<const Cell> cells, const Reading& reading, const Evidence& evidence,
                   table::Values& values) {
  values.kind = reading.kind;
  values.rows = cells.size();
  const General general(reading, evidence);
  const auto numbers_by = [&](auto quick) { return convert_numbers(cells, reading, general, values, quick); };
  switch (reading.kind) {
    case Kind::integer:
    case Kind::decimal:
      return numbers_by(quick_decimal(PlainNumbers(cells, reading, general), reading.scale));
    case Kind::real:
      return numbers_by(quick_real(PlainNumbers(cells, reading, general), general.knows(trait::exponent)));
    case Kind::date:
    case Kind::timestamp:
      return numbers_by(quick_moment(reading, general));
    case Kind::time:
      return numbers_by([](const Cell& cell, std::int64_t& value) { return quick_time(cell, value); });
    case Kind::boolean:
      return numbers_by([](const Cell& cell, std::int64_t& value) { return quick_boolean(cell, value); });
    case Kind::list: {
      std::string_view* texts = table::room_for(values.texts, cells.size()).data();
      return convert_each(cells, reading, values, [&](const Cell& cell, std::size_t index) {
        texts[index] = cell.text();
        return cell.origin >= Origin::empty_list && general.knows(traits_of(cell.origin));
      });
    }
    default:
      return convert_texts(cells, values);
  }
}

}  // namespace sleuth::infer
