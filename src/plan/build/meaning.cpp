// Sums that run and are wrong: of snapshots across dates, of an owner's attribute on each of its lines, of negative
// spending; and plain averages of ratios.
#include <algorithm>
#include <format>

#include "plan/build/draft.hpp"

namespace sleuth::plan {
namespace {

void rewrite_figures(Query& query, const std::function<Expr(const Expr&)>& change) {
  for (Exprs* part : {&query.outputs, &query.having, &query.filters}) {
    for (Expr& expr : *part) expr = rewrite(expr, change);
  }
  for (Order& order : query.order) order.by = order.by ? rewrite(order.by, change) : nullptr;
}

Exprs aggregates_in(const Query& query) {
  Exprs found;
  for (const Expr& expr : query.expressions()) {
    for (const Expr& node : nodes_of(expr)) {
      if (is_aggregate(node->op)) add_new(found, node);
    }
  }
  return found;
}

void mend_negative_spending(Draft& draft) {
  const bool spends = std::ranges::any_of(draft.clauses, [](const Clause& clause) {
    return is_a(clause.text.substr(clause.text.rfind(' ') + 1), Cue::spending);
  });
  const auto is_signed = [&](const Expr& expr) {
    const ColumnFacts* column = draft.catalog.column(expr);
    return column != nullptr && column->is_money && column->least < 0 && !column->has_word("profit") &&
           !column->has_word("balance") && draft.probes.is_mostly_negative(column->id);
  };
  if (spends) {
    const auto mend = [&](const Expr& node) {
      if (!is_signed(node)) return node;
      draft.assume(std::format("Spending is the negative values of {}, shown as positive.", draft.words(node)));
      return make(Op::outflow, {node});
    };
    rewrite_figures(draft.query, mend);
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

// The column whose every value has just one value of `measure`, as an order has one freight on all its lines.
std::optional<ColumnId> owner_of(Draft& draft, const ColumnFacts& measure) {
  const TableFacts& table = draft.catalog.table(measure.id.table);
  const bool is_attribute = measure.meaning.additivity == Additivity::snapshot || measure.has_word("budget") ||
                            measure.has_word("salary") || measure.has_word("target") || measure.has_word("limit");
  std::vector<const ColumnFacts*> owners;
  for (const ColumnFacts& column : table.columns) {
    const bool is_named = column.head() != measure.head() && measure.has_word(column.head()) &&
                          !column.is(Role::measure) && !column.is_time();
    const bool is_document =
        column.is(Role::reference) && !column.has_word_of(Cue::goods) && measure.meaning.additivity != Additivity::rate;
    const bool may_own = is_document || (is_named && !column.has_word_of(Cue::goods)) ||
                         (is_attribute && (column.is(Role::category) || column.is(Role::reference)));
    // With few repeats, or few values, it could be chance.
    const bool repeats_enough =
        table.source->row_count >= column.distinct() + std::max<std::uint64_t>(5, column.distinct() / 10);
    if (may_own && repeats_enough && measure.distinct() > 1 &&
        measure.distinct() <= column.distinct() + column.distinct() / 20)
      owners.push_back(&column);
  }
  std::ranges::sort(owners, {}, [](const ColumnFacts* column) {
    return std::tuple(!column->is_id(), column->distinct(), column->words);
  });
  owners.resize(std::min<std::size_t>(owners.size(), 4));
  const auto found = std::ranges::find_if(
      owners, [&](const ColumnFacts* column) { return draft.probes.determines(column->id, measure.id); });
  return found == owners.end() ? std::nullopt : std::optional((*found)->id);
}

bool mend_repeated_attributes(Draft& draft) {
  Query& query = draft.query;
  std::optional<ColumnId> owner;
  bool reads_each_row = false;
  for (const Expr& figure : aggregates_in(query)) {
    if (figure->op == Op::count_distinct || figure->op == Op::minimum || figure->op == Op::maximum) continue;
    const ColumnFacts* measure = draft.catalog.column(figure->args[0]);
    const bool may_repeat =
        measure != nullptr && measure->is(Role::measure) && measure->id.table == query.table && figure->op != Op::count;
    const auto own = may_repeat ? owner_of(draft, *measure) : std::nullopt;
    reads_each_row = reads_each_row || !own || (owner && owner != own);
    if (own) owner = own;
  }
  if (!owner) return false;
  const std::string& name = draft.catalog[*owner].words;
  if (reads_each_row || query.once_per)
    draft.decline(std::format("one of the figures repeats on every row of its {}, and the others do not", name));
  query.once_per = column_expr(*owner);
  draft.assume(std::format("The figure repeats on every row of its {0}, so each {0} counts once.", name));
  return true;
}

void mend_snapshots(Draft& draft) {
  Query& query = draft.query;
  for (const Expr& figure : aggregates_in(query)) {
    const ColumnFacts* measure = figure->op == Op::sum ? draft.catalog.column(figure->args[0]) : nullptr;
    if (measure == nullptr || measure->meaning.additivity != Additivity::snapshot) continue;
    const TableFacts& table = draft.catalog.table(measure->id.table);
    if (measure->head() == "balance" && table.main_measure && draft.catalog[*table.main_measure].least < 0)
      draft.decline(std::format("{} is a running figure, which cannot be added up", measure->words));
    // Where each row is a thing of its own, such as a loan, its date is not that of a snapshot.
    const bool lists_things = (table.key && !is_a(table.noun, Cue::records)) || !table.label.empty();
    if (table.times.empty() || lists_things || draft.catalog[table.times[0]].distinct() < 2) continue;
    const Expr date = column_expr(table.times.front());
    if (includes(query.keys, date)) continue;
    const bool is_timed = std::ranges::any_of(query.keys, [&](const Expr& key) { return draft.catalog.is_time(key); });
    const bool is_monthly =
        std::ranges::all_of(draft.catalog[date->column].source->stats.values,
                            [](const table::ValueCount& entry) { return entry.value.ends_with("-01"); });
    if (includes(query.keys, period_expr(date, Grain::day)) ||
        (is_monthly && !draft.catalog[date->column].source->stats.values.empty() &&
         includes(query.keys, period_expr(date, Grain::month))))
      continue;
    const auto is_snapshot = [&](const Expr& other) {
      return other->op == Op::sum && draft.catalog.additivity(other->args[0]) == Additivity::snapshot;
    };
    const bool is_alone =
        std::ranges::all_of(aggregates_in(query), is_snapshot) &&
        std::ranges::none_of(query.outputs, [](const Expr& output) { return uses(output, Op::only_where); });
    const bool opens = measure->has_word_of(Cue::opening);
    if (uses(query.outputs.front(), Op::divide) && !is_alone) {
      const Exprs nodes = nodes_of(query.outputs.front());
      const Expr& ratio = *std::ranges::find(nodes, Op::divide, &Node::op);
      return draft.assume(std::format("This is {} over {}, so it is the figure for a typical {}.",
                                      draft.words(ratio->args[0]), draft.words(ratio->args[1]), draft.words(date)));
    }
    if (is_timed || !is_alone || opens || table.key || table.times.size() > 1) {
      draft.decline(std::format("{} is a snapshot, which cannot be added up across dates", measure->words));
    }
    add_new(query.filters, make(Op::latest, {date}));
    draft.assume(std::format("{} is a snapshot, so only the latest {} is counted.", measure->words, draft.words(date)));
  }
}

// A click-through rate "by platform" is all clicks over all impressions, not the average of each day's rate.
void check_ratios(Draft& draft) {
  for (const Expr& figure : aggregates_in(draft.query)) {
    const ColumnFacts* summed = figure->op == Op::sum ? draft.catalog.column(figure->args[0]) : nullptr;
    if (summed != nullptr && summed->meaning.additivity == Additivity::rate &&
        (summed->has_word("percent") || summed->has_word("discount") || summed->has_word("ratio") ||
         summed->source->unit == "%")) {
      draft.decline(std::format("{} is a proportion, which does not add up", summed->words));
    }
    const auto says_unit = [](const Clause& clause) { return clause.text.contains("unit"); };
    if (summed != nullptr && draft.is_unit_price(figure->args[0]) && std::ranges::none_of(draft.clauses, says_unit))
      draft.decline(std::format("{} is that of one, so its total leaves out the quantities", summed->words));
    const ColumnFacts* measure = figure->text == "unsaid" ? draft.catalog.column(figure->args[0]) : nullptr;
    if (measure == nullptr) continue;
    const bool is_ratio = measure->has_word("ratio") || measure->has_word("margin") || measure->has_word("click") ||
                          measure->has_word("return") || measure->has_word("conversion") || measure->has_word("roa") ||
                          measure->has_word("bounce") || measure->has_word("churn");
    const bool is_grouped =
        std::ranges::none_of(draft.query.keys, [&](const Expr& key) { return !draft.repeats(key); });
    if (is_ratio && is_grouped)
      draft.decline(std::format(
          "{0} is a ratio, whose plain average may mislead; ask for the average {0} to get it anyway", measure->words));
    draft.assume(std::format("{} does not add up, so it is averaged.", measure->words));
  }
}

}  // namespace

void check_meaning(Draft& draft) {
  mend_negative_spending(draft);
  if (!mend_repeated_attributes(draft)) mend_snapshots(draft);
  check_ratios(draft);
}

}  // namespace sleuth::plan
