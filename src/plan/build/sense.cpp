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
    const auto is_period = [](const Expr& other) { return other->op == Op::period; };
    const bool is_each_row = column != nullptr && column->unique && column->id.table == query.table &&
                             column->distinct() > 100 && !query.cut;
    if (is_each_row && query.having.empty() && query.finish.kind == Finish::Kind::none && !column->is_time() &&
        (query.keys.size() > 1 || draft.is_drawn()))
      draft.reject(std::format("each {} is there once", column->words));
    const auto is_its_period = [&](const Expr& other) {
      return is_period(other) &&
             (same(other->args[0], key) || (query.cut && column != nullptr && column->is(Role::date)));
    };
    if (std::ranges::any_of(query.keys, is_its_period))
      draft.reject(std::format("{} would group the rows twice", draft.words(key)));
    if (column != nullptr && column->unique && column->id.table == query.table && !query.cut &&
        std::ranges::any_of(query.keys, is_period))
      draft.reject(std::format("each {} is there once", column->words));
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
    if (is_universal && is_object && !draft.query.cut && draft.entity_of(draft.clauses.front()) &&
        (draft.clauses.front().kind == Kind::noun || noun.kind == Kind::noun))
      draft.reject("the planner does not pick out those that have all of something");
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
  if (!last.has(Cue::verb) || last.has(Cue::recurring) || !query.filters.empty() || !query.keys.empty() || query.cut ||
      query.outputs.front()->op != Op::count)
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

bool has_one_row(const Draft& draft, const Expr& condition) {
  const ColumnFacts* column =
      condition->op == Op::one_of && condition->args.size() == 2 ? draft.catalog.column(condition->args[0]) : nullptr;
  return column != nullptr && std::ranges::any_of(column->source->stats.values, [&](const table::ValueCount& entry) {
           return entry.count == 1 && entry.value == condition->args[1]->text;
         });
}

bool leaves_one(const Draft& draft, const Expr& condition, const Expr& counted) {
  // In a short table, any column may be free of repeats by chance.
  const auto names_rows = [&](ColumnId id) {
    return (draft.catalog[id].is(Role::text) && !draft.catalog[id].holds_lists && !draft.catalog[id].holds_places &&
            !draft.catalog.table(id.table).key && draft.catalog.table(id.table).label.empty()) ||
           draft.catalog[id].is_id() || draft.catalog.is_label(id);
  };
  return picks_one_row(draft, condition) && names_rows(condition->args[0]->column) &&
         table_of(condition) == draft.query.table && table_of(counted) == draft.query.table;
}

// "What do we charge for a harness" is the price of one.
void check_not_of_one(Draft& draft) {
  const auto is_one = [&](const Clause& clause) {
    return clause.kind == Kind::condition && (!clause.attached || clause.lead.has(Cue::is)) &&
           clause.expr->op == Op::one_of && clause.lead.has(Cue::article) &&
           !clause.lead.has({Cue::with, Cue::has, Cue::verb}) &&
           (clause.lead.has(Cue::for_) || !draft.speaks_of_trade());
  };
  if (draft.query.outputs.front()->op == Op::sum && std::ranges::any_of(draft.clauses, is_one) &&
      std::ranges::none_of(draft.query.filters,
                           [&](const Expr& filter) { return leaves_one(draft, filter, rows_expr(draft.query.table)); }))
    draft.decline("that could be the figure for one, or the total of all");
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
        std::ranges::contains(draft.catalog[label[0]].source->stats.values, clause.expr->args[1]->text,
                              &table::ValueCount::value))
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
          std::ranges::contains(column->source->stats.values, value.expr->args[1]->text, &table::ValueCount::value))
        draft.reject(std::format("\"{}\" could be the {}", value.expr->args[1]->text, column->words));
    }
  }
}

