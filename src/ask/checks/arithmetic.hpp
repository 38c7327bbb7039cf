// On Trino 7 / 2 is 3, an average of prices is cut to cents, and 1e0 / 0 is infinite. A model's query must not
// depend on its knowing that.
#pragma once

#include <optional>
#include <string>

#include "ask/inquiry.hpp"

namespace sleuth::ask {

/// A model's `sql` for Trino with its divisions and averages in floating point; any other as it is.
[[nodiscard]] std::string with_fractions(const Inquiry& inquiry, const std::string& sql);

/// A Problem if a model's query for Trino divided by zero.
[[nodiscard]] std::optional<Problem> find_zero_divisor(const Inquiry& inquiry, const Worked& worked);

}  // namespace sleuth::ask
