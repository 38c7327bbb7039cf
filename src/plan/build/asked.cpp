// Queries that leave out a part of what was asked.
#include <algorithm>
#include <format>

#include "plan/build/draft.hpp"

namespace sleuth::plan {
namespace {

// "The painters of the commonest style" are painters, and not a style.
void check_subject_is_shown(Draft& draft, const Clause& head) {
  const Query& query = draft.query;
  if (head.kind != Kind::noun || head.expr->op != Op::rows || head.attached || head.verb ||
      !head.lead.has({Cue::list, Cue::which}) || query.finish.kind != Finish::Kind::none)
    return;
  const bool is_ranked_otherwise = query.cut && query.is_grouped() && head.plural && !same(query.thing, head.expr);
  const Exprs identity = draft.identity(head, head.expr);
  const auto is_shown = [&](const Expr& column) {
    return includes(query.keys, column) || includes(query.outputs, column);
  };
  const bool asks_more = draft.glue(0, draft.clauses.size() - 1).has({Cue::list, Cue::what, Cue::their});
  if (!identity.empty() && std::ranges::none_of(identity, is_shown) &&
      (is_ranked_otherwise || (head.lead.has(Cue::which) && !asks_more && !query.is_grouped())))
    draft.reject(std::format("the answer would not name any {}", draft.words(head.expr)));
}

// "The highest total of wage and bonus" ranks by neither alone.
void check_one_basis(Draft& draft) {
  for (const Clause& clause : draft.clauses) {
    if (clause.kind == Kind::end || !clause.expr) continue;
    const Clause& next = draft.after(clause);
    const bool adds = clause.expr->op == Op::sum || draft.catalog.is_measure(clause.expr);
    if (!adds || !next.expr || (next.kind > Kind::quantity && next.kind != Kind::sort) ||
        !next.lead.is_just(Cue::and_) || (!draft.catalog.is_measure(next.expr) && next.expr->op != Op::sum))
      continue;
    const bool ranks = clause.kind == Kind::extreme || (clause.kind == Kind::sort && clause.expr->op == Op::sum);
    const Clause& last = draft.after(next);
    if (ranks || (last.kind == Kind::marker && last.cue == Cue::combined && last.text == "combined"))
      draft.decline("the two figures could be added together, or taken one by one");
  }
}

// "Towns where all hosts are male" are not those that have one.
void check_universals(Draft& draft) {
  for (const Clause& clause : std::span(draft.clauses).subspan(1)) {
    if (clause.kind == Kind::end) continue;
    const bool says_all = clause.lead.has(Cue::all) || clause.cue == Cue::each;
    const Clause& next = draft.after(clause);
    const bool is_clause = clause.lead.has(Cue::with) && !clause.lead.has(Cue::list) && next.kind == Kind::condition &&
                           next.lead.has({Cue::is, Cue::has});
    if (says_all &&
        (is_clause || (clause.kind == Kind::condition && !clause.attached && clause.lead.within({Cue::all, Cue::is}) &&
                       draft.before(clause)->kind == Kind::noun)))
      draft.decline("the planner does not pick out those of which all rows meet a condition");
  }
}

// In "which tutors have a leaving date" and "whose price and distance are over 400", the column is a test.
void check_predicates(Draft& draft) {
  for (const Clause& noun : draft.clauses) {
    const Clause* before = draft.before(noun);
    if (noun.kind != Kind::noun || noun.expr->op != Op::column || noun.attached || before == nullptr || draft.query.cut)
      continue;
    const bool follows_rows = (before->kind == Kind::noun && before->expr->op == Op::rows && !before->attached) ||
                              (before->kind == Kind::quantity && is_count(before->expr));
    const auto tests_it = [&](const Expr& filter) { return includes(nodes_of(filter, true), noun.expr); };
    if (std::ranges::any_of(draft.query.filters, tests_it) || std::ranges::any_of(draft.query.having, tests_it))
      continue;
    const Clause& next = draft.after(noun);
    const bool is_had = noun.lead.is_just(Cue::has, Cue::that);
    const bool shares_test = (noun.lead.is_just(Cue::with) || before->cue == Cue::both) &&
                             next.kind == Kind::condition && next.lead.has(Cue::and_) &&
                             draft.catalog.is_measure(noun.expr);
    const bool is_their_own =
        noun.lead.has(Cue::their) && noun.lead.has({Cue::in, Cue::from}) && !noun.lead.has(Cue::and_);
    if (shares_test || (follows_rows && (is_had || is_their_own)))
      draft.reject(std::format("it is not clear how \"{}\" fits into the question", noun.text));
  }
}

// "Count the visited exhibits" counts exhibits, and not visits.
void check_counted(Draft& draft) {
  const Clause& count = draft.clauses.front();
  if (count.kind != Kind::quantity || !is_count(count.expr) || !count.text.empty() || !draft.after(count).verb) return;
  const Clause& noun = draft.after(draft.after(count));
  if (noun.kind == Kind::noun && noun.plural && noun.lead.empty() && !same(noun.expr, count.expr->args[0]))
    draft.reject("it is not clear what is counted");
}

// "What location came after 1995" asks for the next one.
void check_next(Draft& draft) {
  const Query& query = draft.query;
  const Clause& head = draft.clauses.front();
  if (query.is_grouped() || query.cut || query.filters.size() != 1 || head.kind != Kind::noun || head.plural ||
      !head.lead.has({Cue::what, Cue::which}))
    return;
  const auto is_open = [](const Clause& clause) {
    return clause.expr && clause.expr->op == Op::during && clause.stretch.exclusive;
  };
  if (std::ranges::any_of(draft.clauses, is_open) && !draft.catalog.table(query.table).key &&
      std::ranges::none_of(draft.clauses, &Clause::verb) && has_rows(draft, query.filters, 2))
    draft.decline("that could be the next one, or all of them");
}

}  // namespace

void check_asked(Draft& draft) {
  check_subject_is_shown(draft, draft.clauses.front());
  // "The highest lighthouse is on which island".
  if (const Clause* last = draft.before(draft.clauses.back());
      last != nullptr && last->lead.has(Cue::which) && !last->lead.has(Cue::verb))
    check_subject_is_shown(draft, *last);
  check_counted(draft);
  check_next(draft);
  check_one_basis(draft);
  check_universals(draft);
  check_predicates(draft);
}

}  // namespace sleuth::plan
