// The typed parts that a question is made of.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "plan/tree/expr.hpp"
#include "plan/words/cue.hpp"

namespace sleuth::plan {

struct Clause {
  enum class Kind {
    noun,       // A column, a table's rows, or a formula of one row: "revenue", "orders".
    quantity,   // An aggregate: "average price", "how many orders", "survival rate".
    condition,  // "in the South", "over 100", "more than 3 orders".
    stretch,    // "since March".
    grouping,   // "by region", "monthly"; also the "by revenue" of a ranking. `cue` is its preposition.
    extreme,    // "top 5", "the most orders", "oldest". `cue` is its word, and `expr` its measure if it names one.
    sort,       // "sorted by age". `expr` may be null.
    number,     // The "3" of "which 3 products", or the "37" of "36 or 37", in `expr`.
    marker,     // A cue that stands alone: "not", "bar chart", "in percent".
    end,        // Holds the question's last glue.
  };

  Kind kind = Kind::noun;
  Cue cue = Cue::filler;
  Cues lead;  // The glue since the clause before: "of", "with", "which".
  Expr expr;
  Stretch stretch;
  std::string text;       // The words of its noun, in the singular.
  std::size_t count = 0;  // Of an extreme, as is `skip`: "second highest" skips one.
  std::size_t skip = 0;
  bool descending = false;
  bool plural = false;
  bool verb = false;
  bool distinct = false;
  bool attached = false;   // Stands before a noun and describes it: the "late" of "late orders".
  bool is_degree = false;  // An extreme whose adjective chose its measure.
  bool is_key = false;     // A noun or a count whose things are the groups that are ranked or tested.
  bool used = false;       // Has found its place in the query.

  [[nodiscard]] bool is(Kind wanted) const { return kind == wanted && !used; }
  [[nodiscard]] bool marks(Cues cues) const { return is(Kind::marker) && cues.has(cue); }
};

using Clauses = std::vector<Clause>;

/// Whether the noun is "customer id" or "number of the order", and not just "customer".
[[nodiscard]] bool says_id(const Clause& noun);

}  // namespace sleuth::plan
