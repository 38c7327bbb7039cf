// Whether the query can be written as SQL at all, whichever stages put it together.
#include <algorithm>

#include "plan/build/draft.hpp"

namespace sleuth::plan {
namespace {

bool nests_aggregates(const Expr& expr) { return std::ranges::any_of(nodes_of(expr), is_nested); }

// Whether it has one value for each group.
bool is_of_groups(const Expr& expr, const Exprs& keys) {
  if (includes(keys, expr) || is_aggregate(expr->op) || expr->op == Op::only_where || is_subquery(expr->op))
    return true;
  return expr->op != Op::column && expr->op != Op::rows &&
         std::ranges::all_of(expr->args, [&](const Expr& arg) { return is_of_groups(arg, keys); });
}

void check_arithmetic(Draft& draft, const Expr& node) {
  const auto is_date = [&](const Expr& side) {
    const ColumnFacts* column =
        draft.catalog.column(side->op == Op::minimum || side->op == Op::maximum ? side->args[0] : side);
    return column != nullptr && column->is_time() && !column->is_number();
  };
  if (node->op >= Op::add && node->op <= Op::divide && is_date(node->args[0]) != is_date(node->args[1]))
    draft.reject("a date and an amount cannot be added or subtracted");
}

void check_order(Draft& draft) {
  const Query& query = draft.query;
  for (const auto& [by, descending] : query.order) {
    if (!by) continue;
    if (query.finish.kind == Finish::Kind::summary && !includes(query.finish.kept, by))
      draft.reject("the groups cannot be sorted by that");
    if (by->op == Op::rows || (query.is_grouped() && !is_of_groups(by, query.keys)))
      draft.reject("the rows cannot be sorted by that");
  }
}

}  // namespace

void check_form(Draft& draft) {
  const Query& query = draft.query;
  const auto is_unsaid = [](const Expr& expr) {
    return uses(expr, Op::some_date) || uses(expr, Op::some_measure) || uses(expr, Op::some_rows);
  };
  const auto is_grouped = [&](const Expr& expr) { return is_of_groups(expr, query.keys); };
  if (std::ranges::any_of(query.expressions(), is_unsaid))
    draft.reject("the question does not say which column it means");
  if (std::ranges::any_of(query.outputs, aggregates) &&
      !(std::ranges::all_of(query.outputs, aggregates) && std::ranges::all_of(query.outputs, is_grouped)))
    draft.reject("the question asks for totals and for single rows at once");
  if (std::ranges::any_of(query.outputs, nests_aggregates) || std::ranges::any_of(query.having, nests_aggregates))
    draft.reject("the question does not say per what the count is averaged");
  if (!std::ranges::all_of(query.having, is_grouped))
    draft.reject("a total cannot be compared with a figure of single rows");
  if (std::ranges::any_of(query.filters, aggregates) || std::ranges::any_of(query.keys, aggregates))
    draft.reject("a total cannot select or group single rows");
  for (const Expr& expr : query.expressions()) {
    for (const Expr& node : nodes_of(expr)) check_arithmetic(draft, node);
  }
  check_order(draft);
}

}  // namespace sleuth::plan
