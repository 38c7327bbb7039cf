// How well runs of a question's words name a column or a table.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "plan/know/names.hpp"
#include "plan/link/mention.hpp"

namespace sleuth::plan {

struct Match {
  std::size_t begin = 0;
  std::size_t end = 0;
  int cost = 0;          // 0 for the name itself; more for other forms, synonyms and words left out.
  bool partial = false;  // A word that matters was left out.
  bool of_kind = false;  // "Type" or "status" was left out.
  bool literal = true;   // No word was taken in another form or by a synonym.
};

class Matcher {
 public:
  explicit Matcher(const Lattice& lattice);
  /// Over a phrase that is not in the question, such as the noun of an adjective.
  explicit Matcher(std::string_view phrase);

  /// The cheapest match for each run of tokens. Words of `owner`, the name of a column's table, may be left out.
  [[nodiscard]] std::vector<Match> matches(std::span<const Name> names, std::span<const Name> owner = {}) const;

 private:
  /// One way to read the tokens up to `end`: as they stand, spelled out, or by a synonym.
  struct Wording {
    std::vector<NameWord> words;
    std::size_t end = 0;
    int cost = 0;
    bool is_initials = false;
  };
  struct Walk;

  void add_initials(const Lattice& lattice, std::size_t begin, std::size_t end);
  void add_wordings(const Lattice& lattice, std::size_t at);
  void extend(const Walk& walk, std::vector<Match>& found) const;

  std::vector<std::vector<Wording>> wordings_;  // By first token.
  std::vector<bool> links_;                     // Tokens such as "of", which may stand inside a name.
};

}  // namespace sleuth::plan
