// "The total goals of the team with the most wins": a ranking that only picks the rows to add up.
#include <algorithm>

#include "plan/build/draft.hpp"

namespace sleuth::plan {

void pick_leader(Draft& draft) {
  const auto extremes = draft.all(Kind::extreme);
  if (extremes.size() != 1 || !extremes[0]->expr) return;
  Clause& extreme = *extremes[0];
  const Clause* subject = subject_of(draft, extreme);
  const ColumnFacts* scale = draft.catalog.column(extreme.expr);
  if (subject == nullptr || subject->expr->op != Op::rows || scale == nullptr) return;
  const std::size_t table = subject->expr->column.table;
  // "The newest publisher" is not the one with the newest book.
  if (extreme.is_degree && subject == &draft.after(extreme) && lies_beyond(draft, table, extreme.expr) &&
      !scale->is_money)
    draft.reject("the question does not say what to rank by");

  const bool wants_total = draft.has({Cue::combined, Cue::how_much});
  const auto is_figure_of_others = [&](const Clause& clause) {
    const ColumnFacts* measure =
        clause.is(Kind::noun) && draft.catalog.is_measure(clause.expr) ? draft.catalog.column(clause.expr) : nullptr;
    const bool is_figure = clause.is(Kind::quantity) ||
                           (measure != nullptr && (wants_total || (is_a(clause.text, Cue::takings) && !clause.plural)));
    return is_figure && (&clause < subject || clause.verb || clause.lead.has(Cue::verb)) &&
           lies_beyond(draft, table, clause.expr);
  };
  // "The players of the team with the fewest points" are none, if it has none.
  const auto is_listed_other = [&](const Clause& noun) {
    return &noun < subject && !noun.verb && lies_beyond(draft, table, noun.expr);
  };
  const auto is_its_own = [&](const Clause& noun) { return &noun != subject && !is_listed_other(noun); };
  const bool adds_up = std::ranges::any_of(draft.clauses, is_figure_of_others);
  const bool lists =
      !adds_up && !draft.clauses.front().lead.has(Cue::which) && draft.first(Kind::noun, is_listed_other) != nullptr &&
      draft.first(Kind::noun, is_its_own) == nullptr && !draft.has(Kind::quantity) && !draft.has(Kind::condition) &&
      !draft.has(Kind::grouping) && extreme.skip == 0 && (extreme.count > 1 || !subject->plural);
  if (scale->id.table != table || (!adds_up && !lists)) return;
  const auto is_asked_for = [&](const Clause& noun) {
    return !draft.catalog.is_measure(noun.expr) && &noun != subject;
  };
  if ((adds_up && draft.first(Kind::noun, is_asked_for) != nullptr) || subject->lead.has(Cue::which)) {
    if (wants_total) draft.decline("it is not clear whether the total is of one of them");
    return;
  }
  if (extreme.count > 1 || extreme.skip > 0 || subject->plural || draft.has(Kind::condition) ||
      draft.has(Kind::grouping))
    draft.decline("the planner cannot ask more of the rows that a ranking picked");
  settle_merit(draft, extreme, extreme.expr);
  check_scale(draft, extreme.expr);
  const Expr furthest = make(Op::overall, {make(extreme.descending ? Op::maximum : Op::minimum, {extreme.expr})});
  const Expr leads = make(Op::equal, {extreme.expr, furthest});
  const Query leaders{.table = table, .filters = {leads}, .outputs = {extreme.expr}};
  if (adds_up && draft.rows_in(leaders) != 1) draft.decline("several tie for that place");
  extreme = {.kind = Kind::condition, .lead = extreme.lead, .expr = leads};
}

}  // namespace sleuth::plan
