#pragma once

#include <optional>

#include "plan/know/catalog.hpp"
#include "plan/link/mention.hpp"
#include "plan/parse/clause.hpp"

namespace sleuth::plan {

/// The clauses of the last question as `next` edits them, or nothing if `next` is a question of its own. A condition
/// takes the place of one on the same column; a grouping, a measure, a ranking or a chart takes that of its kind.
/// Empty if `next` refers to the last answer in a way that no edit expresses.
[[nodiscard]] std::optional<Clauses> follow_up(const Clauses& last, const Clauses& next, const Lattice& lattice,
                                               const Catalog& catalog);

}  // namespace sleuth::plan
