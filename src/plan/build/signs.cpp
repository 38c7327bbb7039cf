// Amounts that are stored as negative, and are asked about by their size.
#include <algorithm>
#include <format>

#include "base/names.hpp"
#include "plan/build/draft.hpp"
#include "plan/write/sql.hpp"

namespace sleuth::plan {
namespace {

// The amount or quantity that the query reads, if it has either sign and no condition is about that.
const ColumnFacts* two_way_column(Draft& draft) {
  const ColumnFacts* found = nullptr;
  for (const Expr& expr : draft.query.expressions()) {
    for (const Expr& node : nodes_of(expr)) {
      const bool compares = node->op >= Op::equal && node->op <= Op::between && node->args[1]->op == Op::number;
      if (compares && number_of(node->args[1]) <= 0) return nullptr;
      const ColumnFacts* column = draft.catalog.column(node);
      if (found != nullptr || column == nullptr || column->least >= 0 || column->has_word("profit")) continue;
      if (column->id == draft.catalog.table(draft.query.table).main_measure || column->has_word_of(Cue::stocked))
        found = column;
    }
  }
  return found;
}

// Refunds among sales are negative, and the most refunded is then the lowest.
bool mend_negative_kind(Draft& draft) {
  const Query& query = draft.query;
  const ColumnFacts* column = two_way_column(draft);
  Query picked{.table = query.table, .filters = query.filters};
  std::erase_if(picked.filters, [](const Expr& filter) { return filter->op != Op::one_of; });
  if (column == nullptr || picked.filters.empty()) return false;
  const auto is_extreme = [](const Expr& output) { return output->op == Op::maximum || output->op == Op::minimum; };
  const auto is_refund = [](const Clause& clause) { return base::is_one_of(clause.text, {"refund", "refunded"}); };
  const bool wants_size = query.cut || !query.having.empty() || picked.filters.size() < query.filters.size() ||
                          std::ranges::any_of(query.outputs, is_extreme) ||
                          std::ranges::any_of(draft.clauses, is_refund);
  if (column->is_money && (!wants_size || draft.probes.is_mostly_negative(column->id))) return false;
  const Expr amount = column_expr(column->id);
  picked.outputs = {make(Op::maximum, {amount})};
  if (engine::to_number(draft.probes.run(write_sql(picked, draft.catalog).sql).rows.at(0).at(0)).value_or(0) >= 0)
    return false;
  const Expr size = named(make(Op::outflow, {amount}), column->words);
  draft.query.rewrite_figures([&](const Expr& node) { return same(node, amount) ? size : node; });
  draft.assume(std::format("These rows' {} is negative, and is shown as positive.", column->words));
  return true;
}

void mend_negative_spending(Draft& draft) {
  const bool spends = speaks_of_spending(draft);
  const auto is_signed = [&](const Expr& expr) {
    const ColumnFacts* column = draft.catalog.column(expr);
    return column != nullptr &&
           (column->is_money || (column->most <= 0 && column->meaning.additivity == Additivity::adds)) &&
           column->least < 0 && !column->has_word("profit") && !column->has_word("balance") &&
           draft.probes.is_mostly_negative(column->id);
  };
  // "How much was deducted", where all deductions are negative.
  const auto is_all_negative = [&](const Expr& figure) {
    return figure->op == Op::sum && is_signed(figure->args[0]) && draft.catalog[figure->args[0]->column].most <= 0;
  };
  const bool asks_size = std::ranges::contains(draft.clauses, Cue::how_much, &Clause::cue) &&
                         std::ranges::any_of(draft.query.outputs, is_all_negative);
  const auto pays_us = [&](const Clause& clause) {
    return clause.verb && is_a(clause.text, Cue::spending) && draft.after(clause).lead.has(Cue::us);
  };
  const auto reads_signed = [&](const Expr& expr) { return std::ranges::any_of(nodes_of(expr), is_signed); };

  const auto picks = [](const Expr& filter) { return filter->op == Op::one_of; };
  // "Income" is no name for amounts of both signs.
  const auto calls_it_income = [&](const Clause& clause) {
    const auto column = clause.expr && clause.kind != Kind::condition ? sole_column(clause.expr) : std::nullopt;
    return is_a(last_word(clause.text), Cue::inward) && column && !draft.catalog[*column].has_word_of(Cue::inward) &&
           is_signed(column_expr(*column));
  };
  const bool is_income = std::ranges::any_of(draft.clauses, pays_us) ||
                         (!spends && (speaks_of_income(draft) || std::ranges::any_of(draft.clauses, calls_it_income)) &&
                          std::ranges::none_of(draft.query.filters, picks));
  if (is_income && std::ranges::any_of(draft.query.expressions(), reads_signed))
    draft.decline("the amounts are of money in and money out alike");
  if (spends || asks_size) {
    const auto mend = [&](const Expr& node) {
      if (!is_signed(node)) return node;
      draft.assume(std::format("Spending is the negative values of {}, shown as positive.", draft.words(node)));
      return make(Op::outflow, {node});
    };
    draft.query.rewrite_figures(mend);
    for (Expr& key : draft.query.keys) {
      if (key->op != Op::bin || !is_signed(key->args[0])) continue;
      draft.query.filters.push_back(make(Op::less, {key->args[0], number_expr(0)}));
      key = rewrite(key, mend);
    }
    return;
  }
  for (const Expr& expr : draft.query.expressions()) {
    for (const Expr& node : nodes_of(expr)) {
      const bool bounds = node->op >= Op::less && node->op <= Op::between && node->args[1]->op == Op::number &&
                          number_of(node->args[1]) > 0;
      const bool ranks = draft.query.cut && !draft.query.order.empty() && draft.query.order[0].by == expr;
      const bool is_sized = bounds || node->op == Op::maximum || node->op == Op::minimum;
      if ((is_sized && std::ranges::any_of(nodes_of(node->args[0]), is_signed)) || (ranks && is_signed(node))) {
        draft.decline("most amounts are negative, so \"larger\" could mean either way; ask about spending");
      }
    }
  }
}

}  // namespace

void mend_signs(Draft& draft) {
  if (!mend_negative_kind(draft)) mend_negative_spending(draft);
}

}  // namespace sleuth::plan
