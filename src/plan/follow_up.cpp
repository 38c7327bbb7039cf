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

}  // namespace

std::optional<Clauses> follow_up(const Clauses& last, const Clauses& next, const Lattice& lattice,
                                 const Catalog& catalog) {
  const auto says = [&](std::initializer_list<std::string_view> words) {
    return std::ranges::any_of(lattice.tokens,
                               [&](const Token& token) { return std::ranges::contains(words, token.text); });
  };
  // A bare "how many" or "which customers" is of the same rows.
  const Clause& first = next.front();
  const bool is_bare = next.size() == 2 && std::ranges::any_of(last, is_narrowing) &&
                       !says({"all", "there", "overall", "altogether"}) &&
                       ((first.kind == Kind::quantity && uses(first.expr, Op::some_rows) && first.text.empty()) ||
                        first.marks(Cue::how_much) ||
                        (first.kind == Kind::noun && first.lead.has(Cue::which) && !catalog.is_measure(first.expr)));
  const bool refers =
      says({"those", "these", "them", "ones", "they"}) || is_bare ||
      (says({"their", "it"}) &&
       std::ranges::none_of(next, [](const Clause& clause) { return clause.kind == Kind::noun && clause.plural; }) &&
       !says({"break", "sort", "plot", "chart", "make", "show", "split", "group"}));
  if (refers && (next.size() == 1 || (next.size() == 2 && first.marks(Cue::who)))) return listed(last);
  const bool continues = is_a(lattice.word(0), Cue::again) ||
                         is_a(lattice.phrase(0, std::min<std::size_t>(2, lattice.tokens.size())), Cue::again);
  const bool replaces = says({"instead", "rather"});
  const bool adds = says({"also", "too", "add", "well", "further", "plus", "include", "including"}) ||
                    (lattice.word(0) == "and" && next.front().kind == Kind::grouping);
  const auto is_known = [&](const Clause& clause) {
    return std::ranges::any_of(
        last, [&](const Clause& old) { return old.expr && includes(nodes_of(old.expr), clause.expr); });
  };
  const bool names_figure = std::ranges::any_of(next, [&](const Clause& clause) {
    return clause.kind == Kind::quantity || (clause.kind == Kind::extreme && clause.expr) ||
           (clause.kind == Kind::noun && catalog.is_measure(clause.expr)) ||
           clause.marks({Cue::how_much, Cue::who, Cue::when, Cue::whether});
  });
  const bool names_thing = std::ranges::any_of(
      next, [&](const Clause& clause) { return clause.kind == Kind::noun && !catalog.is_measure(clause.expr); });
  const bool asks_anew = names_figure || std::ranges::any_of(next, [](const Clause& clause) {
                           return clause.marks({Cue::share, Cue::fraction}) && clause.lead.has(Cue::what);
                         });
  const bool was_cut = std::ranges::any_of(last, [](const Clause& clause) { return clause.kind == Kind::extreme; });
  if (refers && was_cut && first.lead.has(Cue::which) && first.lead.has(Cue::is)) return Clauses();
  if (refers && (asks_anew || is_bare) && !replaces && !adds) {
    // What was ranked is not kept by its conditions alone, so no reading is offered.
    const bool is_self_contained = std::ranges::any_of(next, [&](const Clause& clause) {
      return clause.kind == Kind::noun && clause.plural && !clause.lead.has(Cue::anaphor) && !is_known(clause) &&
             !catalog.is_measure(clause.expr);
    });
    if (is_self_contained && !is_bare && !says({"they"})) return std::nullopt;
    return was_cut ? Clauses() : with_conditions_of(last, next);
  }
  // "All cities" lifts the condition on the city.
  const bool lifts = next.size() == 2 && first.kind == Kind::noun && first.lead.has(Cue::all) &&
                     !first.lead.has(Cue::list) && first.expr->op == Op::column && is_known(first);
  if (next.size() == 2 && first.kind == Kind::noun && first.lead.has(Cue::all) && !first.lead.has(Cue::list) &&
      first.expr->op == Op::period)
    return edited(last, {next.back()}, catalog, {.drops_dates = true});
  const bool is_whole = (names_figure || names_thing) && !lifts &&
                        (!(continues || replaces || adds || refers) ||
                         (names_figure && next.size() > 2 && !replaces && !adds && !next.front().lead.has(Cue::what)));
  if (is_whole) return std::nullopt;
  // Income is no kind of spending.
  const auto turns_round = [](const Clause& clause) {
    return clause.kind == Kind::condition && is_a(clause.text, Cue::inward);
  };
  const auto spends = [](const Clause& clause) { return is_a(clause.text, Cue::spending); };
  if (std::ranges::any_of(next, turns_round) && std::ranges::any_of(last, spends)) return Clauses();
  const bool compares = first.lead.has(Cue::versus) || first.marks(Cue::compare);
  return edited(last, next, catalog,
                {.replaces = replaces || continues,
                 .adds = adds,
                 .compares = compares,
                 .only_joins = lattice.word(0) == "and",
                 .drops_dates = next.size() == 1 && says({"time", "ever"})});
}

}  // namespace sleuth::plan
