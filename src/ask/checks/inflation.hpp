// A sum that counts rows more than once because a join repeats them.
#pragma once

#include <optional>

#include "ask/inquiry.hpp"

namespace sleuth::ask {

/// Judges by the rows that the query really sums, so a join that could repeat rows but does not is left alone.
[[nodiscard]] std::optional<Problem> find_inflation(const Inquiry& inquiry, const Worked& worked);

}  // namespace sleuth::ask
