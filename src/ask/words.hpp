// English words, as the checks and the prompt compare them.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/words.hpp"

namespace sleuth::ask {

using base::among;
using base::any_among;
using base::capitalised;
using Words = std::vector<std::string>;

/// The folded runs of letters and digits in `text`.
[[nodiscard]] Words words_of(std::string_view text);

/// Articles, pronouns, prepositions and the like, which name nothing in a table.
[[nodiscard]] bool is_function_word(std::string_view word);
/// Whether two words are forms of one: "city" and "cities", "ship" and "shipped".
[[nodiscard]] bool same_stem(std::string_view one, std::string_view other);
/// Whether `typed` is one edit from `meant`, both folded, and is itself no word, place or code: "germny", but not
/// "iran" for "iraq".
[[nodiscard]] bool is_slip(std::string_view typed, std::string_view meant);

/// "total_revenue" as "total revenue".
[[nodiscard]] std::string spaced(std::string_view name);
/// "a", "a and b", "a, b and c".
[[nodiscard]] std::string listed(const Words& items);
/// A value in quotes, cut if it is long.
[[nodiscard]] std::string in_quotes(std::string_view value);

}  // namespace sleuth::ask
