// Counts and averages of rows, where a row is not one of what the question asks about.
#include <algorithm>
#include <format>

#include "plan/build/draft.hpp"

namespace sleuth::plan {
namespace {

// Whether each date has the same rows: one for each shop, account or item; or just one, day after day.
bool is_periodic(const TableFacts& table) {
  if (table.key || table.times.size() != 1) return false;
  const ColumnFacts& date = table.columns[table.times[0].column];
  const std::uint64_t rows = table.source->row_count;
  if (date.distinct() < 4 || rows % date.distinct() != 0) return false;
  if (date.unique) {
    const table::Stats& stats = date.source->stats;
    const auto first = day_from(stats.min.value_or(""));
    const auto last = day_from(stats.max.value_or(""));
    return first && last && 10 * static_cast<long>(rows) >= 8 * (*last - *first).count();
  }
  const std::uint64_t each = rows / date.distinct();
  const auto& values = date.source->stats.values;
  if (!values.empty()) return values.front().count == each;
  return std::ranges::any_of(table.columns, [&](const ColumnFacts& column) {
    return column.is(Role::category) && column.distinct() > 1 && each % column.distinct() == 0;
  });
}

bool is_document(const ColumnFacts& column) { return column.is(Role::reference) && is_a(column.head(), Cue::itemised); }

bool names_rows(const Draft& draft) {
  return std::ranges::any_of(draft.clauses, [&](const Clause& clause) {
    if (clause.is_key) return false;
    const std::string_view noun = last_word(clause.text);
    const auto has_it = [&](const Name& name) { return name.has(noun); };
    const bool is_plural_noun = clause.plural && clause.kind != Kind::condition && clause.kind != Kind::grouping;
    return is_plural_noun ||
           (!unit_named(noun) && std::ranges::any_of(draft.catalog.table(draft.query.table).names, has_it));
  });
}

// A value that stands for its rows is a count of them only if they are events: "refunds", and not "humidity".
const Clause* counted_value(const Draft& draft) {
  const auto found = std::ranges::find_if(draft.clauses, [](const Clause& clause) {
    return clause.kind == Kind::condition && clause.expr->op == Op::one_of && clause.expr->args[0]->op == Op::column &&
           (clause.attached || clause.lead.within({Cue::list, Cue::the, Cue::filler}));
  });
  return found == draft.clauses.end() ? nullptr : &*found;
}

// Where an order's own columns are filled on its first line only, its other lines seem to have no town or status.
void check_first_lines(Draft& draft) {
  const Query& query = draft.query;
  const TableFacts& table = draft.catalog.table(query.table);
  if (!table.owner) return;
  const std::uint64_t later_lines = table.source->row_count - draft.catalog[*table.owner].distinct();
  const auto is_of_first_line = [&](const ColumnFacts& column) {
    return column.source->stats.null_count >= later_lines;
  };
  if (later_lines == 0 || !std::ranges::any_of(table.columns, [&](const ColumnFacts& column) {
        return column.source->stats.null_count == later_lines;
      }))
    return;
  const ColumnFacts* sparse = nullptr;
  bool reads_lines = false;
  for (const Expr& expr : query.expressions()) {
    for (const Expr& node : nodes_of(expr)) {
      const ColumnFacts* column = draft.catalog.column(node);
      if (column != nullptr && is_of_first_line(*column)) {
        sparse = column;
        reads_lines = reads_lines || includes(query.keys, node) || uses(expr, Op::negate) || expr->op == Op::missing;
      } else if (column != nullptr && column->id.table == query.table) {
        reads_lines = reads_lines || !draft.probes.determines(*table.owner, column->id);
      }
    }
  }
  if (sparse != nullptr && reads_lines)
    draft.decline(std::format("{} is filled on only the first of several lines", sparse->words));
}

// The average order is not the average line of one.
void check_lines(Draft& draft) {
  const Expr& figure = draft.query.outputs.front();
  const ColumnFacts* measure = figure->op == Op::average ? draft.catalog.column(figure->args[0]) : nullptr;
  if (measure == nullptr || draft.query.finish.kind != Finish::Kind::none) return;
  for (const ColumnFacts& column : draft.catalog.table(measure->id.table).columns) {
    const auto is_of_it = [&](const Clause& clause) {
      return same(clause.expr, figure) && clause.text.starts_with(column.head());
    };
    if (is_document(column) && !measure->has_word(column.head()) && std::ranges::any_of(draft.clauses, is_of_it))
      draft.decline(std::format("each {} has several lines; ask for the average per {}", column.head(), column.head()));
  }
}

void check_not_amount(Draft& draft, const Clause& value) {
  const Query& query = draft.query;
  const TableFacts& table = draft.catalog.table(query.table);
  const ColumnFacts& kind = draft.catalog[value.expr->args[0]->column];
  const bool says_count = std::ranges::any_of(
      draft.clauses, [](const Clause& clause) { return clause.kind == Kind::quantity && clause.cue != Cue::sum; });
  const bool is_of_events = kind.has_word_of({Cue::stage, Cue::happening});
  const bool has_amount = table.main_measure || !draft.quantities_of(query.table).empty() || is_periodic(table) ||
                          table.called("value") != nullptr;
  if (!says_count && !draft.is_drawn() && has_amount && (!is_of_events || is_a(value.text, Cue::inward)))
    draft.decline("the question could ask for a count or for an amount");
}

void check_not_periodic(Draft& draft, const Clause* value) {
  const Query& query = draft.query;
  const TableFacts& table = draft.catalog.table(query.table);
  const auto is_busiest = [](const Clause& clause) {
    return clause.kind == Kind::extreme && is_a(clause.text, {Cue::busiest, Cue::quietest}) &&
           clause.text.ends_with("iest");
  };
  const auto recurs = [&](const Expr& key) {
    const ColumnFacts* column = draft.catalog.column(key);
    const auto& values = column != nullptr ? column->source->stats.values : std::vector<table::ValueCount>();
    return !values.empty() && std::ranges::all_of(values, [&](const table::ValueCount& entry) {
      return entry.count % draft.catalog[table.times[0]].distinct() == 0;
    });
  };
  if (is_periodic(table) &&
      (std::ranges::any_of(draft.clauses, is_busiest) ||
       (query.filters.empty() && !query.keys.empty() && std::ranges::all_of(query.keys, recurs)) ||
       (value != nullptr && query.filters.size() == 1 && recurs(value->expr->args[0]))))
    draft.decline(
        std::format("every {} has the same rows, so counting them tells nothing", draft.catalog[table.times[0]].words));
}

// An order of five lines was placed, and cancelled, once.
void check_not_lines(Draft& draft) {
  const Query& query = draft.query;
  const TableFacts& table = draft.catalog.table(query.table);
  const auto is_whole = [&](const ColumnFacts& column) {
    return is_document(column) &&
           std::ranges::all_of(query.keys.empty() ? query.filters : query.keys,
                               [&](const Expr& part) { return draft.settles(column_expr(column.id), part); });
  };
  const ColumnFacts* document = table.find(is_whole);
  if (document != nullptr && (!query.keys.empty() || !query.filters.empty()))
    draft.decline(std::format("that could count each {} once, or each of its lines", document->head()));
}

}  // namespace

void check_grain(Draft& draft) {
  check_lines(draft);
  check_first_lines(draft);
  const Query& query = draft.query;
  const TableFacts& table = draft.catalog.table(query.table);
  if (query.outputs.size() != 1 || !same(query.outputs[0], make(Op::count, {rows_expr(query.table)})) ||
      !query.having.empty() || names_rows(draft))
    return;
  if (table.count(Role::measure) == 0) return;

  const Clause* value = counted_value(draft);
  if (value != nullptr) check_not_amount(draft, *value);
  check_not_periodic(draft, value);
  check_not_lines(draft);
}

}  // namespace sleuth::plan
