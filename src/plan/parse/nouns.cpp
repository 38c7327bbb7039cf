// term := column | table | "order month" | "days from X to Y" | "price times quantity" | "number of cows"
// noun := ["distinct"] modifier* term
#include "base/text.hpp"
#include "card/inflect.hpp"
#include "plan/parse/grammar.hpp"

namespace sleuth::plan {
namespace {

using Kind = Clause::Kind;

void things(Grammar& grammar, const Cursors& start, Phrases& found) {
  for (const auto& [mention, end] : grammar.find(start, Mention::Kind::thing)) {
    if (aggregates(mention->expr)) continue;
    found.push_back(
        {{{.expr = mention->expr, .text = mention->text, .plural = mention->plural, .verb = mention->verb}}, end});
  }
}

Phrases dates(Grammar& grammar, const Cursors& from) {
  Phrases found = grammar.parse(things, grammar.skip(from, {Cue::the, Cue::is, Cue::filler}));
  std::erase_if(found, [&](const Phrase& one) {
    const ColumnFacts* column = grammar.catalog().column(one.expr());
    return column == nullptr || !column->is(Role::date);
  });
  return found;
}

void grains_of_dates(Grammar& grammar, const Cursors& start, Phrases& found) {
  for (const Phrase& grain : grammar.parse(things, start)) {
    if (grain.expr()->op != Op::period) continue;
    for (const Phrase& date : dates(grammar, grammar.skip({grain.end}, {Cue::of, Cue::comma}))) {
      found.push_back(grain.ending(date.end).as(Kind::noun, period_expr(date.expr(), grain.expr()->grain), -2));
    }
  }
  for (const Phrase& date : dates(grammar, start)) {
    for (const Phrase& grain : grammar.parse(things, {date.end})) {
      if (grain.expr()->op == Op::period)
        found.push_back(grain.as(Kind::noun, period_expr(date.expr(), grain.expr()->grain), -2));
    }
  }
}

void elapsed_times(Grammar& grammar, const Cursors& start, Phrases& found) {
  std::vector<std::pair<std::string, Cursor>> units;
  for (const auto& [mention, end] : grammar.find(start, Mention::Kind::unit)) {
    if (unit_named(mention->text)->dimension == "time") units.emplace_back(mention->text, end);
  }
  for (const Cursor end : grammar.take(start, Cue::elapsed)) units.emplace_back("day", end.plus(1));
  // "Delivery time".
  for (const Phrase& to : dates(grammar, start)) {
    const bool is_event = !to.head().text.ends_with("date") && grammar.catalog()[to.expr()->column].has_word("date");
    for (const Cursor end : is_event ? grammar.take({to.end}, Cue::elapsed) : Cursors()) {
      found.push_back(
          phrase(Kind::noun, make({.op = Op::elapsed, .args = {make(Op::some_date), to.expr()}, .text = "day"}), end));
    }
  }
  for (const auto& [unit, end] : units) {
    const auto add = [&](const Expr& from, const Phrase& to) {
      if (same(from, to.expr())) return;
      found.push_back(phrase(Kind::noun, make({.op = Op::elapsed, .args = {from, to.expr()}, .text = unit}), to.end));
    };
    const Cursors rest = grammar.skip({end}, {Cue::is, Cue::did, Cue::verb, Cue::filler});
    for (const Phrase& to : dates(grammar, grammar.take(rest, {Cue::to, Cue::until}))) add(make(Op::some_date), to);
    for (const Phrase& from : dates(grammar, grammar.take(rest, {Cue::between, Cue::from}))) {
      for (const Phrase& to : dates(grammar, grammar.take({from.end}, {Cue::and_, Cue::to, Cue::until})))
        add(from.expr(), to);
    }
  }
}

void formulas(Grammar& grammar, const Cursors& start, Phrases& found) {
  const Catalog& catalog = grammar.catalog();
  for (const Phrase& left : grammar.parse(things, start)) {
    if (!catalog.is_measure(left.expr())) continue;
    for (const auto& [sign, end] : grammar.cues({left.end}, {Cue::plus, Cue::minus, Cue::times})) {
      if (grammar.lattice().word(sign->begin) == "time") continue;
      const Op op = sign->cue == Cue::plus ? Op::add : sign->cue == Cue::minus ? Op::subtract : Op::multiply;
      const Cursors rest = grammar.skip({end}, Cue::the);
      Phrases rights = grammar.parse(terms, rest);
      if (op == Op::multiply) rights.append_range(grammar.parse(amounts, rest));
      for (const Phrase& right : rights) {
        const Expr& other = right.expr();
        if (other->op != Op::number && !catalog.is_measure(other)) continue;
        const ColumnFacts* one = catalog.column(left.expr());
        if (op != Op::multiply && one != nullptr && catalog.column(other) != nullptr &&
            one->is_money != catalog.column(other)->is_money &&
            (one->has_word_of(Cue::trade) || catalog.column(other)->has_word_of(Cue::trade)))
          continue;
        // "a - b + c" is "(a - b) + c", and "a * b + c" is "(a * b) + c".
        const bool regroups = (other->op == Op::add || other->op == Op::subtract) && other->name.empty();
        const Expr whole = regroups ? make(other->op, {make(op, {left.expr(), other->args[0]}), other->args[1]})
                                    : make(op, {left.expr(), other});
        if (regroups && other->args[0]->op != Op::column && other->args[0]->op != Op::multiply) continue;
        found.push_back(phrase(Kind::noun, whole, right.end.plus(-1)));
      }
    }
  }
}

// "The number of cows" is a column's value, where each row has one.
void counted_measures(Grammar& grammar, const Cursors& start, Phrases& found) {
  for (const auto& [cue, end] : grammar.cues(start, {Cue::count, Cue::volume})) {
    const std::string_view word = grammar.lattice().word(cue->begin);
    const bool is_amount = word == "amount" || word == "amounts";
    if (!is_amount && !word.starts_with('n') && word != "#") continue;
    for (Phrase& counted : grammar.parse(things, grammar.skip({end}, Cue::of))) {
      const ColumnFacts* column = grammar.catalog().column(counted.expr());
      if (column == nullptr || !column->is(Role::measure) ||
          (!is_amount && (column->is_money || counted.head().plural)))
        continue;
      found.push_back(counted.ending(counted.end.plus(-1)));
    }
  }
}

// "Movie budget" and "customer age": a noun that tells whose the next is.
bool can_own(const Catalog& catalog, const Expr& owner, const Expr& owned) {
  if (owned->op != Op::column) return false;
  if (owner->op == Op::rows || owner->op == Op::some_rows) return true;
  const ColumnFacts* column = catalog.column(owner);
  const bool is_whole = column != nullptr && column->names_individuals();
  if (column != nullptr && column->is(Role::key) && catalog[owned->column].words == "date") return true;
  if (is_whole && !catalog.is_measure(owned))
    return catalog[owned->column].distinct() < column->distinct() && !catalog.is_time(owned);
  return column != nullptr && catalog.is_measure(owned) && (column->is_id() || column->is_text()) &&
         !column->is(Role::flag);
}

}  // namespace

bool says_id(const Clause& noun) {
  return std::ranges::any_of(base::split(noun.text, ' '),
                             [](const std::string& word) { return is_a(word, Cue::identifier); });
}

void terms(Grammar& grammar, const Cursors& start, Phrases& found) {
  for (const Grammar::Rule rule : {things, grains_of_dates, elapsed_times, formulas, counted_measures}) {
    found.append_range(grammar.parse(rule, start));
  }
}

void modifiers(Grammar& grammar, const Cursors& start, Phrases& found) {
  found = grammar.parse(facts, start);
  found.append_range(grammar.parse(moments, start));
  for (const auto& [mention, end] : grammar.find(start, Mention::Kind::periodic)) {
    found.push_back({{{.kind = Kind::grouping, .cue = mention->cue, .expr = mention->expr}}, end});
  }
  // "Male and female", "2023 vs 2024".
  for (const Phrase& first : Phrases(found)) {
    for (const auto& [joiner, end] : grammar.cues({first.end}, {Cue::and_, Cue::or_, Cue::versus})) {
      for (Phrase& second : grammar.parse(modifiers, {end.plus(-2)})) {
        second.clauses.front().lead = joiner->cue;
        if (second.head().kind == first.head().kind) found.push_back(first.then(second));
      }
    }
  }
  for (Phrase& one : found) {
    for (Clause& clause : one.clauses) clause.attached = true;
  }
}

void nouns(Grammar& grammar, const Cursors& start, Phrases& found) {
  constexpr std::size_t most_clauses = 6;
  found = grammar.parse(terms, start);
  for (Phrase owner : Phrases(found)) {
    owner.head().attached = true;
    if (owner.head().verb) continue;
    for (const Phrase& owned : grammar.parse(terms, {owner.end})) {
      if (can_own(grammar.catalog(), owner.expr(), owned.expr()) && !card::is_past(owned.head().text) &&
          !owned.head().verb)
        found.push_back(owner.then(owned).ending(owned.end.plus(owner.head().plural ? 5 : 0)));
    }
  }
  for (const Phrase& modifier : grammar.parse(modifiers, start)) {
    for (Phrase& rest : grammar.parse(nouns, {modifier.end})) {
      // "Monthly spend" is a noun.
      if (rest.head().text == "spend" && grammar.lattice().word(modifier.end.at) == "spend" &&
          !grammar.lattice().any([](const Mention& one) { return one.cue == Cue::did; }))
        rest.head().verb = false;
      if (rest.clauses.size() < most_clauses && !rest.head().verb) found.push_back(modifier.then(rest));
    }
  }
  for (Phrase& rest : grammar.parse(nouns, grammar.skip(grammar.take(start, Cue::distinct), Cue::filler))) {
    rest.head().distinct = true;
    found.push_back(std::move(rest));
  }
  // "Kinds of fuel" are its values; "kinds of product" are not the products.
  for (Phrase& rest : grammar.parse(nouns, grammar.take(start, Cue::kinds))) {
    const ColumnFacts* column = grammar.catalog().column(rest.expr());
    if (column == nullptr || !column->is(Role::category) || column->names_individuals()) continue;
    rest.head().plural = grammar.lattice().word(start.front().at).ends_with('s');
    found.push_back(rest.ending(rest.end.plus(1)));
  }
}

}  // namespace sleuth::plan
