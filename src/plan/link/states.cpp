// Words for a state that a row is in, which no cell spells out: out of stock, unassigned, new.
#include <algorithm>

#include "card/inflect.hpp"
#include "plan/link/linkers.hpp"

namespace sleuth::plan {
namespace {

void add_state(Lattice& lattice, Span span, Expr condition) {
  lattice.mentions.push_back({.kind = Mention::Kind::condition,
                              .begin = span.begin,
                              .end = span.end,
                              .cost = 1,
                              .expr = std::move(condition),
                              .text = lattice.phrase(span.begin, span.end)});
}

bool is_spelled_out(const Lattice& lattice, Span span) {
  return lattice.any(
      [&](const Mention& other) { return other.names_data() && other.begin == span.begin && other.end == span.end; });
}

void link_sold_out(Lattice& lattice, const TableFacts& table) {
  // In a table of counts on many dates, it matters when.
  if (!table.stock || (!table.key && table.label.empty())) return;
  for (const Span span : lattice.spans(3)) {
    if (lattice.phrase(span.begin, span.end) == "out of stock" && !is_spelled_out(lattice, span))
      add_state(lattice, span, make(Op::at_most, {column_expr(*table.stock), number_expr(0)}));
  }
}

// What is unassigned has no assignee, and what is uncategorised no category.
void link_unfilled(Lattice& lattice, const TableFacts& table) {
  constexpr std::size_t shared_letters = 6;
  for (std::size_t at = 0; at < lattice.tokens.size(); ++at) {
    const std::string_view word = lattice.word(at);
    if (!word.starts_with("un") || !card::is_past(word) || word.size() < shared_letters + 4 || lattice.covers(at))
      continue;
    for (const ColumnFacts& column : table.columns) {
      if (column.is_text() && column.source->stats.null_count > 0 &&
          column.head().starts_with(word.substr(2, shared_letters)))
        add_state(lattice, {at, at + 1}, make(Op::missing, {column_expr(column.id)}));
    }
  }
}

// "New members in May" and "signups by month" are rows, by the date on which they began.
void link_newcomers(Lattice& lattice, std::size_t index, const TableFacts& table) {
  const auto is_timely = [](const Mention& one) {
    return one.kind == Mention::Kind::moment || one.cue == Cue::over_time || (one.expr && one.expr->op == Op::period);
  };
  if (!table.beginning || table.owner || !lattice.any(is_timely)) return;
  const ColumnFacts& date = table.columns[table.beginning->column];
  for (std::size_t at = 0; at < lattice.tokens.size(); ++at) {
    const Token& token = lattice.tokens[at];
    if (token.lemma == date.head() && token.lemma != token.text && !lattice.covers(at)) {
      lattice.mentions.push_back(thing(lattice, {at, at + 1, 1}, rows_expr(index)));
      lattice.mentions.back().text.insert(0, "new ");
    }
    if (token.text != "new" || is_spelled_out(lattice, {at, at + 1})) continue;
    for (const Mention& rows : std::vector(lattice.mentions)) {
      if (rows.begin == at + 1 && rows.plural && same(rows.expr, rows_expr(index)))
        lattice.mentions.push_back(thing(lattice, {at, rows.end, rows.cost + 1}, rows.expr));
    }
  }
}

}  // namespace

void link_states(Lattice& lattice, const Catalog& catalog) {
  for (std::size_t index = 0; index < catalog.tables().size(); ++index) {
    link_sold_out(lattice, catalog.table(index));
    link_unfilled(lattice, catalog.table(index));
    link_newcomers(lattice, index, catalog.table(index));
  }
}

}  // namespace sleuth::plan
