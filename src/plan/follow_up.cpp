#include "plan/follow_up.hpp"

#include <algorithm>

#include "plan/editor.hpp"

namespace sleuth::plan {
namespace {

using Kind = Clause::Kind;

bool is_narrowing(const Clause& clause) {
  return clause.kind == Kind::condition || clause.kind == Kind::stretch || clause.marks({Cue::not_, Cue::none});
}

// "How many of those were late?" keeps the last question's conditions, and asks something else.
Clauses with_conditions_of(const Clauses& last, Clauses next) {
  Clauses kept;
  for (const Clause& clause : last) {
    if (is_narrowing(clause)) kept.push_back(clause);
    if (clause.kind == Kind::noun && !kept.empty() && kept.back().kind == Kind::marker) kept.push_back(clause);
  }
  for (Clause& clause : kept) clause.attached = false;
  if (!kept.empty()) kept.front().lead = Cue::for_;
  const auto counted = std::ranges::find_if(last, [](const Clause& clause) {
    return clause.expr && !clause.attached &&
           (clause.expr->op == Op::count || (clause.kind == Kind::noun && clause.plural));
  });
  for (Clause& clause : next) {
    if (clause.expr && counted != last.end())
      clause.expr =
          substitute(clause.expr, Op::some_rows, counted->kind == Kind::noun ? counted->expr : counted->expr->args[0]);
  }
  // After what is asked, and before its own conditions, where they narrow the whole of a share.
  const auto asked = std::ranges::find_if(next, [](const Clause& clause) { return !clause.attached; });
  next.insert(asked + 1, kept.begin(), kept.end());
  return next;
}

// "Which ones" and "list them" ask for what was counted.
Clauses listed(Clauses last) {
  const auto is_count_of_things = [](const Clause& clause) {
    return clause.kind == Kind::quantity && is_count(clause.expr);
  };
  const auto count = std::ranges::find_if(last, is_count_of_things);
  if (count == last.end() || std::ranges::contains(last, Kind::grouping, &Clause::kind)) return {};
  *count = {.lead = Cue::list, .expr = count->expr->args[0], .text = count->text, .plural = true};
  last.front().lead.add(Cue::list);
  return last;
}

/// What a question's wording says of its tie to the one before.
class Sequel {
 public:
  Sequel(const Clauses& last, const Clauses& next, const Lattice& lattice, const Catalog& catalog)
      : last_(last), next_(next), first_(next.front()), lattice_(lattice), catalog_(catalog) {}

  [[nodiscard]] std::optional<Clauses> clauses() const {
    if (refers()) {
      if (next_.size() == 1 || (next_.size() == 2 && first_.marks(Cue::who))) return listed(last_);
      if (was_cut() && first_.lead.has(Cue::which) && first_.lead.has(Cue::is)) return Clauses();
      if ((asks_anew() || is_bare()) && !replaces() && !adds()) return of_same_rows();
    }
    if (is_all() && first_.expr->op == Op::period)
      return edited(last_, {next_.back()}, catalog_, {.drops_dates = true});
    if (stands_alone()) return std::nullopt;
    if (turns_spending_round()) return Clauses();
    return edited(last_, next_, catalog_,
                  {.replaces = replaces() || continues(),
                   .adds = adds(),
                   .compares = first_.lead.has(Cue::versus) || first_.marks(Cue::compare),
                   .only_joins = lattice_.word(0) == "and",
                   .drops_dates = next_.size() == 1 && says(Cue::undated)});
  }

 private:
  [[nodiscard]] bool says(std::string_view word) const {
    return std::ranges::contains(lattice_.tokens, word, &Token::text);
  }
  [[nodiscard]] bool says(Cue kind) const {
    return std::ranges::any_of(lattice_.tokens, [&](const Token& token) { return is_a(token.text, kind); });
  }
  /// A bare "how many" or "which customers" is of the same rows.
  [[nodiscard]] bool is_bare() const {
    return next_.size() == 2 && std::ranges::any_of(last_, is_narrowing) && !says(Cue::afresh) &&
           ((first_.kind == Kind::quantity && uses(first_.expr, Op::some_rows) && first_.text.empty()) ||
            first_.marks(Cue::how_much) || (is_thing(first_) && first_.lead.has(Cue::which)));
  }

