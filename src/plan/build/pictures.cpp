// Questions about the shape of the data: scatter plots, correlations, histograms and duplicates.
#include <algorithm>
#include <cmath>

#include "plan/build/draft.hpp"

namespace sleuth::plan {
namespace {

constexpr std::uint64_t most_bars = 25;

bool is_continuous(const Draft& draft, const Expr& expr) {
  const ColumnFacts* column = draft.catalog.column(expr);
  return draft.catalog.is_measure(expr) &&
         (column == nullptr || column->distinct() > most_bars || column->source->type.kind != table::Kind::integer);
}

// A round width that gives ten to twenty-five bins.
double bin_width(double range) {
  const double rough = range / 20;
  const double power = std::pow(10.0, std::floor(std::log10(rough)));
  return power * (rough <= power ? 1 : rough <= 2 * power ? 2 : rough <= 5 * power ? 5 : 10);
}

void read_scatter(Draft& draft) {
  std::vector<Clause*> axes;
  for (Clause& clause : draft.clauses) {
    const bool is_axis =
        clause.is(Kind::noun) || (clause.is(Kind::grouping) && clause.cue != Cue::series && clause.cue != Cue::per);
    if (!is_axis || clause.verb || !draft.catalog.is_measure(clause.expr)) continue;
    if (clause.kind == Kind::noun || is_continuous(draft, clause.expr) || draft.has(Cue::scatter))
      axes.push_back(&clause);
  }
  if (axes.size() != 2 || draft.has(Kind::quantity) || draft.query.cut || same(axes[0]->expr, axes[1]->expr)) return;
  const bool is_drawn = draft.has({Cue::scatter, Cue::chart});
  if (draft.has(Cue::correlation) && !is_drawn) {
    *axes[0] = {.kind = Kind::quantity, .expr = make(Op::correlation, {axes[0]->expr, axes[1]->expr})};
    axes[1]->used = draft.versus_explained = draft.take(Cue::correlation);
    draft.take(Cue::whether);
    return;
  }
  const auto groups = draft.all(Kind::grouping);
  const bool has_bars =
      std::ranges::any_of(groups, [&](const Clause* group) { return group != axes[1] && group->cue != Cue::series; });
  const bool is_paired = axes[1]->kind == Kind::grouping || axes[1]->lead.has(Cue::versus) ||
                         draft.has({Cue::relationship, Cue::correlation}) || is_drawn;
  if (!draft.has(Cue::scatter) && (!is_paired || (has_bars && !draft.has({Cue::relationship, Cue::correlation})) ||
                                   draft.has({Cue::bar, Cue::line})))
    return;
  // Two totals side by side are as likely as a cloud of points, unless a chart or a relationship was asked for.
  const auto adds = [&](const Clause* axis) { return draft.catalog.additivity(axis->expr) != Additivity::rate; };
  if (!is_drawn && groups.empty() && !draft.has({Cue::relationship, Cue::correlation}) &&
      std::ranges::all_of(axes, adds))
    return;
  const bool is_y_first = axes[1]->kind == Kind::grouping || axes[1]->lead.has(Cue::versus);
  draft.query.outputs = {axes[is_y_first ? 1 : 0]->expr, axes[is_y_first ? 0 : 1]->expr};
  draft.query.drawing = Drawing::scatter;
  axes[0]->used = axes[1]->used = draft.versus_explained = true;
  draft.take({Cue::relationship, Cue::correlation, Cue::whether});
  for (Clause* group : draft.all(Kind::grouping)) {
    if (!draft.query.series && !draft.catalog.is_measure(group->expr) && group->expr->op != Op::rows)
      draft.query.series = group->expr;
    group->kind = Kind::noun;
  }
}

void read_distribution(Draft& draft) {
  if (!draft.has({Cue::histogram, Cue::distribution}) || draft.query.cut) return;
  const bool is_counted =
      std::ranges::all_of(draft.all(Kind::quantity), [](const Clause* one) { return one->expr->op == Op::count; });
  const auto nouns = draft.all(Kind::noun);
  const auto spread =
      std::ranges::find_if(nouns, [](const Clause* noun) { return noun->expr->op != Op::rows && !noun->attached; });
  if (spread == nouns.end() || !is_counted) return;
  Clause& clause = **spread;
  const ColumnFacts* column = draft.catalog.column(clause.expr);
  // "The breakdown of revenue by region" is each region's revenue.
  if (draft.has(Kind::grouping) && !draft.has(Cue::histogram) &&
      (draft.catalog.is_measure(clause.expr) || clause.plural)) {
    if (draft.catalog.is_measure(clause.expr) && draft.catalog.additivity(clause.expr) == Additivity::rate)
      draft.decline("the distribution could be drawn as bins or as averages");
    return;
  }
  if (is_continuous(draft, clause.expr)) {
    if (column == nullptr || column->most <= column->least) draft.reject("only a column can be put into bins");
    // Income is no part of the range of spending.
    const bool is_outflow = column->is_money && column->least < 0 && speaks_of_spending(draft) &&
                            draft.probes.is_mostly_negative(column->id);
    clause.expr = make(Op::bin, {clause.expr, number_expr(bin_width((is_outflow ? 0 : column->most) - column->least))});
  }
  clause.kind = Kind::grouping;
  clause.cue = Cue::histogram;
  draft.query.drawing = Drawing::bar;
  if (!draft.has(Kind::quantity)) draft.query.outputs.push_back(draft.row_count());
}

void read_duplicates(Draft& draft) {
  if (!draft.take(Cue::duplicates)) return;
  Query& query = draft.query;
  const Expr count = draft.row_count();
  if (draft.has(Kind::quantity))
    draft.decline("duplicates could be counted with or without their first copies; ask to list them");
  bool whole_rows = !draft.has(Kind::noun);
  for (Clause& clause : draft.clauses) {
    if (!clause.is(Kind::noun) && !clause.is(Kind::grouping)) continue;
    if (clause.expr->op != Op::rows) add_new(query.keys, clause.expr);
    whole_rows = whole_rows || is_a(clause.text, Cue::records);
    clause.used = true;
  }
  if (query.keys.empty()) {
    if (!whole_rows) draft.decline("the question does not say which columns make a duplicate");
    for (const ColumnFacts& column : draft.catalog.table(draft.home).columns)
      query.keys.push_back(column_expr(column.id));
  } else {
    for (const Expr& key : query.keys) query.filters.push_back(negated(make(Op::missing, {key})));
  }
  query.outputs.push_back(count);
  query.having.push_back(make(Op::greater, {count, number_expr(1)}));
  draft.take(Cue::whether);
}

}  // namespace

void read_pictures(Draft& draft) {
  read_duplicates(draft);
  read_scatter(draft);
  read_distribution(draft);
}

}  // namespace sleuth::plan
