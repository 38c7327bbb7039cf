#pragma once

#include <string>
#include <vector>

#include "plan/know/catalog.hpp"
#include "plan/tree/query.hpp"

namespace sleuth::plan {

/// A column of the result, and an expression in whose unit it is.
struct Heading {
  std::string name;
  Expr expr;
};

struct Statement {
  std::string sql;
  std::vector<Heading> keys;
  std::vector<Heading> outputs;  // With those that the finish adds, last.
};

[[nodiscard]] Statement write_sql(const Query& query, const Catalog& catalog);

}  // namespace sleuth::plan
