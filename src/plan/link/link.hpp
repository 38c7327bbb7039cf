#pragma once

#include <map>
#include <set>
#include <stop_token>
#include <string>

#include "plan/know/catalog.hpp"
#include "plan/link/mention.hpp"

namespace sleuth::plan {

/// The user's own words, by their singular phrase.
struct Definitions {
  std::map<std::string, Expr> meanings;
  std::set<std::string> opaque;  // Defined in prose, which only a language model can follow.
};

/// Finds all that each run of the question's words may mean, and what each meaning costs.
[[nodiscard]] Lattice link(const std::string& question, const Catalog& catalog, const Definitions& definitions,
                           const std::stop_token& stop);

}  // namespace sleuth::plan
