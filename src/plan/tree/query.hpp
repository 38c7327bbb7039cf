// What to compute, in a form that can be written as SQL or as English.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "plan/tree/expr.hpp"

namespace sleuth::plan {

struct Order {
  Expr by;  // Null for what the query's `finish` computes.
  bool descending = false;
};

/// Keeps the first rows in order.
struct Cut {
  std::size_t count = 1;  // 0 keeps all.
  std::size_t skip = 0;
  bool keeps_ties = false;
  Exprs within;  // Cuts each of these groups by itself.
};

/// A second step, over the groups that the first gives. It works on the first output.
struct Finish {
  enum class Kind {
    none,
    summary,  // `summary` of the groups, for each of `kept` keys.
    share,    // Each group's part of the total.
    growth,   // The change since one `lag` before, along the first key.
    running,  // The total so far, along the first key.
    gap,      // The first group, the second, and the difference.
  };

  Kind kind = Kind::none;
  Op summary = Op::count;
  Exprs kept;
  Grain lag = Grain::month;
  bool percent = false;          // 12.5 instead of 0.125.
  bool ranks_by_change = false;  // The order is by the change itself, and not by the growth.
  Period shown;                  // Growth reads earlier periods than it shows.
};

enum class Drawing { unsaid, any, bar, line, scatter };

struct Query {
  std::size_t table = 0;  // Whose rows are read. Other tables are looked up from it.
  Exprs filters;
  Expr once_per;  // If set, rows with the same value of this and of all that the query reads count once.
  Exprs keys;
  Exprs outputs;  // Aggregates, or values of each row.
  Exprs having;
  bool distinct = false;
  bool is_lookup = false;  // The question expects one row, and means something else if there are several.
  Finish finish;
  std::vector<Order> order;
  std::optional<Cut> cut;

  Drawing drawing = Drawing::unsaid;
  Expr series;            // The key or output that colours the chart, if the question chose one.
  Expr thing;             // What is counted, ranked or listed, for the wording.
  std::string rows_name;  // What the question called the rows, if the table's name does not say it.
  std::string caveat;     // Belongs in the answer's sentence.
  std::vector<std::string> assumptions;

  [[nodiscard]] bool is_grouped() const { return !keys.empty() || (!outputs.empty() && aggregates(outputs.back())); }
  /// Every expression that the first step evaluates.
  [[nodiscard]] Exprs expressions() const;
  /// Rebuilds the outputs, the conditions and the order, as `rewrite` does.
  void rewrite_figures(const std::function<Expr(const Expr&)>& change);
};

}  // namespace sleuth::plan
