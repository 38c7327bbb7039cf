// The expressions of a plan: immutable trees that are cheap to copy.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "card/joins.hpp"
#include "plan/tree/calendar.hpp"

namespace sleuth::plan {

using card::ColumnId;

enum class Op {
  // What a question leaves unsaid. None is left in a finished plan.
  some_rows,     // "records".
  some_measure,  // The left side of a bare "over 100"; what "how much" asks for.
  some_date,     // What "monthly" groups.

  // Values of one row.
  rows,  // The rows of `column.table`, as a thing to count or list.
  column,
  number,  // `text`, in the unit `name` if that is set.
  text,
  add,
  subtract,
  multiply,
  divide,
  outflow,  // What was spent, where spending is stored as negative amounts.
  elapsed,  // From the first argument to the second, in the unit `text`.
  period,   // The `grain` that a date falls in.
  bin,      // The first argument, rounded down to a multiple of the second.
  side,     // Which of these conditions a row meets, in words.
  size,     // The absolute value.

  // Conditions.
  equal,
  less,
  at_most,
  greater,
  at_least,
  between,
  one_of,
  contains,
  starts_with,
  ends_with,
  missing,
  yes,  // A flag is set.
  during,
  latest,  // The date is the last among the plan's rows.
  all,
  any,
  negate,
  exists,  // Of the first argument's rows, one that meets the others refers to this row of `column.table`.

  // Aggregates.
  count,
  count_distinct,
  sum,
  average,
  median,
  minimum,
  maximum,
  deviation,
  quantile,
  correlation,
  only_where,  // An aggregate of the rows that meet a condition.

  // Aggregates of other rows, which are plain values to the row at hand.
  overall,  // Of the whole table.
  related,  // As `exists`, with an aggregate of those rows for its second argument.
};

struct Node;
using Expr = std::shared_ptr<const Node>;
using Exprs = std::vector<Expr>;

struct Node {
  Op op = Op::column;
  Exprs args;
  ColumnId column;
  std::string text;  // Of a quotient or a rate, its unit as `table::Column` has it: "%" or "fraction".
  Grain grain = Grain::day;
  Period period;
  std::string name;  // What to call it, if the question did: "survival rate".
};

[[nodiscard]] Expr make(Node node);
[[nodiscard]] Expr make(Op op, Exprs args = {});
[[nodiscard]] Expr column_expr(ColumnId column);
[[nodiscard]] Expr rows_expr(std::size_t table);
[[nodiscard]] Expr number_expr(double value, std::string unit = {});
[[nodiscard]] Expr text_expr(std::string text);
[[nodiscard]] Expr period_expr(Expr date, Grain grain);
[[nodiscard]] Expr named(const Expr& expr, std::string name);
[[nodiscard]] Expr with_args(const Expr& expr, Exprs args);
[[nodiscard]] Expr negated(const Expr& condition);
[[nodiscard]] Expr as_percent(const Expr& fraction);
/// The conjunction of one or more conditions.
[[nodiscard]] Expr all_of(Exprs conditions);
/// `quantity` with each of its aggregates limited to the rows that meet `condition`.
[[nodiscard]] Expr limited(const Expr& quantity, const Expr& condition);

[[nodiscard]] double number_of(const Expr& number);
[[nodiscard]] bool is_condition(const Expr& expr);
[[nodiscard]] inline bool is_aggregate(Op op) { return op >= Op::count && op <= Op::correlation; }
[[nodiscard]] inline bool is_subquery(Op op) { return op == Op::exists || op == Op::overall || op == Op::related; }
[[nodiscard]] inline bool is_count(const Expr& expr) { return expr->op == Op::count || expr->op == Op::count_distinct; }
/// Whether it needs a group of rows, and not just one.
[[nodiscard]] bool aggregates(const Expr& expr);
[[nodiscard]] inline bool is_nested(const Expr& expr) { return is_aggregate(expr->op) && aggregates(expr->args[0]); }
[[nodiscard]] bool same(const Expr& one, const Expr& other);
[[nodiscard]] bool includes(const Exprs& list, const Expr& expr);
void add_new(Exprs& list, const Expr& expr);

/// Every node, parents first. Subqueries are entered only if `deep`.
[[nodiscard]] Exprs nodes_of(const Expr& expr, bool deep = false);
[[nodiscard]] bool uses(const Expr& expr, Op op);
/// The tables whose rows it reads, outside subqueries.
[[nodiscard]] std::vector<std::size_t> tables_of(const Exprs& exprs);
/// The first of them. There must be one.
[[nodiscard]] inline std::size_t table_of(const Expr& expr) { return tables_of({expr}).at(0); }
/// The column that a condition or a value is about, if it is about just one.
[[nodiscard]] std::optional<ColumnId> sole_column(const Expr& expr);

/// Rebuilds the tree from its leaves, with each node as `change` returns it.
[[nodiscard]] Expr rewrite(const Expr& expr, const std::function<Expr(const Expr&)>& change);
[[nodiscard]] Expr substitute(const Expr& expr, Op unsaid, const Expr& replacement);

}  // namespace sleuth::plan
