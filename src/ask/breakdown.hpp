// A single number has nothing to chart until it is split by something.
#pragma once

#include <optional>
#include <vector>

#include "ask/inquiry.hpp"
#include "reply/reply.hpp"

namespace sleuth::ask {

/// The same query for each value of a category, or else for each month; nothing if it is not one plain total.
[[nodiscard]] std::optional<Worked> breakdown(const Inquiry& inquiry, const Worked& total,
                                              const std::vector<reply::ColumnFormat>& formats);

}  // namespace sleuth::ask
