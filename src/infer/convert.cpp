#include "infer/convert.hpp"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <optional>

#include "infer/plain_decimals.hpp"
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

/// The loop that every type shares. `convert_many(some, values)` converts what it can of a few cells, and returns a bit
/// for each of those. `convert_one(cell, value)` gets the rest.
template <class Value, class ConvertMany, class ConvertOne>
Conversion convert_each(std::span<const Cell> cells, const Reading& reading, table::Values& values,
                        std::vector<Value>& buffer, ConvertMany&& convert_many, ConvertOne convert_one) {
  const auto validity = table::room_for(values.validity, table::format::validity_words(cells.size()));
  Value* out = table::room_for(buffer, cells.size() + cells_at_once).data();
  Conversion conversion{.done = cells.size()};
  for (std::size_t first = 0; first < cells.size(); first += cells_at_once) {
    const auto some = cells.subspan(first, std::min(cells_at_once, cells.size() - first));
    const std::uint64_t every = ~0ULL >> (cells_at_once - some.size());
    std::uint64_t present = convert_many(some, out);
    for (std::uint64_t rest = every & ~present; rest != 0; rest &= rest - 1) {
      const auto i = static_cast<std::size_t>(std::countr_zero(rest));
      if (some[i].empty()) continue;
      if (convert_one(some[i], out[i])) {
        present |= 1ULL << i;
      } else if (!is_missing_marker(trimmed(some[i].text()))) {
        if (!reading.is_forced) return {.done = first + i};
        ++conversion.refused;
      }
    }
    validity[first / cells_at_once] = present;
    if (present == every) {
      out += some.size();
    } else {
      for (const Value* spread = out; present != 0; present &= present - 1) *out++ = spread[std::countr_zero(present)];
    }
  }
  values.present = static_cast<std::size_t>(out - buffer.data());
  return conversion;
}

/// A `convert_many` from a `quick_value(cell, value)`, which may be given an empty cell.
template <class QuickValue>
auto one_by_one(QuickValue quick_value) {
  return [=](std::span<const Cell> cells, auto* values) mutable {
    std::uint64_t taken = 0;
    for (std::size_t i = 0; i < cells.size(); ++i) taken |= std::uint64_t{quick_value(cells[i], values[i])} << i;
    return taken;
  };
}

/// Those that would add nothing to the evidence, so that they need no second look.
PlainNumbers plain_numbers(std::span<const Cell> cells, const Reading& reading, const General& general) {
  const auto first = std::ranges::find_if_not(cells, &Cell::empty);
  const Origin origin = first == cells.end() ? Origin::text : first->origin;
  const bool is_stored = origin == Origin::number;
  return {.origin = origin,
          .mark = is_stored ? '.' : reading.mark,
          .may_have_mark = general.knows(trait::no_unit | (is_stored ? 0U : trait::marks)),
          .may_lack_mark = general.knows(trait::no_unit | (is_stored ? 0U : trait::no_marks))};
}

/// Cells with their thousands separators taken out. One that is not grouped in threes by the other mark is left empty.
class Ungrouped {
 public:
  std::span<const Cell> of(std::span<const Cell> cells, std::uint64_t wanted, char mark) {
    std::fill_n(cells_.begin(), cells.size(), Cell{texts_[0].data()});
    for (; wanted != 0; wanted &= wanted - 1) {
      const auto i = static_cast<std::size_t>(std::countr_zero(wanted));
      cells_[i] = cells[i];
      cells_[i].data = texts_[i].data();
      cells_[i].size = quick::without_grouping(cells[i].text(), mark, texts_[i]);
    }
    return std::span(cells_).first(cells.size());
  }

 private:
  std::array<Cell, cells_at_once> cells_;
  std::array<std::array<char, 64>, cells_at_once> texts_{};
};

auto quick_decimals(const PlainNumbers& plain, int scale) {
  return [=, ungrouped = std::optional<Ungrouped>()](std::span<const Cell> cells, std::int64_t* values) mutable {
    const std::uint64_t taken = read_plain_decimals(cells, plain, scale, values);
    if (plain.origin != Origin::text || !plain.may_have_mark) return taken;
    std::uint64_t rest = ~taken & ~0ULL >> (cells_at_once - cells.size());
    while (rest != 0 && cells[static_cast<std::size_t>(std::countr_zero(rest))].size < 5) rest &= rest - 1;
    if (rest == 0) return taken;
    if (!ungrouped) ungrouped.emplace();
    std::array<std::int64_t, cells_at_once> found;
    const PlainNumbers marked{.mark = plain.mark, .may_have_mark = true, .may_lack_mark = true};
    const std::uint64_t more = read_plain_decimals(ungrouped->of(cells, rest, plain.mark), marked, scale, found.data());
    for (rest = more; rest != 0; rest &= rest - 1) values[std::countr_zero(rest)] = found[std::countr_zero(rest)];
    return taken | more;
  };
}

auto quick_real(const PlainNumbers& plain, bool knows_exponents) {
  const fast_float::parse_options options(
      knows_exponents ? fast_float::chars_format::general : fast_float::chars_format::fixed, plain.mark);
  return [=](const Cell& cell, std::int64_t& value) {
    if (cell.empty()) return false;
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
  quick::Dates dates(general.knows(trait::open_order) ? reading.order : DateOrder::ymd);
  const bool is_written = reading.notation == Notation::written;
  const bool has_time = reading.kind != Kind::date;
  return [=](const Cell& cell, std::int64_t& value) mutable {
    if (cell.size < 10 || !is_written || !dates.read(cell.data, value)) return false;
    if (!has_time) return cell.size == 10;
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
  const std::uint64_t lower = table::word_at(cell.data) | quick::in_each_byte(0x20);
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
  const auto numbers_by = [&](auto&& convert_many) {
    return convert_each(cells, reading, values, values.numbers, convert_many,
                        [&](const Cell& cell, std::int64_t& value) {
                          const auto found = general.value_of(cell);
                          value = found.value_or(0);
                          return found.has_value();
                        });
  };
  switch (reading.kind) {
    case Kind::integer:
    case Kind::decimal:
      return numbers_by(quick_decimals(plain_numbers(cells, reading, general), reading.scale));
    case Kind::real:
      return numbers_by(one_by_one(quick_real(plain_numbers(cells, reading, general), general.knows(trait::exponent))));
    case Kind::date:
    case Kind::timestamp:
      return numbers_by(one_by_one(quick_moment(reading, general)));
    case Kind::time:
      return numbers_by(one_by_one(quick_time));
    case Kind::boolean:
      return numbers_by(one_by_one([](const Cell& cell, std::int64_t& value) { return quick_boolean(cell, value); }));
    case Kind::list:
      return convert_each(
          cells, reading, values, values.texts, [](auto...) { return std::uint64_t{0}; },
          [&](const Cell& cell, std::string_view& text) {
            text = cell.text();
            return cell.origin >= Origin::empty_list && general.knows(traits_of(cell.origin));
          });
    default:
      return convert_texts(cells, values);
  }
}

}  // namespace sleuth::infer
