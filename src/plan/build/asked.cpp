// Queries that leave out a part of what was asked.
#include <algorithm>
#include <format>
#include <memory>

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
                           (next.lead.has({Cue::is, Cue::has}) || next.verb);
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
    const bool is_had = noun.lead.is_just(Cue::has, Cue::that) ||
                        (noun.lead.is_just(Cue::with) && draft.query.is_grouped() && draft.query.keys.empty());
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
  if (count.kind != Kind::quantity || !is_count(count.expr) || !count.text.empty()) return;
  const bool is_described = draft.after(count).verb;
  const Clause& noun = is_described ? draft.after(draft.after(count)) : draft.after(count);
  if (noun.kind != Kind::noun || !noun.plural || !noun.lead.empty() || same(noun.expr, count.expr->args[0])) return;
  if (is_described) draft.decline("it is not clear what is counted");
  // Nor is "how many seasons" a count for each season.
  if (includes(draft.query.keys, noun.expr) && !draft.is_drawn()) draft.reject("it is not clear what is counted");
}

// "Revenue and refunds" are two figures, and not the revenue of the refunds.
void check_second_figure(Draft& draft) {
  const auto value = std::ranges::find(draft.clauses, Kind::condition, &Clause::kind);
  if (value == draft.clauses.end() || value->cue == Cue::versus || !draft.query.is_grouped() ||
      (value->expr->op != Op::one_of && value->expr->op != Op::yes) || !includes(draft.query.filters, value->expr))
    return;
  const auto is_figure = [&](const Clause& clause) {
    return clause.kind == Kind::quantity ||
           (clause.kind == Kind::noun && (clause.expr->op == Op::rows || draft.catalog.is_measure(clause.expr)));
  };
  const Clause* before = draft.before(*value);
  const Clause& next = draft.after(*value);
  const bool follows = !value->attached && value->lead.is_just(Cue::and_) && before != nullptr && is_figure(*before);
  // So are "how many refunds and orders".
  const bool precedes = value->attached && next.kind == Kind::quantity && next.text == value->text &&
                        draft.after(next).kind == Kind::noun && draft.after(next).expr->op == Op::rows &&
                        draft.after(next).lead.is_just(Cue::and_);
  if (follows || precedes)
    draft.decline(std::format("\"{}\" could be a figure of its own, or pick the rows", value->text));
}

// "Overall and in the North", "by class and in total", "revenue and revenue in May": the whole beside a part of it.
void check_whole_and_part(Draft& draft) {
  const Query& query = draft.query;
  if (!query.is_grouped() || (query.filters.empty() && query.keys.empty())) return;
  const auto first_test = std::ranges::find(draft.clauses, Kind::condition, &Clause::kind);
  const auto figure_of = [&](const Clause& clause) {
    const bool is_figure = clause.kind == Kind::quantity ||
                           (clause.kind == Kind::noun && !clause.verb && draft.catalog.is_measure(clause.expr));
    return is_figure ? draft.summarised(clause.expr) : nullptr;
  };
  for (const Clause& clause : std::span(draft.clauses).first(draft.clauses.size() - 1)) {
    const Clause& next = draft.after(clause);
    const bool says_whole =
        clause.kind == Kind::marker && clause.cue == Cue::combined &&
        ((clause.lead.is_just(Cue::and_) && next.kind == Kind::end) ||
         (next.lead.has(Cue::and_) && (&next == std::to_address(first_test) || next.kind == Kind::grouping) &&
          !next.lead.has(Cue::list)));
    const bool says_all = clause.kind == Kind::condition && next.kind == Kind::noun && next.expr->op == Op::rows &&
                          next.lead.has(Cue::all) && next.lead.is_just(Cue::and_, Cue::all);
    const Clause& again = next.attached ? draft.after(next) : next;
    const bool repeats = figure_of(clause) && same(figure_of(clause), figure_of(again)) && !query.filters.empty() &&
                         again.lead.has({Cue::and_, Cue::comma}) && std::to_address(first_test) > &clause;
    if (says_whole || says_all || repeats) draft.decline("the planner gives a part or the whole, and not both at once");
  }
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
  check_second_figure(draft);
  check_whole_and_part(draft);
  check_next(draft);
  check_one_basis(draft);
  check_universals(draft);
  check_predicates(draft);
}

}  // namespace sleuth::plan
