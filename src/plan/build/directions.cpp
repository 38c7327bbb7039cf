// Amounts of two kinds in one column, with another to tell which each is: in or out, actual or planned.
#include <algorithm>
#include <format>

#include "base/text.hpp"
#include "card/inflect.hpp"
#include "plan/build/draft.hpp"

namespace sleuth::plan {
namespace {

struct Directions {
  const ColumnFacts* column;
  std::string in;
  std::string out;
};

std::optional<Directions> directions_of(const TableFacts& table) {
  for (const ColumnFacts& column : table.columns) {
    if (!column.is_text() || column.distinct() > 4 || !is_a(column.head(), Cue::way)) continue;
    Directions found{&column};
    for (const auto& [value, count] : column.source->stats.values) {
      const std::string word = card::singular(base::fold(value));
      if (is_a(word, Cue::inward)) found.in = value;
      if (is_a(word, Cue::outward)) found.out = value;
    }
    if (!found.in.empty() && !found.out.empty()) return found;
  }
  return std::nullopt;
}

void check_scenarios(Draft& draft) {
  const auto adds_up = [](const Expr& expr) { return uses(expr, Op::sum); };
  if (std::ranges::none_of(draft.query.expressions(), adds_up)) return;
  for (const ColumnFacts& column : draft.catalog.table(draft.query.table).columns) {
    const auto has = [&](Cue kind) {
      return std::ranges::any_of(column.source->stats.values,
                                 [&](const table::ValueCount& entry) { return is_a(base::fold(entry.value), kind); });
    };
    if (column.is_text() && column.distinct() <= 4 && has(Cue::actual) && has(Cue::planned) &&
        !draft.reads(column_expr(column.id)))
      draft.decline(std::format("that would add actual figures to planned ones; name one, or ask by {}", column.words));
  }
}

}  // namespace

bool speaks_of_spending(const Draft& draft) {
  return std::ranges::any_of(draft.clauses, [](const Clause& clause) {
    return is_a(last_word(clause.text), Cue::spending) || clause.lead.has(Cue::outgoing);
  });
}

bool speaks_of_income(const Draft& draft) {
  return std::ranges::any_of(draft.clauses, [](const Clause& clause) {
    return clause.lead.has({Cue::earning, Cue::incoming}) || (clause.verb && is_a(clause.text, Cue::earning));
  });
}

void mend_directions(Draft& draft) {
  check_scenarios(draft);
  Query& query = draft.query;
  const TableFacts& table = draft.catalog.table(query.table);
  const auto ways = directions_of(table);
  if (!ways) return;
  const Expr way = column_expr(ways->column->id);
  const auto is_amount = [&](const Expr& node) {
    const ColumnFacts* column = draft.catalog.column(node);
    return column != nullptr && column->least >= 0 && column->meaning.additivity == Additivity::adds &&
           (column->id == table.main_measure || column->has_word_of(Cue::stocked));
  };
  bool reads_amount = false;
  bool adds_up = false;
  for (const Expr& expr : query.expressions()) {
    for (const Expr& node : nodes_of(expr)) {
      if (same(node, way)) return;
      reads_amount = reads_amount || is_amount(node);
      adds_up = adds_up || (node->op == Op::sum && is_amount(node->args[0]));
    }
  }
  // A category or a payee may be of one kind only.
  if (!reads_amount || (!query.filters.empty() && draft.values_met(way) < 2)) return;

  const bool spends = speaks_of_spending(draft);
  const bool earns =
      speaks_of_income(draft) || std::ranges::any_of(draft.clauses, [](const Clause& clause) {
        return is_a(clause.text, Cue::takings) && !is_a(clause.text, Cue::spending) && clause.text != "money";
      });
  if (spends != earns && table.main_measure) {
    const std::string& meant = spends ? ways->out : ways->in;
    query.filters.push_back(make(Op::one_of, {way, text_expr(meant)}));
    draft.assume(std::format("Only rows whose {} is {} are counted.", ways->column->words, meant));
  } else if (adds_up || spends) {
    draft.decline(
        std::format("that would add {} to {}; name one, or ask by {}", ways->in, ways->out, ways->column->words));
  }
}

}  // namespace sleuth::plan
