// Dates, times of day and grains of time. The grammar joins them into stretches.
#include <algorithm>
#include <array>
#include <charconv>
#include <format>
#include <optional>

#include "base/words.hpp"
#include "plan/link/linkers.hpp"

namespace sleuth::plan {
namespace {

using namespace std::string_view_literals;

constexpr std::array weekdays{"Monday"sv, "Tuesday"sv,  "Wednesday"sv, "Thursday"sv,
                              "Friday"sv, "Saturday"sv, "Sunday"sv};

struct GrainWords {
  Grain grain;
  std::string_view nouns;
  std::string_view adverbs;
  std::string_view changes;
};

constexpr std::array<GrainWords, 9> grain_words{{
    {Grain::day, "|day|date|", "|daily|day by day|", "|day over day|day on day|day to day|"},
    {Grain::week, "|week|wk|", "|weekly|week by week|", "|wow|week over week|week on week|week to week|"},
    {Grain::month, "|month|mo|mth|", "|monthly|month by month|",
     "|mom|month over month|month on month|month to month|"},
    {Grain::quarter, "|quarter|qtr|", "|quarterly|quarter by quarter|",
     "|qoq|quarter over quarter|quarter on quarter|"},
    {Grain::year, "|year|yr|calendar year|", "|yearly|annual|annually|year by year|",
     "|yoy|year over year|year on year|year to year|"},
    {Grain::decade, "|decade|", "", ""},
    {Grain::hour, "|hour|hour of day|hour of the day|time of day|", "|hourly|", ""},
    {Grain::weekday, "|weekday|day of week|day of the week|week day|", "", ""},
    {Grain::month_name, "|month of the year|month of year|calendar month|", "", ""},
}};

class TimeLinker {
 public:
  explicit TimeLinker(Lattice& lattice) : lattice_(lattice) {}

  void link(std::size_t at) {
    begin_ = at;
    grains();
    numeric_date();
    named_month();
    part_of_year();
    weekday();
    clock();
    nearby();
  }

 private:
  [[nodiscard]] std::string_view word(std::size_t at) const { return lattice_.word(at); }

  [[nodiscard]] std::optional<int> integer(std::size_t at, int least, int most) const {
    int value = 0;
    const auto [end, error] = std::from_chars(word(at).begin(), word(at).end(), value);
    return error == std::errc{} && end == word(at).end() && value >= least && value <= most ? std::optional(value)
                                                                                            : std::nullopt;
  }
  [[nodiscard]] std::optional<int> year(std::size_t at) const {
    const bool plain = word(at).size() == 4 && lattice_.tokens[at].end - lattice_.tokens[at].begin < 7 &&
                       !lattice_.typed(at, at + 1).contains(',');
    return plain ? integer(at, 1500, 2199) : std::nullopt;
  }
  [[nodiscard]] std::optional<unsigned> month(std::size_t at) const {
    const auto names = [&](std::string_view name) {
      return word(at) == name || (word(at).size() >= 3 && word(at).size() <= 4 && name.starts_with(word(at)) &&
                                  (word(at).size() == 3 || word(at) == "sept"));
    };
    const auto& months = base::month_names;
    const auto found = std::ranges::find_if(months, names);
    return found == months.end() ? std::nullopt : std::optional(static_cast<unsigned>(found - months.begin()) + 1);
  }
  [[nodiscard]] std::size_t past(std::size_t at, std::string_view optional_words) const {
    return !word(at).empty() && optional_words.contains(std::format("|{}|", word(at))) ? at + 1 : at;
  }

  void add(std::size_t end, const Moment& moment, int cost = 0) {
    if (!(std::chrono::year(moment.year.value_or(2000)) / static_cast<int>(moment.month) / static_cast<int>(moment.day))
             .ok())
      return;
    lattice_.mentions.push_back(
        {.kind = Mention::Kind::moment, .begin = begin_, .end = end, .cost = cost, .moment = moment});
  }
  // With the year that follows, if one does.
  void add_dated(std::size_t end, Moment moment) {
    const std::size_t at = past(end, "|,|of|in|-|");
    if (!moment.year) moment.year = year(at);
    add(moment.year && year(at) ? at + 1 : end, moment);
  }

