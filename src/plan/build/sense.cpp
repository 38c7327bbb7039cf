// Queries that run, but that no one would ask for. Each is the mark of a word that was misread.
#include <algorithm>
#include <format>

#include "plan/build/draft.hpp"

namespace sleuth::plan {
namespace {

constexpr const char* no_universals = "the planner does not pick out those that have all of something";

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
        (follows && clause.expr && clause.expr->op == Op::column && clause.lead.has({Cue::of, Cue::for_, Cue::in})) ||
        (follows && clause.kind == Kind::grouping && clause.cue == Cue::each);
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
    const bool picks = is_second && (is_count(first->expr) || draft.before(clause)->kind == Kind::grouping) &&
                       clause.lead.has(Cue::with) && (clause.expr->op == Op::maximum || clause.expr->op == Op::minimum);
    // "How many first ordered in May".
    const bool qualifies = is_second && is_count(first->expr) && clause.lead.empty() &&
                           clause.expr->op >= Op::minimum && clause.expr->op <= Op::maximum &&
                           draft.catalog.is_time(clause.expr->args[0]);
    if (is_second &&
        (picks || qualifies ||
         clause.lead.has({Cue::has, Cue::that, Cue::verb, Cue::is, Cue::of, Cue::in, Cue::for_, Cue::from})) &&
        !clause.lead.has({Cue::and_, Cue::comma, Cue::stop, Cue::versus}))
      draft.reject(std::format("it is not clear how \"{}\" fits into the question", draft.words(clause.expr)));
  }
}

// "The name and the level" are two columns.
void check_nouns(Draft& draft) {
  for (const Clause& noun : draft.clauses) {
    const Clause* before = draft.before(noun);
    if (before == nullptr) continue;
    // In "which crew charges the most", the crew is asked for.
    if (before->kind == Kind::noun && before->attached && before->lead.has(Cue::which) &&
        before->expr->op == Op::column && noun.kind == Kind::noun && draft.catalog.is_measure(noun.expr) &&
        !draft.reads(before->expr))
      draft.reject(std::format("it is not clear how \"{}\" fits into the question", before->text));
    // "Customers who bought every product" asks about all of each one's rows.
    const bool is_universal =
        noun.kind == Kind::grouping ? noun.cue == Cue::each : noun.kind == Kind::noun && noun.lead.has(Cue::all);
    const bool is_object = before->verb || noun.lead.has({Cue::verb, Cue::has});
    const Expr subject = draft.query.cut ? nullptr : draft.entity_of(draft.clauses.front());
    const bool is_own_period = noun.kind == Kind::grouping && subject && subject->op == Op::rows &&
                               draft.catalog.is_time(noun.expr) && tables_of({noun.expr}) == tables_of({subject});
    if (is_universal && is_object && subject && !is_own_period &&
        (draft.clauses.front().kind == Kind::noun || noun.kind == Kind::noun))
      draft.reject(no_universals);
    const bool is_had = is_object || (before->kind == Kind::noun && before->lead.has({Cue::has, Cue::verb}));
    if (noun.lead.has(Cue::every) && is_had && subject && !draft.settles(subject, noun.expr))
      draft.decline(no_universals);
    if (noun.kind != Kind::noun || before->kind != Kind::noun) continue;
    const bool is_predicate =
        noun.lead.has(Cue::article) && noun.lead.has({Cue::is, Cue::verb}) && noun.text != before->text;
    if (noun.expr->op == Op::column && same(noun.expr, before->expr) && (noun.lead.has(Cue::and_) || is_predicate) &&
        !noun.verb)
      draft.reject(std::format("\"{}\" and \"{}\" would be the same column", before->text, noun.text));
  }
}

// "How many games have been played" leaves out those that no session refers to.
void check_last_verb(Draft& draft) {
  const Query& query = draft.query;
  const Cues last = draft.clauses.back().lead;
  if (!last.has(Cue::verb) ||
      (last.has(Cue::recurring) && (!last.has(Cue::attending) || draft.catalog.tables().size() == 1)) ||
      !query.filters.empty() || !query.keys.empty() || query.cut ||
      (query.outputs.front()->op != Op::count &&
       (query.outputs.front()->op != Op::sum || draft.catalog.tables().size() == 1 ||
        draft.before(draft.clauses.back())->expr == nullptr ||
        draft.before(draft.clauses.back())->expr->op != Op::rows)))
    return;
  // "How many delegates placed" asks for some of them, in a table that does not say what its rows are.
  if (draft.catalog.table(query.table).noun == "row" && draft.catalog.table(query.table).source->row_count < 100)
    draft.decline("it is not clear which rows the last verb picks");
  for (const TableFacts& table : draft.catalog.tables()) {
    for (const ColumnFacts& column : table.columns) {
      const auto target = draft.catalog.paths().target(column.id);
      if (target && target->table == query.table && column.distinct() < draft.catalog[*target].distinct())
        draft.decline(std::format("that could be all of them, or those in {}", table.source->name));
    }
  }
}

