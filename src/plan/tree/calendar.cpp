#include "plan/tree/calendar.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <format>

#include "base/words.hpp"

namespace sleuth::plan {
namespace {

namespace chrono = std::chrono;
using Date = chrono::year_month_day;

int months_in(Grain grain) {
  constexpr std::array months{0, 0, 1, 3, 6, 12, 120, 0, 0, 1};
  return months.at(static_cast<std::size_t>(grain));
}

std::string month_words(Day day) {
  return base::capitalised(std::string(base::month_names.at(static_cast<unsigned>(Date(day).month()) - 1)));
}

std::string words(Day day, Grain grain) {
  if (grain == Grain::year) return std::to_string(year_of(day));
  const std::string month = std::format("{} {}", month_words(day), year_of(day));
  return grain == Grain::month ? month : std::format("{} {}", static_cast<unsigned>(Date(day).day()), month);
}

Period whole(Day start, Grain grain, int count = 1) { return {start, moved(start, grain, count)}; }

Period named_in(const Moment& moment, int year) {
  return whole(Day(chrono::year(year) / chrono::month(moment.month) / chrono::day(moment.day)), moment.grain);
}

struct Clock {
  Day today;
  Day earliest;
  Day latest;
};

Resolved resolve_named(const Moment& moment, const Clock& clock) {
  if (moment.year) return {named_in(moment, *moment.year)};
  if (moment.years_ago || moment.has_ended) {
    const bool is_over = named_in(moment, year_of(clock.today)).to <= clock.today;
    const int wanted = year_of(clock.today) - moment.years_ago.value_or(is_over ? 0 : 1);
    const int year = std::min(wanted, year_of(clock.latest));
    return {.period = named_in(moment, year), .moved_back = year != wanted};
  }
  int year = year_of(clock.latest);
  if (named_in(moment, year).from > clock.latest && named_in(moment, year - 1).to > clock.earliest) --year;
  return {.period = named_in(moment, year), .year_assumed = named_in(moment, year - 1).to > clock.earliest};
}

Period counted_from(const Moment& moment, Day now) {
  const Day start = start_of(now, moment.grain);
  const Day tomorrow = now + chrono::days(1);
  switch (moment.kind) {
    case Moment::Kind::relative:
      return whole(moved(start, moment.grain, -moment.count), moment.grain);
    case Moment::Kind::to_date:
      return {start, tomorrow};
    case Moment::Kind::trailing:
      return {moved(tomorrow, moment.grain, -moment.count), tomorrow};
    default:
      return whole(moved(start, moment.grain, 1 - moment.count), moment.grain, moment.count);
  }
}

Resolved resolve_moment(const Moment& moment, const Clock& clock) {
  if (moment.kind == Moment::Kind::named) return resolve_named(moment, clock);
  if (moment.kind == Moment::Kind::last_in_data) return {counted_from(moment, clock.latest)};
  if (moment.kind == Moment::Kind::first_in_data) {
    return {whole(start_of(clock.earliest, moment.grain), moment.grain, moment.count)};
  }
  const Period period = counted_from(moment, clock.today);
  if (period.from <= clock.latest) return {period};
  const int count = moment.kind == Moment::Kind::trailing ? moment.count : 1;
  const Moment last{.kind = Moment::Kind::last_in_data, .grain = moment.grain, .count = count};
  return {.period = counted_from(last, clock.latest), .moved_back = true};
}

}  // namespace

std::string_view grain_name(Grain grain) {
  constexpr std::array names{"day",  "week",   "month", "quarter", "half-year",
                             "year", "decade", "hour",  "weekday", "month"};
  return names.at(static_cast<std::size_t>(grain));
}

Day start_of(Day day, Grain grain) {
  if (grain == Grain::week) return day - (chrono::weekday(day) - chrono::Monday);
  const int size = months_in(grain);
  if (size == 0) return day;
  const int months = (year_of(day) * 12 + static_cast<int>(static_cast<unsigned>(Date(day).month())) - 1) / size * size;
  return chrono::year(months / 12) / chrono::month(static_cast<unsigned>(months % 12) + 1) / 1;
}

Day moved(Day day, Grain grain, int count) {
  if (months_in(grain) == 0) return day + chrono::days(grain == Grain::week ? 7 * count : count);
  const Date date = Date(day) + chrono::months(months_in(grain) * count);
  return date.ok() ? Day(date) : Day(date.year() / date.month() / chrono::last);
}

std::optional<Day> day_from(std::string_view text) {
  if (text.size() < 7 || text[4] != '-') return std::nullopt;
  const auto field = [&](std::size_t at, std::size_t size) {
    int value = 0;
    const std::string_view digits = text.substr(at, size);
    return std::from_chars(digits.begin(), digits.end(), value).ptr == digits.end() ? value : -1;
  };
  const Date date = chrono::year(field(0, 4)) / field(5, 2) / (text.size() >= 10 ? field(8, 2) : 1);
  return date.ok() && field(0, 4) > 0 ? std::optional(Day(date)) : std::nullopt;
}

std::string period_words(const Period& period) {
  Grain grain = Grain::year;
  for (const std::optional<Day>& end : {period.from, period.to}) {
    if (end && start_of(*end, grain) != *end) grain = start_of(*end, Grain::month) == *end ? Grain::month : Grain::day;
  }
  if (!period.from) return "before " + words(*period.to, grain);
  if (!period.to) return (grain == Grain::day ? "on or after " : "in or after ") + words(*period.from, grain);
  const Day last = moved(*period.to, grain, -1);
  if (last == period.from) return (grain == Grain::day ? "on " : "in ") + words(last, grain);
  const bool one_year = grain == Grain::month && year_of(last) == year_of(*period.from);
  return std::format("{} {} to {}", grain == Grain::day ? "from" : "in",
                     one_year ? month_words(*period.from) : words(*period.from, grain), words(last, grain));
}

Resolved resolve(const Stretch& stretch, Day today, Day earliest, Day latest) {
  const Clock clock{today, earliest, latest};
  if (!stretch.first) {
    Resolved last = resolve_moment(*stretch.last, clock);
    last.period = {std::nullopt, stretch.exclusive ? last.period.from : last.period.to};
    return last;
  }
  Resolved first = resolve_moment(*stretch.first, clock);
  if (!stretch.last) {
    first.period = {stretch.exclusive ? first.period.to : first.period.from, std::nullopt};
    return first;
  }
  const auto yearless = [](const Moment& moment) {
    return moment.kind == Moment::Kind::named && !moment.year && !moment.years_ago && !moment.has_ended;
  };
  Resolved last = resolve_moment(*stretch.last, clock);
  // "January to March 2024": the end with a year lends it to the other.
  if (yearless(*stretch.first)) {
    const int year = year_of(*last.period.from);
    const bool wraps = named_in(*stretch.first, year).from >= last.period.to;
    first = {named_in(*stretch.first, wraps ? year - 1 : year)};
  } else if (yearless(*stretch.last)) {
    const int year = year_of(*first.period.from);
    last = {named_in(*stretch.last, named_in(*stretch.last, year).to <= first.period.from ? year + 1 : year)};
  }
  return {{first.period.from, last.period.to}, last.year_assumed, first.moved_back || last.moved_back};
}

}  // namespace sleuth::plan
