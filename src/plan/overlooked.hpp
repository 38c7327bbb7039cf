#pragma once

#include <optional>
#include <string>

#include "plan/know/catalog.hpp"
#include "plan/link/mention.hpp"
#include "plan/tree/query.hpp"

namespace sleuth::plan {

/// Why not to answer, if the query takes a date or a person that the question never named, while one of the
/// question's verbs points at another: the assignee, in "who reported it".
[[nodiscard]] std::optional<std::string> overlooked_verb(const Lattice& lattice, const Query& query,
                                                         const Catalog& catalog);

}  // namespace sleuth::plan