// "The capital of Vega province" asks for the capital, though one be called Vega.
void check_namesakes(Draft& draft) {
  for (const Clause& clause : draft.clauses) {
    if (clause.kind != Kind::condition || clause.expr->op != Op::one_of || clause.expr->args[0]->op != Op::column)
      continue;
    const Clause& noun = draft.after(clause);
    if (noun.kind != Kind::noun || noun.plural || !noun.lead.within({Cue::what, Cue::is, Cue::the}) ||
        &clause != draft.clauses.data())
      continue;
    const auto& label = draft.catalog.table(table_of(noun.expr)).label;
    if (label.size() == 1 && label[0] != clause.expr->args[0]->column &&
        draft.catalog[label[0]].lists_value(clause.expr->args[1]->text))
      draft.reject(std::format("\"{}\" names one of them", clause.expr->args[1]->text));
  }
}

// "When was Hull runner-up" looks for Hull there, though it be among the champions too.
void check_named_column(Draft& draft) {
  for (const Clause& value : draft.clauses) {
    if (value.kind != Kind::condition || value.expr->op != Op::one_of ||
        !(value.lead.has(Cue::is) || (draft.after(value).lead.has(Cue::is) && draft.after(value).lead.has(Cue::the))))
      continue;
    for (const Clause& noun : std::span(draft.clauses).subspan(draft.index(value) + 1)) {
      const ColumnFacts* column = noun.kind == Kind::noun ? draft.catalog.column(noun.expr) : nullptr;
      const bool is_owned = &noun == &draft.after(value) && noun.lead.empty();
      if (column != nullptr && !is_owned && !same(noun.expr, value.expr->args[0]) &&
          draft.glue(draft.index(value), draft.index(noun)).within({Cue::the, Cue::is}) &&
          column->lists_value(value.expr->args[1]->text))
        draft.reject(std::format("\"{}\" could be the {}", value.expr->args[1]->text, column->words));
    }
  }
}

}  // namespace

void check_sense(Draft& draft) {
  const Query& query = draft.query;
  const auto is_given = [&](const Expr& output) { return is_fixed(query, output); };
  if (std::ranges::all_of(query.outputs, is_given)) draft.reject("the question already names what it would show");
  if (query.cut && query.is_grouped() && query.keys.empty()) draft.reject("there is only one figure to rank");
  if (query.drawing == Drawing::bar && !query.is_grouped() && !query.cut && query.filters.empty() &&
      draft.catalog.table(query.table).source->row_count > 100)
    draft.reject("there would be a bar for every row");
  if (query.drawing == Drawing::bar && query.is_grouped() && query.keys.empty() && query.outputs.size() == 1)
    draft.reject("there would be only one bar");
  check_last_verb(draft);
  check_one_row(draft);
  if (draft.clauses.back().lead.has(Cue::agent) && draft.clauses.back().lead.has({Cue::verb, Cue::what}))
    draft.reject("the question does not say by what");
  if (draft.clauses.back().lead.has({Cue::article, Cue::all}) && draft.clauses.back().lead.has(Cue::and_))
    draft.reject("the question ends in a condition on nothing");
  const auto is_by_clause = [](const Clause& clause) {
    return clause.lead.has(Cue::agent) && clause.lead.has(Cue::with) && clause.verb;
  };
  if (std::ranges::any_of(draft.clauses, is_by_clause)) draft.reject("the question does not say by what");
  // "Cancelled too" takes them in, and picks none out; nor does "with tips included" ask for the tips.
  const auto is_added = [&](const Clause& clause) {
    const bool is_figure = clause.kind == Kind::noun && clause.lead.has(Cue::with) && query.outputs.size() == 1;
    return (is_figure || (clause.kind == Kind::condition && clause.lead.has(Cue::comma))) &&
           draft.after(clause).lead.has(Cue::too);
  };
  if (std::ranges::any_of(draft.clauses, is_added))
    draft.decline("it is not clear whether that picks rows or takes them in");
  // "How did they pay" asks in what way.
  if (draft.clauses.front().lead.has(Cue::how) && query.keys.empty() && query.outputs.size() == 1 &&
      query.outputs.front()->op == Op::sum && std::ranges::any_of(draft.clauses, &Clause::verb))
    draft.reject("it is not clear which column \"how\" asks for");
  check_nouns(draft);
  check_namesakes(draft);
  check_named_column(draft);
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
