// Expressions and queries in plain words.
#pragma once

#include <string>

#include "base/words.hpp"
#include "plan/know/catalog.hpp"
#include "plan/tree/query.hpp"

namespace sleuth::plan {

class English {
 public:
  /// `rows_name` is what to call the rows of a table whose name does not tell.
  explicit English(const Catalog& catalog, std::string rows_name = {})
      : catalog_(catalog), rows_name_(std::move(rows_name)) {}

  /// "total revenue", "order month", "region is South".
  [[nodiscard]] std::string noun(const Expr& expr) const;
  /// One of what is counted or ranked: "customer" for its table, its id or its name.
  [[nodiscard]] std::string thing(const Expr& expr) const;
  /// A short name for a result's column, in lower snake case.
  [[nodiscard]] std::string heading(const Expr& expr) const;
  [[nodiscard]] std::string list(const Exprs& exprs, std::string_view last_joiner = "and") const;
  [[nodiscard]] bool is_time(const Expr& expr) const { return catalog_.is_time(expr); }
  /// What a query's filters narrow it to, with a space in front: " in 2024 where region is South". May be empty.
  [[nodiscard]] std::string scope(const Query& query) const;
  /// What the query's first output comes to after its finish: "share of total revenue".
  [[nodiscard]] std::string figure(const Query& query) const;
  /// The whole query: "Total revenue by customer, order date in July to September 2024, top 5".
  [[nodiscard]] std::string reading(const Query& query) const;

 private:
  /// As the question put them: growth reads an earlier period than it shows.
  [[nodiscard]] static Exprs conditions_of(const Query& query);
  [[nodiscard]] std::string value(const Expr& expr) const;
  [[nodiscard]] std::string condition(const Expr& expr, bool denied = false) const;
  [[nodiscard]] std::string aggregate(const Expr& expr) const;
  [[nodiscard]] std::string where(std::span<const Expr> conditions) const;

  const Catalog& catalog_;
  std::string rows_name_;
};

using base::capitalised;

}  // namespace sleuth::plan
