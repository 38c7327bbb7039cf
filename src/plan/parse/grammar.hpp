// Rules that read phrases from the lattice. Each returns every reading, so nothing is decided here.
#pragma once

#include <utility>
#include <vector>

#include "plan/know/catalog.hpp"
#include "plan/link/mention.hpp"
#include "plan/parse/clause.hpp"

namespace sleuth::plan {

/// A place between tokens, and what it cost to get there.
struct Cursor {
  std::size_t at = 0;
  int cost = 0;

  [[nodiscard]] Cursor plus(int more) const { return {at, cost + more}; }
};
using Cursors = std::vector<Cursor>;

struct Step {
  const Mention* mention;
  Cursor end;
};

/// The last clause is the phrase's head; any before it describe that.
struct Phrase {
  Clauses clauses;
  Cursor end;

  [[nodiscard]] Clause& head() { return clauses.back(); }
  [[nodiscard]] const Clause& head() const { return clauses.back(); }
  [[nodiscard]] const Expr& expr() const { return head().expr; }
  /// The same phrase as another kind of clause.
  [[nodiscard]] Phrase as(Clause::Kind kind, Expr expr, int cost = 0) const;
  [[nodiscard]] Phrase ending(Cursor cursor) const { return {clauses, cursor}; }
  /// This phrase's clauses, then those of `next`, ending where that does.
  [[nodiscard]] Phrase then(const Phrase& next) const;
};
using Phrases = std::vector<Phrase>;

class Grammar {
 public:
  using Rule = void (*)(Grammar& grammar, const Cursors& start, Phrases& found);

  Grammar(const Lattice& lattice, const Catalog& catalog);

  [[nodiscard]] const Lattice& lattice() const { return lattice_; }
  [[nodiscard]] const Catalog& catalog() const { return catalog_; }

  [[nodiscard]] std::vector<Step> find(const Cursors& from, Mention::Kind kind) const;
  [[nodiscard]] std::vector<Step> cues(const Cursors& from, Cues wanted) const;
  /// Past one of the cues.
  [[nodiscard]] Cursors take(const Cursors& from, Cues wanted) const;
  /// Past any number of them, as glue.
  [[nodiscard]] Cursors skip(const Cursors& from, Cues wanted) const;
  /// The cheapest phrases of `rule` that start at each cursor. A rule runs once for each place.
  [[nodiscard]] Phrases parse(Rule rule, const Cursors& from);

 private:
  const Lattice& lattice_;
  const Catalog& catalog_;
  std::vector<std::vector<const Mention*>> starting_;
  std::vector<std::vector<std::pair<Rule, Phrases>>> known_;
};

[[nodiscard]] Phrase phrase(Clause::Kind kind, Expr expr, Cursor end);

// nouns.cpp
void terms(Grammar& grammar, const Cursors& start, Phrases& found);
void nouns(Grammar& grammar, const Cursors& start, Phrases& found);
/// Conditions and times that can stand before a noun.
void modifiers(Grammar& grammar, const Cursors& start, Phrases& found);
// quantities.cpp
void quantities(Grammar& grammar, const Cursors& start, Phrases& found);
// comparisons.cpp
/// A number, with its unit.
void amounts(Grammar& grammar, const Cursors& start, Phrases& found);
/// "over 100": conditions on `Op::some_measure`.
void comparisons(Grammar& grammar, const Cursors& start, Phrases& found);
// conditions.cpp
/// A value or a flag, with or without its column's name.
void facts(Grammar& grammar, const Cursors& start, Phrases& found);
void conditions(Grammar& grammar, const Cursors& start, Phrases& found);
// stretches.cpp
void moments(Grammar& grammar, const Cursors& start, Phrases& found);
void stretches(Grammar& grammar, const Cursors& start, Phrases& found);
// arrangements.cpp
void groupings(Grammar& grammar, const Cursors& start, Phrases& found);
void sorts(Grammar& grammar, const Cursors& start, Phrases& found);
// extremes.cpp
void extremes(Grammar& grammar, const Cursors& start, Phrases& found);

}  // namespace sleuth::plan