void check_counts(Draft& draft) {
  const Query& query = draft.query;
  // "How many top 3 finishes" ranks nothing.
  const Clause& first = draft.clauses.front();
  if (first.kind == Kind::quantity && is_count(first.expr) && draft.after(first).kind == Kind::extreme &&
      draft.after(first).lead.empty() && draft.after(first).count > 0)
    draft.reject("it is not clear what is counted");
  for (const Expr& output : query.outputs) {
    const Expr& count = output->op == Op::only_where ? output->args[0] : output;
    if (!is_count(count) || std::ranges::contains(draft.clauses, Cue::whether, &Clause::cue)) continue;
    const auto excludes = [&](const Expr& filter) { return output != count && exclusive(filter, output->args[1]); };
    if (std::ranges::any_of(query.filters, excludes)) draft.reject("two conditions exclude each other");
    const auto is_lone = [&](const Expr& condition) { return leaves_one(draft, condition, count); };
    const bool is_fixed_value = count->op == Op::count_distinct && is_fixed(query, count->args[0]);
    // "How many years did she serve" is no count of the one year on her row.
    const ColumnFacts* counted =
        count->op == Op::count_distinct
            ? draft.catalog.column(count->args[0]->op == Op::period ? count->args[0]->args[0] : count->args[0])
            : nullptr;
    const auto is_its_row = [&](const Expr& filter) {
      return table_of(filter) == query.table && has_one_row(draft, filter);
    };
    if (counted != nullptr && !counted->is_id() && (counted->is_time() || counted->is_number()) &&
        std::ranges::any_of(query.filters, is_its_row))
      draft.decline("there could only be one to count");
    // With that name on other rows too, in another spelling, this was the right column.
    for (const Expr& filter : query.filters) {
      if (is_lone(filter)) check_distinct(draft, filter->args[0]);
    }
    if (is_fixed_value || (output != count && is_lone(output->args[1])) || std::ranges::any_of(query.filters, is_lone))
      draft.reject("there could only be one to count");
  }
  for (const Expr& expr : draft.query.expressions()) {
    if (expr->op == Op::less && is_count(expr->args[0]) && expr->args[1]->op == Op::number &&
        number_of(expr->args[1]) <= 0)
      draft.reject("no count is below zero");
  }
}

}  // namespace

bool picks_one_row(const Draft& draft, const Expr& condition) {
  const bool names_one = (condition->op == Op::one_of || condition->op == Op::equal) && condition->args.size() == 2 &&
                         condition->args[1]->args.empty();
  const ColumnFacts* column = names_one ? draft.catalog.column(condition->args[0]) : nullptr;
  return column != nullptr && column->unique && !column->is(Role::measure);
}

void check_sense(Draft& draft) {
  const Query& query = draft.query;
  check_keys(draft);
  const auto is_given = [&](const Expr& output) { return is_fixed(query, output); };
  if (std::ranges::all_of(query.outputs, is_given)) draft.reject("the question already names what it would show");
  if (query.cut && query.is_grouped() && query.keys.empty()) draft.reject("there is only one figure to rank");
  if (query.drawing == Drawing::bar && !query.is_grouped() && !query.cut && query.filters.empty() &&
      draft.catalog.table(query.table).source->row_count > 100)
    draft.reject("there would be a bar for every row");
  const auto is_its_row = [&](const Expr& filter) { return leaves_one(draft, filter, rows_expr(query.table)); };
  if (query.outputs.front()->op == Op::average && query.outputs.front()->text.empty() &&
      std::ranges::any_of(query.filters, is_its_row))
    draft.reject("there is only one row to average");
  check_last_verb(draft);
  check_not_of_one(draft);
  check_counts(draft);
  if (draft.clauses.back().lead.has(Cue::agent) && draft.clauses.back().lead.has({Cue::verb, Cue::what}))
    draft.reject("the question does not say by what");
  if (draft.clauses.back().lead.has(Cue::article) && draft.clauses.back().lead.has(Cue::and_))
    draft.reject("the question ends in a condition on nothing");
  // "Cancelled too" takes them in, and picks none out.
  const auto is_added = [&](const Clause& clause) {
    return clause.kind == Kind::condition && clause.lead.has(Cue::comma) && draft.after(clause).lead.has(Cue::too);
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
