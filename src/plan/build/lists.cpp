// Conditions that stand in a list: "A or B", "A, B and C", "A against B".
#include <algorithm>

#include "plan/build/draft.hpp"

namespace sleuth::plan {
namespace {

bool picks_values(const Expr& condition) {
  const Op op = (condition->op == Op::negate ? condition->args[0] : condition)->op;
  return op == Op::one_of || op == Op::equal || op == Op::yes || op == Op::during;
}

Expr subject(const Expr& condition) { return (condition->op == Op::negate ? condition->args[0] : condition)->args[0]; }

// "Over 1500" lies wholly above "under 500".
bool is_above(const Expr& high, const Expr& low) {
  if ((high->op != Op::greater && high->op != Op::at_least) || (low->op != Op::less && low->op != Op::at_most))
    return false;
  const bool are_numbers = high->args[1]->op == Op::number && low->args[1]->op == Op::number;
  return are_numbers && !aggregates(high) && same(high->args[0], low->args[0]) &&
         number_of(high->args[1]) > number_of(low->args[1]);
}

Expr any_of(const Exprs& conditions) {
  const auto is_listed = [&](const Expr& one) {
    return (one->op == Op::one_of || (one->op == Op::equal && one->args[1]->op == Op::number)) &&
           same(one->args[0], conditions[0]->args[0]);
  };
  if (!std::ranges::all_of(conditions, is_listed)) return make(Op::any, conditions);
  Exprs args{conditions[0]->args[0]};
  for (const Expr& one : conditions) args.append_range(std::span(one->args).subspan(1));
  return make(Op::one_of, std::move(args));
}

// "Smokers vs non-smokers" and "late vs not late" deny the second side.
void deny_sides(Draft& draft) {
  for (Clause* marker : draft.all(Kind::marker)) {
    if (marker->cue != Cue::not_ || !marker->lead.has({Cue::versus, Cue::or_, Cue::and_}) ||
        marker->text.contains("but"))
      continue;
    const std::size_t at = draft.index(*marker);
    Clause& next = draft.clauses[at + 1];
    const auto before = draft.all(Kind::condition);
    const auto last = std::ranges::find_last_if(before, [&](const Clause* one) { return draft.index(*one) < at; });
    if (last.empty() ||
        (marker->lead.has(Cue::and_) && !(next.kind == Kind::condition && same(next.expr, last.front()->expr))))
      continue;
    if (next.kind == Kind::condition) {
      next.expr = negated(next.expr);
      marker->used = true;
    } else if (marker->lead.has(Cue::versus)) {
      *marker = {.kind = Kind::condition, .lead = marker->lead, .expr = negated(last.front()->expr)};
    }
  }
}

void clear_or(Draft& draft, const Clause& first, const Clause& last) {
  for (std::size_t at = draft.index(first) + 1; at <= draft.index(last); ++at) draft.clauses[at].lead.remove(Cue::or_);
}

// Whether only nouns, such as the "orders" of "late orders or lost orders", stand between the two.
bool are_neighbours(const Draft& draft, const Clause& first, const Clause& last) {
  for (std::size_t at = draft.index(first) + 1; at < draft.index(last); ++at) {
    if (!draft.clauses[at].used && draft.clauses[at].kind != Kind::noun) return false;
  }
  return true;
}

// The "is not" of "is not German or French", like "neither", reaches both.
void extend_denials(Draft& draft) {
  Clause* denial = nullptr;
  for (Clause* clause : draft.all(Kind::condition)) {
    const bool continues =
        denial != nullptr && clause->expr->op != Op::negate && are_neighbours(draft, *denial, *clause);
    if (continues && !clause->lead.has(Cue::versus) && exclusive(negated(denial->expr), clause->expr)) {
      denial->expr = negated(any_of({negated(denial->expr), clause->expr}));
      clear_or(draft, *denial, *clause);
      clause->used = true;
    } else if (continues && clause->lead.has(Cue::or_)) {
      draft.decline("it is not clear how far the \"not\" reaches");
    } else {
      const bool denies_value = clause->expr->op == Op::negate && clause->expr->args[0]->op != Op::yes &&
                                clause->expr->args[0]->op != Op::missing;
      denial = denies_value && !clause->attached ? clause : nullptr;
    }
  }
}

void join_exclusive(Draft& draft) {
  const auto conditions = draft.all(Kind::condition);
  for (Clause* first : conditions) {
    if (first->used) continue;
    Exprs members{first->expr};
    Cues joiners;
    const Clause* last = first;
    for (Clause* other : conditions) {
      if (other <= first || other->used) continue;
      if (same(other->expr, first->expr)) other->used = true;
      const bool is_denied = draft.clauses[draft.index(*other) - 1].marks({Cue::not_, Cue::none});
      if (other->used || is_denied || !exclusive(first->expr, other->expr)) continue;
      const Cues between = draft.glue(draft.index(*last), draft.index(*other));
      const bool is_contrast =
          between.has(Cue::versus) || draft.has({Cue::compare, Cue::difference, Cue::growth, Cue::fall});
      if (!is_contrast && (!between.has({Cue::and_, Cue::or_, Cue::comma}) || !are_neighbours(draft, *last, *other))) {
        draft.reject("two conditions exclude each other");
      }
      // "A job by Sam and a job by Rita".
      if (between.has(Cue::and_) && between.has(Cue::article) && other != &draft.after(*last) && !is_contrast &&
          !draft.has(Cue::both) && !draft.has(Kind::quantity))
        draft.decline("\"and\" could mean both or either");
      joiners.add(between);
      clear_or(draft, *last, *other);
      add_new(members, other->expr);
      other->used = true;
      last = other;
    }
    if (members.size() == 1) continue;
    first->expr = any_of(members);
    const bool is_plain_list = joiners.has(Cue::or_) && !joiners.has(Cue::versus) && !draft.has(Kind::extreme);
    if (is_plain_list) continue;
    // "The kilometres between A and B" are not their total.
    if (first->lead.has(Cue::span) && !draft.has({Cue::compare, Cue::difference, Cue::growth, Cue::fall}) &&
        !draft.has(Kind::extreme) && !draft.has(Kind::grouping))
      draft.decline("it is not clear what \"between\" asks for");
    const bool are_bounds = members[0]->op >= Op::less && members[0]->op <= Op::at_least;
    if (are_bounds && !joiners.has(Cue::versus) && !draft.has({Cue::both, Cue::compare, Cue::difference})) {
      if (joiners.has(Cue::or_)) continue;
      draft.decline("no row can meet both conditions");
    }
    if (!draft.sides.empty()) draft.decline("the question compares more than one pair of things");
    first->cue = Cue::versus;
    draft.sides = members;
    draft.joiners = joiners;
  }
}

void join_alternatives(Draft& draft) {
  Clause* previous = nullptr;
  bool mixed = false;
  for (Clause* clause : draft.all(Kind::condition)) {
    const Cues between = previous != nullptr ? draft.glue(draft.index(*previous), draft.index(*clause)) : Cues();
    mixed = mixed || between.has(Cue::and_);
    if (!between.has(Cue::or_) || !are_neighbours(draft, *previous, *clause)) {
      if (previous != nullptr && between.has(Cue::and_) && previous->cue == Cue::or_)
        draft.decline("\"and\" and \"or\" could be grouped in two ways");
      previous = clause;
      continue;
    }
    const auto column = sole_column(previous->expr);
    const bool is_one_column = column && column == sole_column(clause->expr);
    if (mixed && !is_one_column) draft.decline("\"and\" and \"or\" could be grouped in two ways");
    if (aggregates(previous->expr) != aggregates(clause->expr))
      draft.decline("\"or\" joins a total with a condition on single rows");
    clear_or(draft, *previous, *clause);
    previous->expr = make(Op::any, {previous->expr, clause->expr});
    previous->cue = is_one_column ? Cue::filler : Cue::or_;
    clause->used = true;
  }
}

}  // namespace

bool exclusive(const Expr& one, const Expr& other) {
  if (is_above(one, other) || is_above(other, one)) return true;
  if (!picks_values(one) || !picks_values(other) || !same(subject(one), subject(other)) || aggregates(one))
    return false;
  if (one->op == Op::negate || other->op == Op::negate) return same(negated(one), other);
  if (one->op != Op::during || other->op != Op::during)
    return one->op != Op::during && other->op != Op::during && !same(one, other);
  const auto precedes = [](const Period& early, const Period& late) {
    return early.to && late.from && early.to <= late.from;
  };
  return precedes(one->period, other->period) || precedes(other->period, one->period);
}

void join_conditions(Draft& draft) {
  extend_denials(draft);
  deny_sides(draft);
  join_exclusive(draft);
  join_alternatives(draft);
}

}  // namespace sleuth::plan
