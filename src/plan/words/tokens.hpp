#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace sleuth::plan {

struct Token {
  enum class Kind { word, number, symbol };

  Kind kind = Kind::word;
  std::string text;       // Folded; a number has no separators.
  std::string lemma;      // `text` in the singular.
  std::size_t begin = 0;  // Bytes of the source.
  std::size_t end = 0;
  bool glued = false;    // No space before it: the "3" of "Q3".
  bool capital = false;  // Starts with a capital.
  bool shouted = false;  // All capitals.
  int quote = 0;         // Which quotation it stands in, from 1.
};

/// Words, numbers and symbols. Hyphens within words, quotation marks and "'s" leave no token; "n't" is "not".
[[nodiscard]] std::vector<Token> tokenize(std::string_view text);

/// The form in which a phrase and a value are compared: singular words, without punctuation.
[[nodiscard]] std::string phrase_key(std::span<const Token> tokens);

}  // namespace sleuth::plan
