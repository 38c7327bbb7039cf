// The words by which a header or a table's name can be called.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace sleuth::plan {

struct NameWord {
  std::string lemma;
  std::string stem;        // Empty if its other forms mean something else.
  bool clipped = false;    // Not a word, so perhaps the start of one: "cust".
  bool aside = false;      // In brackets, or a question's "do you": free to leave out, and no name by itself.
  bool omissible = false;  // Says little, so people leave it out: "id", "amount", "kg".
};

struct Name {
  std::vector<NameWord> words;
  std::size_t head = 0;    // The word that says what the thing is: "budget" of "production budget usd".
  std::size_t asides = 0;  // Where the words in brackets start.

  [[nodiscard]] bool has(std::string_view lemma) const;
};

[[nodiscard]] NameWord name_word(const std::string& word);

/// The header as it stands, then with its run-together words apart and its abbreviations spelled out.
[[nodiscard]] std::vector<Name> column_names(std::string_view header);
/// The header without its asides, for prose: "commute" for "Commute (mins, one way)".
[[nodiscard]] std::string header_words(std::string_view header);
/// As for a column, without words such as "data", "export" and "2024".
[[nodiscard]] std::vector<Name> table_names(std::string_view name);

}  // namespace sleuth::plan
