#include "infer/reading.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <format>

#include "base/error.hpp"
#include "base/text.hpp"
#include "base/words.hpp"
#include "infer/units.hpp"

namespace sleuth::infer {
namespace {

using table::Kind;

/// More places than this are the noise of binary fractions rather than amounts.
constexpr int most_decimal_places = 9;

template <class Option>
struct Choice {
  Option option;
  bool is_assumed = false;
};

bool has_open_mark(const Evidence& evidence) { return evidence.allows(way::number) && evidence.has(trait::marks); }

bool has_open_order(const Evidence& evidence) {
  const unsigned rivals = evidence.has(trait::dashes) ? way::date : way::day_first | way::month_first;
  return evidence.has(trait::open_order) && std::popcount(evidence.ways & rivals) > 1;
}

Choice<char> choose_mark(const Evidence& evidence, const Context& context) {
  if (!evidence.has(trait::marks)) return {'.'};
  if (!evidence.allows(way::number)) return {evidence.allows(way::comma_number) ? ',' : '.'};
  if (context.neighbours_mark != 0) return {context.neighbours_mark};
  const auto has_unit = [&](std::string_view spelling) { return evidence.units == 1ULL << unit_spelled(spelling); };
  if (evidence.scale[1] > 0 && (has_unit("$") || has_unit("£") || has_unit("₹"))) return {'.'};
  if (!context.has_semicolons) return {'.', !context.has_commas};
  // Among semicolons, 2.400 beside 870 is thousands; but 2.400 beside only its like has three places.
  const bool only_points = evidence.scale[1] == 0 && !evidence.has(trait::no_marks);
  return {only_points ? '.' : ',', true};
}

bool is_evenly_spaced(std::uint32_t bits) {
  bits >>= std::countr_zero(bits);
  const int step = std::countr_zero(bits & ~1U);
  return (bits & ~1U) >> step == (bits & ~std::bit_floor(bits));
}

/// In 01/01, 02/01, 03/01 the field that stays 1 is the day; in 03/05, 03/06, 03/07 the one that counts up is.
std::optional<Choice<DateOrder>> order_by_spacing(const Evidence& evidence) {
  for (const std::size_t steady : {0, 1}) {
    const std::uint32_t moving = evidence.seen[1 - steady];
    if (!std::has_single_bit(evidence.seen[steady]) || std::has_single_bit(moving)) continue;
    const bool is_first_of_month =
        evidence.seen[steady] == 1U << 1 && (is_evenly_spaced(moving) || evidence.years.size() > 0);
    const bool is_run = std::has_single_bit((moving >> std::countr_zero(moving)) + 1) && std::popcount(moving) >= 3;
    const bool is_whole_year = std::popcount(moving) == 12;
    if (!is_first_of_month && !is_run) continue;
    const bool steady_is_day = is_first_of_month || evidence.years.size() > 0 || is_whole_year;
    return Choice{(steady == 0) == steady_is_day ? DateOrder::dmy : DateOrder::mdy, true};
  }
  return std::nullopt;
}

Choice<DateOrder> choose_order(const Evidence& evidence, const Context& context) {
  if (!evidence.has(trait::open_order)) return {DateOrder::dmy};
  const auto likeliest = static_cast<DateOrder>(std::countr_zero((evidence.ways & way::date) / way::day_first));
  if (!has_open_order(evidence)) return {likeliest};
  if (context.neighbours_order && evidence.allows(way::of(*context.neighbours_order)))
    return {*context.neighbours_order};
  // 24-01-15 and 24-02-03 are weeks apart with the year first, and years apart otherwise.
  const auto spread = [&](DateOrder order) { return evidence.days[static_cast<std::size_t>(order)].size(); };
  if (evidence.allows(way::year_first) && evidence.has(trait::dashes) &&
      spread(DateOrder::ymd) * 4 < spread(likeliest)) {
    return {DateOrder::ymd, true};
  }
  if (!evidence.allows(way::day_first | way::month_first)) return {likeliest, !evidence.allows(way::day_first)};
  return order_by_spacing(evidence).value_or(Choice{DateOrder::dmy, true});
}

Reading number_reading(const Evidence& evidence, const Context& context) {
  Reading reading{.kind = Kind::integer, .mark = choose_mark(evidence, context).option};
  const std::size_t side = reading.mark == ',' || !evidence.allows(way::point_number) ? 1 : 0;
  const int scale = evidence.scale[side];
  const bool is_too_long = evidence.whole_digits[side] + scale > most_decimal_digits;
  if (context.forced == Forced::real || evidence.has(trait::exponent | trait::code_like) ||
      scale > most_decimal_places || (is_too_long && (scale > 0 || context.forced == Forced::number))) {
    reading.kind = Kind::real;
  } else if (scale > 0) {
    reading.kind = Kind::decimal;
    reading.scale = scale;
  }
  return reading;
}

bool reads_as_number(const Evidence& evidence, const Context& context) {
  if ((evidence.ways & way::number) == 0) return false;
  const bool are_codes = evidence.has(trait::code_like) && !evidence.has(trait::marks | trait::exponent);
  return context.forced != Forced::no || (std::popcount(evidence.units) <= 1 && !are_codes);
}

Kind list_element(const Evidence& evidence) {
  const bool has_numbers = evidence.has(trait::integer_list | trait::real_list);
  if (evidence.has(trait::text_list) || has_numbers == evidence.has(trait::boolean_list)) return Kind::text;
  return !has_numbers ? Kind::boolean : evidence.has(trait::real_list) ? Kind::real : Kind::integer;
}

/// Whether Mar-24 could as well be a day of March, for all that the column's name says.
bool has_open_months(const Evidence& evidence, const Context& context) {
  return evidence.allows(way::month) && evidence.has(trait::short_year) && (context.named_notations & way::month) == 0;
}

/// Months go round within a few years that follow each other. Days are many, or scattered.
bool has_run_of_months(const Evidence& evidence) {
  const int months = std::popcount(evidence.seen[0]);
  const int years = std::popcount(evidence.seen[1]);
  return months >= 3 && evidence.years.size() + 1 == years && (months > years || (months == 12 && years < 28));
}

Notation choose_notation(const Evidence& evidence, const Context& context) {
  const unsigned ways = evidence.ways & way::notation;
  if (ways == 0 || !evidence.has(trait::value)) return Notation::written;
  const auto notation = static_cast<Notation>(std::countr_zero(ways / way::compact_date));
  if (notation != Notation::month) return notation;
  if (context.forced != Forced::no) return Notation::written;  // Which then takes months too.
  if (has_open_months(evidence, context)) return has_run_of_months(evidence) ? notation : Notation::written;
  const bool is_named = (context.named_notations & way::month) != 0;
  return is_named || !evidence.has(trait::bare_month) ? notation : Notation::written;
}

Reading natural_reading(const Evidence& evidence, const Context& context) {
  const bool is_forced = context.forced != Forced::no;
  if (!evidence.has(trait::value) && !is_forced) return {};
  if (const Notation notation = choose_notation(evidence, context); notation != Notation::written)
    return {.kind = evidence.has(trait::time) ? Kind::timestamp : Kind::date, .notation = notation};
  if (reads_as_number(evidence, context)) return number_reading(evidence, context);
  if ((evidence.ways & way::date) != 0) {
    return {.kind = evidence.has(trait::time) ? Kind::timestamp : Kind::date,
            .order = choose_order(evidence, context).option};
  }
  // A length of 3:25 may be in minutes or in hours.
  const bool has_open_unit = context.is_duration && evidence.has(trait::two_parts) && !is_forced;
  if (evidence.allows(way::time) && !has_open_unit) return {.kind = Kind::time};
  if (evidence.allows(way::boolean) && (evidence.has(trait::truth) || is_forced)) return {.kind = Kind::boolean};
  if (evidence.allows(way::list)) return {.kind = Kind::list, .element = list_element(evidence)};
  return {};
}

unsigned ways_of(Forced forced) {
  switch (forced) {
    case Forced::no:
      return way::any;
    case Forced::text:
      return 0;
    case Forced::boolean:
      return way::boolean;
    case Forced::time:
      return way::time;
    case Forced::date:
    case Forced::timestamp:
      return way::date | way::notation;
    default:
      return way::number;
  }
}

std::string_view describe(DateOrder order) {
  if (order == DateOrder::ymd) return "year first (--date-order dmy for day first)";
  return order == DateOrder::dmy ? "day first (--date-order mdy for month first)"
                                 : "month first (--date-order dmy for day first)";
}

std::string_view describe(Notation notation) {
  constexpr std::array descriptions = {"numbers such as 20240131 were read as dates",
                                       "numbers such as 45322 were read as a spreadsheet's dates",
                                       "numbers such as 1706659200 were read as Unix times, in UTC",
                                       "months such as Jan-24 were read as their first days"};
  return descriptions.at(static_cast<std::size_t>(notation));
}

}  // namespace

Forced forced_type_named(std::string_view name) {
  static constexpr auto names = std::to_array<std::pair<std::string_view, Forced>>({
      {"text", Forced::text},
      {"varchar", Forced::text},
      {"string", Forced::text},
      {"integer", Forced::integer},
      {"bigint", Forced::integer},
      {"int", Forced::integer},
      {"number", Forced::number},
      {"decimal", Forced::number},
      {"numeric", Forced::number},
      {"double", Forced::real},
      {"float", Forced::real},
      {"boolean", Forced::boolean},
      {"bool", Forced::boolean},
      {"date", Forced::date},
      {"timestamp", Forced::timestamp},
      {"datetime", Forced::timestamp},
      {"time", Forced::time},
  });
  const std::string wanted = base::fold(name.substr(0, name.find('(')));
  for (const auto& [spelling, forced] : names) {
    if (spelling == wanted) return forced;
  }
  throw base::Error(base::Fault::usage, std::format("there is no type \"{}\"", base::clip(name, 40)),
                    "use text, number, integer, double, boolean, date, timestamp or time");
}

Evidence Context::first_evidence() const {
  unsigned ways = ways_of(forced);
  if (forced == Forced::no) ways &= ~way::notation | named_notations | way::month;
  if (chosen_mark != 0) ways &= ~way::number | way::of(chosen_mark);
  if (chosen_order) ways &= ~way::date | way::of(*chosen_order);
  return {.ways = ways};
}

void Context::learn_from(std::span<const Evidence> columns) {
  unsigned settled = 0;
  for (const Evidence& column : columns) {
    if (column.has(trait::marks) && !has_open_mark(column)) settled |= column.ways & way::number;
    if (column.has(trait::open_order) && !has_open_order(column)) {
      const unsigned orders = column.ways & way::date;
      settled |= orders & (0 - orders);
    }
  }
  neighbours_mark = 0;
  neighbours_order.reset();
  for (const char mark : {'.', ','}) {
    if ((settled & way::number) == way::of(mark)) neighbours_mark = mark;
  }
  for (const DateOrder order : {DateOrder::dmy, DateOrder::mdy, DateOrder::ymd}) {
    if ((settled & way::date) == way::of(order)) neighbours_order = order;
  }
}

unsigned notations_named_by(std::string_view column_name) {
  unsigned ways = 0;
  for (const Notation notation : {Notation::compact, Notation::serial, Notation::epoch, Notation::month}) {
    if (is_named_for(notation, column_name)) ways |= way::of(notation);
  }
  return ways;
}

bool names_duration(std::string_view column_name) {
  return base::any_among("length duration runtime running_time pace lap_time", base::split(column_name, '_'));
}

Reading decide(const Evidence& evidence, const Context& context) {
  if (context.forced == Forced::no || context.forced == Forced::text) return natural_reading(evidence, context);
  // Cells that contradict each other leave no way open; the likeliest is taken, and the others become missing.
  Evidence usable = evidence;
  if (usable.ways == 0) usable.ways = context.first_evidence().ways & ~way::notation;
  Reading reading = natural_reading(usable, context);
  if (context.forced == Forced::timestamp) reading.kind = Kind::timestamp;
  if (context.forced == Forced::date) reading.kind = Kind::date;
  if (context.forced == Forced::integer) reading = {.kind = Kind::integer, .mark = reading.mark};
  reading.is_forced = true;
  return reading;
}

bool is_open(const Evidence& evidence, const Context& context) {
  if (evidence.ways == 0) return false;
  const Reading reading = decide(evidence, context);
  if (reading.kind == Kind::text) return std::popcount(evidence.units) <= 1;
  return reading.is_forced || has_open_mark(evidence) || has_open_order(evidence) || has_open_months(evidence, context);
}

bool heeds_neighbours(const Evidence& evidence, const Context& context) {
  const bool is_forced_type = context.forced != Forced::no && context.forced != Forced::text;
  return has_open_mark(evidence) || has_open_order(evidence) || (is_forced_type && evidence.ways == 0);
}

bool makes_text(const Cell& cell, const Context& context) {
  if (context.forced != Forced::no) return context.forced == Forced::text;
  Evidence evidence = context.first_evidence();
  evidence.survey({&cell, 1});
  return evidence.ways == 0;
}

std::string unit_of(const Evidence& evidence, const Context& context) {
  if (!decide(evidence, context).type().is_number() || !std::has_single_bit(evidence.units)) return {};
  return std::string(unit_name(static_cast<Unit>(std::countr_zero(evidence.units))));
}

std::vector<table::Note> notes_on(const std::string& name, const Evidence& evidence, const Context& context) {
  std::vector<table::Note> notes;
  const auto note = [&](std::string_view text, bool is_assumed = false) {
    notes.push_back({std::format("{}: {}", name, text), name, is_assumed});
  };
  const Reading reading = decide(evidence, context);
  const table::Type type = reading.type();
  if (type.is_number() && choose_mark(evidence, context).is_assumed) {
    note(reading.mark == ',' ? "no value settles the decimal mark; read with a comma (--decimal . for a point)"
                             : "no value settles the decimal mark; read with a point (--decimal , for a comma)",
         true);
  }
  if (type.is_number() && evidence.units == 1U << percent && evidence.has(trait::no_unit)) {
    note(std::format("numbers without a % sign were read as percents too (--type {}=text keeps them apart)", name),
         true);
  }
  if (type.is_dated() && evidence.ways != 0 && choose_order(evidence, context).is_assumed) {
    note(std::format("no date settles day against month; read {}", describe(reading.order)), true);
  }
  if (reading.notation != Notation::written && !reading.is_forced) {
    const std::string_view kept = reading.notation == Notation::month ? "text" : "number";
    note(std::format("{} (--type {}={} keeps them)", describe(reading.notation), name, kept),
         reading.notation == Notation::serial || has_open_months(evidence, context));
  } else if (type.is_dated() && evidence.has(trait::short_year)) {
    note(std::format("two-digit years were read as 1950 to 2049 (--type {}=text keeps them as written)", name));
  }
  if (type.is_dated() && evidence.has(trait::offset)) {
    note(std::format("times with an offset were converted to UTC (--type {}=text keeps them as written)", name));
  }
  if (type.kind != Kind::text && evidence.has(trait::too_fine)) {
    note(std::format("times were cut to the microsecond (--type {}=text keeps every digit)", name));
  }
  return notes;
}

}  // namespace sleuth::infer
