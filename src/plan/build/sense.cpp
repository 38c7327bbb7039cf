// Queries that run, but that no one would ask for. Each is the mark of a word that was misread.
#include <algorithm>
#include <format>

#include "plan/build/draft.hpp"

namespace sleuth::plan {
namespace {

bool is_fixed(const Query& query, const Expr& column) {
  return std::ranges::any_of(query.filters, [&](const Expr& filter) {
    return filter->op == Op::one_of && filter->args.size() == 2 && same(filter->args[0], column);
  });
}

void check_keys(Draft& draft) {
  const Query& query = draft.query;
  for (const Expr& key : query.keys) {
    const auto sums_it = [&](const Expr& node) {
      return (node->op == Op::sum || node->op == Op::average || node->op == Op::count_distinct) &&
             same(node->args[0], key);
    };
    const auto reads_it = [&](const Expr& output) { return std::ranges::any_of(nodes_of(output), sums_it); };
    if (std::ranges::any_of(query.outputs, reads_it))
      draft.reject(std::format("{} cannot be both the figure and its groups", draft.words(key)));
    const ColumnFacts* column = draft.catalog.column(key);
    if (query.cut && query.keys.size() == 1 && column != nullptr && column->is_money &&
        !is_count(query.outputs.front()))
      draft.reject(std::format("{} is a measure, not something to rank", column->words));
    // "By the Vox agency" tells who did it. A "where", or a follow-up, may narrow the groups to one.
    if (!is_fixed(query, key)) continue;
    const auto narrows = [](const Clause& clause) {
      return clause.kind == Kind::condition && clause.lead.has(Cue::with);
    };
    if (std::ranges::none_of(draft.clauses, narrows))
      draft.reject(std::format("there is only one {} to group by", draft.words(key)));
    draft.cost += 3;
  }
}

// "Above the average of students" is not "above the average, and a student".
void check_averages(Draft& draft) {
  const auto is_overall = [](const Clause& clause) {
    return clause.kind == Kind::condition && uses(clause.expr, Op::overall) && !uses(clause.expr, Op::only_where);
  };
  const auto compared = std::ranges::find_if(draft.clauses, is_overall);
  if (compared == draft.clauses.end()) return;
  for (const Clause& clause : draft.clauses) {
    const bool follows = &clause > &*compared;
    const bool narrows =
        (clause.kind == Kind::condition && !is_overall(clause)) ||
        (follows && clause.expr && clause.expr->op == Op::column && clause.lead.has({Cue::of, Cue::for_, Cue::in}));
    if (narrows && !(follows ? clause : *compared).lead.has({Cue::and_, Cue::or_}))
      draft.decline("it is not clear which rows the figure to compare with is of");
  }
}

// A second figure is joined by "and". In "how many have the highest age" it is a condition.
void check_figures(Draft& draft) {
  const auto first = std::ranges::find(draft.clauses, Kind::quantity, &Clause::kind);
  for (const Clause& clause : std::span(first, draft.clauses.end())) {
    const bool is_second =
        clause.kind == Kind::quantity && !same(clause.expr, first->expr) && includes(draft.query.outputs, clause.expr);
    if (is_second &&
        clause.lead.has({Cue::has, Cue::that, Cue::verb, Cue::is, Cue::of, Cue::in, Cue::for_, Cue::from}) &&
        !clause.lead.has({Cue::and_, Cue::comma, Cue::stop, Cue::versus}))
      draft.reject(std::format("it is not clear how \"{}\" fits into the question", draft.words(clause.expr)));
  }
}

// "The name and the level" are two columns.
void check_nouns(Draft& draft) {
  for (const Clause& noun : draft.clauses) {
    const Clause* before = draft.before(noun);
    if (before == nullptr) continue;
    // "Customers who bought every product" asks about all of each one's rows.
    const bool is_universal =
        noun.kind == Kind::grouping ? noun.cue == Cue::each : noun.kind == Kind::noun && noun.lead.has(Cue::all);
    const bool is_object = before->verb || noun.lead.has({Cue::verb, Cue::has});
    if (is_universal && is_object && !draft.query.cut && draft.entity_of(draft.clauses.front()) &&
        (draft.clauses.front().kind == Kind::noun || noun.kind == Kind::noun))
      draft.reject("the planner does not pick out those that have all of something");
    if (noun.kind != Kind::noun || before->kind != Kind::noun) continue;
    if (noun.expr->op == Op::column && same(noun.expr, before->expr) && noun.lead.has(Cue::and_) && !noun.verb)
      draft.reject(std::format("\"{}\" and \"{}\" would be the same column", before->text, noun.text));
  }
}

}  // namespace

void check_sense(Draft& draft) {
  const Query& query = draft.query;
  check_keys(draft);
  const auto is_given = [&](const Expr& output) { return is_fixed(query, output); };
  if (std::ranges::all_of(query.outputs, is_given)) draft.reject("the question already names what it would show");
  if (query.cut && query.is_grouped() && query.keys.empty()) draft.reject("there is only one figure to rank");
  check_nouns(draft);
  check_figures(draft);
  check_averages(draft);
  if (draft.clauses.front().lead.has(Cue::what) && draft.clauses.front().lead.has(Cue::did) &&
      draft.clauses.front().kind != Kind::noun && draft.speaks_of_trade())
    draft.decline("it is not clear which column \"what\" asks for");
  const auto is_series = [](const Clause& clause) { return clause.cue == Cue::series; };
  if (!query.is_grouped() && !draft.is_drawn() && std::ranges::any_of(draft.clauses, is_series))
    draft.reject("there is no chart to colour");
}

}  // namespace sleuth::plan
