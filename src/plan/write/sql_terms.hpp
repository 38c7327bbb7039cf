// Expressions and joins as SQL. Every function name that the planner writes is in this file, in sql.cpp or in the
// engine's dialect.
#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "plan/know/catalog.hpp"
#include "plan/tree/query.hpp"

namespace sleuth::plan {

class SqlTerms {
 public:
  SqlTerms(const Catalog& catalog, const Query& query);

  [[nodiscard]] std::string term(const Expr& expr) const;
  /// FROM, its joins and WHERE, on lines of their own.
  [[nodiscard]] std::string source() const;
  /// What sorts a key in its natural order: Monday before Friday.
  [[nodiscard]] std::string sort_term(const Expr& expr) const;
  /// The first day of a group whose key is a time.
  [[nodiscard]] std::string first_day(const Expr& key) const;
  /// The type of its values, as far as an aggregate of them depends on it.
  [[nodiscard]] table::Type type_of(const Expr& expr) const;
  [[nodiscard]] static std::string within(const std::string& day, const Period& period);

 private:
  [[nodiscard]] std::string column(ColumnId id) const;
  [[nodiscard]] std::string qualified(ColumnId id) const;
  [[nodiscard]] std::string operand(const Expr& expr) const;
  [[nodiscard]] std::string terms(std::span<const Expr> exprs, std::string_view separator) const;
  [[nodiscard]] std::string date(const Expr& expr) const;
  [[nodiscard]] std::string period(const Expr& expr) const;
  [[nodiscard]] std::string value(const Expr& expr) const;
  [[nodiscard]] std::string condition(const Expr& expr) const;
  [[nodiscard]] std::string denial(const Expr& expr) const;
  [[nodiscard]] std::string aggregate(const Expr& expr, const std::string& tail = {}) const;
  [[nodiscard]] std::string subquery(const Expr& expr) const;
  [[nodiscard]] std::string from(std::size_t table, const Exprs& read, std::string_view gap,
                                 std::optional<std::size_t> outer = {}) const;
  [[nodiscard]] std::string rows(std::string_view gap, bool with_latest) const;
  /// The same writer, for a place where the tables themselves are in sight.
  [[nodiscard]] SqlTerms inner() const;

  const Catalog& catalog_;
  const Query& query_;
  engine::Dialect dialect_;
  bool several_tables_ = false;
  bool flattened_ = false;  // Columns come from the subquery that `once_per` needs.
};

}  // namespace sleuth::plan
