// Counts in which one row stands for many things, or many rows for one.
#include <algorithm>
#include <format>

#include "plan/build/draft.hpp"

namespace sleuth::plan {
namespace {

// "How many vans" are fewer than the rows of a log of them.
void check_kinds(Draft& draft) {
  const Query& query = draft.query;
  const TableFacts& table = draft.catalog.table(query.table);
  const Expr& figure = query.outputs.front();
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
    const bool is_of_others = kind->id.table != query.table && draft.catalog.table(kind->id.table).holds_beings();
    if (is_of_others || std::ranges::any_of(table.columns, is_its_thing))
      draft.decline("that could be the number of rows, or of different ones");
  }
}

void check_numbered_things(Draft& draft) {
  for (const Expr& output : draft.query.outputs) {
    const ColumnFacts* counted = output->op == Op::count_distinct ? draft.catalog.column(output->args[0]) : nullptr;
    if (counted == nullptr) continue;
    const TableFacts& table = draft.catalog.table(counted->id.table);
    if (counted->id != table.owner) continue;
    // Each building has its own room 1, and a route's number runs on many days.
    const bool is_reused = table.times.empty() && counted->is_number() && !counted->has_word("id") &&
                           !is_a(counted->head(), {Cue::document, Cue::undertaking, Cue::records, Cue::party});
    const bool recurs = table.times.size() == 1 && 5 * counted->distinct() < table.source->row_count &&
                        std::ranges::none_of(draft.clauses, &Clause::distinct) &&
                        !draft.probes.determines(counted->id, table.times[0]);
    if (is_reused || recurs)
      draft.decline(std::format("that could count rows, or different values of {}", counted->words));
  }
}

// "How many items" are more than their kinds, and "how many people" more than those who booked.
void check_names_are_things(Draft& draft) {
  for (const Clause& count : draft.clauses) {
    const bool is_counted = count.kind == Kind::noun && count.plural && count.expr->op == Op::column &&
                            includes(draft.query.outputs, make(Op::count_distinct, {count.expr}));
    const bool counts_names = is_counted || (count.kind == Kind::quantity && count.expr->op == Op::count_distinct);
    const ColumnFacts* name =
        counts_names && !count.distinct ? draft.catalog.column(is_counted ? count.expr : count.expr->args[0]) : nullptr;
    if (name == nullptr || name->unique) continue;
    const TableFacts& table = draft.catalog.table(name->id.table);
    const auto counts_heads = [](const ColumnFacts& column) {
      return column.is(Role::measure) && is_a(column.words, Cue::company);
    };
    const bool is_narrowed = draft.query.having.empty() && (!draft.query.keys.empty() || !draft.query.filters.empty());
    if ((count.text == "item" && is_narrowed) || (count.text == "person" && table.find(counts_heads) != nullptr))
      draft.decline(std::format("that could count different values of {}, or all that there are", name->words));
  }
}

[[noreturn]] void decline_rows_or_total(Draft& draft, std::string_view total) {
  draft.decline(std::format("that could be the number of rows or the total of {}", total));
}

// Each row of a table with a column of counts stands for many.
const ColumnFacts* tally_of_rows(const Clause& count, const TableFacts& table) {
  if (table.key || !table.label.empty() || count.text == "row" || count.text == "record") return nullptr;
  return table.find([](const ColumnFacts& column) {
    const bool counts_heads =
        column.meaning.additivity == Additivity::snapshot && column.has_word_of({Cue::people, Cue::headcount});
    return column.is(Role::measure) && (counts_heads || is_a(column.words, Cue::tally));
  });
}

// "How many guests", where each booking is for several.
const ColumnFacts* size_of_party(const Clause& count, const TableFacts& table) {
  if (!is_a(count.text, Cue::people) || count.text == table.noun) return nullptr;
  return table.find(
      [](const ColumnFacts& column) { return column.is(Role::measure) && is_a(column.words, Cue::company); });
}

// "How many emails did we send", where each row has a figure for that.
const ColumnFacts* number_sent(const Clause& count, const TableFacts& table) {
  if (count.text != table.noun) return nullptr;
  return table.find([](const ColumnFacts& column) {
    return column.is(Role::measure) && !column.is_money && is_a(column.words, Cue::sent);
  });
}

// "How many candles were ordered" are more than the kinds of candle.
void check_not_traded(Draft& draft, const Clause& count, std::size_t counted) {
  const TableFacts& table = draft.catalog.table(counted);
  const bool are_goods = count.kind == Kind::quantity && counted != draft.home && !table.holds_people &&
                         !is_a(table.noun, Cue::party) && !count.distinct;
  if (are_goods && !draft.quantities_of(draft.home).empty() && draft.speaks_of_trade() &&
      !draft.has({Cue::not_, Cue::none}))
    draft.decline("that could be the number of different ones or of units");
}

// "How many electricians" or the headcount, where each has many rows.
void check_not_workers(Draft& draft, const Clause& count, const TableFacts& table) {
  const auto is_worker = [](const ColumnFacts& column) {
    return !column.unique && !column.is(Role::measure) && is_a(column.head(), Cue::people);
  };
  const Clause* trade = draft.before(count);
  const auto calling = trade != nullptr && trade->attached && trade->text == count.text && trade->expr
                           ? sole_column(trade->expr)
                           : std::nullopt;
  const bool counts_people =
      (calling && is_a(draft.catalog[*calling].head(), Cue::calling)) ||
      (count.cue == Cue::people && !table.key && !table.times.empty() && !draft.reads(column_expr(table.times[0])));
  if (counts_people && table.label.empty() && !table.holds_people && std::ranges::any_of(table.columns, is_worker))
    draft.decline("that could be the number of rows or of different people");
}

// "How many tickets", where an order has several; and so for each line of a list of stock.
void check_not_quantities(Draft& draft, const Clause& count, std::size_t counted) {
  const TableFacts& table = draft.catalog.table(counted);
  const auto is_quantity = [](const ColumnFacts& column) {
    return column.is(Role::measure) && column.head() == "quantity" && column.most > 1;
  };
  if (count.text == table.noun && is_a(table.noun, Cue::goods) && table.label.empty() && !table.times.empty() &&
      std::ranges::any_of(table.columns, is_quantity))
    decline_rows_or_total(draft, "their quantities");
  const Exprs quantities = draft.quantities_of(counted);
  const bool lists_stock = !quantities.empty() && !table.key && table.count(Role::date) == 0;
  if (lists_stock && !is_a(count.text, {Cue::party, Cue::records, Cue::goods, Cue::takings}) &&
      (!count.text.empty() || draft.after(count).lead.has({Cue::is, Cue::did})))
    decline_rows_or_total(draft, draft.words(quantities.front()));
}

}  // namespace

void check_rows_are_things(Draft& draft, const Clause& clause, const Expr& counted) {
  const std::size_t table = counted->column.table;
  for (const auto rival : {tally_of_rows, size_of_party, number_sent}) {
    if (const ColumnFacts* column = rival(clause, draft.catalog.table(table)))
      decline_rows_or_total(draft, column->words);
  }
  check_not_traded(draft, clause, table);
  check_not_workers(draft, clause, draft.catalog.table(table));
  check_not_quantities(draft, clause, table);
}

void check_things(Draft& draft) {
  check_numbered_things(draft);
  check_kinds(draft);
  check_names_are_things(draft);
}

}  // namespace sleuth::plan
