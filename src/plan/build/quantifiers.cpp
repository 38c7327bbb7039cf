// Conditions on all of an entity's rows together: "with no orders", "with more than 3", "in both years".
#include <algorithm>
#include <format>

#include "plan/build/draft.hpp"

namespace sleuth::plan {
namespace {

std::size_t table_of(const Expr& entity) { return tables_of({entity}).at(0); }

bool lies_beyond(const Draft& draft, std::size_t table, const Expr& expr) {
  return !std::ranges::all_of(tables_of({expr}),
                              [&](std::size_t other) { return draft.catalog.paths().reaches(table, other); });
}

Expr rows_meeting(const Draft& draft, const Exprs& conditions) {
  const Expr count = make(Op::count, {rows_expr(draft.home)});
  return conditions.empty() ? count : limited(count, all_of(conditions));
}

void add_having(Draft& draft, Clause& owner, const Expr& condition) {
  draft.query.having.push_back(condition);
  owner.cue = Cue::each;
}

// Takes the conditions and tables from `at` on, as far as the next clause of another kind.
Exprs take_scope(Draft& draft, std::size_t at, const std::function<bool(const Expr&)>& wanted) {
  Exprs taken;
  for (Clause& clause : std::span(draft.clauses).subspan(at)) {
    if (clause.used) continue;
    const bool is_noun = clause.kind == Kind::noun &&
                         (clause.verb || !draft.catalog.is_measure(clause.expr) || draft.index(clause) == at);
    if ((!is_noun && clause.kind != Kind::condition) || clause.lead.has(Cue::stop) || aggregates(clause.expr)) break;
    if (!wanted(clause.expr)) continue;
    taken.push_back(is_noun ? rows_expr(table_of(clause.expr)) : clause.expr);
    clause.used = true;
  }
  return taken;
}

Expr lacks(const Draft& draft, const ColumnFacts& column) {
  const Expr value = column_expr(column.id);
  const Expr missing = make(Op::missing, {value});
  const Expr zero = make(Op::equal, {value, number_expr(0)});
  if (column.is(Role::flag)) return negated(make(Op::yes, {value}));
  const auto is_none = [](const table::ValueCount& entry) { return entry.value == "None" || entry.value == "none"; };
  const auto none = std::ranges::find_if(column.source->stats.values, is_none);
  if (none != column.source->stats.values.end())
    return make(Op::any, {missing, make(Op::one_of, {value, text_expr(none->value)})});
  if (!draft.catalog.is_measure(value) || column.least > 0) return missing;
  return column.source->stats.null_count == 0 ? zero : make(Op::any, {missing, zero});
}

void deny_noun(Draft& draft, Clause& marker, Clause& next, Clause* owner) {
  const ColumnFacts* column = draft.catalog.column(next.expr);
  const bool possesses = marker.cue == Cue::none || next.lead.has({Cue::has, Cue::verb}) || next.verb;
  if (column == nullptr || !possesses || owner == nullptr)
    draft.reject(std::format("it is not clear what \"{}\" denies", marker.text));
  const Expr entity = draft.entity_of(*owner);
  if (!column->is(Role::measure) && !column->is(Role::flag) && column->source->stats.null_count == 0 &&
      lacks(draft, *column)->op == Op::missing) {
    draft.decline(std::format("every row has a {}, so those without one are not in the table", column->words));
  }
  next.kind = Kind::condition;
  next.expr = lacks(draft, *column);
  if (!draft.repeats(entity) || draft.settles(entity, next.expr)) return;
  next.expr = negated(next.expr);
  const Exprs scope = take_scope(draft, draft.index(next), is_condition);
  add_having(draft, *owner, make(Op::equal, {rows_meeting(draft, scope), number_expr(0)}));
}

// "Donors who never gave by mail", where donors are a column.
void deny_for_group(Draft& draft, const Clause& marker, Clause& owner) {
  Exprs scope = take_scope(draft, draft.index(marker) + 1, [](const Expr&) { return true; });
  std::erase_if(scope, [](const Expr& expr) { return expr->op == Op::rows; });
  if (scope.empty())
    draft.decline(std::format("those with no rows are not in {}", draft.catalog.table(draft.home).source->name));
  // What they did do must then be true of some row, and not of all that are counted.
  for (Clause* other : draft.all(Kind::condition)) {
    if (other > &marker || aggregates(other->expr)) continue;
    add_having(draft, owner, make(Op::greater, {rows_meeting(draft, {other->expr}), number_expr(0)}));
    other->used = true;
  }
  add_having(draft, owner, make(Op::equal, {rows_meeting(draft, scope), number_expr(0)}));
}

void apply_denial(Draft& draft, Clause& marker) {
  const std::size_t at = draft.index(marker);
  Clause* next = &draft.clauses[at + 1];
  while (next->used) ++next;
  marker.used = true;
  if (next->kind != Kind::noun && next->kind != Kind::condition)
    draft.reject(std::format("it is not clear what \"{}\" denies", marker.text));
  Clause* owner = draft.owner(at);
  const Expr entity = owner != nullptr ? draft.entity_of(*owner) : nullptr;
  const bool excludes = marker.cue == Cue::not_ && !marker.text.contains("not") && !marker.text.ends_with("nt");
  if (entity && !draft.repeats(entity) && !excludes && !aggregates(next->expr)) {
    const auto is_beyond = [&](const Expr& expr) { return lies_beyond(draft, table_of(entity), expr); };
    if (const Exprs scope = take_scope(draft, at + 1, is_beyond); !scope.empty()) {
      marker = {.kind = Kind::condition,
                .lead = marker.lead,
                .expr = negated(related_rows(draft, table_of(entity), nullptr, scope))};
      return;
    }
  }
  if (next->kind == Kind::noun && next->expr->op == Op::column &&
      !(next->verb && draft.clauses[draft.index(*next) + 1].kind == Kind::condition)) {
    deny_noun(draft, marker, *next, owner);
    return;
  }
  const bool is_of_group = marker.cue == Cue::none || marker.lead.has({Cue::did, Cue::has, Cue::and_}) ||
                           marker.text.starts_with('d') || marker.text.starts_with("but");
  if (entity && draft.repeats(entity) && is_of_group && !aggregates(next->expr) && !draft.settles(entity, next->expr)) {
    deny_for_group(draft, marker, *owner);
    return;
  }
  // "Not placed in March" denies the condition after the verb.
  if (next->kind == Kind::noun && next->verb && (next + 1)->is(Kind::condition)) ++next;
  if (next->kind != Kind::condition || next->cue == Cue::or_)
    draft.reject(std::format("it is not clear what \"{}\" denies", marker.text));
  next->expr = negated(next->expr);
  if (next->cue == Cue::versus) draft.sides.clear();
  next->cue = Cue::not_;
}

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
  const ColumnFacts* column = draft.catalog.column(measure);
  const bool is_total = draft.has(Cue::combined) || clause.verb || clause.cue == Cue::count ||
                        draft.catalog.is_time(entity) || (column != nullptr && is_a(column->head(), Cue::flow));
  const bool is_trait = column != nullptr && column->has_word_of(Cue::trait) && !draft.has(Cue::combined);
  if (!averages && (draft.take(Cue::single) || ((!is_total || is_trait) && draft.fork(2) == 0))) return;
  Exprs args = condition->args;
  args[0] = make(draft.take(Cue::on_average) ? Op::average : Op::sum, {measure});
  clause.expr = with_args(condition, std::move(args));
}

// "Above average" compares a group's total with the other groups' totals, and its average with that of all rows.
Expr against_groups(const Expr& condition) {
  return rewrite(condition, [](const Expr& node) {
    if (node->args.size() != 2 || node->args[1]->op != Op::overall || !aggregates(node->args[0])) return node;
    const Expr& own = node->args[0];
    const Expr& figure = node->args[1]->args[0];
    if (own->op == Op::average)
      return with_args(node, {own, aggregates(figure->args[0]) ? make(Op::overall, {figure->args[0]}) : node->args[1]});
    return with_args(node, {own, make(Op::overall, {with_args(figure, {own})})});
  });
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
  draft.query.having.push_back(against_groups(clause.expr));
  if (draft.has(Kind::grouping)) return;
  if (owner == nullptr) draft.reject("the question does not say what is grouped");
  owner->cue = Cue::each;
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
      add_having(draft, *owner, make(Op::greater, {rows_meeting(draft, {side}), number_expr(0)}));
    } else {
      draft.query.filters.push_back(related_rows(draft, table_of(entity), nullptr, scope));
    }
  }
  (*list)->used = true;
  draft.sides.clear();
}

