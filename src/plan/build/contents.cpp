// Sound queries whose answer is wrong because of what the columns hold.
#include <algorithm>
#include <format>
#include <ranges>
#include <set>

#include "base/names.hpp"
#include "base/text.hpp"
#include "plan/build/draft.hpp"
#include "plan/write/sql.hpp"

namespace sleuth::plan {
namespace {

// The commonest of two values that differ only in case or spacing, if there are any.
const std::string* respelled_value(const ColumnFacts& column) {
  std::set<std::string> seen;
  for (const table::ValueCount& entry : column.source->stats.values | std::views::reverse) {
    if (column.is_text() && !seen.insert(base::fold(entry.value)).second) return &entry.value;
  }
  return nullptr;
}

// Grouping, counting and matching take each cell for one value.
void check_whole_cells(Draft& draft, const Expr& expr, bool hides_groups) {
  const ColumnFacts* column = draft.catalog.column(expr);
  if (column == nullptr) return;
  if (column->holds_lists) draft.decline(std::format("{} has several values in one cell", column->words));
  if (const std::string* value = hides_groups ? respelled_value(*column) : nullptr)
    draft.decline(std::format("{} has \"{}\" in more than one spelling", column->words, base::clip(*value, 40)));
}

// Whether `value` is `wanted` with a remark, or with other parts: "Retired (engine)", "Porto, Portugal".
bool has_part(std::string_view value, std::string_view wanted) {
  const std::size_t at = value.find(wanted);
  if (at == std::string_view::npos) return false;
  const std::string_view before = base::trim(value.substr(0, at));
  const std::string_view after = base::trim(value.substr(at + wanted.size()));
  return (before.empty() || std::string_view(",;/&").contains(before.back())) &&
         (after.empty() || std::string_view("([*,;/&").contains(after.front()) || after.starts_with("†"));
}

void check_remarks(Draft& draft, const Expr& match) {
  const ColumnFacts* column = draft.catalog.column(match->args[0]);
  if (column == nullptr) return;
  const bool is_prose = is_a(column->words, Cue::narrative);
  for (const Expr& wanted : std::span(match->args).subspan(1)) {
    for (const auto& [value, count] : column->source->stats.values) {
      const bool is_near = is_prose ? value.starts_with(wanted->text) : has_part(value, wanted->text);
      if (wanted->op == Op::text && is_near && !includes(match->args, text_expr(value)))
        draft.decline(std::format("it is not clear whether \"{}\" counts too", base::clip(value, 40)));
    }
  }
}

// A row of totals that the reader could not prove to be one would be counted twice, and would win every ranking.
void check_total_rows(Draft& draft) {
  const Query& query = draft.query;
  const auto picks = [](const Expr& filter) { return filter->op == Op::one_of; };
  if ((!query.is_grouped() && !query.cut) || std::ranges::any_of(query.filters, picks)) return;
  for (const ColumnFacts& column : draft.catalog.table(query.table).columns) {
    for (const auto& [value, count] : column.source->stats.values) {
      if (count == 1 && value.size() < 12 &&
          base::is_one_of(base::fold(value), {"total", "totals", "grand total", "subtotal"}))
        draft.decline(std::format("the row whose {} is \"{}\" may hold the totals of the others", column.words, value));
    }
  }
}

// The highest rank is the first, or the last.
void check_scale(Draft& draft, const Expr& expr) {
  const ColumnFacts* column = draft.catalog.column(expr);
  if (column != nullptr && column->is_number() && is_a(column->head(), Cue::standing))
    draft.decline(std::format("a high {} could be a small number or a large one", column->words));
}

void check_cells(Draft& draft) {
  const Query& query = draft.query;
  for (const Expr& key : query.distinct ? query.outputs : query.keys)
    check_whole_cells(draft, key, query.cut || !query.having.empty());
  for (const Expr& expr : query.expressions()) {
    for (const Expr& node : nodes_of(expr, true)) {
      if (node->op == Op::one_of || node->op == Op::count_distinct)
        check_whole_cells(draft, node->args[0], node->op == Op::count_distinct);
      if (node->op == Op::one_of) check_remarks(draft, node);
      if (node->op == Op::less || node->op == Op::greater) check_scale(draft, node->args[0]);
    }
  }
  for (const Order& order : query.is_grouped() ? std::vector<Order>() : query.order) {
    const ColumnFacts* column = draft.catalog.column(order.by);
    if (column != nullptr && column->holds_figures)
      draft.decline(std::format("{} is text, in which 9 would come after 10", column->words));
  }
  for (const Expr& output : query.outputs) {
    if (output->op == Op::maximum || output->op == Op::minimum) check_scale(draft, output->args[0]);
  }
  if (query.cut && !query.order.empty() && query.order.front().by) {
    for (const Expr& node : nodes_of(query.order.front().by)) check_scale(draft, node);
  }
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

bool admits_none(const Expr& condition) {
  return (condition->op == Op::less || condition->op == Op::at_most) &&
         (is_count(condition->args[0]) || condition->args[0]->op == Op::sum);
}

// A group with no rows has the fewest of all, and is in no result.
void check_empty_groups(Draft& draft) {
  const Query& query = draft.query;
  const Expr basis = query.cut && !query.order.empty() && !query.order[0].descending ? query.order[0].by : nullptr;
  const bool seeks_fewest = basis && (is_count(basis) || basis->op == Op::sum);
  if (query.keys.empty() || (!seeks_fewest && std::ranges::none_of(query.having, admits_none))) return;
  const Expr& key = query.keys.front();
  if (draft.catalog.is_time(key)) return;
  Query found{.table = query.table, .filters = query.filters, .outputs = {key}, .distinct = true};
  Query all{.table = table_of(key), .outputs = {key}, .distinct = true};
  for (const Expr& filter : query.filters) {
    if (!lies_beyond(draft, all.table, filter) && draft.settles(key, filter)) all.filters.push_back(filter);
  }
  if (all.table == found.table && all.filters.size() == found.filters.size()) return;
  const auto size = [&](const Query& groups) { return draft.probes.run(write_sql(groups, draft.catalog).sql).total; };
  if (size(found) < size(all))
    draft.decline("some have none at all; ask for those with none, or for the figure of each");
}

// Conditions that no row meets have more often been misread than not.
void check_some_row(Draft& draft) {
  const Query& query = draft.query;
  const auto searches = [](const Expr& filter) { return filter->op == Op::contains; };
  if (query.filters.size() < 2 && std::ranges::none_of(query.filters, searches)) return;
  const bool asks_whether = std::ranges::contains(draft.clauses, Cue::whether, &Clause::cue);
  if (asks_whether) return;
  const Query first{
      .table = query.table, .filters = query.filters, .outputs = {column_expr({query.table, 0})}, .cut = Cut{}};
  if (draft.probes.run(write_sql(first, draft.catalog).sql).rows.empty())
    draft.decline(std::format("no row matches: {}", draft.words(all_of(query.filters))));
}

}  // namespace

void check_contents(Draft& draft) {
  check_cells(draft);
  check_total_rows(draft);
  check_present(draft);
  check_empty_groups(draft);
  check_some_row(draft);
}

}  // namespace sleuth::plan
