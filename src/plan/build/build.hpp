// From a question's clauses to a query that is safe to run, or the reason why there is none.
#pragma once

#include <expected>
#include <string>
#include <vector>

#include "plan/know/probes.hpp"
#include "plan/parse/clause.hpp"
#include "plan/tree/query.hpp"

namespace sleuth::plan {

struct Reading {
  Query query;
  int cost = 0;  // Added to that of the parse.
};

struct Rejection {
  std::string reason;
  /// An ill-formed parse ("the average of a name") gives way to the next. An unsafe one is what the question means,
  /// but cannot be answered for certain, so no weaker parse may answer in its place.
  bool unsafe = false;
  int cost = 0;
};

/// Several readings where the words leave a choice open, such as a total or an average to rank by.
[[nodiscard]] std::expected<std::vector<Reading>, Rejection> build(const Clauses& clauses, const Catalog& catalog,
                                                                   Probes& probes, Day today);

}  // namespace sleuth::plan
