// Groups that no one would ask for. Each is the mark of a word that was misread.
#include <algorithm>
#include <format>

#include "plan/build/draft.hpp"

namespace sleuth::plan {
namespace {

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

// An average of one row each, or a ranking of pairs of which one is the row itself.
void check_groups_of_one(Draft& draft) {
  const Query& query = draft.query;
  for (const Expr& key : query.keys) {
    const ColumnFacts* column = draft.catalog.column(key);
    if (column == nullptr || !column->unique || column->id.table != query.table || column->distinct() <= 100 ||
        column->is_time() || query.finish.kind != Finish::Kind::none)
      continue;
    const auto is_named = [&](const Clause& clause) { return clause.kind == Kind::grouping && same(clause.expr, key); };
    const bool averages = query.outputs.front()->op == Op::average && query.outputs.front()->text.empty();
    const auto is_kind = [&](const Expr& other) {
      return other->op == Op::column && draft.repeats(other) &&
             !(query.cut && query.cut->within.size() == 1 && same(query.cut->within[0], other));
    };
    if (std::ranges::none_of(draft.clauses, is_named) &&
        (averages || (query.cut && std::ranges::any_of(query.keys, is_kind))))
      draft.reject(std::format("each {} is there once", column->words));
  }
}

// "The name and the highest salary in each office" asks for one name in each.
void check_names_as_groups(Draft& draft) {
  const Query& query = draft.query;
  const auto is_row = [&](const Expr& key) {
    return key->op == Op::column && key->column.table == query.table && !draft.repeats(key);
  };
  const auto row = std::ranges::find_if(query.keys, is_row);
  if (row == query.keys.end() || query.cut) return;
  const Expr& figure = query.outputs.front();
  const auto groups_otherwise = [&](const Clause& clause) {
    return clause.kind == Kind::grouping && clause.expr->op == Op::column && !is_row(clause.expr);
  };
  if ((figure->op == Op::maximum || figure->op == Op::minimum) && std::ranges::any_of(draft.clauses, groups_otherwise))
    draft.reject(std::format("each {} is there once", draft.words(*row)));
  // "The sum of salary and bonus for each employee".
  if (query.outputs.size() == 2 && figure->op == Op::sum && query.outputs[1]->op == Op::sum &&
      std::ranges::contains(draft.clauses, Kind::quantity, &Clause::kind) && draft.catalog.is_label((*row)->column) &&
      tables_of(query.outputs) == std::vector{query.table})
    draft.decline("the two figures could be added together, or taken one by one");
}

void check_grouping_words(Draft& draft) {
  const Query& query = draft.query;
  // "Average weekly visits" are the visits per week, and not those of each week.
  for (const Expr& key : query.keys) {
    const auto figure = key->op == Op::period ? sole_column(query.outputs.front()) : std::nullopt;
    const auto is_attached = [&](const Clause& clause) { return clause.attached && same(clause.expr, key); };
    if (figure && draft.catalog[*figure].words.ends_with(" per " + draft.words(key)) &&
        std::ranges::any_of(draft.clauses, is_attached))
      draft.reject(std::format("{} is already a figure for some period", draft.catalog[*figure].words));
  }
  for (const Clause& clause : draft.clauses) {
    const ColumnFacts* column = draft.catalog.column(clause.expr);
    if (column == nullptr || !includes(query.keys, clause.expr)) continue;
    const bool groups = clause.kind == Kind::grouping;
    if (groups && clause.cue == Cue::series && query.keys.size() == 1 && !draft.is_drawn() && column->is(Role::measure))
      draft.reject("there is no chart to colour");
    // "Sales per sqm by store".
    if (groups && clause.cue == Cue::per && column->is(Role::measure) && query.keys.size() > 1 &&
        clause.text != column->words && !draft.is_drawn() && !column->is_small_count())
      draft.decline(std::format("{} could divide the figure, or group the rows", column->words));
    // "In 2026, by order date" may only say which date counts.
    const auto is_its_period = [&](const Expr& filter) {
      return filter->op == Op::during && same(filter->args[0], clause.expr);
    };
    if (column->is(Role::date) && column->words != "date" && clause.lead.has(Cue::comma) &&
        std::ranges::any_of(query.filters, is_its_period) &&
        draft.catalog.table(column->id.table).count(Role::date) > 1)
      draft.decline(std::format("{} could group the rows, or say which date is meant", column->words));
  }
}

// All of a column's values are named to be told apart, and a flag that makes the groups is not also tested.
void check_idle_filters(Draft& draft) {
  const Query& query = draft.query;
  for (const Expr& filter : query.keys.empty() ? Exprs() : query.filters) {
    const auto tested = sole_column(filter);
    if (!tested) continue;
    const ColumnFacts& column = draft.catalog[*tested];
    const bool is_key = includes(query.keys, column_expr(*tested));
    const auto adds_them = [](const Clause& clause) {
      return clause.kind == Kind::marker && clause.cue == Cue::combined;
    };
    if (filter->op == Op::one_of && filter->args[0]->op == Op::column && filter->args.size() > 2 &&
        filter->args.size() == column.distinct() + 1 && !is_key && !query.cut &&
        std::ranges::none_of(draft.clauses, adds_them))
      draft.decline("\"or\" could ask for one figure or for one each");
    if (is_key && filter->op == Op::negate && filter->args[0]->op == Op::yes)
      draft.reject(std::format("there is only one {} to group by", column.words));
  }
}

// Where each row stands for a month, its date says nothing of days.
void check_finer_than_dates(Draft& draft) {
  for (const Expr& expr : draft.query.expressions()) {
    for (const Expr& node : nodes_of(expr)) {
      const bool is_fine = node->op == Op::period && (node->grain == Grain::week || node->grain == Grain::weekday);
      const ColumnFacts* date = is_fine ? draft.catalog.column(node->args[0]) : nullptr;
      if (date == nullptr) continue;
      const auto& values = date->source->stats.values;
      const auto starts_month = [](const table::ValueCount& entry) { return entry.value.ends_with("-01"); };
      if (date->is_month_text || (values.size() > 1 && std::ranges::all_of(values, starts_month)))
        draft.decline("the dates are whole months, with no days");
    }
  }
}

}  // namespace

void check_groups(Draft& draft) {
  check_keys(draft);
  check_groups_of_one(draft);
  check_names_as_groups(draft);
  check_grouping_words(draft);
  check_idle_filters(draft);
  check_finer_than_dates(draft);
}

}  // namespace sleuth::plan
