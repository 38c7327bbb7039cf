// Lists of English words, and the little grammar that every writer of prose needs.
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

namespace sleuth::base {

inline constexpr std::array<std::string_view, 12> month_names{"january",   "february", "march",    "april",
                                                              "may",       "june",     "july",     "august",
                                                              "september", "october",  "november", "december"};

/// Whether `phrase` stands in `list`, which has a space between its entries and `_` between a phrase's words.
[[nodiscard]] bool among(std::string_view list, std::string_view phrase);
/// Whether any of `words`, or any two neighbours, stand in `list`.
[[nodiscard]] bool any_among(std::string_view list, const std::vector<std::string>& words);

[[nodiscard]] std::string capitalised(std::string text);

}  // namespace sleuth::base
