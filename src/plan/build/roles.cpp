// Words that name someone or something in another table, which a join may fail to reach or may reach the wrong way.
#include <algorithm>
#include <format>

#include "card/inflect.hpp"
#include "plan/build/draft.hpp"

namespace sleuth::plan {
namespace {

// An owner's or a manager's id, of rows that no join finds.
bool is_stranger(const Draft& draft, const ColumnFacts& column) {
  const TableFacts& table = draft.catalog.table(column.id.table);
  const bool has_others = draft.catalog.tables().size() > 1 || table.holds_people;
  const bool is_number = column.is_id()
                             ? column.has_word("id")
                             : column.is(Role::category) && column.is_number() && column.has_word_of(Cue::party);
  return has_others && is_number && column.id != table.key && column.id != table.owner &&
         (column.names_doer() || column.has_word_of(Cue::role)) && !draft.catalog.paths().joins_on(column.id);
}

// "The salary of managers" is not that of the rows that have one.
void check_strangers(Draft& draft) {
  const Query& query = draft.query;
  for (const Clause& clause : draft.clauses) {
    const Expr named = draft.entity_of(clause);
    const ColumnFacts* column = draft.catalog.column(named ? named : clause.expr);
    if (column == nullptr || says_id(clause) || !is_stranger(draft, *column)) continue;
    const bool is_counted = clause.kind == Kind::quantity && query.filters.empty();
    const bool is_group = includes(query.keys, column_expr(column->id)) &&
                          (clause.kind == Kind::grouping || is_count(query.outputs.front()));
    if (!is_counted && !is_group && (named || clause.kind == Kind::noun))
      draft.decline(std::format("no table is known to say who each {} is", column->words));
  }
}

// Those who are admired are the admired_id, and not the other.
void check_passives(Draft& draft) {
  for (const Clause& verb : draft.clauses) {
    if (!verb.verb || verb.expr->op != Op::rows || !card::is_past(verb.text)) continue;
    for (const ColumnFacts& column : draft.catalog.table(verb.expr->column.table).columns) {
      if (column.is_id() && column.head() == verb.text && !draft.catalog.paths().joins_on(column.id))
        draft.decline(std::format("no table is known to say who each {} is", column.words));
    }
  }
}

bool may_number_people(const TableFacts& table, const ColumnFacts& column) {
  return column.source->type.kind == table::Kind::integer && column.id != table.key && !column.words.contains(' ') &&
         card::singular(column.words) == column.words &&
         (column.names_doer() || is_a(column.words, {Cue::party, Cue::role}));
}

// "Sailors who own a boat" are not those who raced one, where boats have an owner's id.
void check_detours(Draft& draft, const std::vector<std::size_t>& named) {
  std::vector<std::size_t> read{draft.query.table};
  for (const Expr& expr : draft.query.expressions()) {
    for (const Expr& node : nodes_of(expr, true)) {
      if (node->op == Op::rows) read.push_back(node->column.table);
    }
  }
  const auto is_named = [&](std::size_t table) { return std::ranges::contains(named, table); };
  const auto holds_people = [&](std::size_t table) { return draft.catalog.table(table).holds_people; };
  if (std::ranges::all_of(read, is_named)) return;
  for (const std::size_t table : named) {
    if (holds_people(table) || std::ranges::none_of(named, holds_people)) continue;
    for (const ColumnFacts& column : draft.catalog.table(table).columns) {
      if (is_stranger(draft, column) || may_number_people(draft.catalog.table(table), column))
        draft.decline(std::format("the tables could be joined by {}, or through another", column.words));
    }
  }
}

// "Tutors who take part in a club" are not those whose pupils do, where another table pairs tutors with clubs.
void check_go_betweens(Draft& draft, const std::vector<std::size_t>& named) {
  const Paths& paths = draft.catalog.paths();
  const auto is_named = [&](std::size_t table) { return std::ranges::contains(named, table); };
  const auto steps = [&](std::size_t from, std::size_t to) { return paths.between(from, to).value_or(Path()).size(); };
  for (const std::size_t start : named) {
    for (const std::size_t end : named) {
      if (steps(start, end) < 2) continue;
      const std::size_t passed = paths.between(start, end)->back().from.table;
      if (is_named(passed) || !draft.catalog.table(passed).holds_people) continue;
      for (std::size_t other = 0; other < draft.catalog.tables().size(); ++other) {
        const auto is_paired = [&](std::size_t table) { return table != end && steps(other, table) == 1; };
        if (!is_named(other) && steps(other, end) == 1 && std::ranges::any_of(named, is_paired))
          draft.decline(std::format("the tables could be joined through {} or {}",
                                    draft.catalog.table(passed).source->name, draft.catalog.table(other).source->name));
      }
    }
  }
}

// "Players with over 50 games", where each has a figure for the games played.
void check_kept_counts(Draft& draft, const std::vector<std::size_t>& named) {
  for (const Clause& clause : draft.clauses) {
    const bool counts =
        clause.expr && clause.kind != Kind::quantity && std::ranges::any_of(nodes_of(clause.expr, true), is_count);
    if (!counts || clause.text.empty()) continue;
    const auto tells_it = [&](const ColumnFacts& column) {
      const auto names_it = [&](const Clause& other) {
        return other.expr && includes(nodes_of(other.expr, true), column_expr(column.id));
      };
      return column.is(Role::measure) && !column.is_money && column.words.contains(card::plural(clause.text)) &&
             std::ranges::none_of(draft.clauses, names_it) && draft.catalog.table(column.id.table).noun != clause.text;
    };
    for (const std::size_t table : named) {
      if (const ColumnFacts* kept = draft.catalog.table(table).find(tells_it);
          kept != nullptr && draft.catalog.tables().size() > 1)
        draft.decline(std::format("that could be the figure under {}, or a count of rows", kept->words));
    }
  }
}

// "The names of staff and clients" are two lists, and not those that a join pairs.
void check_two_lists(Draft& draft) {
  const auto is_rows = [](const Clause& clause) { return clause.kind == Kind::noun && clause.expr->op == Op::rows; };
  const ColumnFacts* asked = draft.catalog.column(draft.clauses.front().expr);
  for (const Clause& one : asked != nullptr ? std::span(draft.clauses).subspan(1) : std::span<Clause>()) {
    if (!is_rows(one)) continue;
    const Clause& other = draft.after(one);
    const auto has_it = [&](const Clause& rows) {
      return draft.catalog.table(table_of(rows.expr)).called(asked->words) != nullptr;
    };
    if (is_rows(other) && other.lead.is_just(Cue::and_) && !same(one.expr, other.expr) && has_it(one) && has_it(other))
      draft.decline(
          std::format("both tables have a {}, and the planner does not put two lists together", asked->words));
  }
}

}  // namespace

void check_roles(Draft& draft) {
  const std::vector<std::size_t> named = draft.mentioned_tables();
  check_strangers(draft);
  check_passives(draft);
  check_detours(draft, named);
  check_go_betweens(draft, named);
  check_kept_counts(draft, named);
  check_two_lists(draft);
}

}  // namespace sleuth::plan
