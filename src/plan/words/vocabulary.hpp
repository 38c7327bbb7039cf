// General English, read once from the files in data/. Phrases are folded words with one space between them.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "plan/words/cue.hpp"

namespace sleuth::plan {

inline constexpr std::size_t longest_phrase = 7;  // In tokens.

[[nodiscard]] inline std::string_view first_word(std::string_view phrase) { return phrase.substr(0, phrase.find(' ')); }
[[nodiscard]] inline std::string_view last_word(std::string_view phrase) {
  return phrase.substr(phrase.rfind(' ') + 1);
}

[[nodiscard]] Cues cues_of(std::string_view phrase);
[[nodiscard]] inline bool is_a(std::string_view phrase, Cues kinds) { return cues_of(phrase).has(kinds); }
/// Whether the grammar has a use for the phrase, whatever the tables hold.
[[nodiscard]] bool is_grammatical(std::string_view phrase);
[[nodiscard]] inline bool is_individual(std::string_view noun) {
  return is_a(noun, Cue::party) || noun == "product" || noun == "item";
}
/// Going by its form: "cashier", "tutor".
[[nodiscard]] inline bool is_doer(std::string_view noun) { return noun.ends_with("er") || noun.ends_with("or"); }
/// The wordings of a cue, in the file's order.
[[nodiscard]] std::span<const std::string_view> wordings(Cue cue);

/// What else a singular phrase can be called.
[[nodiscard]] std::span<const std::string_view> synonyms(std::string_view phrase);
/// The flags that a word denies: "died" denies "survived".
[[nodiscard]] std::span<const std::string_view> opposites(std::string_view word);
/// What an abbreviation stands for.
[[nodiscard]] std::span<const std::string_view> expansions(std::string_view word);
/// Other spellings of a singular value: "texas" and "tx", "woman" and "f".
[[nodiscard]] std::span<const std::string_view> aliases(std::string_view phrase);
[[nodiscard]] bool is_place(std::string_view phrase);
/// A country's codes for its name, and its name for a code.
[[nodiscard]] std::span<const std::string_view> country_aliases(std::string_view phrase);

/// An adjective that ranks by a column: "oldest" by age downwards, or by date of birth upwards.
struct Adjective {
  enum class Form { plain, comparative, superlative };
  struct Scale {
    std::string_view noun;
    bool descending = true;
  };

  Form form = Form::plain;
  std::vector<Scale> scales;  // Likeliest first.
};
[[nodiscard]] std::optional<Adjective> adjective(std::string_view phrase);

struct Unit {
  std::string_view name;
  std::string_view dimension;
  double size = 1;
};
[[nodiscard]] std::optional<Unit> unit_named(std::string_view word);

/// Single words that a misspelling may stand for.
[[nodiscard]] std::vector<std::string_view> general_words();

}  // namespace sleuth::plan
