// A number that a model wrote into its query instead of computing it: `SELECT 42.7 FROM sales`.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "ask/inquiry.hpp"

namespace sleuth::ask {

/// Looks at the result's cells and its column names. A constant that the user gave is no invention, nor is a label
/// for a range that the query tests, nor a small number that only orders rows.
[[nodiscard]] std::optional<Problem> find_invention(const Inquiry& inquiry, const Worked& worked);

/// The numbers in the query's arithmetic that are neither the user's nor as common as 60 or 100: an exchange rate.
[[nodiscard]] std::vector<std::string> unexplained_operands(const Inquiry& inquiry, const engine::Outline& outline);

}  // namespace sleuth::ask
