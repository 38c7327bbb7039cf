// From a description of a chart, or from a result's shape alone, to a chart with its numbers.
#pragma once

#include <optional>

#include "ask/answer.hpp"
#include "reply/reply.hpp"

namespace sleuth::ask {

/// The chart that suits a result, if any does: bars for categories, lines for dates, a scatter for two measures.
[[nodiscard]] std::optional<reply::Chart> chart_for(const Step& step, std::size_t step_index);

/// Nothing if `described` does not fit the result. Its highlight and its markers' labels must be checked already.
[[nodiscard]] std::optional<Chart> build_chart(const reply::Chart& described, const Step& step);

}  // namespace sleuth::ask
