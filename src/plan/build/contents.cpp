// Sound queries whose answer is wrong because of which rows the table has.
#include <algorithm>
#include <format>

#include "plan/build/draft.hpp"
#include "plan/words/tokens.hpp"

namespace sleuth::plan {
namespace {

// Amounts in several currencies cannot be narrowed to one in silence, nor can its name be passed over.
void check_currency(Draft& draft) {
  const ColumnFacts* currency = draft.catalog.table(draft.query.table).called("currency");
  if (currency == nullptr) return;
  for (const Clause& clause : draft.clauses) {
    const bool is_marker = clause.kind == Kind::marker && clause.cue == Cue::currency;
    const auto is_in_it = [&](const Expr& output) {
      return sole_column(output) && draft.catalog[*sole_column(output)].has_word(clause.text);
    };
    const bool is_value = clause.kind == Kind::condition && is_a(clause.text, Cue::currency) &&
                          std::ranges::any_of(draft.query.outputs, is_in_it);
    if (currency->distinct() > 1 && (is_marker || is_value))
      draft.decline("that could pick the rows in one currency, or be the unit of the answer");
  }
  const auto main = draft.catalog.table(draft.query.table).main_measure;
  if (!main || draft.catalog[*main].has_word_of(Cue::currency) || !draft.reads(column_expr(*main)) ||
      draft.reads(column_expr(currency->id)) || (!draft.query.is_grouped() && !draft.query.cut))
    return;
  if (draft.values_met(column_expr(currency->id)) > 1)
    draft.decline("the amounts are in several currencies; name one, or ask by currency");
}

// An award that someone got is one that was won.
void check_nominations(Draft& draft) {
  const auto gets = [](const Clause& clause) {
    return clause.lead.has(Cue::incoming) || (clause.lead.has(Cue::has) && !clause.lead.has(Cue::is));
  };
  const auto is_award = [&](const Clause& clause) {
    const auto column = clause.expr ? sole_column(clause.expr) : std::nullopt;
    return clause.text.ends_with("award") || (column && draft.catalog[*column].has_word("award"));
  };
  if (std::ranges::none_of(draft.clauses, gets) || std::ranges::none_of(draft.clauses, is_award)) return;
  for (const ColumnFacts& column : draft.catalog.table(draft.query.table).columns) {
    if (column.lists_value("Won") && column.lists_value("Nominated") && !draft.reads(column_expr(column.id)))
      draft.decline("that could be those that were won, or every nomination");
  }
}

// A column that the query passes over, and that has a value of this kind; or null.
const ColumnFacts* unread_outcome(const Draft& draft, Cue kind) {
  return draft.catalog.table(draft.query.table).find([&](const ColumnFacts& column) {
    const auto is_of_kind = [&](const table::ValueCount& entry) {
      return is_a(phrase_key(tokenize(entry.value)), kind);
    };
    return column.is_text() && column.distinct() <= 10 &&
           std::ranges::any_of(column.source->stats.values, is_of_kind) && !draft.reads(column_expr(column.id));
  });
}

// A lost deal is no sale, and who stayed away was not seen.
void check_outcomes(Draft& draft) {
  const auto says_sales = [&](const Clause& clause) {
    const auto column = clause.expr ? sole_column(clause.expr) : std::nullopt;
    return is_a(clause.text, Cue::takings) && column && draft.catalog[*column].is_money &&
           !draft.catalog[*column].has_word(clause.text);
  };
  const auto says_came = [](const Clause& clause) { return clause.lead.has(Cue::attending); };
  const ColumnFacts* outcome =
      std::ranges::any_of(draft.clauses, says_sales) ? unread_outcome(draft, Cue::victory) : nullptr;
  if (outcome == nullptr && std::ranges::any_of(std::span(draft.clauses).subspan(1), says_came))
    outcome = unread_outcome(draft, Cue::absence);
  if (outcome != nullptr)
    draft.decline(std::format("that would count every {0}; name one, or ask by {0}", outcome->words));
}

// "Currently" means nothing more only where no column tells who has left, or which row is the latest.
void check_present(Draft& draft) {
  const auto says_now = [](const Clause& clause) { return clause.kind == Kind::marker && clause.cue == Cue::now; };
  // A follow-up may open with "now".
  if (std::ranges::none_of(std::span(draft.clauses).subspan(1), says_now)) return;
  const Query& query = draft.query;
  const auto is_filtered = [&](const ColumnFacts& column) {
    return (column.has_word_of(Cue::stage) || column.is(Role::flag) || column.is_time()) &&
           std::ranges::any_of(query.filters, [&](const Expr& filter) { return sole_column(filter) == column.id; });
  };
  const TableFacts& table = draft.catalog.table(query.table);
  if (std::ranges::any_of(table.columns, is_filtered)) return;
  const auto is_stage = [](const ColumnFacts& column) { return column.has_word_of(Cue::stage); };
  if (std::ranges::any_of(table.columns, is_stage) || (!table.times.empty() && !table.key && table.label.empty()))
    draft.decline("the question does not say which rows are the current ones");
}

// "How many units are vacant", where each has a row for every month, is not how many ever were.
void check_state(Draft& draft) {
  const Query& query = draft.query;
  const TableFacts& table = draft.catalog.table(query.table);
  const ColumnFacts* counted =
      query.outputs.front()->op == Op::count_distinct ? draft.catalog.column(query.outputs.front()->args[0]) : nullptr;
  if (counted == nullptr || counted->id.table != query.table || table.times.size() != 1 || query.filters.size() != 1 ||
      !query.keys.empty())
    return;
  const bool is_panel =
      counted->distinct() * draft.catalog[table.times[0]].distinct() == table.source->row_count && !counted->unique;
  const auto is_said_of_now = [](const Clause& clause) {
    return clause.kind == Kind::condition && clause.lead.has(Cue::is);
  };
  const Expr& filter = query.filters.front();
  if (is_panel && filter->op != Op::during && std::ranges::any_of(draft.clauses, is_said_of_now) &&
      !draft.settles(column_expr(counted->id), filter))
    draft.decline("the question does not say which rows are the current ones");
}

// "Products with stock under 50", in a table of monthly counts, are not those that ever had.
void check_level(Draft& draft) {
  const Query& query = draft.query;
  const TableFacts& table = draft.catalog.table(query.table);
  if (table.key || !table.label.empty() || table.times.size() != 1 || draft.reads(column_expr(table.times[0])) ||
      (!query.distinct && query.outputs.front()->op != Op::count_distinct))
    return;
  const auto bounds_level = [&](const Expr& filter) {
    return filter->op >= Op::equal && filter->op <= Op::between && draft.catalog.column(filter->args[0]) != nullptr &&
           draft.catalog.additivity(filter->args[0]) == Additivity::snapshot;
  };
  const std::uint64_t dates = draft.catalog[table.times[0]].distinct();
  if (dates > 1 && table.source->row_count % dates == 0 && table.source->row_count > dates &&
      std::ranges::any_of(query.filters, bounds_level))
    draft.decline("the question does not say which rows are the current ones");
}

bool admits_none(const Expr& condition) {
  if (condition->op == Op::equal)
    return condition->args[0]->op == Op::only_where && same(condition->args[1], number_expr(0));
  return (condition->op == Op::less || condition->op == Op::at_most) &&
         (is_count(condition->args[0]) || condition->args[0]->op == Op::sum);
}

// A group with no rows has the fewest of all, and is in no result.
void check_empty_groups(Draft& draft) {
  const Query& query = draft.query;
  const Expr basis = query.cut && !query.order.empty() && !query.order[0].descending ? query.order[0].by : nullptr;
  const bool seeks_fewest = basis && (is_count(basis) || basis->op == Op::sum);
  if (query.keys.empty() ||
      (!seeks_fewest && (query.having.empty() || !std::ranges::all_of(query.having, admits_none))))
    return;
  const Expr& key = query.keys.front();
  if (draft.catalog.is_time(key)) return;
  Query all{.table = table_of(key), .outputs = {key}, .distinct = true};
  // A customer with no orders has no id among them.
  if (const auto target =
          key->op == Op::column && query.filters.empty() ? draft.catalog.paths().target(key->column) : std::nullopt)
    all = {.table = target->table, .outputs = {column_expr(*target)}, .distinct = true};
  for (const Expr& filter : query.filters) {
    if (!lies_beyond(draft, all.table, filter) && draft.settles(key, filter)) all.filters.push_back(filter);
  }
  if (all.table == query.table && all.filters.size() == query.filters.size()) return;
  if (draft.values_met(key) < draft.rows_in(all))
    draft.decline("some have none at all; ask for those with none, or for the figure of each");
}

// Whether a lone condition rests on a guess: a search, a blank, other rows, or a column that was called something else.
bool is_guessed(const Draft& draft, const Expr& filter) {
  const auto is_renamed = [&](const Clause& clause) {
    const auto column = clause.expr == filter && filter->op != Op::one_of ? sole_column(filter) : std::nullopt;
    return column && !clause.text.empty() && !draft.catalog[*column].has_word(last_word(clause.text));
  };
  const auto says_blank = [](const Clause& clause) { return clause.kind == Kind::marker && clause.cue == Cue::not_; };
  return filter->op == Op::contains || (filter->op == Op::missing && std::ranges::any_of(draft.clauses, says_blank)) ||
         std::ranges::any_of(draft.clauses, is_renamed);
}

// Conditions that no row meets have more often been misread than not.
void check_some_row(Draft& draft) {
  const Query& query = draft.query;
  if (std::ranges::contains(draft.clauses, Cue::whether, &Clause::cue)) return;
  const auto require = [&](const Exprs& filters) {
    if (!has_rows(draft, filters, 1)) draft.decline(std::format("no row matches: {}", draft.words(all_of(filters))));
  };
  if (query.filters.size() > 1 || (query.filters.size() == 1 && is_guessed(draft, query.filters.front())))
    require(query.filters);
  for (const Expr& output : query.filters.empty() ? Exprs() : query.outputs) {
    for (const Expr& node : nodes_of(output)) {
      if (node->op != Op::only_where || node->args[1]->op != Op::one_of || !uses(output, Op::divide)) continue;
      Exprs filters = query.filters;
      filters.push_back(node->args[1]);
      require(filters);
    }
  }
}

}  // namespace

bool has_rows(Draft& draft, const Exprs& filters, std::size_t count) {
  const std::size_t table = draft.query.table;
  const Query first{
      .table = table, .filters = filters, .outputs = {column_expr({table, 0})}, .cut = Cut{.count = count}};
  return draft.rows_in(first) == count;
}

void check_contents(Draft& draft) {
  check_state(draft);
  check_level(draft);
  check_currency(draft);
  check_nominations(draft);
  check_outcomes(draft);
  check_present(draft);
  check_empty_groups(draft);
  check_some_row(draft);
}

}  // namespace sleuth::plan
