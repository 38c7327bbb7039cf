// Conditions that leave one row, or none, to count or to add up.
#include <algorithm>
#include <format>

#include "plan/build/draft.hpp"

namespace sleuth::plan {
namespace {

// The column of which a condition names one value, or null.
const ColumnFacts* pinned_column(const Draft& draft, const Expr& condition) {
  const bool names_one = (condition->op == Op::one_of || condition->op == Op::equal) && condition->args.size() == 2 &&
                         condition->args[1]->args.empty();
  return names_one ? draft.catalog.column(condition->args[0]) : nullptr;
}

// Whether the value stands on one row only, though others of its column may repeat.
bool names_lone_value(const Draft& draft, const Expr& condition) {
  const ColumnFacts* column = condition->op == Op::one_of ? pinned_column(draft, condition) : nullptr;
  return column != nullptr && column->rows_with(condition->args[1]->text) == 1;
}

bool leaves_one(const Draft& draft, const Expr& condition, const Expr& counted) {
  // In a short table, any column may be free of repeats by chance.
  const auto names_rows = [&](ColumnId id) {
    return (draft.catalog[id].is(Role::text) && !draft.catalog[id].holds_lists && !draft.catalog[id].holds_places &&
            !draft.catalog.table(id.table).key && draft.catalog.table(id.table).label.empty()) ||
           draft.catalog[id].is_id() || draft.catalog.is_label(id);
  };
  return picks_one_row(draft, condition) && names_rows(condition->args[0]->column) &&
         table_of(condition) == draft.query.table && table_of(counted) == draft.query.table;
}

// "What do we charge for a harness" is the price of one.
void check_not_of_one(Draft& draft) {
  const auto is_one = [&](const Clause& clause) {
    return clause.kind == Kind::condition && (!clause.attached || clause.lead.has(Cue::is)) &&
           clause.expr->op == Op::one_of && clause.lead.has(Cue::article) &&
           !clause.lead.has({Cue::with, Cue::has, Cue::verb}) &&
           (clause.lead.has(Cue::for_) || !draft.speaks_of_trade());
  };
  if (draft.query.outputs.front()->op == Op::sum && std::ranges::any_of(draft.clauses, is_one) &&
      std::ranges::none_of(draft.query.filters,
                           [&](const Expr& filter) { return leaves_one(draft, filter, rows_expr(draft.query.table)); }))
    draft.decline("that could be the figure for one, or the total of all");
}

void check_counts(Draft& draft) {
  const Query& query = draft.query;
  // "How many top 3 finishes" ranks nothing.
  const Clause& first = draft.clauses.front();
  if (first.kind == Kind::quantity && is_count(first.expr) && draft.after(first).kind == Kind::extreme &&
      draft.after(first).lead.empty() && draft.after(first).count > 0)
    draft.reject("it is not clear what is counted");
  for (const Expr& output : query.outputs) {
    const Expr& count = output->op == Op::only_where ? output->args[0] : output;
    if (!is_count(count) || std::ranges::contains(draft.clauses, Cue::whether, &Clause::cue)) continue;
    const auto excludes = [&](const Expr& filter) {
      return output != count && exclusive(filter, output->args[1]) && !includes(draft.sides, output->args[1]);
    };
    if (std::ranges::any_of(query.filters, excludes)) draft.reject("two conditions exclude each other");
    const auto is_lone = [&](const Expr& condition) { return leaves_one(draft, condition, count); };
    const bool is_fixed_value = count->op == Op::count_distinct && is_fixed(query, count->args[0]);
    // "How many years did she serve" is no count of the one year on her row.
    const ColumnFacts* counted =
        count->op == Op::count_distinct
            ? draft.catalog.column(count->args[0]->op == Op::period ? count->args[0]->args[0] : count->args[0])
            : nullptr;
    const auto is_its_row = [&](const Expr& filter) {
      return table_of(filter) == query.table && names_lone_value(draft, filter);
    };
    if (counted != nullptr && !counted->is_id() && (counted->is_time() || counted->is_number()) &&
        std::ranges::any_of(query.filters, is_its_row))
      draft.decline("there could only be one to count");
    // With that name on other rows too, in another spelling, this was the right column.
    for (const Expr& filter : query.filters) {
      if (is_lone(filter)) check_distinct(draft, filter->args[0]);
    }
    if (is_fixed_value || (output != count && is_lone(output->args[1])) || std::ranges::any_of(query.filters, is_lone))
      draft.reject("there could only be one to count");
  }
  for (const Expr& expr : draft.query.expressions()) {
    if (expr->op == Op::less && is_count(expr->args[0]) && expr->args[1]->op == Op::number &&
        number_of(expr->args[1]) <= 0)
      draft.reject("no count is below zero");
  }
}

}  // namespace

bool is_fixed(const Query& query, const Expr& column) {
  return std::ranges::any_of(query.filters, [&](const Expr& filter) {
    return filter->op == Op::one_of && filter->args.size() == 2 && same(filter->args[0], column);
  });
}

bool picks_one_row(const Draft& draft, const Expr& condition) {
  const ColumnFacts* column = pinned_column(draft, condition);
  return column != nullptr && column->unique && !column->is(Role::measure);
}

void check_one_row(Draft& draft) {
  const Query& query = draft.query;
  const auto is_its_row = [&](const Expr& filter) { return leaves_one(draft, filter, rows_expr(query.table)); };
  if (query.outputs.front()->op == Op::average && query.outputs.front()->text.empty() &&
      std::ranges::any_of(query.filters, is_its_row))
    draft.reject("there is only one row to average");
  check_not_of_one(draft);
  check_counts(draft);
}

}  // namespace sleuth::plan
