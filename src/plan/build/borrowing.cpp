// Queries that reach into a table which the question gave no cause to read.
#include <algorithm>
#include <format>

#include "card/inflect.hpp"
#include "plan/build/draft.hpp"

namespace sleuth::plan {
namespace {

bool is_called_by_name(const Draft& draft, std::size_t table) {
  return std::ranges::any_of(draft.clauses, [&](const Clause& clause) {
    const auto is_its_rows = [&](const Expr& node) { return node->op == Op::rows && node->column.table == table; };
    return clause.expr && clause.kind != Kind::condition && std::ranges::any_of(nodes_of(clause.expr), is_its_rows);
  });
}

// "Coaches from Chile" are not those whose rowers are, though no coach be from there.
void check_borrowed_values(Draft& draft, const Expr& related) {
  const TableFacts& own = draft.catalog.table(related->column.table);
  for (const Clause& value : draft.clauses) {
    const auto id =
        value.kind == Kind::condition && value.expr->op == Op::one_of ? sole_column(value.expr) : std::nullopt;
    if (!id || !includes(nodes_of(related, true), value.expr) || is_called_by_name(draft, id->table)) continue;
    const ColumnFacts& column = draft.catalog[*id];
    const bool is_personal = draft.catalog.table(id->table).holds_beings() && !column.is_id() &&
                             !column.has_word("name") && (value.attached || value.lead.has({Cue::from, Cue::in})) &&
                             !value.lead.has({Cue::verb, Cue::has});
    const bool has_own = own.called(column.words) != nullptr && !column.is_id() && !column.has_word("name");
    if (has_own || is_personal)
      draft.decline(std::format("\"{}\" is found only among the {}", value.text,
                                card::plural(draft.catalog.table(id->table).noun)));
  }
}

// What was paid for the items that were bought counts an item each time.
void check_each_once(Draft& draft, const Expr& related) {
  const Query& query = draft.query;
  const Expr& figure = query.outputs.front();
  const ColumnFacts* measure =
      figure->op == Op::sum || figure->op == Op::average ? draft.catalog.column(figure->args[0]) : nullptr;
  const std::size_t events = table_of(related->args[0]);
  const auto& path = draft.catalog.paths().between(events, query.table);
  if (measure == nullptr || measure->id.table != query.table || !path || path->empty() || path->front().from_is_unique)
    return;
  const auto tells_events = [&](const Clause& clause) {
    return clause.verb && clause.lead.empty() && same(clause.expr, rows_expr(events));
  };
  if (measure->is_money && !draft.catalog.table(query.table).holds_people &&
      (!is_called_by_name(draft, query.table) || std::ranges::any_of(draft.clauses, tells_events)))
    draft.decline(std::format("each {} could count once, or once for each row of {}",
                              draft.catalog.table(query.table).noun, draft.catalog.table(events).source->name));
}

// "The duration of programmes" is not that of the songs played in them.
void check_borrowed_measure(Draft& draft) {
  const Clause& figure = draft.clauses.front();
  const Clause& owner = draft.after(figure);
  if (figure.kind != Kind::quantity || is_count(figure.expr) || owner.kind != Kind::noun ||
      owner.expr->op != Op::rows || !owner.lead.is_just(Cue::of, {Cue::the, Cue::all}) ||
      draft.after(owner).kind != Kind::end)
    return;
  const Paths& paths = draft.catalog.paths();
  if (!paths.reaches(table_of(owner.expr), draft.query.table) &&
      !paths.reaches(draft.query.table, table_of(owner.expr)))
    draft.decline(std::format("{} have no such figure of their own", card::plural(owner.text)));
}

}  // namespace

void check_borrowing(Draft& draft) {
  for (const Expr& filter : draft.query.filters) {
    if (filter->op != Op::exists) continue;
    check_borrowed_values(draft, filter);
    check_each_once(draft, filter);
    check_borrowed_measure(draft);
  }
}

}  // namespace sleuth::plan
