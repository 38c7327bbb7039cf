// "Average orders per customer" averages each customer's count; "average salary per department" groups.
#include <algorithm>

#include "plan/build/draft.hpp"

namespace sleuth::plan {
namespace {

bool is_trait(const Draft& draft, const Expr& measure) {
  const ColumnFacts* column = draft.catalog.column(measure);
  return column != nullptr && column->has_word_of(Cue::personal);
}

// Whether the rows of one such thing add up to a figure that is worth averaging.
bool accumulates(Draft& draft, const Expr& per, const Expr& measure) {
  if (draft.catalog.additivity(measure) == Additivity::rate) return false;
  const ColumnFacts* measured = draft.catalog.column(measure);
  if (draft.catalog.is_time(per)) {
    const bool is_yearly =
        per->op == Op::period ? per->grain >= Grain::year : draft.catalog[per->column].meaning.is_year;
    const bool is_trait = measured != nullptr && measured->has_word_of(Cue::trait);
    return !is_yearly && !is_trait && !draft.has({Cue::chart, Cue::bar, Cue::line});
  }
  const ColumnFacts* column = draft.catalog.column(per);
  if (measured != nullptr && measured->has_word_of({Cue::trait, Cue::extra}) && (column == nullptr || !column->is_id()))
    return false;
  if (column == nullptr)
    return !draft.settles(per, measure) && is_a(draft.catalog.table(per->column.table).noun, Cue::party);
  // There are too many of these to ask for the average of each.
  if (column->is(Role::reference) && column->distinct() > 100 && !is_a(column->head(), Cue::party))
    draft.decline("the average could be of their totals, or within each");
  return is_a(column->head(), Cue::party);
}

// The clause that tells per what: "per customer", the "monthly" of "average monthly cost", the "order" of "order
// value".
Clause* divisor(Draft& draft, const Clause& quantity) {
  Clause* found = nullptr;
  for (Clause& clause : draft.clauses) {
    const bool is_inside = clause.attached && draft.index(clause) < draft.index(quantity);
    if (clause.is(Kind::grouping) && (is_inside || clause.cue == Cue::per)) return &clause;
    const bool is_party = clause.expr && clause.expr->op == Op::rows &&
                          !std::ranges::contains(tables_of({quantity.expr}), clause.expr->column.table) &&
                          is_a(clause.text, Cue::party);
    const ColumnFacts* column = draft.catalog.column(clause.expr);
    if (clause.is(Kind::noun) && is_inside &&
        (is_party || (column != nullptr && !column->unique && (column->is_id() || is_a(column->head(), Cue::party)))))
      return &clause;
    if (clause.is(Kind::grouping) && clause.cue == Cue::each && is_nested(quantity.expr) && found == nullptr)
      found = &clause;
  }
  return found;
}

// "Average yearly spend per customer" may be one figure, or one for each customer.
void check_one_divisor(Draft& draft, const Clause& per, const Expr& measure) {
  const auto is_one = [&](const Clause& clause) {
    const ColumnFacts* column = draft.catalog.column(clause.expr);
    return clause.expr->op == Op::rows || (column != nullptr && (column->is_id() || is_a(column->head(), Cue::party)));
  };
  const auto divides_too = [&](const Clause& other) {
    return &other != &per && other.cue == Cue::per &&
           ((draft.catalog.is_time(per.expr) && is_one(other)) ||
            (draft.catalog.is_time(other.expr) &&
             (is_one(per) || (!draft.catalog.is_time(per.expr) && draft.catalog.is_measure(measure) &&
                              accumulates(draft, other.expr, measure)))));
  };
  // So may "per van, for each type of van".
  const auto is_coarser = [&](const Clause& other) {
    return &other != &per && per.cue == Cue::per && other.cue != Cue::per && per.expr->op == Op::column &&
           other.expr->op == Op::column && draft.repeats(per.expr) && !draft.catalog.is_time(per.expr) &&
           draft.catalog.is_measure(measure) && !accumulates(draft, per.expr, measure) &&
           draft.settles(per.expr, other.expr);
  };
  if (draft.first(Kind::grouping, divides_too) != nullptr || draft.first(Kind::grouping, is_coarser) != nullptr)
    draft.decline("the average could be of their totals, or within each");
}

void check_periodic(Draft& draft, const Clause& quantity) {
  if (quantity.expr->op != Op::average || draft.index(quantity) == 0 || !quantity.lead.empty()) return;
  const Clause& before = draft.clauses[draft.index(quantity) - 1];
  const bool is_adverb = before.is(Kind::grouping) && before.cue == Cue::filler && !before.attached;
  if (is_adverb && draft.catalog.is_measure(quantity.expr->args[0]) &&
      accumulates(draft, before.expr, quantity.expr->args[0])) {
    draft.decline("the average could be of the periods' totals, or within each period");
  }
}

void apply_on_average(Draft& draft) {
  if (!draft.has(Cue::on_average)) return;
  for (Clause& clause : draft.clauses) {
    const bool is_bare =
        (clause.is(Kind::noun) || clause.is(Kind::extreme)) && clause.expr && draft.catalog.is_measure(clause.expr);
    const bool is_total = clause.is(Kind::quantity) && (clause.expr->op == Op::sum || clause.expr->op == Op::count);
    if (!is_bare && !is_total) continue;
    // What "the average customer" spends is no average of orders.
    const auto is_other_row = [&](const Clause& noun) {
      return noun.expr->op == Op::rows && !noun.plural && draft.before(noun) != nullptr &&
             draft.before(noun)->text == "average" && draft.before(noun)->kind == Kind::marker &&
             tables_of({clause.expr}) != tables_of({noun.expr});
    };
    if (draft.first(Kind::noun, is_other_row) != nullptr)
      draft.decline("the average could be of their totals, or within each");
    clause.expr = make(Op::average, {clause.expr->op == Op::sum ? clause.expr->args[0] : clause.expr});
    if (clause.kind == Kind::noun) clause.kind = Kind::quantity;
    draft.take(Cue::on_average);
  }
}

}  // namespace

void read_averages_per(Draft& draft) {
  apply_on_average(draft);
  for (Clause& clause : draft.clauses) {
    const bool is_figure = clause.is(Kind::quantity) || clause.is(Kind::extreme) ||
                           (clause.is(Kind::noun) && draft.catalog.is_measure(clause.expr));
    if (!is_figure || !clause.expr || draft.catalog.is_time(clause.expr)) continue;
    check_periodic(draft, clause);
    Clause* per = divisor(draft, clause);
    const Expr expr = clause.expr;
    const bool averages = expr->op == Op::average || expr->op == Op::median;
    if (per == nullptr || draft.catalog.is_measure(per->expr) || aggregates(per->expr)) {
      const auto is_party = [&](const Clause* group) { return is_a(group->text, Cue::party); };
      if (is_nested(expr) && std::ranges::any_of(draft.all(Kind::grouping), is_party))
        draft.decline("the average could be of their totals, or within each");
      if (is_nested(expr) && expr->args[0]->op == Op::sum) clause.expr = with_args(expr, expr->args[0]->args);
      if (is_nested(clause.expr)) draft.reject("the question does not say per what the count is averaged");
      continue;
    }
    const Expr measure = averages ? expr->args[0] : expr;
    const bool is_row =
        per->expr->op == Op::rows || (averages && !draft.repeats(per->expr) && !draft.catalog.is_time(per->expr) &&
                                      !draft.has({Cue::chart, Cue::bar, Cue::line}));
    const bool is_own_row = is_row && !aggregates(measure) && draft.settles(per->expr, measure);
    // A club's costs per member are not the costs of each member's club.
    if (is_own_row && per->cue == Cue::per && draft.catalog.additivity(measure) != Additivity::rate &&
        table_of(measure) != table_of(per->expr) &&
        !draft.catalog.paths().reaches(table_of(measure), table_of(per->expr)))
      draft.decline("that could be a total divided among them, or the figure that goes with each");
    if (averages) check_one_divisor(draft, *per, measure);
    if (is_own_row && per->cue == Cue::per &&
        (averages || draft.all(Kind::grouping).size() > 1 || clause.kind == Kind::extreme)) {
      if (!averages)
        clause = {.kind = clause.kind == Kind::noun ? Kind::quantity : clause.kind,
                  .cue = clause.cue,
                  .lead = clause.lead,
                  .expr = make(Op::average, {measure}),
                  .count = clause.count,
                  .descending = clause.descending};
      per->used = true;
      continue;
    }
    const bool has_subject = clause.kind == Kind::extreme && subject_of(draft, clause) != nullptr && clause.count == 0;
    const bool divides =
        averages ? is_nested(expr) ||
                       (draft.catalog.is_measure(measure) &&
                        ((per->attached && !is_trait(draft, measure)) || accumulates(draft, per->expr, measure)))
                 : has_subject && per->cue == Cue::per &&
                       (aggregates(measure) ? draft.is_entity(per->expr) : accumulates(draft, per->expr, measure)) &&
                       !draft.catalog.is_time(per->expr) &&
                       (per->expr->op == Op::rows || is_a(draft.catalog[per->expr->column].head(), Cue::party));
    if (!divides && averages && per->attached && draft.catalog.is_time(per->expr) && is_trait(draft, measure) &&
        !draft.has({Cue::chart, Cue::bar, Cue::line}))
      draft.decline("the average could be of the periods' totals, or within each period");
    const ColumnFacts* party = draft.catalog.column(per->expr);
    const bool is_many =
        party != nullptr && party->distinct() > 50 && party->is_text() && !party->holds_places && per->cue == Cue::per;
    if (!divides && averages && is_many && draft.catalog.is_measure(measure) &&
        draft.catalog.additivity(measure) == Additivity::adds)
      draft.decline("the average could be of their totals, or within each");
    if (!divides || (!is_nested(expr) && !aggregates(measure) && draft.catalog.additivity(measure) == Additivity::rate))
      continue;
    if (draft.query.finish.kind != Finish::Kind::none || draft.all(Kind::quantity).size() > 1)
      draft.decline("only one average of totals can be worked out at a time");
    draft.query.finish = {.kind = Finish::Kind::summary, .summary = averages ? expr->op : Op::average};
    draft.query.thing = per->expr;
    draft.query.keys = draft.identity(*per, per->expr);
    if (draft.query.keys.empty()) draft.reject("nothing tells those rows apart");
    // A day's pollution is not the sum of its stations'.
    const ColumnFacts* summed = draft.catalog.column(measure);
    if (summed != nullptr && !summed->accrues() && draft.catalog.is_time(per->expr) &&
        !draft.settles(per->expr->op == Op::period ? per->expr->args[0] : per->expr, measure))
      draft.decline("the average could be of the periods' totals, or within each period");
    if (per->expr->op == Op::rows) {
      const auto& path = draft.catalog.paths().between(table_of(measure), table_of(per->expr));
      if (is_count(measure) && path && !path->empty() &&
          draft.catalog[path->back().from].distinct() < draft.catalog[path->back().to].distinct())
        draft.decline("some have none at all, and the average could be with or without them");
      draft.assume("Those without any rows are not counted.");
    }
    clause.expr = draft.summarised(measure);
    per->used = true;
  }
}

}  // namespace sleuth::plan
