#include "infer/notation.hpp"

#include <algorithm>
#include <charconv>
#include <chrono>
#include <string>
#include <vector>

#include "base/names.hpp"
#include "base/text.hpp"
#include "table/spell.hpp"

namespace sleuth::infer {
namespace {

std::optional<std::int64_t> plain_integer(std::string_view text) {
  std::int64_t value = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
  return error == std::errc() && end == text.end() && text[0] > '0' ? std::optional(value) : std::nullopt;
}

/// What follows the whole part of a number, from its mark on, in billionths.
std::optional<std::int64_t> billionths_of(std::string_view fraction) {
  if (fraction.empty()) return 0;
  if (fraction.size() < 2 || fraction.find_first_not_of("0123456789", 1) != std::string_view::npos) return std::nullopt;
  std::int64_t value = 0;
  for (std::size_t place = 1; place <= 9; ++place)
    value = 10 * value + (place < fraction.size() ? fraction[place] - '0' : 0);
  return value;
}

Moment moment_at(std::int64_t microseconds) {
  using namespace std::chrono;
  const year_month_day date(sys_days(days(microseconds / table::microseconds_per_day)));
  const std::int64_t time = microseconds % table::microseconds_per_day;
  return {.fields = {static_cast<int>(date.year()), static_cast<int>(static_cast<unsigned>(date.month())),
                     static_cast<int>(static_cast<unsigned>(date.day()))},
          .time = time,
          .has_date = true,
          .has_time = time != 0};
}

std::optional<Moment> compact_date(std::string_view text) {
  const auto digits = static_cast<int>(text.size() == 8 ? plain_integer(text).value_or(0) : 0);
  if (digits < 1800'00'00 || digits >= 2200'00'00) return std::nullopt;
  return Moment{.fields = {digits / 10000, digits / 100 % 100, digits % 100}, .has_date = true};
}

/// From 1927 to 2099, to the second.
std::optional<Moment> serial_date(std::int64_t days, std::int64_t billionths) {
  constexpr std::int64_t days_before_1970 = 25'569;
  constexpr std::int64_t seconds_per_day = 86'400;
  if (days < 10'000 || days > 73'050) return std::nullopt;
  const std::int64_t seconds = (billionths * seconds_per_day + 500'000'000) / 1'000'000'000;
  Moment moment = moment_at((days - days_before_1970 + seconds / seconds_per_day) * table::microseconds_per_day);
  moment.time = seconds % seconds_per_day * table::microseconds_per_second;
  moment.has_time = moment.time != 0;
  return moment;
}

/// From 1990 to 2099. Within those years, a count's size gives its unit.
std::optional<Moment> epoch_time(std::int64_t count, std::int64_t billionths) {
  constexpr std::int64_t billion = 1'000'000'000;
  for (std::int64_t per_second = 1; per_second <= billion; per_second *= 1000) {
    const std::int64_t seconds = count / per_second;
    if (seconds < 631'152'000 || seconds >= 4'102'444'800) continue;
    const std::int64_t nanoseconds = count % per_second * (billion / per_second) + billionths / per_second;
    Moment moment = moment_at(seconds * table::microseconds_per_second + nanoseconds / 1000);
    moment.is_too_fine = nanoseconds % 1000 != 0;
    return moment;
  }
  return std::nullopt;
}

bool has_any(const std::vector<std::string>& words, std::initializer_list<std::string_view> wanted) {
  return std::ranges::any_of(words, [&](const std::string& word) { return base::is_one_of(word, wanted); });
}

/// "order_date", "created_at" and "date_of_birth", but neither "sales_to_date" nor "candidate".
bool plainly_names_date(const std::vector<std::string>& words) {
  const std::string& last = words.back();
  if (has_any(words, {"to", "per", "since", "count", "days", "diff", "total"})) return false;
  const bool is_run_together = last.ends_with("date") && !last.ends_with("todate") && !last.ends_with("idate") &&
                               !last.ends_with("update") && last != "mandate";
  const bool is_event = words.size() > 1 && (last == "at" || last == "on") && words[words.size() - 2].ends_with("ed");
  return is_run_together || is_event || last.ends_with("datum") || last.ends_with("timestamp") ||
         base::is_one_of(last, {"datetime", "dob", "dt", "birthday", "deadline"}) ||
         base::is_one_of(words[0], {"date", "datum", "fecha"});
}

}  // namespace

std::optional<Moment> parse_in(Notation notation, std::string_view text) {
  if (notation == Notation::written) return parse_moment(text);
  if (notation == Notation::month) return parse_month(text);
  if (notation == Notation::compact) return compact_date(text);
  const std::string_view digits(text.begin(), std::ranges::find_if(text, [](char c) { return c == '.' || c == ','; }));
  const auto whole = plain_integer(digits);
  const auto billionths = billionths_of(text.substr(digits.size()));
  if (!whole || !billionths) return std::nullopt;
  return notation == Notation::serial ? serial_date(*whole, *billionths) : epoch_time(*whole, *billionths);
}

bool is_named_for(Notation notation, std::string_view column_name) {
  std::vector<std::string> words = base::split(column_name, '_');
  if (words.empty() || words.back() == "id" || words.back() == "key") return false;
  if (notation != Notation::month && plainly_names_date(words)) return true;
  switch (notation) {
    case Notation::compact:
      return column_name.ends_with("date") || column_name.ends_with("_on") || column_name.ends_with("_at") ||
             has_any(words, {"date", "day", "d", "dt", "dob", "datum", "fecha", "yyyymmdd", "when", "created",
                             "updated", "posted", "born"});
    case Notation::serial:
      return base::is_one_of(column_name, {"day", "month", "week_ending", "week_starting", "due"});
    case Notation::epoch:
      if (words.size() > 1 && base::is_one_of(words.back(), {"utc", "s", "ms", "millis"})) words.pop_back();
      return has_any(words, {"timestamp", "epoch", "unix", "unixtime"}) ||
             base::is_one_of(words.back(), {"ts", "time", "created", "updated", "modified", "createdat", "updatedat"});
    default:  // Under "date", Sep-12 is as often a day.
      return has_any(words, {"month", "months", "mth", "period", "expiry", "monat", "mois", "mes", "mese", "maand"});
  }
}

}  // namespace sleuth::infer