  void grains() {
    for (std::size_t end = begin_ + 1; end <= std::min(begin_ + 4, lattice_.tokens.size()); ++end) {
      const std::string phrase = std::format("|{}|", lattice_.lemmas(begin_, end));
      for (const GrainWords& entry : grain_words) {
        const bool is_noun = entry.nouns.contains(phrase);
        const bool is_change = entry.changes.contains(phrase);
        if (!is_noun && !is_change && !entry.adverbs.contains(phrase)) continue;
        lattice_.mentions.push_back({.kind = is_noun ? Mention::Kind::thing : Mention::Kind::periodic,
                                     .begin = begin_,
                                     .end = end,
                                     .cost = is_noun ? 2 : 0,
                                     .cue = is_change ? Cue::growth : Cue::filler,
                                     .expr = period_expr(make(Op::some_date), entry.grain),
                                     .plural = word(begin_) != lattice_.tokens[begin_].lemma});
      }
    }
  }

  void numeric_date() {
    const auto joined = [&](std::size_t at) { return word(at) == "-" || word(at) == "/"; };
    if (const auto named = year(begin_)) {
      // The tokens of "1950's" are those of "1950".
      const bool is_possessive = !lattice_.typed(begin_, begin_ + 1).ends_with(word(begin_)) ||
                                 lattice_.source.substr(lattice_.tokens[begin_].end).starts_with("'s");
      if (is_possessive && *named % 10 == 0 && word(begin_ - 1) == "the")
        return add(begin_ + 1, {.grain = Grain::decade, .year = named});
      add(begin_ + 1, {.grain = Grain::year, .year = named}, 1);
      // "The 1800s" may be a century.
      if (word(begin_ + 1) == "s" && *named % 10 == 0 && (*named % 100 != 0 || *named == 2000))
        add(begin_ + 2, {.grain = Grain::decade, .year = named});
      const auto in_month = joined(begin_ + 1) ? integer(begin_ + 2, 1, 12) : std::nullopt;
      const auto on_day = joined(begin_ + 3) ? integer(begin_ + 4, 1, 31) : std::nullopt;
      if (!in_month) return;
      add(begin_ + (on_day ? 5 : 3), {.grain = on_day ? Grain::day : Grain::month,
                                      .year = named,
                                      .month = static_cast<unsigned>(*in_month),
                                      .day = static_cast<unsigned>(on_day.value_or(1))});
      return;
    }
    const auto one = integer(begin_, 1, 31);
    const auto other = integer(begin_ + 2, 1, 31);
    if (!one || !other || !joined(begin_ + 1) || !joined(begin_ + 3) || !year(begin_ + 4)) return;
    // Where both orders are dates, both are kept, and so the question is declined.
    for (const auto& [in_month, on_day] : {std::pair(*one, *other), std::pair(*other, *one)}) {
      add(begin_ + 5, {.grain = Grain::day,
                       .year = year(begin_ + 4),
                       .month = static_cast<unsigned>(in_month),
                       .day = static_cast<unsigned>(on_day)});
    }
  }

  void named_month() {
    constexpr std::string_view suffixes = "|st|nd|rd|th|";
    const auto dated = [&](std::size_t end, unsigned in_month, int on_day) {
      add_dated(end, {.grain = Grain::day, .month = in_month, .day = static_cast<unsigned>(on_day)});
    };
    if (const auto on_day = integer(begin_, 1, 31)) {
      const std::size_t at = past(past(begin_ + 1, suffixes), "|of|");
      if (month(at)) dated(at + 1, *month(at), *on_day);
    }
    if (!month(begin_)) return;
    add_dated(begin_ + 1, {.grain = Grain::month, .month = *month(begin_)});
    if (const auto on_day = integer(begin_ + 1, 1, 31)) dated(past(begin_ + 2, suffixes), *month(begin_), *on_day);
  }

