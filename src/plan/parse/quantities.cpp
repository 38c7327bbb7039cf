// quantity := "average and highest" noun | noun "total" | "how many" noun | fact "rate" | quantity "per" measure
#include <algorithm>

#include "plan/parse/grammar.hpp"

namespace sleuth::plan {
namespace {

using Kind = Clause::Kind;

const Cues summaries{Cue::sum, Cue::average, Cue::median, Cue::deviation};
const Cues before_noun{Cue::of, Cue::the, Cue::all, Cue::comma, Cue::filler, Cue::anaphor};

Op summary_op(Cue cue) {
  switch (cue) {
    case Cue::sum:
      return Op::sum;
    case Cue::average:
      return Op::average;
    case Cue::median:
      return Op::median;
    case Cue::deviation:
      return Op::deviation;
    case Cue::highest:
      return Op::maximum;
    case Cue::lowest:
      return Op::minimum;
    default:
      return Op::count;
  }
}

bool is_rows(const Expr& expr) { return expr->op == Op::rows || expr->op == Op::some_rows; }

Phrase count_of(const Phrase& noun, int cost = 0) {
  return noun.as(Kind::quantity, make(Op::count, {noun.expr()}), cost);
}

// Modifiers with no noun after them: "how many refunds".
Phrase with_unsaid(const Phrase& modifier, Op op, Op unsaid, int cost) {
  Phrase whole = modifier.then(phrase(Kind::quantity, make(op, {make(unsaid)}), modifier.end.plus(cost)));
  whole.head().text = modifier.head().text;
  return whole;
}

void summarise(Grammar& grammar, Op op, const Phrase& noun, Phrases& found) {
  const Catalog& catalog = grammar.catalog();
  const Expr& expr = noun.expr();
  const ColumnFacts* column = catalog.column(expr);
  const bool orders = op == Op::minimum || op == Op::maximum;
  const bool is_class =
      column != nullptr && column->is_number() && !column->is_id() && (op != Op::sum || column->is(Role::flag));
  if (catalog.is_measure(expr) || (orders && catalog.is_time(expr)) || is_class) {
    found.push_back(noun.as(Kind::quantity, make(op, {expr}), catalog.is_measure(expr) ? 0 : 2));
  } else if (op == Op::sum && noun.head().plural) {
    found.emplace_back(count_of(noun, 3)).head().cue = Cue::sum;
  } else if (op == Op::average && noun.head().plural && expr->op != Op::period) {
    found.push_back(noun.as(Kind::quantity, make(op, {make(Op::count, {expr})}), 2));
  } else if (expr->op == Op::rows && catalog.table(expr->column.table).main_measure && !noun.head().plural &&
             !catalog.table(expr->column.table).holds_people) {
    found.push_back(
        noun.as(Kind::quantity, make(op, {column_expr(*catalog.table(expr->column.table).main_measure)}), 2));
  }
}

// "The numbers of the late invoices" are their invoice numbers, unless there is one for each of something.
bool lists_numbers(const Grammar& grammar, const Mention& count, const Expr& counted) {
  const auto is_number = [](const ColumnFacts& column) {
    return column.has_word("number") && !column.words.contains(" of ");
  };
  const auto groups = [](const Mention& one) { return Cues{Cue::each, Cue::by, Cue::per}.has(one.cue); };
  return grammar.lattice().word(count.begin) == "numbers" && counted->op == Op::rows &&
         grammar.catalog().table(table_of(counted)).find(is_number) != nullptr && !grammar.lattice().any(groups);
}

void counts(Grammar& grammar, const Cursors& start, Phrases& found) {
  for (const auto& [cue, end] : grammar.cues(start, Cue::count)) {
    const Cursors rest = grammar.skip({end}, before_noun);
    for (const Phrase& noun : grammar.parse(nouns, rest)) {
      // "The number of the tram" is the one on its front.
      const bool is_its_number = grammar.lattice().word(cue->end) == "the" &&
                                 grammar.lattice().word(cue->end - 2) == "number" && !noun.head().plural &&
                                 noun.expr()->op == Op::rows;
      if (noun.head().verb || is_its_number || lists_numbers(grammar, *cue, noun.expr())) continue;
      found.push_back(count_of(noun));
      if (grammar.lattice().word(cue->begin).starts_with("count")) found.back().head().cue = Cue::count;
    }
    for (const Phrase& modifier : grammar.parse(modifiers, rest))
      found.push_back(with_unsaid(modifier, Op::count, Op::some_rows, 1));
    found.push_back(phrase(Kind::quantity, make(Op::count, {make(Op::some_rows)}), end.plus(1)));
    if (is_a(grammar.lattice().phrase(cue->begin, cue->end), Cue::headcount)) found.back().head().cue = Cue::people;
    if (is_a(grammar.lattice().phrase(cue->begin, cue->end), Cue::identifier))
      found.back().head().cue = Cue::identifier;
  }
  for (const Phrase& noun : grammar.parse(nouns, grammar.take(grammar.take(start, Cue::volume), Cue::of))) {
    if (!grammar.catalog().is_measure(noun.expr()) && noun.head().plural) found.push_back(count_of(noun, 1));
  }
  for (Phrase& counted : grammar.parse(counts, grammar.take(start, Cue::distinct))) {
    counted.head().distinct = true;
    if (counted.head().cue == Cue::count) found.push_back(std::move(counted));
  }
  // "Order count", "call volume".
  for (Phrase& noun : grammar.parse(nouns, start)) {
    noun.head().cue = Cue::count;
    for (const auto& [cue, end] : grammar.cues({noun.end}, {Cue::count, Cue::volume})) {
      const std::string_view word = grammar.lattice().word(cue->begin);
      const bool fits =
          word.starts_with("count") || word == "numbers" || (is_rows(noun.expr()) && word.starts_with("volume"));
      if (fits && cue->end == cue->begin + 1 && !noun.head().verb && !grammar.catalog().is_measure(noun.expr()))
        found.push_back(count_of(noun.ending(end)));
    }
  }
  for (const Phrase& modifier : grammar.parse(modifiers, start)) {
    for (const auto& [cue, end] : grammar.cues({modifier.end}, Cue::count)) {
      if (cue->end == cue->begin + 1) found.push_back(with_unsaid(modifier.ending(end), Op::count, Op::some_rows, 1));
    }
  }
}

void summaries_of_nouns(Grammar& grammar, const Cursors& start, Phrases& found) {
  for (const auto& [cue, end] : grammar.cues(start, summaries)) {
    const Op op = summary_op(cue->cue);
    const Cursors rest = grammar.skip({end}, before_noun);
    for (const Phrase& noun : grammar.parse(nouns, rest)) {
      // "Total invoices" may count them, and their "sum" or "total value" does not.
      const bool wants_amount = grammar.lattice().word(cue->begin + 1) == "value"
                                    ? !grammar.catalog().is_measure(noun.expr())
                                    : grammar.lattice().word(cue->begin) == "sum" && is_rows(noun.expr());
      if (!wants_amount) summarise(grammar, op, noun, found);
      if (grammar.lattice().word(cue->begin) == "sum" && noun.expr()->op == Op::rows &&
          is_a(noun.head().text, Cue::undertaking))
        found.push_back(noun.as(Kind::quantity, make(op, {make(Op::some_measure)}), 2));
    }
    for (const Phrase& modifier : grammar.parse(modifiers, rest)) {
      if (modifier.head().kind != Kind::condition) continue;
      const bool is_money = is_a(modifier.head().text, {Cue::money, Cue::debt});
      if (is_money) found.push_back(with_unsaid(modifier, op, Op::some_measure, 2));
      if (!is_money && op == Op::sum && grammar.lattice().word(cue->begin + 1) != "value" &&
          grammar.lattice().word(cue->begin) != "sum")
        found.emplace_back(with_unsaid(modifier, Op::count, Op::some_rows, 5)).head().cue = Cue::sum;
    }
    // "The average number of orders" is an average of counts, and "the total count" a count.
    for (const Phrase& inner : grammar.parse(quantities, rest)) {
      const Op within = inner.expr()->op;
      if (op == Op::sum && within == Op::count) found.push_back(inner);
      if (op == Op::average && !inner.expr()->name.empty()) found.push_back(inner);
      if (op != Op::sum && within == Op::count && grammar.catalog().is_measure(inner.expr()->args[0])) {
        found.push_back(inner.as(Kind::quantity, make(op, inner.expr()->args)));
      } else if (op != Op::sum && (within == Op::count || within == Op::sum))
        found.push_back(inner.as(Kind::quantity, make(op, {inner.expr()}), 1));
    }
  }
  for (const Phrase& noun : grammar.parse(nouns, start)) {
    if (!grammar.catalog().is_measure(noun.expr())) continue;
    for (const auto& [cue, end] : grammar.cues(grammar.skip({noun.end}, Cue::comma), summaries)) {
      // "Gas and power combined" is of both.
      if (grammar.lattice().word(cue->begin) == "combined" && grammar.lattice().word(start.front().at - 1) == "and")
        continue;
      found.push_back(noun.ending(end).as(Kind::quantity, make(summary_op(cue->cue), {noun.expr()}), 3));
    }
  }
}

void rates(Grammar& grammar, const Cursors& start, Phrases& found) {
  const auto add = [&](const Phrase& fact, Cursor end, const std::string& name) {
    if (!is_condition(fact.expr()) || (fact.expr()->op != Op::yes && fact.expr()->op != Op::one_of &&
                                       fact.expr()->name.empty() && fact.expr()->op != Op::negate))
      return;
    // A person's rate is a price.
    const auto column = sole_column(fact.expr());
    if (column && fact.expr()->op == Op::one_of && is_a(grammar.catalog()[*column].head(), Cue::party) &&
        !grammar.catalog()[*column].has_word_of(Cue::sorting))
      return;
    found.push_back(phrase(Kind::quantity,
                           make({.op = Op::average, .args = {fact.expr()}, .text = "fraction", .name = name + " rate"}),
                           end));
  };
  for (const Phrase& fact : grammar.parse(facts, start)) {
    const std::string words = grammar.lattice().lemmas(start.front().at, fact.end.at);
    for (const Cursor end : grammar.take({fact.end}, Cue::rate)) add(fact, end, words);
  }
  for (const Phrase& fact : grammar.parse(facts, grammar.skip(grammar.take(start, Cue::rate), {Cue::of, Cue::is}))) {
    if (grammar.lattice().word(fact.end.at) != "to") add(fact, fact.end, fact.head().text);
  }
}

// "90th percentile", "p90".
void percentiles(Grammar& grammar, const Cursors& start, Phrases& found) {
  const auto add = [&](double percent, Cursor end) {
    for (const Phrase& noun : grammar.parse(nouns, grammar.skip({end}, before_noun))) {
      if (percent <= 0 || percent >= 100 || !grammar.catalog().is_measure(noun.expr())) continue;
      found.push_back(noun.as(Kind::quantity, make(Op::quantile, {noun.expr(), number_expr(percent / 100)})));
    }
  };
  for (const auto& [place, end] : grammar.find(start, Mention::Kind::ordinal)) {
    for (const auto& [cue, last] : grammar.cues({end}, Cue::percentile))
      add(place->number * (grammar.lattice().word(cue->begin) == "quartile" ? 25 : 1), last);
  }
  for (const auto& [cue, end] : grammar.cues(start, Cue::percentile)) {
    for (const auto& [number, last] : grammar.find({end}, Mention::Kind::number)) {
      if (grammar.lattice().word(cue->begin) == "p" && grammar.lattice().tokens[number->begin].glued)
        add(number->number, last);
    }
  }
}

void simple_quantities(Grammar& grammar, const Cursors& start, Phrases& found) {
  for (const Grammar::Rule rule : {counts, summaries_of_nouns, rates, percentiles})
    found.append_range(grammar.parse(rule, start));
  for (const auto& [mention, end] : grammar.find(start, Mention::Kind::thing)) {
    if (aggregates(mention->expr)) found.push_back(phrase(Kind::quantity, mention->expr, end));
  }
}

// A side of a ratio, with its modifiers folded in: a quantity, the total of a measure, or a count.
void totals(Grammar& grammar, const Cursors& start, Phrases& found) {
  Phrases sides = grammar.parse(simple_quantities, start);
  for (const Phrase& noun : grammar.parse(nouns, start)) {
    const Catalog& catalog = grammar.catalog();
    if (catalog.is_measure(noun.expr())) sides.push_back(noun.as(Kind::quantity, make(Op::sum, {noun.expr()})));
    if (!catalog.is_measure(noun.expr()) && noun.head().plural) sides.push_back(count_of(noun));
  }
  for (const Phrase& fact : grammar.parse(modifiers, start))
    sides.push_back(with_unsaid(fact, Op::count, Op::some_rows, 1));
  for (const Phrase& side : sides) {
    Expr expr = side.expr();
    const auto described = std::span(side.clauses).first(side.clauses.size() - 1);
    const auto folds = [](const Clause& clause) { return clause.kind == Kind::condition && clause.lead.empty(); };
    if (!std::ranges::all_of(described, folds)) continue;
    for (const Clause& clause : described) expr = limited(expr, clause.expr);
    found.push_back(phrase(Kind::quantity, expr, side.end));
  }
}

// Of two different totals.
bool are_in_one_unit(const Catalog& catalog, const Expr& one, const Expr& other) {
  const auto measure = [&](const Expr& total) {
    return catalog.column((total->op == Op::only_where ? total->args[0] : total)->args[0]);
  };
  const ColumnFacts* first = measure(one);
  const ColumnFacts* second = measure(other);
  const auto unit = [](const ColumnFacts* column) { return column->unit.transform([](Unit own) { return own.name; }); };
  return first != nullptr && second != nullptr && !same(one, other) && first->is_money == second->is_money &&
         unit(first) == unit(second);
}

void ratios(Grammar& grammar, const Cursors& start, Phrases& found) {
  const auto add = [&](const Phrase& top, const Phrase& bottom, Cursor end) {
    // In "chairs to tables revenue", the chairs are not counted.
    if (uses(top.expr(), Op::some_rows) && bottom.expr()->op == Op::only_where && !uses(bottom.expr(), Op::count))
      return;
    found.push_back(phrase(Kind::quantity, make(Op::divide, {top.expr(), bottom.expr()}), end));
  };
  const auto after = [&](const Phrase& top, Cues joiners) {
    return grammar.parse(totals, grammar.skip(grammar.take({top.end}, joiners), Cue::the));
  };
  for (const Phrase& top : grammar.parse(totals, grammar.skip(grammar.take(start, Cue::ratio), Cue::the))) {
    for (const Phrase& bottom : after(top, {Cue::to, Cue::and_, Cue::versus, Cue::divided}))
      add(top, bottom, bottom.end.plus(-2));
  }
  for (const Phrase& top : grammar.parse(totals, start)) {
    for (const Phrase& bottom : after(top, Cue::divided)) add(top, bottom, bottom.end.plus(-1));
    for (const Phrase& bottom : after(top, {Cue::to, Cue::divided})) {
      for (const Cursor end : grammar.take({bottom.end}, Cue::ratio)) add(top, bottom, end.plus(-2));
    }
    const auto is_sum = [](const Phrase& side) {
      return (side.expr()->op == Op::only_where ? side.expr()->args[0] : side.expr())->op == Op::sum;
    };
    // "Tax as a percentage of sales".
    const Cursors whole = grammar.skip(grammar.take(grammar.take({top.end}, Cue::in_percent), Cue::of), Cue::the);
    for (const Phrase& bottom : grammar.parse(totals, whole)) {
      if (!is_sum(top) || !is_sum(bottom) || !are_in_one_unit(grammar.catalog(), top.expr(), bottom.expr())) continue;
      const Expr part = make({.op = Op::divide, .args = {top.expr(), bottom.expr()}, .text = "fraction"});
      found.push_back(phrase(Kind::quantity, as_percent(part), bottom.end.plus(-2)));
    }
    // "Total sales minus total costs".
    for (const Phrase& taken : grammar.lattice().word(top.end.at) == "minus" ? after(top, Cue::minus) : Phrases()) {
      if (is_sum(top) && is_sum(taken) && are_in_one_unit(grammar.catalog(), top.expr(), taken.expr()) &&
          is_a(grammar.lattice().word(top.end.at + 1), Cue::sum))
        found.push_back(phrase(Kind::quantity, make(Op::subtract, {top.expr(), taken.expr()}), taken.end.plus(-1)));
    }
    // "Cancellations over subscribers".
    if (grammar.lattice().word(top.end.at) == "over") {
      for (const Phrase& bottom : after(top, Cue::across)) {
        // What is "over budget" is an excess.
        const bool exceeds = is_a(grammar.lattice().word(top.end.at + 1), Cue::goal);
        if (bottom.expr()->op == Op::sum && top.expr()->op == Op::sum && !exceeds) add(top, bottom, bottom.end.plus(1));
      }
    }
    // "Cost per click" divides; "sales per rating" groups. "Average price per kg" is left to a model.
    for (const Phrase& bottom : after(top, Cue::per)) {
      const Expr& under = bottom.expr();
      const bool divides = under->op == Op::sum && grammar.catalog().additivity(under->args[0]) != Additivity::rate;
      // "Miles a gallon" divides, but "won a title" does not.
      const bool is_article =
          grammar.lattice().word(top.end.at) == "a" && !unit_named(grammar.lattice().word(top.end.at + 1));
      const ColumnFacts* column = divides ? grammar.catalog().column(under->args[0]) : nullptr;
      if (column != nullptr && column->is_small_count() && top.expr()->op == Op::count) continue;
      const ColumnFacts* counted =
          top.expr()->op == Op::count ? grammar.catalog().column(top.expr()->args[0]) : nullptr;
      if (counted != nullptr && counted->is(Role::category)) continue;
      const bool is_typical = top.expr()->op == Op::average || top.expr()->op == Op::median;
      if (divides && !is_article && !is_typical) add(top, bottom, bottom.end.plus(-1));
    }
  }
}

// "The lowest, highest and average" before one noun.
void shared_nouns(Grammar& grammar, const Cursors& start, Phrases& found) {
  Cues listed = summaries;
  listed.add({Cue::highest, Cue::lowest, Cue::count});
  for (const auto& [cue, end] : grammar.cues(start, listed)) {
    const Cursors rest = grammar.skip(grammar.take({end.plus(-1)}, {Cue::and_, Cue::comma}), {Cue::and_, Cue::the});
    Phrases others = grammar.parse(shared_nouns, rest);
    for (const auto& [last, last_end] : grammar.cues(rest, listed)) {
      for (const Phrase& noun : grammar.parse(nouns, grammar.skip({last_end}, before_noun))) {
        if (last->cue != Cue::count) summarise(grammar, summary_op(last->cue), noun, others);
      }
    }
    for (Phrase& other : others) {
      const Expr counted = cue->cue == Cue::count ? make(Op::some_rows) : other.expr()->args[0];
      const auto first = std::ranges::find(other.clauses, Kind::quantity, &Clause::kind);
      other.clauses.insert(first, {.kind = Kind::quantity, .expr = make(summary_op(cue->cue), {counted})});
      found.push_back(std::move(other));
    }
  }
}

}  // namespace

void quantities(Grammar& grammar, const Cursors& start, Phrases& found) {
  for (const Phrase& noun : grammar.parse(nouns, grammar.skip(grammar.take(start, Cue::range), before_noun))) {
    if (!grammar.catalog().is_measure(noun.expr()) && !grammar.catalog().is_time(noun.expr())) continue;
    const Expr lowest = make(Op::minimum, {noun.expr()});
    const Expr highest = make(Op::maximum, {noun.expr()});
    Phrase ends = noun.as(Kind::quantity, lowest);
    ends.head().text.clear();
    ends.clauses.push_back({.kind = Kind::quantity, .expr = highest, .text = noun.head().text});
    if (grammar.catalog().is_measure(noun.expr()))
      ends.clauses.push_back({.kind = Kind::quantity, .expr = named(make(Op::subtract, {highest, lowest}), "range")});
    found.push_back(std::move(ends));
  }
  for (const Grammar::Rule rule : {simple_quantities, ratios, shared_nouns})
    found.append_range(grammar.parse(rule, start));
}

}  // namespace sleuth::plan
