// Puts a follow-up's clauses into those of the last question.
#pragma once

#include "plan/know/catalog.hpp"
#include "plan/parse/clause.hpp"

namespace sleuth::plan {

/// What the follow-up's general words say of the change.
struct Edit {
  bool replaces = false;     // "Instead", "what about".
  bool adds = false;         // "Too", "plus".
  bool compares = false;     // "Against".
  bool only_joins = false;   // It opens with "and".
  bool drops_dates = false;  // "All time".
};

[[nodiscard]] Clauses edited(const Clauses& last, const Clauses& next, const Catalog& catalog, Edit edit);

}  // namespace sleuth::plan
