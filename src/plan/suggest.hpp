// Questions worth asking of the tables, best first. The caller keeps those that the planner answers.
#pragma once

#include <string>
#include <vector>

#include "plan/know/catalog.hpp"
#include "plan/tree/query.hpp"

namespace sleuth::plan {

/// Those about the columns and values in `focus` come first.
[[nodiscard]] std::vector<std::string> opening_questions(const Catalog& catalog, const Exprs& focus = {});
[[nodiscard]] std::vector<std::string> following_questions(const Catalog& catalog, const Query& last);

}  // namespace sleuth::plan
