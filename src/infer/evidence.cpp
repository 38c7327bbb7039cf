#include "infer/evidence.hpp"

#include <algorithm>
#include <optional>

#include "infer/words.hpp"

namespace sleuth::infer {
namespace {

/// Each of these adds what the cell shows to `evidence`, and returns the ways that the cell allows.

unsigned survey_number(const Cell& cell, std::string_view text, bool forced, Evidence& evidence) {
  unsigned ways = 0;
  std::optional<Number> number;
  for (const char mark : {'.', ','}) {
    if (!evidence.allows(way::of(mark))) continue;
    const bool reads_alike = number && (!number->has_marks || cell.origin == Origin::number);
    if (!reads_alike) number = parse_number(text, cell.origin == Origin::number ? '.' : mark);
    if (!number || (number->is_code && !forced)) continue;
    ways |= way::of(mark);
    const std::size_t side = mark == ',' ? 1 : 0;
    evidence.scale[side] = std::max(evidence.scale[side], number->scale);
    evidence.whole_digits[side] = std::max(evidence.whole_digits[side], number->whole_digits);
    evidence.traits |= traits_of(*number, cell);
    evidence.units |= (1ULL << (number->unit | cell.unit)) & ~1ULL;
  }
  return ways;
}

unsigned survey_moment(std::string_view text, Evidence& evidence) {
  const auto moment = parse_moment(text);
  if (!moment) return 0;
  unsigned ways = moment->has_date ? 0U : way::time;
  for (const DateOrder order : {DateOrder::dmy, DateOrder::mdy, DateOrder::ymd}) {
    const auto days = moment->has_date ? moment->days(order) : std::nullopt;
    if (days) ways |= way::of(order);
    if (days && moment->needs_order) evidence.days[static_cast<std::size_t>(order)].include(*days);
  }
  if ((ways & evidence.ways) == 0) return 0;
  evidence.traits |= traits_of(*moment);
  if (moment->needs_order) {
    for (const std::size_t i : {0, 1}) evidence.seen[i] |= 1U << (moment->fields[i] % 32);
    evidence.years.include(moment->fields[2]);
  }
  return ways;
}

unsigned survey_notations(std::string_view text, bool forced, Evidence& evidence) {
  unsigned ways = 0;
  for (const Notation notation : {Notation::compact, Notation::serial, Notation::epoch, Notation::month}) {
    const auto moment = evidence.allows(way::of(notation)) ? parse_in(notation, text) : std::nullopt;
    if (!moment || !moment->days(DateOrder::ymd)) continue;
    if (notation == Notation::month) {
      // 2024-03 is the name that answers give a month, and sorts as it is.
      if (!forced && text.size() == 7 && text[4] == '-' && moment->has_bare_month) continue;
      if (forced) ways |= way::date;
      evidence.seen[0] |= 1U << moment->fields[1];
      evidence.seen[1] |= 1U << (moment->fields[0] % 32);
      evidence.years.include(moment->fields[0]);
    }
    evidence.traits |= traits_of(*moment);
    ways |= way::of(notation);
  }
  return ways;
}

unsigned survey_value(const Cell& cell, std::string_view text, bool forced, Evidence& evidence) {
  if (cell.origin >= Origin::empty_list) {
    evidence.traits |= traits_of(cell.origin);
    return way::list;
  }
  unsigned ways = survey_number(cell, text, forced, evidence);
  if (ways == 0 && (evidence.ways & (way::date | way::time)) != 0) ways = survey_moment(text, evidence);
  if ((evidence.ways & way::notation) != 0) ways |= survey_notations(text, forced, evidence);
  const bool is_boolean = (ways == 0 && parse_boolean(text)) || (forced && (text == "0" || text == "1"));
  if (!is_boolean) return ways;
  evidence.traits |= traits_of_boolean(text);
  return ways | way::boolean;
}

}  // namespace

void Extent::include(std::int32_t value) {
  least = std::min(least, value);
  greatest = std::max(greatest, value);
}

void Evidence::survey(std::span<const Cell> cells, bool forced) {
  for (const Cell& cell : cells) {
    if (ways == 0) return;
    const std::string_view text = trimmed(cell.text());
    if (cell.empty()) continue;
    const unsigned allowed = survey_value(cell, text, forced, *this);
    if (allowed == 0 && is_missing_marker(text)) {
      traits |= trait::marker;
    } else if (!forced || (ways & allowed) != 0) {
      ways &= allowed;
      traits |= trait::value;
    }
  }
}

void Evidence::merge(const Evidence& other) {
  ways &= other.ways;
  traits |= other.traits;
  units |= other.units;
  for (const std::size_t i : {0, 1}) {
    scale[i] = std::max(scale[i], other.scale[i]);
    whole_digits[i] = std::max(whole_digits[i], other.whole_digits[i]);
    seen[i] |= other.seen[i];
  }
  const auto widen = [](Extent& extent, const Extent& more) {
    extent = {std::min(extent.least, more.least), std::max(extent.greatest, more.greatest)};
  };
  widen(years, other.years);
  for (std::size_t i = 0; i < days.size(); ++i) widen(days[i], other.days[i]);
}

unsigned traits_of(const Number& number, const Cell& cell) {
  const bool is_stored = cell.origin == Origin::number;
  unsigned traits = trait::value;
  if (!is_stored) traits |= number.has_marks ? trait::marks : trait::no_marks;
  if ((number.unit | cell.unit) == 0 && number.digits != 0) traits |= trait::no_unit;
  if (number.has_exponent) traits |= number.may_be_code && !is_stored ? trait::code_like : trait::exponent;
  return traits;
}

unsigned traits_of(const Moment& moment) {
  const auto when = [](bool condition, unsigned trait) { return condition ? trait : 0; };
  return trait::value | when(moment.has_time, trait::time) | when(moment.needs_order, trait::open_order) |
         when(moment.has_short_year, trait::short_year) | when(moment.needs_order && moment.has_dashes, trait::dashes) |
         when(moment.has_offset, trait::offset) | when(moment.is_too_fine, trait::too_fine) |
         when(moment.has_bare_month, trait::bare_month) |
         when(!moment.has_date && !moment.has_seconds, trait::two_parts);
}

unsigned traits_of(Origin list) {
  if (list == Origin::empty_list) return trait::value;
  return trait::value | trait::boolean_list << (static_cast<int>(list) - static_cast<int>(Origin::boolean_list));
}

unsigned traits_of_boolean(std::string_view word) { return trait::value | (word.size() == 2 ? 0U : trait::truth); }

}  // namespace sleuth::infer
