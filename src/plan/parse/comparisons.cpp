// amount     := ["$"] number ["%" | unit | "times"]
// comparison := "over" operand | amount "or more" | "between" amount "and" amount
// operand    := amount | "the average" [measure] | measure | a row's name
#include <algorithm>

#include "plan/parse/grammar.hpp"

namespace sleuth::plan {
namespace {

using Kind = Clause::Kind;

Op op_of(Cue cue) {
  switch (cue) {
    case Cue::greater:
      return Op::greater;
    case Cue::less:
      return Op::less;
    case Cue::at_least:
    case Cue::or_more:
      return Op::at_least;
    case Cue::at_most:
    case Cue::or_less:
      return Op::at_most;
    default:
      return Op::equal;
  }
}

void overall_figures(Grammar& grammar, const Cursors& start, Phrases& found) {
  const Cursors from = grammar.skip(start, {Cue::the, Cue::filler});
  for (const auto& [cue, end] : grammar.cues(from, {Cue::average, Cue::median, Cue::highest, Cue::lowest})) {
    const Op op = cue->cue == Cue::average   ? Op::average
                  : cue->cue == Cue::median  ? Op::median
                  : cue->cue == Cue::highest ? Op::maximum
                                             : Op::minimum;
    const auto add = [&](const Expr& measure, Cursor last) {
      found.push_back(phrase(Kind::noun, make(Op::overall, {make(op, {measure})}), last));
    };
    add(make(Op::some_measure), end);
    for (const Phrase& noun : grammar.parse(nouns, grammar.skip({end}, {Cue::of, Cue::the}))) {
      const auto is_noun = [](const Clause& clause) { return clause.kind == Kind::noun; };
      if (grammar.catalog().is_measure(noun.expr()) && std::ranges::all_of(noun.clauses, is_noun))
        add(noun.expr(), noun.end);
    }
  }
}

void operands(Grammar& grammar, const Cursors& start, Phrases& found) {
  found = grammar.parse(amounts, start);
  found.append_range(grammar.parse(overall_figures, start));
  const Cursors from = grammar.skip(start, {Cue::the, Cue::anaphor, Cue::of});
  for (const Phrase& term : grammar.parse(terms, from)) {
    if (grammar.catalog().is_measure(term.expr()) && !term.head().verb) found.push_back(term.ending(term.end.plus(2)));
  }
  for (const Phrase& fact : grammar.parse(facts, from)) {
    const auto column = sole_column(fact.expr());
    if (fact.expr()->op != Op::one_of || !column || !grammar.catalog()[*column].unique ||
        grammar.catalog()[*column].holds_figures)
      continue;
    const Expr theirs = limited(make(Op::maximum, {make(Op::some_measure)}), fact.expr());
    found.push_back(phrase(Kind::noun, make(Op::overall, {theirs}), fact.end));
  }
}

void ranges(Grammar& grammar, const Cursors& start, Phrases& found) {
  const auto add = [&](const Phrase& low, const Cursors& rest) {
    for (const Phrase& high : grammar.parse(amounts, rest)) {
      // "10 to 20 km": the unit is of both.
      Exprs ends{named(low.expr(), low.expr()->name.empty() ? high.expr()->name : low.expr()->name), high.expr()};
      // So is the k of "60 to 90k".
      const auto digits = grammar.find(rest, Mention::Kind::number);
      for (const Step& bare : digits) {
        const double scale = bare.mention->number > 0 ? number_of(ends[1]) / bare.mention->number : 1;
        if (scale >= 1000 && number_of(ends[0]) > 0 && number_of(ends[0]) < bare.mention->number)
          ends[0] = number_expr(number_of(ends[0]) * scale, ends[0]->name);
      }
      if (number_of(ends[0]) > number_of(ends[1]) && ends[0]->name == ends[1]->name) std::swap(ends[0], ends[1]);
      const auto is_year = [](const Expr& end) {
        return end->name.empty() && number_of(end) >= 1900 && number_of(end) <= 2100;
      };
      const Cursor end = high.end.plus(std::ranges::all_of(ends, is_year) ? 6 : 0);
      found.push_back(phrase(Kind::condition, make(Op::between, {make(Op::some_measure), ends[0], ends[1]}), end));
    }
  };
  const Cursors opened = grammar.take(start, Cue::between);
  for (const Phrase& low : grammar.parse(amounts, opened))
    add(low, grammar.take({low.end}, {Cue::and_, Cue::to, Cue::minus}));
  for (const Phrase& low : grammar.parse(amounts, grammar.skip(start, Cue::from))) {
    add(low, grammar.take({low.end}, {Cue::to, Cue::minus}));
  }
}

// "Older than 60", "more expensive than average".
void comparatives(Grammar& grammar, const Cursors& start, Phrases& found) {
  const auto add = [&](const Step& degree, bool upwards) {
    const Expr& scale = degree.mention->expr;
    if (!grammar.catalog().is_measure(scale)) return;
    for (const Phrase& operand : grammar.parse(operands, grammar.take({degree.end.plus(-2)}, Cue::than))) {
      const Expr other = substitute(operand.expr(), Op::some_measure, scale);
      // "Longer than 30 km" is about whichever column is in kilometres.
      const Expr left = other->op == Op::number && unit_named(other->name) ? make(Op::some_measure) : scale;
      found.push_back(phrase(Kind::condition, make(upwards ? Op::greater : Op::less, {left, other}), operand.end));
    }
  };
  for (const Step& degree : grammar.find(start, Mention::Kind::degree)) {
    if (degree.mention->form == Adjective::Form::comparative) add(degree, degree.mention->descending);
  }
  for (const auto& [cue, end] : grammar.cues(start, {Cue::more, Cue::fewer, Cue::higher, Cue::lower})) {
    const bool upwards = cue->cue == Cue::more || cue->cue == Cue::higher;
    for (const Step& degree : grammar.find({end}, Mention::Kind::degree))
      add(degree, degree.mention->descending == upwards);
    for (const Phrase& term : grammar.parse(terms, {end})) {
      if (!grammar.catalog().is_measure(term.expr())) continue;
      for (const Phrase& operand : grammar.parse(operands, grammar.take({term.end}, Cue::than))) {
        const Expr other = substitute(operand.expr(), Op::some_measure, term.expr());
        found.push_back(phrase(Kind::condition, make(upwards ? Op::greater : Op::less, {term.expr(), other}),
                               operand.end.plus(-2)));
      }
    }
  }
}

}  // namespace

void amounts(Grammar& grammar, const Cursors& start, Phrases& found) {
  const auto add = [&](double value, std::string unit, Cursor end) {
    found.push_back(phrase(Kind::number, number_expr(value, std::move(unit)), end));
  };
  for (const auto& [number, end] : grammar.find(grammar.skip(start, Cue::currency), Mention::Kind::number)) {
    const bool is_money = number->begin > start.front().at;
    add(number->number, is_money ? "money" : number->text, end);
    for (const Cursor last : grammar.take({end.plus(-2)}, Cue::currency)) add(number->number, "money", last);
    for (const Cursor last : grammar.take({end.plus(-2)}, Cue::percent)) add(number->number, "%", last);
    for (const Cursor last : grammar.take({end.plus(-2)}, Cue::times)) add(number->number, "times", last);
    for (const auto& [unit, last] : grammar.find({end}, Mention::Kind::unit)) {
      add(number->number, unit->text, last.plus(1));
      // A compound unit such as "mg/L" is the column's own.
      for (const Step& under : grammar.find(grammar.take({last}, Cue::divided), Mention::Kind::unit))
        add(number->number, "", under.end);
    }
  }
  for (const auto& [unit, end] : grammar.find(grammar.take(start, Cue::article), Mention::Kind::unit))
    add(1, unit->text, end);
}

void comparisons(Grammar& grammar, const Cursors& start, Phrases& found) {
  const auto add = [&](Cue cue, const Phrase& operand, Cursor end) {
    found.push_back(phrase(Kind::condition, make(op_of(cue), {make(Op::some_measure), operand.expr()}), end));
  };
  for (const auto& [cue, end] :
       grammar.cues(start, {Cue::greater, Cue::less, Cue::at_least, Cue::at_most, Cue::equal})) {
    for (const Phrase& operand : grammar.parse(operands, {end})) {
      // "Leavers over the opening staff" divides them.
      const ColumnFacts* column = grammar.catalog().column(operand.expr());
      if (column == nullptr || !column->has_word_of(Cue::opening) || grammar.lattice().word(cue->begin) != "over")
        add(cue->cue, operand, operand.end);
    }
  }
  for (const Phrase& amount : grammar.parse(amounts, start)) {
    for (const auto& [cue, end] : grammar.cues({amount.end}, {Cue::or_more, Cue::or_less}))
      add(cue->cue, amount, end.plus(-1));
  }
  for (const auto& [cue, end] : grammar.cues(start, {Cue::negative, Cue::positive})) {
    add(cue->cue == Cue::negative ? Cue::less : Cue::greater, phrase(Kind::number, number_expr(0), {}), end.plus(1));
  }
  for (const Cursor end : grammar.take(start, Cue::several)) {
    if (!grammar.parse(nouns, {end}).empty()) add(Cue::greater, phrase(Kind::number, number_expr(1), {}), end);
  }
  for (const Grammar::Rule rule : {ranges, comparatives}) found.append_range(grammar.parse(rule, start));
}

}  // namespace sleuth::plan