  void part_of_year() {
    const std::optional<int> leading = year(begin_);
    std::size_t at = leading ? begin_ + 1 : begin_;
    std::optional<int> place = integer(at + 1, 1, 4);
    std::string_view unit = word(at);
    std::size_t end = at + 2;
    if (!place) {
      constexpr std::array ordinals{"first"sv, "second"sv, "third"sv, "fourth"sv};
      const auto spelled = std::ranges::find(ordinals, word(at));
      place = spelled != ordinals.end() ? static_cast<int>(spelled - ordinals.begin()) + 1 : integer(at, 1, 4);
      at = past(at + 1, "|st|nd|rd|th|");
      unit = word(at);
      end = at + 1;
    }
    const bool halves = unit == "h" || unit == "half";
    if (!place || (halves ? *place > 2 : unit != "q" && unit != "quarter")) return;
    if (word(end) == "of" && word(end + 1) == "the" && word(end + 2) == "year") end += 3;
    add_dated(end, {.grain = halves ? Grain::half : Grain::quarter,
                    .year = leading,
                    .month = static_cast<unsigned>((*place - 1) * (halves ? 6 : 3) + 1)});
  }

  void weekday() {
    const std::string& lemma = lattice_.tokens[begin_].lemma;
    const Expr day = period_expr(make(Op::some_date), Grain::weekday);
    Exprs args{day};
    for (const std::string_view name : weekdays) {
      const bool rests = name.starts_with('S');
      const bool is_named = lemma.size() == name.size() && lemma.ends_with(name.substr(1));
      if (is_named || (rests && is_a(word(begin_), Cue::weekend)) || (!rests && is_a(word(begin_), Cue::weekday))) {
        args.push_back(text_expr(std::string(name)));
      }
    }
    if (args.size() == 1) return;
    lattice_.mentions.push_back({.kind = Mention::Kind::condition,
                                 .begin = begin_,
                                 .end = begin_ + 1,
                                 .cost = 2,
                                 .expr = make(Op::one_of, args)});
  }

  void clock() {
    std::optional<int> hour = word(begin_) == "noon" ? 12 : integer(begin_, 0, 23);
    const bool on_the_hour = word(begin_ + 1) == ":" && word(begin_ + 2) == "00";
    const std::size_t at = begin_ + (on_the_hour ? 3 : 1);
    const bool twelve = word(at) == "am" || word(at) == "pm";
    if (!hour || (!twelve && !on_the_hour && word(begin_) != "noon") || (twelve && *hour > 12)) return;
    if (twelve) hour = *hour % 12 + (word(at) == "pm" ? 12 : 0);
    lattice_.mentions.push_back({.kind = Mention::Kind::clock,
                                 .begin = begin_,
                                 .end = twelve ? at + 1 : at,
                                 .number = static_cast<double>(*hour)});
  }

  void nearby() {
    const std::string_view here = word(begin_);
    if (here == "today" || here == "yesterday") {
      add(begin_ + 1, {.kind = Moment::Kind::relative, .grain = Grain::day, .count = here == "today" ? 0 : 1});
    }
    if (here == "ytd" || here == "mtd" || here == "qtd") {
      const Grain grain = here == "ytd" ? Grain::year : here == "mtd" ? Grain::month : Grain::quarter;
      add(begin_ + 1, {.kind = Moment::Kind::to_date, .grain = grain});
    }
  }

  Lattice& lattice_;
  std::size_t begin_ = 0;
};

}  // namespace

void link_times(Lattice& lattice) {
  TimeLinker linker(lattice);
  for (std::size_t at = 0; at < lattice.tokens.size(); ++at) linker.link(at);
}

}  // namespace sleuth::plan
