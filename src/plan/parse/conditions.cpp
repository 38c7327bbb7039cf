// fact      := value [column] | column ["is"] value | flag | "non" fact | "priority 1" | "5 star"
// condition := fact | [term | quantity] comparison [noun] | term "is missing" | term "contains" literal | …
#include <algorithm>
#include <array>
#include <cmath>

#include "plan/parse/grammar.hpp"

namespace sleuth::plan {
namespace {

using Kind = Clause::Kind;

const Cues copulas{Cue::is,    Cue::that, Cue::of,   Cue::has, Cue::with,   Cue::filler,
                   Cue::comma, Cue::did,  Cue::verb, Cue::the, Cue::article};

/// Where a term's predicate may start, and whether it was denied on the way.
struct Opening {
  Cursors at;
  bool denied;

  [[nodiscard]] Expr of(const Expr& condition) const { return denied ? negated(condition) : condition; }
};

std::array<Opening, 2> openings(Grammar& grammar, Cursor after_term, Cues glue) {
  const Cursors plain = grammar.skip({after_term}, glue);
  return {{{plain, false}, {grammar.skip(grammar.take(plain, Cue::not_), glue), true}}};
}

Phrase value_phrase(const Mention& value, Cursor end) {
  return {{{.kind = Kind::condition, .expr = value.expr, .text = value.text, .verb = value.verb}}, end};
}

// Whether `term` names the column of `value`.
bool introduces(const Catalog& catalog, const Expr& term, const Expr& value) {
  const auto column = sole_column(value);
  if (!column || value->op != Op::one_of) return false;
  return term->op == Op::column && (term->column == *column || catalog.id_beside(*column) == term->column);
}

void values(Grammar& grammar, const Cursors& start, Phrases& found) {
  const Catalog& catalog = grammar.catalog();
  for (const auto& [value, end] : grammar.find(grammar.skip(start, Cue::named), Mention::Kind::condition)) {
    if (!value->needs_column) found.push_back(value_phrase(*value, end));
    for (const Phrase& term : grammar.parse(terms, grammar.skip({end}, {Cue::in, Cue::the}))) {
      if (introduces(catalog, term.expr(), value->expr)) found.push_back(value_phrase(*value, term.end.plus(-1)));
    }
  }
  for (const Phrase& term : grammar.parse(terms, start)) {
    for (const Opening& opening :
         openings(grammar, term.end, {Cue::is, Cue::of, Cue::equal, Cue::named, Cue::comma, Cue::the, Cue::that})) {
      for (const auto& [value, end] : grammar.find(opening.at, Mention::Kind::condition)) {
        if (!introduces(catalog, term.expr(), value->expr) || term.head().plural) continue;
        found.push_back(value_phrase(*value, end.plus(-1)).as(Kind::condition, opening.of(value->expr)));
      }
    }
  }
}

void flags(Grammar& grammar, const Cursors& start, Phrases& found) {
  for (const Phrase& term : grammar.parse(terms, start)) {
    const ColumnFacts* column = grammar.catalog().column(term.expr());
    if (column == nullptr || !column->is(Role::flag)) continue;
    const Expr set = make(Op::yes, {term.expr()});
    found.push_back(term.as(Kind::condition, set));
    for (const Cursor cursor : grammar.skip({term.end}, {Cue::is, Cue::equal, Cue::comma})) {
      const std::string_view word = grammar.lattice().word(cursor.at);
      const bool yes = is_a(word, Cue::yes) || word == "1";
      if (!yes && !is_a(word, Cue::no) && word != "0") continue;
      found.push_back(term.ending({cursor.at + 1, cursor.cost}).as(Kind::condition, yes ? set : negated(set)));
    }
  }
}

// A number beside a column's name is its value only if the column can have it.
void add_numbered(Grammar& grammar, const Phrase& term, const Phrase& amount, Cursor end, Phrases& found) {
  const ColumnFacts* column = grammar.catalog().column(term.expr());
  const double value = number_of(amount.expr());
  if (column == nullptr || !column->is_number() || column->is(Role::flag) || !amount.expr()->name.empty()) return;
  if (value < column->least || value > column->most) return;
  const bool may_be_year = value >= 1900 && value <= 2100 && std::floor(value) == value && column->is(Role::measure);
  const int doubt = may_be_year ? 6 : column->is(Role::measure) && column->distinct() > 30 ? 2 : 0;
  found.push_back(phrase(Kind::condition, make(Op::equal, {term.expr(), amount.expr()}), end.plus(doubt)));
}

void numbered(Grammar& grammar, const Cursors& start, Phrases& found) {
  for (Phrase& term : grammar.parse(terms, start)) {
    if (term.expr()->op == Op::rows) {
      const auto key = grammar.catalog().table(term.expr()->column.table).key;
      if (!key || term.head().plural) continue;
      term = term.as(Kind::noun, column_expr(*key), 1);
    }
    for (const Phrase& amount : grammar.parse(amounts, grammar.skip({term.end}, Cue::count))) {
      add_numbered(grammar, term, amount, amount.end, found);
    }
  }
  Phrases numbers = grammar.parse(amounts, start);
  for (const auto& [ordinal, end] : grammar.find(start, Mention::Kind::ordinal)) {
    numbers.push_back(phrase(Kind::number, number_expr(ordinal->number), end.plus(1)));
  }
  for (const Phrase& amount : numbers) {
    // "5 year loans".
    const auto is_rows = [](const Phrase& next) { return next.expr()->op == Op::rows; };
    if (unit_named(amount.expr()->name) && std::ranges::any_of(grammar.parse(terms, {amount.end}), is_rows)) {
      found.push_back(
          phrase(Kind::condition, make(Op::equal, {make(Op::some_measure), amount.expr()}), amount.end.plus(3)));
    }
    for (const Phrase& term : grammar.parse(terms, {amount.end})) {
      const ColumnFacts* column = grammar.catalog().column(term.expr());
      // "The first winner" is not a club that has won once.
      const bool is_misread = grammar.lattice().word(start.front().at).ends_with("st") && column != nullptr &&
                              column->accrues() && column->is(Role::measure);
      if (column != nullptr && !column->is_id() && !column->meaning.is_year && !is_misread)
        add_numbered(grammar, term, amount, term.end, found);
    }
  }
}

bool is_number(const Catalog& catalog, const Expr& expr) {
  const ColumnFacts* column = catalog.column(expr);
  return catalog.is_measure(expr) || aggregates(expr) || (column != nullptr && column->is_number());
}

Phrase compared(const Phrase& subject, const Expr& comparison, Cursor end) {
  return subject.ending(end).as(Kind::condition, substitute(comparison, Op::some_measure, subject.expr()));
}

void subjects_compared(Grammar& grammar, const Cursors& start, Phrases& found) {
  Phrases subjects = grammar.parse(terms, start);
  subjects.append_range(grammar.parse(quantities, start));
  for (const Phrase& subject : subjects) {
    if (!is_number(grammar.catalog(), subject.expr())) continue;
    // "Orders over 200" are not those with a higher order number.
    const ColumnFacts* named = grammar.catalog().column(subject.expr());
    if (named != nullptr && named->is_id() && !says_id(subject.head())) continue;
    for (const Opening& opening : openings(grammar, subject.end, copulas)) {
      for (const Phrase& comparison : grammar.parse(comparisons, opening.at)) {
        // In "majors with at least 3 students", the number is of students.
        const auto is_counted = [&](const Phrase& next) {
          const ColumnFacts* column = grammar.catalog().column(next.expr());
          return next.head().plural && (next.expr()->op == Op::rows || (column != nullptr && column->is_id()));
        };
        if (std::ranges::any_of(grammar.parse(terms, {comparison.end}), is_counted)) continue;
        // "Cancellations over subscribers" may divide them.
        const ColumnFacts* other = grammar.catalog().column(comparison.expr()->args.back());
        if (other != nullptr && grammar.lattice().word(subject.end.at) == "over" &&
            other->meaning.additivity == Additivity::snapshot)
          continue;
        const int doubt = other != nullptr && grammar.lattice().word(subject.end.at) == "over" ? 3 : 0;
        if (uses(comparison.expr(), Op::some_measure))
          found.push_back(compared(subject, opening.of(comparison.expr()), comparison.end.plus(doubt)));
      }
    }
    const Cursors verb = grammar.skip({subject.end}, {Cue::that, Cue::filler});
    const Cursors stated = subject.head().verb
                               ? verb
                               : grammar.take(verb, {Cue::is, subject.head().plural ? Cue::is : Cue::of,
                                                     aggregates(subject.expr()) ? Cue::is : Cue::comma});
    for (const Opening& opening : {Opening{stated, false}, Opening{grammar.take(stated, Cue::not_), true}}) {
      for (const Phrase& amount : grammar.parse(amounts, grammar.skip(opening.at, Cue::anaphor))) {
        const double value = number_of(amount.expr());
        const bool may_be_year = value >= 1900 && value <= 2100 && !grammar.catalog().is_time(subject.expr());
        const Expr equal = make(Op::equal, {make(Op::some_measure), amount.expr()});
        const ColumnFacts* column = grammar.catalog().column(subject.expr());
        const bool is_absent = column != nullptr && (value < column->least || value > column->most);
        found.push_back(compared(subject, opening.of(equal), amount.end.plus(may_be_year || is_absent ? 4 : 0)));
      }
    }
  }
}

// "Over 20 donations" are so many rows, though donations are also what was given.
bool is_money_for_rows(const Grammar& grammar, const Phrase& comparison, const Phrase& noun) {
  const ColumnFacts* column = grammar.catalog().column(noun.expr());
  const Expr& operand = comparison.expr()->args[1];
  return column != nullptr && column->is_money && noun.head().plural && operand->op == Op::number &&
         operand->name.empty() && noun.head().text == grammar.catalog().table(column->id.table).noun &&
         !is_a(noun.head().text, Cue::takings) && grammar.lattice().word(comparison.end.at) != "of";
}

// "More than 4 hours of downtime", "at least 3 orders", "3 orders".
void compared_nouns(Grammar& grammar, const Cursors& start, Phrases& found) {
  const auto add = [&](const Expr& comparison, const Phrase& noun, Cursor end) {
    if (is_number(grammar.catalog(), noun.expr()) && grammar.catalog().is_measure(noun.expr())) {
      found.push_back(compared(noun, comparison, end));
      found.back().head().cue = Cue::count;
    } else if (noun.expr()->op == Op::period && grammar.lattice().word(start.front().at) == "within") {
      return;
    } else if (comparison->args[1]->op == Op::number && comparison->args[1]->name.empty() && !noun.head().verb) {
      found.push_back(compared(noun.as(Kind::quantity, make(Op::count, {noun.expr()})), comparison, end));
    }
  };
  for (const Phrase& comparison : grammar.parse(comparisons, start)) {
    if (comparison.expr()->args[0]->op != Op::some_measure) continue;
    // "Over 5000 in orders" is what they came to.
    const bool is_amount = grammar.lattice().word(comparison.end.at) == "in";
    for (const Phrase& noun : grammar.parse(nouns, grammar.skip({comparison.end}, {Cue::of, Cue::in, Cue::filler}))) {
      if (is_amount ? grammar.catalog().is_measure(noun.expr()) : !is_money_for_rows(grammar, comparison, noun))
        add(comparison.expr(), noun, noun.end);
    }
    for (const Phrase& total : grammar.parse(quantities, grammar.skip({comparison.end}, {Cue::of, Cue::in}))) {
      found.push_back(compared(total, comparison.expr(), total.end));
    }
    for (const Phrase& fact : grammar.parse(modifiers, {comparison.end})) {
      add(comparison.expr(), fact.then(phrase(Kind::noun, make(Op::some_rows), {})), fact.end.plus(2));
    }
  }
  // "Above age 40".
  for (const auto& [cue, end] : grammar.cues(start, {Cue::greater, Cue::less})) {
    for (const Phrase& term : grammar.parse(terms, grammar.skip({end}, Cue::the))) {
      if (term.head().text != "age" || !grammar.catalog().is_measure(term.expr())) continue;
      for (const Phrase& amount : grammar.parse(amounts, grammar.skip({term.end}, Cue::of)))
        found.push_back(phrase(Kind::condition,
                               make(cue->cue == Cue::greater ? Op::greater : Op::less, {term.expr(), amount.expr()}),
                               amount.end.plus(-1)));
    }
  }
  for (const Phrase& amount : grammar.parse(amounts, start)) {
    const auto with = [&](Op op) { return make(op, {make(Op::some_measure), amount.expr()}); };
    for (const Phrase& noun : grammar.parse(nouns, {amount.end})) {
      if (is_a(grammar.lattice().word(start.front().at - 1), {Cue::has, Cue::with, Cue::only, Cue::verb}))
        add(with(Op::equal), noun, noun.end.plus(1));
      for (const auto& [cue, end] : grammar.cues({noun.end}, {Cue::or_more, Cue::or_less})) {
        add(with(cue->cue == Cue::or_more ? Op::at_least : Op::at_most), noun, end.plus(-1));
      }
    }
  }
}

void blanks(Grammar& grammar, const Cursors& start, Phrases& found) {
  const auto add = [&](const Phrase& term, Cue cue, bool denied, Cursor end) {
    if (term.expr()->op != Op::column) return;
    // "Missing a receipt", where every row says whether it has one.
    const ColumnFacts& column = grammar.catalog()[term.expr()->column];
    const bool is_told = column.is(Role::flag) && column.source->stats.null_count == 0 &&
                         !term.head().text.ends_with("value") &&
                         (column.has_word("has") || grammar.lattice().word(start.front().at) == "missing");
    const Expr missing = is_told ? negated(make(Op::yes, {term.expr()})) : make(Op::missing, {term.expr()});
    found.push_back(phrase(Kind::condition, (cue == Cue::present) != denied ? negated(missing) : missing, end.plus(1)));
  };
  for (const auto& [cue, end] : grammar.cues(start, {Cue::missing, Cue::present})) {
    for (const Phrase& term : grammar.parse(
             terms, grammar.skip({end}, {Cue::article, Cue::the, Cue::in, Cue::for_, Cue::is, Cue::filler}))) {
      add(term, cue->cue, false, term.end);
    }
  }
  for (const Phrase& term : grammar.parse(terms, start)) {
    for (const Opening& opening : openings(grammar, term.end, {Cue::is, Cue::that, Cue::filler})) {
      for (const auto& [cue, end] : grammar.cues(opening.at, {Cue::missing, Cue::present}))
        add(term, cue->cue, opening.denied, end);
    }
  }
}

void searches(Grammar& grammar, const Cursors& start, Phrases& found) {
  const Catalog& catalog = grammar.catalog();
  for (const Phrase& term : grammar.parse(terms, start)) {
    const bool is_labelled = term.expr()->op == Op::rows && catalog.table(term.expr()->column.table).label.size() == 1;
    const Expr text = is_labelled ? column_expr(catalog.table(term.expr()->column.table).label.front()) : term.expr();
    if (catalog.column(text) == nullptr || !catalog.column(text)->is_text()) continue;
    // Transactions that include coffee do not have it in their ids.
    if (catalog.column(text)->is_id() && !says_id(term.head())) continue;
    const auto add = [&](Op op, const Opening& opening, const Step& literal, bool keeps_term) {
      const Phrase search =
          phrase(Kind::condition, opening.of(make(op, {text, text_expr(literal.mention->text)})), literal.end);
      found.push_back(keeps_term ? term.then(search) : search);
    };
    for (const Opening& opening : openings(grammar, term.end, {Cue::is, Cue::that, Cue::did})) {
      for (const auto& [cue, end] : grammar.cues(opening.at, {Cue::contains, Cue::starts_with, Cue::ends_with})) {
        const Op op = cue->cue == Cue::contains      ? Op::contains
                      : cue->cue == Cue::starts_with ? Op::starts_with
                                                     : Op::ends_with;
        for (const Step& literal :
             grammar.find(grammar.skip({end}, {Cue::named, Cue::article}), Mention::Kind::literal)) {
          // Foods that contain soy need not have it in their names.
          if ((is_labelled || term.head().plural) && catalog.is_label(text->column) &&
              !term.head().text.contains("name") && !term.head().text.contains("title") && op == Op::contains &&
              literal.mention->cost > 0 && literal.mention->begin == cue->end &&
              grammar.lattice().word(cue->begin).starts_with("contain"))
            continue;
          if (is_labelled || term.head().plural) add(op, opening, literal, true);
          if (!is_labelled) add(op, opening, {literal.mention, literal.end.plus(1)}, false);
        }
      }
    }
  }
  // "'Inc' in their name".
  for (const auto& [literal, end] : grammar.find(grammar.skip(start, Cue::named), Mention::Kind::literal)) {
    for (const Phrase& term : grammar.parse(terms, grammar.skip(grammar.take({end}, Cue::in), Cue::the))) {
      const ColumnFacts* column = catalog.column(term.expr());
      if (column == nullptr || !column->is_text()) continue;
      found.push_back(phrase(Kind::condition, make(Op::contains, {term.expr(), text_expr(literal->text)}), term.end));
    }
  }
}

// "Delivered after the due date", "paid late", "sent over a week after the order date".
void dates_compared(Grammar& grammar, const Cursors& start, Phrases& found) {
  const Catalog& catalog = grammar.catalog();
  const auto is_date = [&](const Expr& expr) {
    return catalog.column(expr) != nullptr && catalog.column(expr)->is(Role::date);
  };
  for (const Phrase& date : grammar.parse(terms, start)) {
    if (!is_date(date.expr())) continue;
    for (const auto& [cue, end] : grammar.cues(grammar.skip({date.end}, Cue::is), {Cue::after, Cue::before})) {
      for (const Phrase& other : grammar.parse(terms, grammar.skip({end}, Cue::the))) {
        const Op op = cue->cue == Cue::after ? Op::greater : Op::less;
        if (is_date(other.expr()))
          found.push_back(phrase(Kind::condition, make(op, {date.expr(), other.expr()}), other.end));
      }
    }
    for (const Phrase& gap : grammar.parse(comparisons, grammar.skip({date.end}, Cue::is))) {
      const auto unit = unit_named(gap.expr()->args.back()->name);
      const bool is_long = (gap.expr()->op == Op::greater || gap.expr()->op == Op::at_least) && unit &&
                           (unit->name == "day" || unit->name == "week");
      for (const auto& [cue, end] :
           is_long ? grammar.cues({gap.end}, {Cue::after, Cue::before}) : std::vector<Step>()) {
        for (const Phrase& other : grammar.parse(terms, grammar.skip({end}, Cue::the))) {
          if (!is_date(other.expr())) continue;
          const Exprs ends =
              cue->cue == Cue::after ? Exprs{other.expr(), date.expr()} : Exprs{date.expr(), other.expr()};
          const Expr days = make({.op = Op::elapsed, .args = ends, .text = "day"});
          found.push_back(phrase(Kind::condition, substitute(gap.expr(), Op::some_measure, days), other.end));
        }
      }
    }
    for (const ColumnFacts& due : catalog.table(date.expr()->column.table).columns) {
      if (!due.is(Role::date) || !due.has_word_of(Cue::deadline) || due.id == date.expr()->column) continue;
      for (const Cursor end : grammar.take({date.end}, Cue::late)) {
        found.push_back(phrase(Kind::condition, make(Op::greater, {date.expr(), column_expr(due.id)}), end));
      }
    }
  }
}

}  // namespace

void facts(Grammar& grammar, const Cursors& start, Phrases& found) {
  for (const Grammar::Rule rule : {values, flags, numbered}) found.append_range(grammar.parse(rule, start));
  if (grammar.lattice().word(start.front().at) == "not") return;
  for (const Phrase& fact : grammar.parse(facts, grammar.take(start, Cue::non))) {
    found.push_back(fact.as(Kind::condition, negated(fact.expr())));
  }
}

void conditions(Grammar& grammar, const Cursors& start, Phrases& found) {
  for (const Grammar::Rule rule : {facts, subjects_compared, compared_nouns, blanks, searches, dates_compared}) {
    found.append_range(grammar.parse(rule, start));
  }
  for (const Phrase& alone : grammar.parse(comparisons, start)) found.push_back(alone.ending(alone.end.plus(1)));
}

}  // namespace sleuth::plan
