// What an extreme ranks: the noun that it describes, or the one that "which" asks for.
#include <algorithm>

#include "plan/build/draft.hpp"

namespace sleuth::plan {
namespace {

bool can_rank(const Clause& clause) {
  return clause.is(Kind::noun) && clause.cue != Cue::when && !clause.verb && !clause.attached;
}

// The noun that the extreme describes: "top 5 customers", "the most common status".
Clause* described(Draft& draft, const Clause& extreme) {
  Clause* next = &draft.clauses[draft.index(extreme) + 1];
  while (next->attached || next->used) ++next;
  const Cues between = draft.glue(draft.index(extreme), draft.index(*next));
  const bool is_open = !extreme.expr || extreme.is_degree;
  const bool is_beside =
      between.empty() ||
      (is_open && between.within({Cue::of, Cue::the, Cue::all, Cue::filler, Cue::verb, Cue::anaphor}));
  const bool is_counted =
      !extreme.expr && Cues{Cue::most, Cue::least}.has(extreme.cue) && next->plural && between.empty();
  if (!can_rank(*next) || !is_beside || is_counted) return nullptr;
  const ColumnFacts* column = draft.catalog.column(next->expr);
  return (draft.catalog.is_measure(next->expr) || (column != nullptr && column->is(Role::flag))) &&
                 extreme.cue != Cue::common
             ? nullptr
             : next;
}

}  // namespace

Clause* subject_of(Draft& draft, const Clause& extreme) {
  const std::size_t at = draft.index(extreme);
  Clause* nearest = nullptr;
  Clause* asked = nullptr;
  for (Clause& clause : std::span(draft.clauses).first(at)) {
    if (!can_rank(clause)) continue;
    // "The level with the most campers".
    const ColumnFacts* column = draft.catalog.column(clause.expr);
    const bool is_class = column != nullptr && column->has_classes() && &clause + 1 == &extreme && extreme.expr &&
                          is_count(extreme.expr) && extreme.lead.has({Cue::with, Cue::has}) && nearest == nullptr;
    if (draft.catalog.is_measure(clause.expr) && !clause.lead.has(Cue::which) && !is_class) continue;
    nearest = &clause;
    if (asked == nullptr && clause.lead.has(Cue::which) && !clause.lead.has({Cue::that, Cue::with})) asked = &clause;
    if (asked == nullptr && clause.lead.has({Cue::which, Cue::what}) && draft.index(clause) <= 1 &&
        !clause.lead.has(Cue::is))
      asked = &clause;
  }
  // "Which origin makes the heaviest cars" ranks origins.
  Clause* own = described(draft, extreme);
  if (own != nullptr && !(asked != nullptr && own->plural && own->expr->op == Op::rows && extreme.count == 0 &&
                          extreme.expr && draft.repeats(asked->expr)))
    return own;
  // "The most sold in a day".
  for (Clause& clause : std::span(draft.clauses).subspan(at)) {
    if (can_rank(clause) && nearest == nullptr && draft.catalog.is_time(clause.expr) &&
        draft.glue(at, draft.index(clause)).has(Cue::article))
      return &clause;
  }
  if (nearest == nullptr) return nullptr;
  const Cues between = draft.glue(draft.index(*nearest), at);
  const bool is_relative = extreme.lead.has({Cue::with, Cue::that}) ||
                           (nearest->expr->op == Op::rows && nearest->lead.has(Cue::of) && between.has(Cue::that));
  if (asked != nullptr && !is_relative) return asked;
  const bool has_verb =
      std::ranges::any_of(std::span(draft.clauses).first(at).subspan(draft.index(*nearest)), &Clause::verb);
  const bool predicates =
      has_verb || between.has({Cue::has, Cue::with, Cue::verb, Cue::that, Cue::is, Cue::did, Cue::agent});
  return predicates && !extreme.lead.has({Cue::what, Cue::stop}) &&
                 !(extreme.lead.has(Cue::and_) && !extreme.lead.has({Cue::has, Cue::is}))
             ? nearest
             : nullptr;
}

Clause* grouping_as_subject(Draft& draft, const Clause& extreme) {
  std::vector<Clause*> groups = draft.all(Kind::grouping);
  std::erase_if(groups, [&](const Clause* group) {
    return !draft.is_entity(group->expr) && group->cue != Cue::versus && group->expr->op != Op::column;
  });
  const auto inner = std::ranges::find_if(
      groups, [&](const Clause* group) { return group->cue == Cue::versus || (group->attached && group < &extreme); });
  if (inner != groups.end()) return *inner;
  const bool is_of_groups = extreme.expr && (aggregates(extreme.expr) || extreme.count > 0 || extreme.skip > 0);
  return is_of_groups && groups.size() == 1 && groups[0]->cue != Cue::each && !draft.catalog.is_measure(groups[0]->expr)
             ? groups[0]
             : nullptr;
}

}  // namespace sleuth::plan
