#include "plan/tree/expr.hpp"

#include <algorithm>
#include <cstdlib>
#include <format>

namespace sleuth::plan {
namespace {

void collect(const Expr& expr, bool deep, Exprs& found) {
  found.push_back(expr);
  if (!deep && is_subquery(expr->op)) return;
  for (const Expr& arg : expr->args) collect(arg, deep, found);
}

}  // namespace

Expr make(Node node) { return std::make_shared<const Node>(std::move(node)); }
Expr make(Op op, Exprs args) { return make({.op = op, .args = std::move(args)}); }
Expr column_expr(ColumnId column) { return make({.op = Op::column, .column = column}); }
Expr rows_expr(std::size_t table) { return make({.op = Op::rows, .column = {table, 0}}); }
Expr text_expr(std::string text) { return make({.op = Op::text, .text = std::move(text)}); }
Expr period_expr(Expr date, Grain grain) { return make({.op = Op::period, .args = {std::move(date)}, .grain = grain}); }

Expr number_expr(double value, std::string unit) {
  return make({.op = Op::number, .text = std::format("{:.15g}", value), .name = std::move(unit)});
}

Expr named(const Expr& expr, std::string name) {
  Node node = *expr;
  node.name = std::move(name);
  return make(std::move(node));
}

Expr with_args(const Expr& expr, Exprs args) {
  Node node = *expr;
  node.args = std::move(args);
  return make(std::move(node));
}

Expr negated(const Expr& condition) {
  return condition->op == Op::negate && condition->name.empty() ? condition->args[0] : make(Op::negate, {condition});
}

Expr as_percent(const Expr& fraction) {
  return make(
      {.op = Op::multiply, .args = {number_expr(100), named(fraction, "")}, .text = "%", .name = fraction->name});
}

Expr all_of(Exprs conditions) { return conditions.size() == 1 ? conditions[0] : make(Op::all, std::move(conditions)); }

Expr limited(const Expr& quantity, const Expr& condition) {
  if (quantity->op == Op::only_where) {
    return with_args(quantity, {quantity->args[0], all_of({quantity->args[1], condition})});
  }
  if (is_aggregate(quantity->op)) return make(Op::only_where, {quantity, condition});
  if (is_subquery(quantity->op)) return quantity;
  Exprs args;
  for (const Expr& arg : quantity->args) args.push_back(limited(arg, condition));
  return with_args(quantity, std::move(args));
}

double number_of(const Expr& number) { return std::strtod(number->text.c_str(), nullptr); }

bool is_condition(const Expr& expr) { return expr->op >= Op::equal && expr->op <= Op::exists; }

bool aggregates(const Expr& expr) {
  return is_aggregate(expr->op) || (!is_subquery(expr->op) && std::ranges::any_of(expr->args, aggregates));
}

bool same(const Expr& one, const Expr& other) {
  if (!one || !other) return one == other;
  return one->op == other->op && one->column == other->column && one->text == other->text &&
         one->grain == other->grain && one->period == other->period && std::ranges::equal(one->args, other->args, same);
}

bool includes(const Exprs& list, const Expr& expr) {
  return std::ranges::any_of(list, [&](const Expr& entry) { return same(entry, expr); });
}

void add_new(Exprs& list, const Expr& expr) {
  if (!includes(list, expr)) list.push_back(expr);
}

Exprs nodes_of(const Expr& expr, bool deep) {
  Exprs found;
  collect(expr, deep, found);
  return found;
}

bool uses(const Expr& expr, Op op) {
  return expr->op == op || std::ranges::any_of(expr->args, [op](const Expr& arg) { return uses(arg, op); });
}

std::vector<std::size_t> tables_of(const Exprs& exprs) {
  std::vector<std::size_t> tables;
  for (const Expr& expr : exprs) {
    for (const Expr& node : nodes_of(expr)) {
      // A subquery over related rows keeps the table that they relate to in `column`.
      const bool reads =
          node->op == Op::column || node->op == Op::rows || node->op == Op::exists || node->op == Op::related;
      if (reads && !std::ranges::contains(tables, node->column.table)) tables.push_back(node->column.table);
    }
  }
  return tables;
}

std::optional<ColumnId> sole_column(const Expr& expr) {
  std::optional<ColumnId> found;
  for (const Expr& node : nodes_of(expr)) {
    if (node->op != Op::column) continue;
    if (found && *found != node->column) return std::nullopt;
    found = node->column;
  }
  return found;
}

Expr rewrite(const Expr& expr, const std::function<Expr(const Expr&)>& change) {
  Exprs args;
  for (const Expr& arg : expr->args) args.push_back(rewrite(arg, change));
  if (args == expr->args) return change(expr);
  return change(with_args(expr, std::move(args)));
}

Expr substitute(const Expr& expr, Op unsaid, const Expr& replacement) {
  return rewrite(expr, [&](const Expr& node) { return node->op == unsaid ? replacement : node; });
}

}  // namespace sleuth::plan
