// What each run of a question's tokens may mean.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include "plan/tree/expr.hpp"
#include "plan/words/tokens.hpp"
#include "plan/words/vocabulary.hpp"

namespace sleuth::plan {

struct Mention {
  enum class Kind {
    cue,
    thing,      // `expr`: a column, a table's rows, a grain of time or a defined formula.
    condition,  // `expr`: a value of a column, or a defined filter.
    number,
    ordinal,
    unit,     // `text` names it.
    literal,  // `text`, as typed, to look for inside values.
    moment,
    clock,     // `number` is an hour of the day.
    periodic,  // "monthly": `expr` is the period. "year over year" also has the cue `growth`.
    degree,    // "oldest": `expr` is the scale.
  };

  Kind kind = Kind::cue;
  std::size_t begin = 0;  // Tokens.
  std::size_t end = 0;
  int cost = 0;  // How far it strays from the words as typed.
  Cue cue = Cue::filler;
  Expr expr;
  double number = 0;
  std::string text;
  Moment moment;
  Adjective::Form form = Adjective::Form::plain;
  bool descending = false;
  bool literal = true;        // Named by its own words, and not by a synonym or another form.
  bool plural = false;        // In the plural, though the header is not.
  bool verb = false;          // A verb that points at a column or a table: "spent", "joined".
  bool needs_column = false;  // A value that means nothing away from its column's name: "yes", "a".

  [[nodiscard]] bool names_data() const { return (kind == Kind::thing || kind == Kind::condition) && !needs_column; }
};

/// Tokens from `begin` up to, but without, `end`.
struct Span {
  std::size_t begin;
  std::size_t end;
};

struct Lattice {
  std::string source;
  std::vector<Token> tokens;
  std::vector<Mention> mentions;
  std::vector<std::string> corrections;  // Of spelling, as sentences.

  /// The folded words of tokens `begin` to `end`, with one space between them.
  [[nodiscard]] std::string phrase(std::size_t begin, std::size_t end) const;
  /// The same in the singular.
  [[nodiscard]] std::string lemmas(std::size_t begin, std::size_t end) const;
  [[nodiscard]] std::string typed(std::size_t begin, std::size_t end) const;
  /// A token's text, or nothing past the end.
  [[nodiscard]] std::string_view word(std::size_t at) const;
  /// Every run of up to `longest` tokens.
  [[nodiscard]] std::vector<Span> spans(std::size_t longest) const;
  [[nodiscard]] bool any(const std::function<bool(const Mention&)>& test) const;
  /// Whether any mention covers the token.
  [[nodiscard]] bool covers(std::size_t token) const;
};

}  // namespace sleuth::plan
