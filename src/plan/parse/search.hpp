// The ways to account for every word of a question, cheapest first.
#pragma once

#include <optional>
#include <queue>
#include <string>
#include <vector>

#include "plan/parse/grammar.hpp"

namespace sleuth::plan {

struct Parse {
  Clauses clauses;  // The last is of the kind `end`.
  int cost = 0;
};

class Search {
 public:
  Search(const Lattice& lattice, const Catalog& catalog);

  /// Nothing once there are no more.
  [[nodiscard]] std::optional<Parse> next();
  /// The fewest words that would have to go for the rest to parse, as they were typed.
  [[nodiscard]] std::vector<std::string> obstacles() const;

 private:
  /// A phrase, after the glue that leads to it.
  struct Edge {
    Phrase phrase;
    Cues lead;
  };
  struct Trail {
    int bound = 0;  // The cost so far, and of the cheapest way on.
    std::size_t at = 0;
    std::vector<const Edge*> edges;

    bool operator<(const Trail& other) const { return std::pair(other.bound, at) < std::pair(bound, other.at); }
  };

  void add_edges(Grammar& grammar, std::size_t at);

  const Lattice& lattice_;
  std::vector<std::vector<Edge>> edges_;  // By first token; the last phrase of a parse ends one past the end.
  std::vector<int> remaining_;
  std::priority_queue<Trail> trails_;
};

}  // namespace sleuth::plan
