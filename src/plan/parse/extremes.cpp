// extreme := [ordinal | number] superlative [number] [measure]
#include <cmath>
#include <format>

#include "plan/parse/grammar.hpp"

namespace sleuth::plan {
namespace {

using Kind = Clause::Kind;

Phrase extreme(Cue cue, bool descending, Expr basis, Cursor end) {
  const bool is_degree = basis != nullptr;
  return {
      {{.kind = Kind::extreme, .cue = cue, .expr = std::move(basis), .descending = descending, .is_degree = is_degree}},
      end};
}

// Comparatives are superlatives here: "which sex had a higher rate".
void superlatives(Grammar& grammar, const Cursors& start, Phrases& found) {
  const Cues upwards{Cue::most, Cue::more, Cue::highest, Cue::higher, Cue::top, Cue::best, Cue::last};
  const Cues downwards{Cue::least, Cue::fewer, Cue::lowest, Cue::lower, Cue::bottom, Cue::worst, Cue::first};
  const Expr rows = make(Op::count, {make(Op::some_rows)});
  for (const auto& [cue, end] : grammar.find(start, Mention::Kind::cue)) {
    if (!upwards.has(cue->cue) && !downwards.has(cue->cue)) continue;
    const bool descending = upwards.has(cue->cue);
    found.emplace_back(extreme(cue->cue, descending, nullptr, end)).head().text =
        grammar.lattice().phrase(cue->begin, cue->end);
    for (const Cursor last : grammar.take({end.plus(-2)}, Cue::selling))
      found.push_back(extreme(Cue::selling, descending, nullptr, last));
    if (!Cues{Cue::most, Cue::more, Cue::least, Cue::fewer}.has(cue->cue)) continue;
    for (const Cursor last : grammar.take({end}, Cue::common))
      found.push_back(extreme(Cue::common, descending, rows, last));
    for (const auto& [degree, last] : grammar.find({end}, Mention::Kind::degree)) {
      // "The most new tickets" are not the newest.
      const bool counts = grammar.lattice().word(degree->end).ends_with('s') &&
                          adjective(std::format("{}est", grammar.lattice().word(degree->begin)));
      if (degree->form == Adjective::Form::plain && !counts)
        found.push_back(extreme(cue->cue, degree->descending == descending, degree->expr, last.plus(-2)));
    }
  }
  for (const auto& [degree, end] : grammar.find(start, Mention::Kind::degree)) {
    if (degree->form == Adjective::Form::plain) continue;
    found.push_back(extreme(degree->form == Adjective::Form::comparative ? Cue::higher : Cue::highest,
                            degree->descending, degree->expr, end));
  }
  for (const auto& [cue, end] : grammar.cues(start, {Cue::busiest, Cue::quietest})) {
    found.push_back(extreme(Cue::common, cue->cue == Cue::busiest, rows, end));
    found.back().head().text = grammar.lattice().word(cue->begin);
  }
}

Phrases counted(Grammar& grammar, const Cursors& start) {
  const auto is_count = [](const Mention* number) {
    return number->number >= 1 && number->number <= 1000 && std::floor(number->number) == number->number &&
           number->text.empty();
  };
  Phrases found;
  for (const Phrase& plain : grammar.parse(superlatives, start)) {
    found.push_back(plain);
    for (const auto& [number, end] : grammar.find({plain.end}, Mention::Kind::number)) {
      // "The top 10 percent" are not ten.
      if (!grammar.take({end}, Cue::percent).empty()) continue;
      if (is_count(number) && (grammar.lattice().word(number->begin) != "one" || plain.head().cue != Cue::first))
        found.emplace_back(plain.ending(end.plus(-1))).head().count = static_cast<std::size_t>(number->number);
    }
  }
  for (const Mention::Kind kind : {Mention::Kind::number, Mention::Kind::ordinal}) {
    for (const auto& [number, end] : grammar.find(start, kind)) {
      if (!is_count(number)) continue;
      Phrases ranks = grammar.parse(superlatives, {end});
      // "Second by revenue".
      if (kind == Mention::Kind::ordinal && grammar.lattice().word(end.at) == "by")
        ranks.push_back(extreme(Cue::top, true, nullptr, end.plus(2)));
      for (Phrase& rest : ranks) {
        const auto count = static_cast<std::size_t>(number->number);
        (kind == Mention::Kind::number ? rest.head().count : rest.head().skip) =
            kind == Mention::Kind::number ? count : count - 1;
        found.push_back(std::move(rest));
      }
    }
  }
  return found;
}

Phrase ranked_by(const Phrase& extreme, const Phrase& basis, const Expr& expr, int cost) {
  Phrase whole = basis.ending(basis.end.plus(cost));
  const Clause noun = whole.head();
  whole.head() = extreme.head();
  whole.head().expr = expr;
  whole.head().text = noun.text;
  whole.head().plural = noun.plural;
  whole.head().distinct = noun.distinct;
  return whole;
}

}  // namespace

void extremes(Grammar& grammar, const Cursors& start, Phrases& found) {
  const Catalog& catalog = grammar.catalog();
  for (const Phrase& plain : counted(grammar, start)) {
    // "Heaviest" and "latest" mean the most of something only where that something follows.
    const bool has_scale = !plain.expr() && is_a(plain.head().text, Cue::scaled);
    if (!has_scale) found.push_back(plain);
    // "The hottest temperature".
    for (const Phrase& noun : plain.head().is_degree ? grammar.parse(terms, {plain.end}) : Phrases()) {
      if (!same(noun.expr(), plain.expr()) || !catalog.is_measure(noun.expr())) continue;
      found.emplace_back(ranked_by(plain, noun, noun.expr(), 0)).head().is_degree = false;
    }
    // "The oldest model year" is a year.
    for (const Phrase& noun : plain.head().is_degree&& catalog.is_time(plain.expr()) && plain.head().count == 0
                                  ? grammar.parse(terms, {plain.end})
                                  : Phrases()) {
      if (catalog.column(noun.expr()) != nullptr && catalog.is_time(noun.expr()))
        found.emplace_back(ranked_by(plain, noun, noun.expr(), -1)).head().is_degree = false;
    }
    if (plain.expr() || plain.head().cue == Cue::selling) continue;
    const bool is_dated = is_a(plain.head().text, Cue::dated);
    const bool counts = Cues{Cue::most, Cue::more, Cue::least, Cue::fewer}.has(plain.head().cue);
    const bool is_order = is_dated || Cues{Cue::first, Cue::last}.has(plain.head().cue);
    const bool calls = grammar.lattice().word(plain.end.at) == "(";
    const Cursors rest = grammar.skip({plain.end}, {Cue::filler, Cue::of, Cue::the, calls ? Cue::comma : Cue::the});
    for (const Phrase& quantity : is_order ? Phrases() : grammar.parse(quantities, rest)) {
      // "The highest number of cows" ranks by a column's value, not by a count.
      const Expr& inner = quantity.expr();
      const bool is_plain = inner->op == Op::count && catalog.is_measure(inner->args[0]);
      found.push_back(ranked_by(plain, quantity, is_plain ? inner->args[0] : inner, 0));
    }
    for (const Phrase& noun : grammar.parse(nouns, rest)) {
      const ColumnFacts* column = catalog.column(noun.expr());
      const bool has_order =
          column != nullptr && (column->is_time() || (column->is_number() && !column->is(Role::flag)));
      // The "shortest reign" is not the one with the lowest number.
      const bool is_serial = column != nullptr && (!column->is(Role::measure) ||
                                                   (column->source->type.kind == table::Kind::integer &&
                                                    column->least == 1 && !column->unit && !column->accrues() &&
                                                    !column->has_word_of({Cue::dimension, Cue::trait})));
      if (has_scale && !is_order && is_serial) continue;
      if (catalog.is_measure(noun.expr()) && !is_order) {
        found.push_back(ranked_by(plain, noun, noun.expr(), 0));
      } else if (counts && !noun.head().verb) {
        found.push_back(ranked_by(plain, noun, make(Op::count, {noun.expr()}), noun.head().plural ? 0 : 3));
      } else if (has_order && !counts && plain.head().count == 0 && plain.head().cue != Cue::best &&
                 plain.head().cue != Cue::worst) {
        // "The highest month" is the one with the most of something; "the latest order date" is a date.
        const bool is_timely = is_order || plain.head().text.starts_with('m');
        if (column->is_time() ? is_timely : !is_order && (!column->is_id() || noun.head().text.ends_with("number")))
          found.push_back(ranked_by(plain, noun, noun.expr(), 1));
      }
    }
    if (!counts) continue;
    for (const Phrase& fact : grammar.parse(modifiers, rest)) {
      const Phrase rows = fact.then(phrase(Kind::noun, make(Op::some_rows), fact.end));
      if (fact.head().kind == Kind::condition)
        found.push_back(ranked_by(plain, rows, make(Op::count, {rows.expr()}), 1));
    }
  }
}

}  // namespace sleuth::plan
