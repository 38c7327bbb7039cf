#include "plan/planner.hpp"

namespace sleuth::plan {

struct Planner::Knowledge {};

Planner::Planner(const card::Dataset& /*dataset*/, const std::string& /*definitions*/) {}
Planner::~Planner() = default;

std::expected<Planned, Decline> Planner::plan(const std::string& /*question*/, const Context& /*context*/) const {
  return std::unexpected(Decline{.reason = "the built-in planner does not understand the question"});
}

std::vector<std::string> Planner::suggest(std::size_t /*count*/, const Context& /*context*/) const { return {}; }

}  // namespace sleuth::plan
