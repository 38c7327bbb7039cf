// The general words and phrases that the grammar knows. data/cues.txt lists the wordings of each.
#pragma once

#include <bitset>
#include <cstddef>
#include <initializer_list>

namespace sleuth::plan {

// One list makes both the enumeration and the names that the data file uses.
#define SLEUTH_CUES                                                                                                    \
  /* Words between clauses. */                                                                                         \
  filler, the, article, all, list, of, in, for_, from, to, with, has, is, did, that, verb, and_, or_, comma, stop,     \
      agent, which, what, versus, anaphor, /* Words that are a clause by themselves. */                                \
      how_much, who, when, where, whether, not_, none, share, fraction, in_percent, growth, fall, running, difference, \
      compare, by_how_much, combined, on_average, duplicates, distribution, correlation, relationship, instead, only,  \
      both, single, now, ascending, descending, alphabetical, chronological, chart, bar, line, scatter, pie,           \
      histogram, whole_rows, /* Parts of clauses. */                                                                   \
      count, volume, sum, average, median, deviation, range, distinct, kinds, rate, ratio, plus, minus, times,         \
      divided, by, per, each, across, series, wise, over_time, sort, rank, most, least, highest, lowest, top, bottom,  \
      best, worst, more, fewer, higher, lower, common, first, last, equal, greater, less, at_least, at_most, or_more,  \
      or_less, between, than, contains, starts_with, ends_with, missing, present, named, non, percent, currency,       \
      after, before, since, until, this_, previous, latest, in_data, ago, to_date, weekend, weekday, elapsed, late,    \
      selling, busiest, quietest, positive, several, negative,                                                         \
      percentile, /* Kinds of words, which mean nothing by themselves. */                                              \
      records, people, deed, trade, money, spending, origin, destination, place, site, generic, table_filler,          \
      value_filler, spoiler, narrowing, unstemmed, party, goods, main_date, event_date, later_date, flow, takings,     \
      magnitude, sorting, husk, pursuit, tally, standing, stage, narrative, accruing, churn, opening, occasion, merit, \
      trait, personal, goal, span, recurring, their, how, too, us, dimension, debt, extra, undertaking, dealing,       \
      remark, demerit, earning, company, document, stocked, again, yes, no, incoming, outgoing, way, inward, outward,  \
      happening, role, summary, placeholder, starts_span, ends_span, so_far, sent, ongoing, actual, planned, booked,   \
      calling, running_charge, utility, meter, allowance, quotient, heads, fixture, vintage, owing, office_verb,       \
      identifier, scaled, dated, achiever, itemised, vital, one_off, asking_price, no_doer, overhead, third_person,    \
      every, attending, victory, defeat, deadline, closing, absence, headcount, basic, component, appointed, diary,    \
      purpose, layout, drawn, regardless, scheduled, beginning, plain_takings, click_rate, ad_return,                  \
      /* Of follow-ups. */ those, afresh, rearranging, adding, undated

enum class Cue { SLEUTH_CUES };

inline constexpr Cue last_glue = Cue::anaphor;
inline constexpr Cue last_marker = Cue::whole_rows;
inline constexpr Cue last_part = Cue::percentile;

class Cues {
 public:
  Cues() = default;
  Cues(Cue cue) { bits_.set(static_cast<std::size_t>(cue)); }
  Cues(std::initializer_list<Cue> cues) {
    for (const Cue cue : cues) add(cue);
  }

  void add(Cues other) { bits_ |= other.bits_; }
  void remove(Cues other) { bits_ &= ~other.bits_; }
  /// Whether any of `other` is here.
  [[nodiscard]] bool has(Cues other) const { return (bits_ & other.bits_).any(); }
  [[nodiscard]] bool empty() const { return bits_.none(); }
  /// Whether none is here but those of `other`, and shades.
  [[nodiscard]] bool within(Cues other) const { return (bits_ & ~other.bits_ & ~shades().bits_).none(); }
  /// Whether one of `wanted` is here, with nothing else but those of `beside`, and shades.
  [[nodiscard]] bool is_just(Cues wanted, Cues beside = {}) const {
    beside.add(wanted);
    return has(wanted) && within(beside);
  }
  [[nodiscard]] Cues among(Cues other) const {
    other.bits_ &= bits_;
    return other;
  }

  /// Kinds of glue that are told beside its main kind: "their" is a "the" that refers back.
  [[nodiscard]] static const Cues& shades() {
    static const Cues all{Cue::span,    Cue::recurring, Cue::their,    Cue::how,    Cue::too,   Cue::us,
                          Cue::earning, Cue::incoming,  Cue::outgoing, Cue::so_far, Cue::every, Cue::attending};
    return all;
  }

 private:
  std::bitset<320> bits_;
};

[[nodiscard]] inline Cues cue_range(Cue first, Cue last) {
  Cues cues;
  for (auto index = static_cast<int>(first); index <= static_cast<int>(last); ++index)
    cues.add(static_cast<Cue>(index));
  return cues;
}

}  // namespace sleuth::plan
