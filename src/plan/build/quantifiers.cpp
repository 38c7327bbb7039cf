// Conditions on all of an entity's rows together: "with more than 3 orders", "in both years".
#include <algorithm>

#include "plan/build/draft.hpp"

namespace sleuth::plan {
namespace {

// "Customers who spent more than 500" is about each one's total.
void lift_threshold(Draft& draft, Clause& clause, const Clause& owner) {
  const Expr& condition = clause.expr;
  const Expr entity = draft.entity_of(owner);
  if (condition->op < Op::equal || condition->op > Op::between || !draft.catalog.is_measure(condition->args[0])) return;
  const Expr& measure = condition->args[0];
  const bool is_alone =
      draft.all(Kind::quantity).size() == (owner.kind == Kind::quantity ? 1 : 0) && !draft.has(Kind::extreme);
  const bool averages = draft.has(Cue::on_average);
  if (!is_alone || (draft.catalog.additivity(measure) != Additivity::adds && !averages) ||
      draft.settles(entity, measure))
    return;
  // In "more than one caver with over 10 points", the points are each caver's.
  const Clause* before = draft.before(clause);
  if (before != nullptr && before->kind == Kind::condition && uses(before->expr, Op::count) &&
      clause.lead.has({Cue::with, Cue::that, Cue::of}) && !clause.lead.has(Cue::and_))
    return;
  // "An expense over 500" and "an order with a total over 500" are one row.
  const Clause& one = clause.lead.has(Cue::with) && before != nullptr ? *before : clause;
  if (one.lead.has(Cue::article) && one.lead.has({Cue::has, Cue::verb}) && is_a(one.text, Cue::undertaking) &&
      !draft.has(Cue::combined) && &one != &owner)
    return;
  const ColumnFacts* column = draft.catalog.column(measure);
  const bool is_counted = clause.cue == Cue::count && (column == nullptr || column->accrues());
  const bool is_total = draft.has(Cue::combined) || clause.verb || is_counted || draft.catalog.is_time(entity) ||
                        (column != nullptr && is_a(column->head(), Cue::flow));
  const bool is_trait = column != nullptr && column->has_word_of(Cue::trait) && !draft.has(Cue::combined);
  if (!averages && (draft.take(Cue::single) || ((!is_total || is_trait) && draft.fork(2) == 0))) return;
  Exprs args = condition->args;
  args[0] = make(draft.take(Cue::on_average) ? Op::average : Op::sum, {measure});
  clause.expr = with_args(condition, std::move(args));
}

// "Above average" compares a group's total with the other groups' totals, and its average with that of all rows.
Expr against_groups(const Draft& draft, const Expr& condition) {
  return rewrite(condition, [&](const Expr& node) {
    if (node->args.size() != 2 || node->args[1]->op != Op::overall || !aggregates(node->args[0])) return node;
    const Expr& own = node->args[0];
    const Expr& figure = node->args[1]->args[0];
    if (figure->op == Op::only_where) draft.decline("the planner cannot compare each group's total with that of one");
    if (own->op == Op::average)
      return with_args(node, {own, aggregates(figure->args[0]) ? make(Op::overall, {figure->args[0]}) : node->args[1]});
    return with_args(node, {own, make(Op::overall, {with_args(figure, {own})})});
  });
}

// A condition on totals picks among the groups that are shown, so it cannot be about anything else.
void check_whose_total(Draft& draft, const Clause& condition, const Clause* owner) {
  const auto is_first_time = [&](const Clause& figure) {
    return &figure < &condition && (figure.expr->op == Op::minimum || figure.expr->op == Op::maximum) &&
           draft.catalog.is_time(figure.expr->args[0]) && !includes(nodes_of(condition.expr), figure.expr);
  };
  if (draft.first(Kind::quantity, is_first_time) != nullptr)
    draft.decline("the planner does not find the first or last period that meets a condition");
  if (owner == nullptr) return;
  // "How many customers spent over 500 in each region".
  const auto is_between = [&](const Clause& group) { return &group > owner && &group < &condition; };
  if (owner->kind == Kind::quantity && draft.has(Kind::grouping) &&
      draft.first(Kind::grouping, is_between) == nullptr && !includes(nodes_of(condition.expr), owner->expr))
    draft.decline("too much is asked of the groups at once");
  // "Revenue from customers with more than 20 orders".
  const Clause* figure = draft.before(*owner);
  if (figure != nullptr && owner->kind == Kind::noun && owner->plural && !draft.has(Kind::grouping) &&
      (figure->is(Kind::quantity) || (figure->is(Kind::noun) && draft.catalog.is_measure(figure->expr))) &&
      (owner->lead.has(Cue::from) ||
       (owner->lead.has(Cue::of) && figure->expr->op == Op::sum && !figure->lead.has(Cue::and_)) ||
       (owner->lead.has(Cue::for_) && is_a(owner->text, Cue::party))))
    draft.decline("that could be one figure for all of them, or one for each");
}

void apply_group_condition(Draft& draft, Clause& clause, Clause* owner) {
  const Expr entity = owner != nullptr ? draft.entity_of(*owner) : nullptr;
  const bool is_average = uses(clause.expr, Op::overall);
  if (entity && !draft.repeats(entity) && !is_average && !draft.has(Kind::grouping)) {
    const std::size_t table = table_of(entity);
    const auto is_beyond = [&](const Expr& expr) { return lies_beyond(draft, table, expr); };
    Exprs scope;
    for (Clause* other : draft.all(Kind::condition)) {
      if (aggregates(other->expr) || !is_beyond(other->expr)) continue;
      scope.push_back(other->expr);
      other->used = !draft.has(Kind::quantity) || owner->kind == Kind::quantity;
    }
    for (Clause* noun : draft.all(Kind::noun)) {
      if (noun->expr->op != Op::rows || !is_beyond(noun->expr)) continue;
      scope.push_back(noun->expr);
      noun->used = true;
    }
    clause.expr = rewrite(clause.expr, [&](const Expr& node) {
      return is_aggregate(node->op) ? related_rows(draft, table, node, scope) : node;
    });
    return;
  }
  clause.used = true;
  draft.query.having.push_back(against_groups(draft, clause.expr));
  check_whose_total(draft, clause, owner);
  if (draft.has(Kind::grouping)) return;
  if (owner == nullptr) draft.reject("the question does not say what is grouped");
  owner->is_key = true;
}

// "Customers who bought A and B" may want both; "regions with A and B" has no other way.
void apply_both(Draft& draft) {
  const auto conditions = draft.all(Kind::condition);
  const auto list = std::ranges::find(conditions, Cue::versus, &Clause::cue);
  if (list == conditions.end() || !draft.joiners.has(Cue::and_) ||
      draft.has({Cue::compare, Cue::difference, Cue::growth}))
    return;
  Clause* owner = draft.owner(draft.index(**list));
  // "The years shared by players of A and B" are the years' business.
  while (owner != nullptr && draft.has(Cue::both) && draft.settles(draft.entity_of(*owner), (*list)->expr))
    owner = draft.owner(draft.index(*owner));
  const Expr entity = owner != nullptr ? draft.entity_of(*owner) : nullptr;
  if (!entity || draft.settles(entity, (*list)->expr) ||
      draft.all(Kind::quantity).size() > (owner->kind == Kind::quantity ? 1 : 0))
    return;
  if (!draft.take(Cue::both)) draft.decline("\"and\" could mean both or either");
  // "Both A and B in March" is each of them in March.
  Exprs shared;
  for (Clause* other : conditions) {
    if (other == *list || draft.repeats(entity) || !lies_beyond(draft, table_of(entity), other->expr)) continue;
    shared.push_back(other->expr);
    other->used = true;
  }
  for (const Expr& side : draft.sides) {
    Exprs scope{side};
    scope.append_range(shared);
    if (draft.repeats(entity)) {
      require_rows(draft, *owner, Op::greater, {side});
    } else {
      draft.query.filters.push_back(related_rows(draft, table_of(entity), nullptr, scope));
    }
  }
  (*list)->used = true;
  draft.sides.clear();
}

// In "over 5 refunds and revenue over 900", only what is counted is refunded.
void check_own_modifiers(Draft& draft) {
  const auto is_total = [&](const Clause& test) {
    return aggregates(test.expr) ||
           (test.expr->op >= Op::less && test.expr->op <= Op::between && draft.catalog.is_measure(test.expr->args[0]) &&
            draft.catalog.additivity(test.expr->args[0]) == Additivity::adds);
  };
  for (const Clause* test : draft.all(Kind::condition)) {
    const Clause* modifier = draft.before(*test);
    if (!aggregates(test->expr) || modifier == nullptr || !modifier->attached || !modifier->is(Kind::condition))
      continue;
    const auto is_other = [&](const Clause& other) {
      return &other != test && is_total(other) && (&other < test ? *test : other).lead.has(Cue::and_);
    };
    if (draft.first(Kind::condition, is_other) != nullptr)
      draft.decline("it is not clear which conditions belong to which figure");
  }
}

// "Donors who only gave online" is about their other rows too.
void check_only(Draft& draft) {
  for (const Clause* marker : draft.all(Kind::marker)) {
    const Clause* owner = marker->cue == Cue::only ? draft.owner(draft.index(*marker)) : nullptr;
    if (owner == nullptr) continue;
    for (const Clause* condition : draft.all(Kind::condition)) {
      const bool is_plain = condition > owner && !aggregates(condition->expr);
      if (is_plain && !draft.settles(draft.entity_of(*owner), condition->expr))
        draft.decline("\"only\" is about all of each one's rows");
    }
  }
}

}  // namespace

bool lies_beyond(const Draft& draft, std::size_t table, const Expr& expr) {
  return !std::ranges::all_of(tables_of({expr}),
                              [&](std::size_t other) { return draft.catalog.paths().reaches(table, other); });
}

void require_rows(Draft& draft, Clause& owner, Op comparison, const Exprs& conditions) {
  const Expr count = conditions.empty() ? draft.row_count() : limited(draft.row_count(), all_of(conditions));
  draft.query.having.push_back(make(comparison, {count, number_expr(0)}));
  owner.is_key = true;
}

Expr related_rows(Draft& draft, std::size_t table, const Expr& aggregate, const Exprs& conditions) {
  Exprs all = conditions;
  if (aggregate) all.insert(all.begin(), aggregate);
  all.push_back(rows_expr(table));
  const auto roots = draft.catalog.paths().roots(tables_of(all));
  if (roots.empty()) draft.lack_join();
  if (roots.front() == table) draft.reject("each of them is there once");
  if (roots.size() > 1) draft.decline("the tables can be joined in more than one way");
  Exprs args{rows_expr(roots.front())};
  if (aggregate) {
    const bool is_of_parent = !std::ranges::contains(tables_of({aggregate}), roots.front());
    if (is_of_parent && aggregate->op == Op::sum) draft.decline("the join would repeat what is added up");
    const bool counts_parents = is_of_parent && aggregate->op == Op::count && aggregate->args[0]->op == Op::rows;
    const auto& path = draft.catalog.paths().between(roots.front(), tables_of({aggregate}).front());
    args.push_back(counts_parents ? make(Op::count_distinct, {column_expr(path->back().from)}) : aggregate);
  }
  for (const Expr& condition : conditions) {
    if (is_condition(condition)) args.push_back(condition);
  }
  return make({.op = aggregate ? Op::related : Op::exists, .args = std::move(args), .column = {table, 0}});
}

void apply_quantifiers(Draft& draft) {
  check_only(draft);
  // "States that have both yards and shippers" are in two tables at once.
  const auto is_of_tables = [&](const Clause& marker) {
    const Clause& next = draft.after(marker);
    return marker.cue == Cue::both && marker.lead.has({Cue::has, Cue::with}) && next.kind == Kind::noun &&
           draft.after(next).kind == Kind::noun && draft.after(next).lead.has(Cue::and_);
  };
  if (draft.first(Kind::marker, is_of_tables) != nullptr)
    draft.decline("the planner does not pick out those that are in two tables");
  apply_both(draft);
}

void apply_group_conditions(Draft& draft) {
  check_own_modifiers(draft);
  for (Clause* clause : draft.all(Kind::condition)) {
    if (clause->used) continue;
    Clause* owner = draft.owner(draft.index(*clause));
    // In "days on which I studied over 3 hours in total", the total is of more than one row.
    while (owner != nullptr && owner->expr->op == Op::rows && draft.has(Cue::combined) &&
           draft.owner(draft.index(*owner)) != nullptr &&
           draft.repeats(draft.entity_of(*draft.owner(draft.index(*owner)))))
      owner = draft.owner(draft.index(*owner));
    if (owner != nullptr && !clause->attached) lift_threshold(draft, *clause, *owner);
    if (aggregates(clause->expr)) apply_group_condition(draft, *clause, owner);
  }
}

}  // namespace sleuth::plan
