// Stretches of time, as people name them and as dates.
#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

namespace sleuth::plan {

using Day = std::chrono::sys_days;

enum class Grain { day, week, month, quarter, half, year, decade, /* Those that recur: */ hour, weekday, month_name };

[[nodiscard]] std::string_view grain_name(Grain grain);
[[nodiscard]] inline bool recurs(Grain grain) { return grain >= Grain::hour; }

[[nodiscard]] inline int year_of(Day day) { return static_cast<int>(std::chrono::year_month_day(day).year()); }
/// The first day of the week (Monday), month… that holds `day`.
[[nodiscard]] Day start_of(Day day, Grain grain);
[[nodiscard]] Day moved(Day day, Grain grain, int count);
/// Reads the start of "2024-03-01 08:00:00", or "2024-03".
[[nodiscard]] std::optional<Day> day_from(std::string_view text);

/// Days from `from` up to, but without, `to`. Either end may be open.
struct Period {
  std::optional<Day> from;
  std::optional<Day> to;

  bool operator==(const Period&) const = default;
};

/// "in July to September 2024", "before 2020", "on 3 May 2021".
[[nodiscard]] std::string period_words(const Period& period);

/// A time as it was named. Which days it covers can depend on today and on the data.
struct Moment {
  enum class Kind {
    named,     // "Q3", "5 March 2024".
    relative,  // `count` grains before the one that holds today.
    trailing,  // The last `count` grains.
    to_date,   // From the start of today's grain.
    last_in_data,
    first_in_data,
  };

  Kind kind = Kind::named;
  Grain grain = Grain::year;
  std::optional<int> year;
  unsigned month = 1;
  unsigned day = 1;
  int count = 0;
  std::optional<int> years_ago;  // Of a named moment without a year: "March last year".
  bool has_ended = false;        // "Last March".
};

/// From the start of `first` to the end of `last`; `exclusive` makes an open stretch "after" or "before".
struct Stretch {
  std::optional<Moment> first;
  std::optional<Moment> last;
  bool exclusive = false;
};

struct Resolved {
  Period period;
  bool year_assumed = false;  // No year was named, and the data has the period in several.
  bool moved_back = false;    // The data ends before the period, so its latest such period stands in.
};

/// `earliest` and `latest` are those of the data.
[[nodiscard]] Resolved resolve(const Stretch& stretch, Day today, Day earliest, Day latest);

}  // namespace sleuth::plan
