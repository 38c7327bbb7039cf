// Whether a question's rival readings come to the same answer.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "plan/know/probes.hpp"
#include "plan/understand.hpp"
#include "plan/write/sql.hpp"

namespace sleuth::plan {

struct Candidate {
  Plan plan;
  Statement statement;
  int cost = 0;
};

/// Of two listings of the same rows, the wider answers both readings, and so stands for them.
void merge_listings(std::vector<Candidate>& rivals, const Catalog& catalog);
/// The choice that is open, in words, unless all agree with the first and cheapest.
[[nodiscard]] std::optional<std::string> disagreement(const std::vector<Candidate>& rivals, const Catalog& catalog,
                                                      Probes& probes);

}  // namespace sleuth::plan
