// Counts and averages of rows, where a row is not one of what the question asks about.
#include <algorithm>
#include <format>

#include "base/names.hpp"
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

bool is_document(const ColumnFacts& column) {
  return column.is(Role::reference) && base::is_one_of(column.head(), {"order", "invoice", "receipt"});
}

bool names_rows(const Draft& draft) {
  return std::ranges::any_of(draft.clauses, [&](const Clause& clause) {
    if (clause.is_key) return false;
    const std::string noun = clause.text.substr(clause.text.rfind(' ') + 1);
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

// "How many vans" are fewer than the rows of a log of them, and a flight number flies on many days.
void check_things(Draft& draft) {
  const Query& query = draft.query;
  const TableFacts& table = draft.catalog.table(query.table);
  const Expr& figure = query.outputs.front();
  if (figure->op == Op::count_distinct && figure->args[0]->op == Op::column && figure->args[0]->column == table.owner &&
      table.times.size() == 1 && !draft.has(Cue::distinct) &&
      5 * draft.catalog[*table.owner].distinct() < table.source->row_count &&
      std::ranges::none_of(draft.clauses, &Clause::distinct) && !draft.probes.determines(*table.owner, table.times[0]))
    draft.decline(std::format("that could count rows, or different values of {}", draft.catalog[*table.owner].words));
  // Each building has its own room 1.
  for (const Expr& output : query.outputs) {
    const ColumnFacts* counted = output->op == Op::count_distinct ? draft.catalog.column(output->args[0]) : nullptr;
    if (counted != nullptr && counted->id == draft.catalog.table(counted->id.table).owner &&
        draft.catalog.table(counted->id.table).times.empty() && counted->is_number() && !counted->has_word("id") &&
        !is_a(counted->head(), {Cue::document, Cue::undertaking, Cue::records, Cue::party}))
      draft.decline(std::format("that could count rows, or different values of {}", counted->words));
  }
  if (figure->op != Op::count || figure->args[0]->op != Op::rows || table.times.empty() || !table.label.empty()) return;
  for (const Clause& value : draft.clauses) {
    if (value.kind != Kind::condition || !value.attached || value.expr->op != Op::one_of ||
        draft.after(value).text != value.text)
      continue;
    const ColumnFacts* kind = draft.catalog.column(value.expr->args[0]);
    if (kind == nullptr || kind->has_word_of(Cue::stage)) continue;
    const auto is_its_thing = [&](const ColumnFacts& thing) {
      const bool is_thing = thing.is(Role::reference) || kind->words.starts_with(thing.words + " ");
      return is_thing && thing.distinct() > kind->distinct() && kind->id.table == query.table &&
             draft.probes.determines(thing.id, kind->id);
    };
    const bool is_of_others = kind->id.table != query.table && draft.catalog.table(kind->id.table).holds_people;
    if (is_of_others || std::ranges::any_of(table.columns, is_its_thing))
      draft.decline("that could be the number of rows, or of different ones");
  }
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

}  // namespace

void check_rows_are_things(Draft& draft, const Clause& clause, const Expr& counted) {
  const TableFacts& table = draft.catalog.table(counted->column.table);
  // Each row of a table with a column of counts stands for many.
  const auto tally = std::ranges::find_if(table.columns, [](const ColumnFacts& column) {
    const bool counts_heads = column.meaning.additivity == Additivity::snapshot && column.has_word_of(Cue::people);
    return column.is(Role::measure) && (counts_heads || is_a(column.words, Cue::tally));
  });
  if (tally != table.columns.end() && !table.key && table.label.empty() && clause.text != "row" &&
      clause.text != "record")
    draft.decline(std::format("that could be the number of rows or the total of {}", tally->words));
  const auto party = std::ranges::find_if(table.columns, [](const ColumnFacts& column) {
    return column.is(Role::measure) && is_a(column.words, Cue::company);
  });
  if (party != table.columns.end() && (clause.text == "person" || is_a(clause.text, Cue::people)) &&
      clause.text != table.noun)
    draft.decline(std::format("that could be the number of rows or the total of {}", party->words));
  // "How many candles were ordered" are more than the kinds of candle.
  const bool is_traded = clause.kind == Kind::quantity && counted->column.table != draft.home && !table.holds_people &&
                         !is_a(table.noun, Cue::party) && !clause.distinct;

  if (is_traded && !draft.quantities_of(draft.home).empty() && draft.speaks_of_trade() &&
      !draft.has({Cue::not_, Cue::none}))
    draft.decline("that could be the number of different ones or of units");
  // "How many emails did we send", where each row has a figure for that.
  const auto is_sent = [](const ColumnFacts& column) {
    return column.is(Role::measure) && !column.is_money && is_a(column.words, Cue::sent);
  };
  if (const auto sent = std::ranges::find_if(table.columns, is_sent);
      sent != table.columns.end() && clause.text == table.noun)
    draft.decline(std::format("that could be the number of rows or the total of {}", sent->words));
  // "How many tickets", where an order has several.
  const auto is_quantity = [](const ColumnFacts& column) {
    return column.is(Role::measure) && column.head() == "quantity" && column.most > 1;
  };
  if (clause.text == table.noun && is_a(table.noun, Cue::goods) && table.label.empty() && !table.times.empty() &&
      std::ranges::any_of(table.columns, is_quantity))
    draft.decline("that could be the number of rows or the total of their quantities");
  // "How many electricians", where each has many rows.
  const auto is_worker = [](const ColumnFacts& column) {
    return !column.unique && !column.is(Role::measure) && is_a(column.head(), Cue::people);
  };
  const Clause* trade = draft.before(clause);
  const auto calling = trade != nullptr && trade->attached && trade->text == clause.text && trade->expr
                           ? sole_column(trade->expr)
                           : std::nullopt;
  if (calling && base::is_one_of(draft.catalog[*calling].head(), {"trade", "role", "job", "position", "occupation"}) &&
      table.label.empty() && !table.holds_people && std::ranges::any_of(table.columns, is_worker))
    draft.decline("that could be the number of rows or of different people");
  // And so may each line of a list of stock with a quantity.
  const Exprs quantities = draft.quantities_of(counted->column.table);
  const auto is_dated = [](const ColumnFacts& column) { return column.is(Role::date); };
  if (!quantities.empty() && !table.key && std::ranges::none_of(table.columns, is_dated) &&
      !is_a(clause.text, {Cue::party, Cue::records, Cue::goods, Cue::takings}) &&
      (!clause.text.empty() || draft.after(clause).lead.has({Cue::is, Cue::did})))
    draft.decline(std::format("that could be the number of rows or the total of {}", draft.words(quantities.front())));
}

void check_grain(Draft& draft) {
  check_lines(draft);
  check_first_lines(draft);
  check_things(draft);
  const Query& query = draft.query;
  const TableFacts& table = draft.catalog.table(query.table);
  if (query.outputs.size() != 1 || !same(query.outputs[0], make(Op::count, {rows_expr(query.table)})) ||
      !query.having.empty() || names_rows(draft))
    return;
  const auto is_measure = [](const ColumnFacts& column) { return column.is(Role::measure); };
  if (std::ranges::none_of(table.columns, is_measure)) return;

  const Clause* value = counted_value(draft);
  const ColumnFacts* kind = value != nullptr ? &draft.catalog[value->expr->args[0]->column] : nullptr;
  const bool says_count = std::ranges::any_of(
      draft.clauses, [](const Clause& clause) { return clause.kind == Kind::quantity && clause.cue != Cue::sum; });
  const bool is_of_events = kind != nullptr && kind->has_word_of({Cue::stage, Cue::happening});
  const bool has_amount = table.main_measure || !draft.quantities_of(query.table).empty() || is_periodic(table) ||
                          std::ranges::contains(table.columns, "value", &ColumnFacts::words);
  if (value != nullptr && !says_count && !draft.is_drawn() && has_amount &&
      (!is_of_events || is_a(value->text, Cue::inward)))
    draft.decline("the question could ask for a count or for an amount");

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

  // An order of five lines was placed, and cancelled, once.
  const auto is_whole = [&](const ColumnFacts& column) {
    return is_document(column) &&
           std::ranges::all_of(query.keys.empty() ? query.filters : query.keys,
                               [&](const Expr& part) { return draft.settles(column_expr(column.id), part); });
  };
  const auto document = std::ranges::find_if(table.columns, is_whole);
  if (document != table.columns.end() && (!query.keys.empty() || !query.filters.empty()))
    draft.decline(std::format("that could count each {} once, or each of its lines", document->head()));
}

}  // namespace sleuth::plan
