// sleuth's own words for a result, where the reply has none that can stand.
#pragma once

#include <string>
#include <vector>

#include "ask/inquiry.hpp"

namespace sleuth::ask {

/// "Total revenue: $1,200." or "Total revenue by region."
[[nodiscard]] std::string caption(const Step& step);

/// What the query does: "Computes the total of revenue from sales, where region is North, for each month."
[[nodiscard]] std::string explain(const engine::Outline& outline, const card::Dataset& dataset);

/// Up to four facts about the charted numbers that the answer's sentence does not give: the highest, the lowest, a
/// share, a gap, a change. `source` is their step.
[[nodiscard]] std::vector<std::string> findings_in(const Chart& chart, const Worked& source, const Answer& answer);

}  // namespace sleuth::ask