  [[nodiscard]] bool refers() const {
    const auto is_plural = [](const Clause& clause) { return clause.kind == Kind::noun && clause.plural; };
    return says(Cue::those) || is_bare() ||
           ((says("their") || says("it")) && std::ranges::none_of(next_, is_plural) && !says(Cue::rearranging));
  }

  [[nodiscard]] bool continues() const {
    return is_a(lattice_.word(0), Cue::again) ||
           is_a(lattice_.phrase(0, std::min<std::size_t>(2, lattice_.tokens.size())), Cue::again);
  }

  [[nodiscard]] bool replaces() const { return says(Cue::instead); }

  [[nodiscard]] bool adds() const {
    return says(Cue::adding) || (lattice_.word(0) == "and" && first_.kind == Kind::grouping);
  }

  [[nodiscard]] bool is_thing(const Clause& clause) const {
    return clause.kind == Kind::noun && !catalog_.is_measure(clause.expr);
  }

  [[nodiscard]] bool is_known(const Clause& clause) const {
    return std::ranges::any_of(
        last_, [&](const Clause& old) { return old.expr && includes(nodes_of(old.expr), clause.expr); });
  }

  /// "All cities", "all years".
  [[nodiscard]] bool is_all() const {
    return next_.size() == 2 && first_.kind == Kind::noun && first_.lead.has(Cue::all) && !first_.lead.has(Cue::list);
  }

  [[nodiscard]] bool names_figure() const {
    return std::ranges::any_of(next_, [&](const Clause& clause) {
      return clause.kind == Kind::quantity || (clause.kind == Kind::extreme && clause.expr) ||
             (clause.kind == Kind::noun && catalog_.is_measure(clause.expr)) ||
             clause.marks({Cue::how_much, Cue::who, Cue::when, Cue::whether});
    });
  }

  [[nodiscard]] bool asks_anew() const {
    return names_figure() || std::ranges::any_of(next_, [](const Clause& clause) {
             return clause.marks({Cue::share, Cue::fraction}) && clause.lead.has(Cue::what);
           });
  }

  [[nodiscard]] bool was_cut() const { return std::ranges::contains(last_, Kind::extreme, &Clause::kind); }

  [[nodiscard]] std::optional<Clauses> of_same_rows() const {
    const bool has_own_subject = std::ranges::any_of(next_, [&](const Clause& clause) {
      return is_thing(clause) && clause.plural && !clause.lead.has(Cue::anaphor) && !is_known(clause);
    });
    if (has_own_subject && !is_bare() && !says("they")) return std::nullopt;
    // What was ranked is not kept by its conditions alone, so no reading is offered.
    return was_cut() ? Clauses() : with_conditions_of(last_, next_);
  }

  [[nodiscard]] bool stands_alone() const {
    const bool lifts_condition = is_all() && first_.expr->op == Op::column && is_known(first_);
    const bool names_thing = std::ranges::any_of(next_, [&](const Clause& clause) { return is_thing(clause); });
    if (lifts_condition || replaces() || adds() || (!names_figure() && !names_thing)) return false;
    return (!continues() && !refers()) || (names_figure() && next_.size() > 2 && !first_.lead.has(Cue::what));
  }

  /// Income is no kind of spending.
  [[nodiscard]] bool turns_spending_round() const {
    const auto is_income = [](const Clause& clause) {
      return clause.kind == Kind::condition && is_a(clause.text, Cue::inward);
    };
    const auto spends = [](const Clause& clause) { return is_a(clause.text, Cue::spending); };
    return std::ranges::any_of(next_, is_income) && std::ranges::any_of(last_, spends);
  }

  const Clauses& last_;
  const Clauses& next_;
  const Clause& first_;
  const Lattice& lattice_;
  const Catalog& catalog_;
};

}  // namespace

std::optional<Clauses> follow_up(const Clauses& last, const Clauses& next, const Lattice& lattice,
                                 const Catalog& catalog) {
  return Sequel(last, next, lattice, catalog).clauses();
}

}  // namespace sleuth::plan
