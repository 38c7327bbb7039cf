// moment  := "Q3" | "this year" | "last 3 months" ["in the data"] | "2 weeks ago"
// stretch := moment | "since" moment | moment "to" moment | "after 6pm"
#include <cmath>

#include "plan/parse/grammar.hpp"

namespace sleuth::plan {
namespace {

using Kind = Clause::Kind;

Phrase stretch_phrase(const Stretch& stretch, Cursor end) {
  return {{{.kind = Kind::stretch, .stretch = stretch}}, end};
}
Phrase moment_phrase(const Moment& moment, Cursor end) { return stretch_phrase({moment, moment}, end); }

struct Counted {
  Grain grain;
  int count;  // 0 if no number was given.
  Cursor end;
};

// "month", "3 months".
std::vector<Counted> grains(Grammar& grammar, const Cursors& from) {
  std::vector<Counted> found;
  const auto add = [&](const Cursors& at, int count) {
    for (const auto& [thing, end] : grammar.find(at, Mention::Kind::thing)) {
      const bool fits = thing->expr->op == Op::period && !recurs(thing->expr->grain) && (count > 0 || !thing->plural);
      if (fits && grammar.lattice().word(thing->begin) != "date")
        found.push_back({thing->expr->grain, count, end.plus(-3)});
    }
  };
  add(from, 0);
  for (const auto& [number, end] : grammar.find(from, Mention::Kind::number)) {
    const double count = number->number;
    if (count >= 1 && count <= 1000 && std::floor(count) == count) add({end}, static_cast<int>(count));
  }
  return found;
}

void counted_moments(Grammar& grammar, const Cursors& start, Phrases& found) {
  using enum Moment::Kind;
  for (const auto& [cue, end] : grammar.cues(start, {Cue::this_, Cue::previous, Cue::latest, Cue::first})) {
    for (const auto& [grain, count, last] : grains(grammar, {end})) {
      const Moment in_data{
          .kind = cue->cue == Cue::first ? first_in_data : last_in_data, .grain = grain, .count = std::max(count, 1)};
      if (cue->cue != Cue::this_) {
        for (const Cursor told : grammar.take({last.plus(-2)}, Cue::in_data))
          found.push_back(moment_phrase(in_data, told.plus(-1)));
      }
      // "What was the last year with a win" asks for one.
      const Lattice& lattice = grammar.lattice();
      if (count == 0 && cue->end == 4 && lattice.word(2) == "the" && is_a(lattice.word(1), Cue::is) &&
          is_a(lattice.word(0), {Cue::what, Cue::when}) && last.at < lattice.tokens.size() &&
          !lattice.word(last.at - 1).ends_with('s') && is_a(lattice.word(last.at), {Cue::with, Cue::that, Cue::filler}))
        continue;
      // "The last day they paid" is each one's own, and "the last week of March" is March's.
      if (lattice.word(cue->end - 2) == "the" &&
          (is_a(lattice.word(last.at), Cue::third_person) ||
           (lattice.word(last.at) == "of" &&
            (count == 0 || !grammar.find({{last.at + 1}}, Mention::Kind::moment).empty()))))
        continue;
      const bool rolls = count > 0 || grammar.lattice().word(cue->end - 1) == "past";
      if (cue->cue == Cue::previous)
        found.push_back(
            moment_phrase({.kind = rolls ? trailing : relative, .grain = grain, .count = std::max(count, 1)}, last));
      if (cue->cue == Cue::this_ && count == 0)
        found.push_back(moment_phrase({.kind = relative, .grain = grain}, last));
      if (cue->cue == Cue::latest) found.push_back(moment_phrase(in_data, last.plus(2)));
    }
  }
  for (const auto& [grain, count, end] : grains(grammar, start)) {
    for (const Cursor last : grammar.take({end}, count > 0 ? Cue::ago : Cue::to_date)) {
      found.push_back(moment_phrase({.kind = count > 0 ? relative : to_date, .grain = grain, .count = count}, last));
    }
    // "The month of March", "the year 2020".
    for (const auto& [moment, last] : grammar.find(grammar.skip({end}, {Cue::of, Cue::is}), Mention::Kind::moment)) {
      if (count == 0 && moment->moment.grain == grain) found.push_back(moment_phrase(moment->moment, last));
    }
  }
}

void hours(Grammar& grammar, const Cursors& start, Phrases& found) {
  const Expr hour = period_expr(make(Op::some_date), Grain::hour);
  const auto bound = [&](Op op, const Step& clock) { return make(op, {hour, number_expr(clock.mention->number)}); };
  for (const auto& [cue, end] : grammar.cues(start, {Cue::after, Cue::before})) {
    for (const Step& clock : grammar.find({end}, Mention::Kind::clock)) {
      found.push_back(
          phrase(Kind::condition, bound(cue->cue == Cue::after ? Op::at_least : Op::less, clock), clock.end));
    }
  }
  for (const Step& clock : grammar.find(start, Mention::Kind::clock)) {
    for (const Cursor end : grammar.take({clock.end}, Cue::or_more))
      found.push_back(phrase(Kind::condition, bound(Op::at_least, clock), end));
  }
  for (const Step& from : grammar.find(grammar.take(start, {Cue::between, Cue::from}), Mention::Kind::clock)) {
    for (const Step& to : grammar.find(grammar.take({from.end}, {Cue::and_, Cue::to}), Mention::Kind::clock)) {
      const Op joined = from.mention->number < to.mention->number ? Op::all : Op::any;
      found.push_back(phrase(Kind::condition, make(joined, {bound(Op::at_least, from), bound(Op::less, to)}), to.end));
    }
  }
}

}  // namespace

void moments(Grammar& grammar, const Cursors& start, Phrases& found) {
  found = grammar.parse(counted_moments, start);
  // "Last March" is the latest that has ended.
  for (const auto& [named, end] : grammar.find(grammar.take(start, Cue::previous), Mention::Kind::moment)) {
    Moment moment = named->moment;
    moment.has_ended = true;
    if (moment.kind == Moment::Kind::named && moment.grain == Grain::month && !moment.year)
      found.push_back(moment_phrase(moment, end));
  }
  for (const auto& [named, end] : grammar.find(start, Mention::Kind::moment)) {
    found.push_back(moment_phrase(named->moment, end));
    // "March last year": the year is left for the builder, which knows today.
    for (const Phrase& year : grammar.parse(counted_moments, grammar.skip({end}, Cue::of))) {
      const Moment& told = *year.head().stretch.first;
      if (named->moment.year || told.kind != Moment::Kind::relative || told.grain != Grain::year) continue;
      Moment moment = named->moment;
      moment.years_ago = told.count;
      found.push_back(moment_phrase(moment, year.end));
    }
  }
}

void stretches(Grammar& grammar, const Cursors& start, Phrases& found) {
  const auto next = [&](const Cursors& from) { return grammar.parse(moments, grammar.skip(from, Cue::the)); };
  found = grammar.parse(moments, start);
  found.append_range(grammar.parse(hours, start));
  for (const auto& [cue, end] : grammar.cues(start, {Cue::after, Cue::since, Cue::before, Cue::until})) {
    for (const Phrase& moment : next({end})) {
      Stretch open{.exclusive = cue->cue == Cue::after || cue->cue == Cue::before};
      (cue->cue == Cue::after || cue->cue == Cue::since ? open.first : open.last) = moment.head().stretch.first;
      found.push_back(stretch_phrase(open, moment.end.plus(-1)));
      // "Through 2026" may be throughout it.
      if (open.last && open.last->grain == Grain::year && is_a(grammar.lattice().word(cue->begin), Cue::in))
        found.push_back(moment.ending(moment.end.plus(-1)));
    }
  }
  const auto join = [&](const Phrase& first, Cues joiners) {
    // A dash makes a range, and "minus" does not.
    if (grammar.lattice().word(first.end.at) == "-") joiners.add(Cue::minus);
    for (const Phrase& last : next(grammar.take({first.end}, joiners))) {
      found.push_back(stretch_phrase({first.head().stretch.first, last.head().stretch.last}, last.end.plus(-2)));
      found.back().head().cue = Cue::between;
    }
  };
  for (const Phrase& first : grammar.parse(moments, start)) {
    join(first, {Cue::to, Cue::until});
    // "From March on".
    const Lattice& lattice = grammar.lattice();
    if (lattice.word(first.end.at) == "on" &&
        (lattice.word(first.end.at + 1).empty() ||
         is_a(lattice.word(first.end.at + 1), {Cue::stop, Cue::comma, Cue::by, Cue::per})))
      found.push_back(stretch_phrase({.first = first.head().stretch.first}, {first.end.at + 1, first.end.cost - 2}));
    for (const auto& [cue, end] : grammar.cues({first.end}, {Cue::or_more, Cue::or_less})) {
      const Stretch& moment = first.head().stretch;
      found.push_back(stretch_phrase(
          cue->cue == Cue::or_more ? Stretch{.first = moment.first} : Stretch{.last = moment.last}, end));
    }
  }
  for (const Phrase& first : next(grammar.take(start, Cue::between))) join(first, {Cue::and_, Cue::to});
}

}  // namespace sleuth::plan
