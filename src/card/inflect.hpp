// Light rules for the forms of English words, all in lower case.
#pragma once

#include <string>
#include <string_view>

namespace sleuth::card {

[[nodiscard]] std::string singular(std::string_view word);
/// Inflects the last word of `phrase`.
[[nodiscard]] std::string plural(std::string_view phrase);

/// What "survived", "survival" and "survivor" share. Not a word itself.
[[nodiscard]] std::string stem(std::string_view word);
/// Whether two singular words with the same stem can be trusted to be forms of one word.
[[nodiscard]] bool trusts_stem(std::string_view one, std::string_view other, std::string_view shared);

[[nodiscard]] bool is_past(std::string_view word);

/// Whether the dictionary has the word, or one that it is a regular form of.
[[nodiscard]] bool is_english(std::string_view word);

}  // namespace sleuth::card
