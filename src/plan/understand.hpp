// One question to one query: every parse is tried, and an answer is given only if the best ones agree.
#pragma once

#include <expected>
#include <string>

#include "plan/link/link.hpp"
#include "plan/parse/clause.hpp"
#include "plan/planner.hpp"
#include "plan/tree/query.hpp"

namespace sleuth::plan {

struct Plan {
  Clauses clauses;  // What was asked, which a follow-up adds to.
  Query query;
};

struct Puzzle {
  std::string reason;
  Exprs understood;  // The columns and values that the question did name.
};

[[nodiscard]] std::expected<Plan, Puzzle> understand(const std::string& question, const Catalog& catalog,
                                                     const Definitions& definitions, const Context& context);

}  // namespace sleuth::plan