// "Trips that got a tip".
void require_presence(Draft& draft) {
  for (Clause* noun : draft.all(Kind::noun)) {
    const ColumnFacts* column = draft.catalog.column(noun->expr);
    const bool is_had =
        noun->lead.has({Cue::has, Cue::with, Cue::verb}) && noun->lead.has(Cue::article) && !noun->attached;
    const bool happened = noun->verb && column != nullptr && column->is(Role::date);
    if (column == nullptr || !(is_had || happened) || (draft.owner(draft.index(*noun)) == nullptr && !happened))
      continue;
    const bool can_lack = column->source->stats.null_count > 0 || (column->is(Role::measure) && column->least == 0);
    if (!can_lack && !(happened && is_a(column->head(), {Cue::event_date, Cue::main_date}))) continue;
    if (draft.reads(noun->expr) && !happened) continue;
    noun->used = !can_lack;
    noun->kind = can_lack ? Kind::condition : Kind::noun;
    if (can_lack) noun->expr = negated(lacks(draft, *column));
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

Expr related_rows(Draft& draft, std::size_t table, const Expr& aggregate, const Exprs& conditions) {
  Exprs all = conditions;
  if (aggregate) all.insert(all.begin(), aggregate);
  all.push_back(rows_expr(table));
  const auto roots = draft.catalog.paths().roots(tables_of(all));
  if (roots.empty() || roots.front() == table) draft.reject("no join connects the tables that the question names");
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
  apply_both(draft);
  for (Clause& clause : draft.clauses) {
    if (clause.marks({Cue::not_, Cue::none})) apply_denial(draft, clause);
  }
  require_presence(draft);
  for (Clause* clause : draft.all(Kind::condition)) {
    if (clause->used) continue;
    Clause* owner = draft.owner(draft.index(*clause));
    if (owner != nullptr && !clause->attached) lift_threshold(draft, *clause, *owner);
    if (aggregates(clause->expr)) apply_group_condition(draft, *clause, owner);
  }
}

}  // namespace sleuth::plan
