// Rows that are no data: totals, headings and the second half of a printed list.
#include <algorithm>
#include <cmath>
#include <format>

#include "base/text.hpp"
#include "card/inflect.hpp"
#include "plan/build/draft.hpp"

namespace sleuth::plan {
namespace {

// A row of totals that the reader could not prove to be one would be counted twice, and would win every ranking.
void check_total_rows(Draft& draft) {
  const Query& query = draft.query;
  const auto picks = [](const Expr& filter) { return filter->op == Op::one_of; };
  if (std::ranges::any_of(query.filters, picks) || (!query.is_grouped() && !query.cut && query.filters.empty())) return;
  const TableFacts& table = draft.catalog.table(query.table);
  for (const ColumnFacts& column : table.columns) {
    const table::Stats& stats = column.source->stats;
    const bool names_rows = column.id.column < 2 && 2 * column.distinct() > table.source->row_count && !table.key;
    for (const auto& [value, count] : stats.values) {
      const std::string label = count == 1 && value.size() < 28 ? base::fold(value) : "";
      const bool is_of_all = label == "all " + card::plural(column.words) ||
                             label == "other " + card::plural(column.words) || label.ends_with(" totals") ||
                             label.ends_with(" total") || label.starts_with("registered voters");
      if (is_a(label, Cue::summary) ? label != "world" || names_rows : names_rows && is_of_all)
        draft.decline(std::format("the row whose {} is \"{}\" may sum up the others", column.words, value));
    }
    // In a ranking, the country as a whole has no rank.
    if (column.id.column == 0 && column.words == "rank" && stats.null_count == 1 && table.source->row_count > 5)
      draft.decline("the row with no rank may sum up the others");
    const double total = stats.mean.value_or(0) * static_cast<double>(table.source->row_count - stats.null_count);
    const bool is_telling =
        draft.reads(column_expr(column.id)) ? column.most >= 20 : column.most >= 1000 && column.distinct() >= 6;
    if (column.is(Role::measure) && column.distinct() >= 4 && column.least >= 0 && is_telling &&
        std::abs(total - 2 * column.most) < 1e-9 * total)
      draft.decline(
          std::format("the largest {} is the sum of all the others, and so may be their total", column.words));
  }
}

// A heading over a section of the rows, or the header again, would be counted as a row.
void check_heading_rows(Draft& draft) {
  const Query& query = draft.query;
  const TableFacts& table = draft.catalog.table(query.table);
  const auto picks = [](const Expr& filter) { return filter->op != Op::negate && filter->op != Op::missing; };
  if (table.columns.size() < 4 || table.source->row_count > table::most_listed_values ||
      std::ranges::any_of(query.filters, picks) || std::ranges::none_of(query.outputs, is_count))
    return;
  for (const auto& [value, count] : table.columns[1].source->stats.values) {
    const auto spans = [&](const ColumnFacts& column) { return column.is_text() && column.lists_value(value); };
    const bool is_header =
        value == table.columns[1].source->header && table.columns[0].lists_value(table.columns[0].source->header);
    if (is_header || (value.size() > 3 && std::ranges::all_of(table.columns, spans)))
      draft.decline(std::format("the row \"{}\" may be a heading", base::clip(value, 40)));
  }
  // "No tournament" stands for the winner, the venue and the score at once.
  for (const ColumnFacts& column : table.columns) {
    for (const auto& [value, count] : column.source->stats.values) {
      const auto spans = [&](const ColumnFacts& other) { return other.is_text() && other.lists_value(value); };
      const bool denies = value.starts_with("No ") || value.starts_with("Not ") || value.contains("ancel");
      if (denies && count <= 3 && std::ranges::count_if(table.columns, spans) > 1)
        draft.decline(std::format("it is not clear whether the row \"{}\" counts", base::clip(value, 40)));
    }
  }
  Exprs blanks;
  for (const ColumnFacts& column : std::span(table.columns).subspan(1)) {
    if (column.source->stats.null_count == 0) return;
    blanks.push_back(make(Op::missing, {column_expr(column.id)}));
  }
  if (has_rows(draft, blanks, 1))
    draft.decline(std::format("some rows have nothing but a {}, and may be headings", table.columns[0].words));
}

// A long list is often printed in two halves, side by side.
void check_halves(Draft& draft) {
  const auto& columns = draft.catalog.table(draft.query.table).columns;
  const auto has_twin = [&](const ColumnFacts& column) {
    return std::ranges::count_if(
               columns, [&](const ColumnFacts& other) { return other.source->header == column.source->header; }) > 1;
  };
  if (!columns.front().source->header.empty() && has_twin(columns.front()))
    draft.decline(std::format("the table has more than one column called {}", columns.front().words));
}

}  // namespace

void check_extra_rows(Draft& draft) {
  check_halves(draft);
  check_total_rows(draft);
  check_heading_rows(draft);
}

}  // namespace sleuth::plan
