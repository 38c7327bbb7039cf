// What an extreme ranks by.
#include <algorithm>
#include <format>

#include "card/inflect.hpp"
#include "plan/build/draft.hpp"

namespace sleuth::plan {
namespace {

const Cues sizes{Cue::top, Cue::bottom, Cue::best, Cue::worst, Cue::highest, Cue::lowest, Cue::higher, Cue::lower};

// A best seller is one by units and by money, or the question has to say.
Expr sales_figure(Draft& draft) {
  Exprs figures;
  for (std::size_t table = 0; table < draft.catalog.tables().size() && figures.empty(); ++table) {
    const TableFacts& facts = draft.catalog.table(table);
    if (!draft.catalog.paths().reaches(table, draft.home) || facts.times.empty()) continue;
    figures = draft.quantities_of(table);
    std::erase_if(figures, [&](const Expr& figure) { return draft.catalog.additivity(figure) != Additivity::adds; });
    if (facts.main_measure) figures.push_back(column_expr(*facts.main_measure));
  }
  if (figures.empty()) draft.reject("no column tells how much was sold");
  return make(Op::sum, {figures[draft.fork(figures.size())]});
}

// "The price of the largest room" does not rank by price, and "the average of the top 5" is one figure.
void check_attribute(Draft& draft, const Clause& extreme, const Clause& figure) {
  if (&figure > &extreme || draft.catalog.is_time(figure.expr)) return;
  if (extreme.count == 0 && extreme.lead.has(Cue::in) && (draft.has(Cue::how_much) || figure.kind == Kind::quantity))
    draft.reject("the question does not say what to rank by");
  if (!extreme.lead.has({Cue::of, Cue::for_, Cue::from}) &&
      (extreme.count == 0 || !extreme.lead.has({Cue::agent, Cue::in, Cue::did})))
    return;
  if (extreme.count > 0 && (figure.kind == Kind::quantity || figure.text == "total"))
    draft.decline("that could be one figure for all of them, or one for each");
  if (draft.after(extreme).verb) draft.reject("the question does not say what to rank by");
  const auto measure = sole_column(figure.expr);
  if (extreme.count == 0 && (!measure || measure != draft.catalog.table(draft.home).main_measure ||
                             draft.catalog[*measure].has_word_of(Cue::running_charge)))
    draft.reject("the question does not say what to rank by");
}

// A subject that is ranked by no named measure has to be something that is large or small.
void check_has_size(Draft& draft, const Clause& extreme, const Clause& subject) {
  // "The largest order" is no order date.
  const ColumnFacts* column = draft.catalog.column(subject.expr);
  if (column != nullptr && column->is(Role::date) && is_a(subject.text, Cue::undertaking))
    draft.reject("it is not clear what is ranked");
  // "The maximum orders" are a number of them.
  if (subject.plural && extreme.count == 0 && (extreme.text.starts_with("max") || extreme.text.starts_with("min")))
    draft.reject("the question does not say what to rank by");
  if (column != nullptr && column->holds_figures && !column->is_id() && &subject == &draft.after(extreme) &&
      sizes.has(extreme.cue))
    draft.decline(std::format("{} is text, in which 9 would come after 10", column->words));
}

}  // namespace

Expr told_basis(Draft& draft, const Clause& extreme, const Clause* subject) {
  // The most expensive order is the one with the highest total, and not with the dearest item.
  if (extreme.is_degree && subject != nullptr && subject->expr->op == Op::rows && draft.is_unit_price(extreme.expr) &&
      draft.catalog.table(table_of(extreme.expr)).label.empty())
    return draft.fork(is_a(subject->text, {Cue::party, Cue::trade, Cue::takings}) ? 1 : 2) == 0
               ? draft.main_measure(table_of(extreme.expr))
               : extreme.expr;
  // "Born earliest" is by that date, and "the youngest to die" by none.
  const auto is_other_date = [&](const Clause& clause) {
    return clause.kind == Kind::noun && clause.verb && draft.catalog.is_time(clause.expr) &&
           !same(clause.expr, extreme.expr);
  };
  if (const auto verb = std::ranges::find_if(draft.clauses, is_other_date);
      extreme.is_degree && draft.catalog.is_time(extreme.expr) && verb != draft.clauses.end() &&
      !draft.has(Kind::condition)) {
    if (&draft.after(*verb) == &extreme && !draft.catalog[extreme.expr->column].has_word("birth") &&
        !draft.catalog[extreme.expr->column].has_word("born"))
      return verb->expr;
    draft.decline(std::format("the order could be by {} or by {}", draft.words(verb->expr), draft.words(extreme.expr)));
  }
  // "The most milk" is an amount.
  const bool is_mass = extreme.expr && extreme.expr->op == Op::count && extreme.expr->args[0]->op == Op::rows &&
                       !extreme.plural && extreme.cue != Cue::common && extreme.lead.has(Cue::verb) &&
                       draft.catalog.table(draft.home).noun == "row" &&
                       extreme.text == draft.catalog.table(draft.home).source->name;
  if (is_mass) draft.reject("\"the most\" could be a count or an amount");
  if (extreme.expr) return extreme.expr;
  for (Clause& clause : draft.clauses) {
    if (clause.used || !clause.expr || &clause == subject) continue;
    const bool is_figure = draft.catalog.is_measure(clause.expr) || aggregates(clause.expr);
    const bool is_counted = clause.plural && draft.is_entity(clause.expr) && !draft.catalog.is_time(clause.expr);
    const bool is_order =
        clause.kind == Kind::grouping && clause.cue == Cue::by && Cues{Cue::first, Cue::last}.has(extreme.cue);
    if (!(clause.kind == Kind::grouping && clause.cue == Cue::by && (is_figure || is_counted)) &&
        clause.kind != Kind::sort && !is_order)
      continue;
    // "By the sum of maths, reading and science".
    const Clause& next = draft.after(clause);
    if (is_figure && next.expr && next.lead.has({Cue::and_, Cue::comma}) &&
        !next.lead.has({Cue::list, Cue::their, Cue::with}) && next.kind != Kind::quantity &&
        draft.catalog.is_measure(next.expr))
      draft.decline("the question ranks in more than one way");
    if (clause.cue == (extreme.descending ? Cue::ascending : Cue::descending))
      draft.decline("the planner cannot rank by one thing and sort by another");
    clause.used = true;
    return is_counted && !is_figure && clause.kind != Kind::sort ? draft.summarised(clause.expr) : clause.expr;
  }
  std::vector<Clause*> figures;
  for (Clause& clause : draft.clauses) {
    const bool is_timed = clause.is(Kind::noun) && draft.catalog.is_time(clause.expr) &&
                          Cues{Cue::first, Cue::last}.has(extreme.cue) && &clause != subject;
    const bool is_figure =
        clause.is(Kind::quantity) || (clause.is(Kind::noun) && draft.catalog.is_measure(clause.expr));
    if (Cues{Cue::first, Cue::last}.has(extreme.cue) ? is_timed : is_figure) figures.push_back(&clause);
  }
  if (figures.empty()) return nullptr;
  // "The age that most hosts have" is the commonest, and so is that at which most died.
  const Clause& counted = draft.after(extreme);
  const bool is_counted = counted.kind == Kind::noun ? counted.plural && draft.is_entity(counted.expr)
                                                     : counted.kind == Kind::condition && extreme.lead.has(Cue::did);
  if (Cues{Cue::most, Cue::least}.has(extreme.cue) && counted.lead.empty() && is_counted)
    draft.reject("the question does not say what to rank by");
  if (!std::ranges::all_of(figures, [&](const Clause* one) { return same(one->expr, figures[0]->expr); }))
    draft.reject("the question does not say what to rank by");
  check_attribute(draft, extreme, *figures.front());
  for (Clause* figure : figures) figure->used = figure->cue != Cue::when;
  return figures.front()->expr;
}

Expr implied_basis(Draft& draft, const Clause& extreme, const Clause& subject) {
  Expr count = draft.row_count();
  const std::size_t table = table_of(subject.expr);
  if (Cues{Cue::first, Cue::last}.has(extreme.cue)) {
    const auto& times = draft.catalog.table(table).times;
    if (times.size() != 1 || table != draft.home || draft.catalog.is_time(subject.expr))
      draft.reject("the question does not say in which order the rows are taken");
    // The last song on a side is not the last that was recorded.
    const ColumnFacts& date = draft.catalog[times.front()];
    const bool is_of_some_event = !date.has_word_of({Cue::main_date, Cue::event_date}) &&
                                  draft.catalog.table(table).noun == "row" && date.words != "season";
    if (is_of_some_event) draft.reject("the question does not say in which order the rows are taken");
    return column_expr(times.front());
  }
  const bool is_own_row = !draft.repeats(subject.expr) && table == draft.home;
  check_has_size(draft, extreme, subject);
  if (extreme.cue == Cue::selling || subject.text == "seller") return sales_figure(draft);
  if (!sizes.has(extreme.cue)) {
    const auto pays = [](const Clause& clause) {
      return clause.verb && is_a(clause.text, Cue::deed) &&
             (is_a(clause.text, Cue::spending) || clause.text == "sold" || clause.text == "bought");
    };
    if (std::ranges::any_of(draft.clauses, pays)) draft.reject("\"the most\" could be a count or an amount");
    // Who "booked the most" or "scored the most" may have done so by any amount.
    const bool has_amounts = std::ranges::any_of(
        draft.catalog.table(draft.home).columns,
        [](const ColumnFacts& column) { return column.is(Role::measure) && (column.accrues() || column.is_money); });
    const auto is_rows = [](const Clause& clause) { return clause.expr && clause.expr->op == Op::rows; };
    if (has_amounts && extreme.lead.has({Cue::verb, Cue::incoming}) && !extreme.lead.has(Cue::recurring) &&
        std::ranges::none_of(draft.clauses, is_rows) && !draft.has(Kind::condition))
      draft.reject("\"the most\" could be a count or an amount");
    if (is_own_row || draft.has(Cue::how_much)) draft.reject("the question does not say what to rank by");
    return count;
  }
  // A table that has no amounts of its own may be ranked by those of the one table that refers to it.
  std::vector<std::size_t> sources;
  for (std::size_t other = 0; other < draft.catalog.tables().size(); ++other) {
    if (draft.catalog.table(other).main_measure && draft.catalog.paths().reaches(other, draft.home))
      sources.push_back(other);
  }
  const bool is_merit = !Cues{Cue::highest, Cue::lowest, Cue::higher, Cue::lower}.has(extreme.cue);
  if (std::ranges::contains(sources, draft.home) && (!is_merit || sources.size() == 1)) sources = {draft.home};
  const bool are_people = draft.catalog.table(draft.home).holds_people;
  // The largest department has the most people, but the highest grade is not the commonest.
  if (!is_own_row && !is_merit && are_people &&
      (extreme.text == "highest" || extreme.text == "lowest" || extreme.text.starts_with('m')))
    draft.reject("the question does not say what to rank by");
  if (!is_own_row && !is_merit && are_people) return count;
  std::erase_if(sources, [&](std::size_t source) {
    return (is_merit || !is_own_row) &&
           !is_a(draft.catalog[*draft.catalog.table(source).main_measure].head(), Cue::flow) &&
           !draft.catalog[*draft.catalog.table(source).main_measure].has_word("amount");
  });
  if (sources.size() != 1) draft.reject("the question does not say what to rank by");
  const Expr measure = draft.main_measure(sources.front());
  // A big order is one of much money, but a big store or a small yield need not be.
  const bool is_deal = is_a(subject.text, {Cue::undertaking, Cue::records, Cue::money, Cue::document}) ||
                       is_a(draft.catalog[measure->column].head(), Cue::flow) ||
                       draft.catalog[measure->column].has_word("amount");
  if (is_own_row && !is_merit && !is_deal) draft.reject("the question does not say what to rank by");
  if (Cues{Cue::best, Cue::worst}.has(extreme.cue) && draft.catalog[measure->column].has_word_of(Cue::spending))
    draft.reject("the question does not say what is better");
  draft.assume(std::format("The question names no measure, so they are ranked by {}.", draft.words(measure)));
  draft.cost += 2;
  return measure;
}

Expr group_figure(Draft& draft, const Clause& extreme, const Expr& subject, const Expr& basis) {
  Expr furthest = make(extreme.descending ? Op::maximum : Op::minimum, {basis});
  const Clause& next = draft.clauses[draft.index(extreme) + 1];
  const bool is_single = draft.index(extreme) + 2 < draft.clauses.size() && next.marks(Cue::single) &&
                         next.lead.has(Cue::article) && draft.clauses[draft.index(extreme) + 2].expr == subject;
  if (!draft.catalog.is_measure(basis) || (draft.take(Cue::single) && !is_single)) return furthest;
  // "The largest donation" is one donation.
  const std::size_t table = table_of(basis);
  const bool names_rows = extreme.text == draft.catalog.table(table).noun;
  if (names_rows && !extreme.plural) return furthest;
  // "The fewest delays" are not the fewest minutes.
  if (const ColumnFacts* measure = draft.catalog.column(basis);
      measure != nullptr && measure->unit && extreme.plural && !unit_named(extreme.text) &&
      extreme.text == measure->head() && !measure->words.contains(card::plural(extreme.text)))
    draft.decline("\"the most\" could be a count or an amount");
  const Expr average = make(Op::average, {basis});
  Expr total = make(Op::sum, {basis});
  const ColumnFacts* column = draft.catalog.column(basis);
  if (draft.catalog.additivity(basis) == Additivity::rate) {
    const bool is_judged = Cues{Cue::best, Cue::worst, Cue::higher, Cue::lower}.has(extreme.cue) ||
                           extreme.text == "rated" ||
                           (column != nullptr && (column->head() == "rating" || column->head() == "satisfaction"));
    return is_judged || draft.fork(2) == 0 ? draft.summarised(basis) : furthest;
  }
  const bool is_amount = Cues{Cue::most, Cue::least, Cue::more, Cue::fewer}.has(extreme.cue) && !extreme.is_degree;
  // The top customers by what they were charged are so in total.
  const bool is_billed =
      column != nullptr && column->is_money && extreme.cue == Cue::top && !draft.catalog.table(table).times.empty() &&
      column->id == draft.catalog.table(table).main_measure && column->has_word_of(Cue::asking_price);
  const bool is_trait = column != nullptr && !is_billed && !is_a(column->head(), Cue::merit) &&
                        (column->has_word_of(Cue::trait) || extreme.is_degree || !column->accrues() ||
                         (!column->is_money && !draft.catalog.table(table).label.empty()));
  // Two tracks may share a title.
  const ColumnFacts* name = draft.catalog.column(subject);
  const bool is_nearly_unique = name != nullptr && name->is_text() && !name->is_id() && name->id.table == table &&
                                name->distinct() * 10 >= draft.catalog.table(table).source->row_count * 7 &&
                                !is_a(name->head(), Cue::party);
  // "In a match" means one row, and in a short list of events so may "the highest attendance".
  const TableFacts& rows = draft.catalog.table(table);
  const auto is_one_row = [&](const Clause& noun) {
    return &noun > &extreme && noun.lead.has(Cue::article) && noun.lead.has({Cue::in, Cue::for_}) &&
           draft.is_entity(noun.expr) && !draft.repeats(noun.expr) && table_of(noun.expr) == table;
  };
  const bool may_be_one =
      draft.first(Kind::noun, is_one_row) != nullptr ||
      (!is_amount && !extreme.plural && !draft.catalog.is_time(subject) &&
       is_a(extreme.text, {Cue::undertaking, Cue::one_off}) && !is_a(extreme.text, Cue::takings)) ||
      (!is_amount && column != nullptr && !column->is_money && !rows.key && rows.source->row_count < 100 &&
       !column->has_word_of(Cue::stocked) && !draft.catalog.is_time(subject) && !is_trait);
  // A day's highest reading of something unknown need not be its total.
  const bool is_reading = !is_amount && column != nullptr && !column->accrues() && !column->unit &&
                          !column->has_word_of({Cue::trait, Cue::merit}) && draft.catalog.is_time(subject);
  if ((is_nearly_unique || may_be_one || is_reading) && !draft.has(Cue::combined))
    return draft.fork(2) == 0 ? total : furthest;
  // With no dates, the rows are things that have so much each, as foods have protein.
  const bool adds_up = column == nullptr || !rows.times.empty() ||
                       (!column->has_word_of(Cue::trait) && (column->accrues() || !column->unit)) || column->is_money;
  if ((is_amount && adds_up) || (!is_trait && !(names_rows && !is_a(extreme.text, Cue::takings))) ||
      draft.has(Cue::combined) || draft.catalog.is_time(subject))
    return total;
  return Exprs{total, average, furthest}[draft.fork(3)];
}

void settle_merit(Draft& draft, Clause& extreme, const Expr& basis) {
  if (extreme.cue != Cue::best && extreme.cue != Cue::worst) return;
  const auto is_of = [&](Cues kinds) {
    return is_a(first_word(basis->name), kinds) || std::ranges::any_of(nodes_of(basis), [&](const Expr& node) {
             return node->op == Op::column && draft.catalog[node->column].has_word_of(kinds);
           });
  };
  if (is_of(Cue::demerit)) {
    extreme.descending = !extreme.descending;
  } else if (!is_of(Cue::merit) && !(basis->op == Op::sum && is_of(Cue::stocked))) {
    draft.decline(std::format("it is not clear whether a higher or a lower {} is better", draft.words(basis)));
  }
}

}  // namespace sleuth::plan
