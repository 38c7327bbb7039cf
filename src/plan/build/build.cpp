#include "plan/build/build.hpp"

#include <algorithm>
#include <format>

#include "base/names.hpp"
#include "plan/build/draft.hpp"

namespace sleuth::plan {
namespace {

void read_drawing(Draft& draft) {
  Query& query = draft.query;
  if (draft.take({Cue::chart, Cue::histogram}) && query.drawing == Drawing::unsaid) query.drawing = Drawing::any;
  if (draft.has(Cue::pie)) draft.assume("The parts are drawn as bars, not as a pie.");
  if (draft.take({Cue::bar, Cue::pie})) query.drawing = Drawing::bar;
  if (draft.take(Cue::line)) query.drawing = Drawing::line;
  if (draft.take(Cue::scatter)) query.drawing = Drawing::scatter;
}

// "In minutes" converts the outputs that are in another unit of time.
void read_unit(Draft& draft) {
  for (Clause* marker : draft.all(Kind::marker)) {
    if (marker->cue != Cue::in) continue;
    const Unit wanted = *unit_named(marker->text);
    const auto convert = [&](const Expr& node) {
      const ColumnFacts* column = draft.catalog.column(node);
      if (node->op == Op::elapsed && wanted.dimension == "time") {
        marker->used = true;
        return make({.op = Op::elapsed, .args = node->args, .text = marker->text});
      }
      if (column == nullptr || !column->unit || column->unit->dimension != wanted.dimension) return node;
      marker->used = true;
      if (column->unit->size == wanted.size) return node;
      const bool smaller = wanted.size < column->unit->size;
      const Expr factor = number_expr(smaller ? column->unit->size / wanted.size : wanted.size / column->unit->size);
      return named(make(smaller ? Op::multiply : Op::divide, {node, factor}),
                   std::format("{} in {}s", column->head(), wanted.name));
    };
    // Whole rows have a column in most units.
    if (draft.query.cut && !draft.query.is_grouped() && draft.query.outputs.size() > 4 &&
        draft.catalog.is_time(draft.query.order.empty() ? draft.query.outputs.front() : draft.query.order.front().by))
      continue;
    for (Expr& output : draft.query.outputs) output = rewrite(output, convert);
    for (Order& order : draft.query.order) order.by = order.by ? rewrite(order.by, convert) : nullptr;
  }
}

// "Is the average price over 100?" and "are there any late orders?" have a yes or a no for an answer.
void read_yes_or_no(Draft& draft) {
  Query& query = draft.query;
  const bool asks_any = std::ranges::any_of(
      draft.clauses, [](const Clause& clause) { return clause.marks(Cue::whether) && !clause.text.empty(); });
  if (!draft.take(Cue::whether)) return;
  const bool asks_more = draft.glue(0, draft.clauses.size() - 1).has(Cue::list);
  const bool lists =
      asks_any && !asks_more && !query.is_grouped() && !query.cut && !query.filters.empty() && !query.distinct;
  if (lists) {
    const Expr count = make(Op::count, {rows_expr(query.table)});
    query = {.table = query.table,
             .filters = query.filters,
             .outputs = {count, named(make(Op::greater, {count, number_expr(0)}), "any")},
             .rows_name = query.rows_name,
             .caveat = query.caveat,
             .assumptions = query.assumptions};
  } else if (!query.cut || !draft.joiners.has(Cue::or_)) {
    draft.decline("the planner answers only the simplest questions of yes or no");
  }
}

void account_for_total(Draft& draft) {
  const Query& query = draft.query;
  // "The lowest total of A and B" is a sum that no single column holds.
  const auto joins_nouns = [](const Clause& clause) { return clause.lead.has(Cue::and_); };
  const auto total = std::ranges::find(draft.clauses, Cue::combined, &Clause::cue);
  const auto extreme = std::ranges::find(draft.clauses, Kind::extreme, &Clause::kind);
  const bool is_of_ranked = extreme != draft.clauses.end() && total < extreme &&
                            (extreme->lead.has({Cue::of, Cue::for_}) ||
                             (total->text == "in total" && draft.after(*total).lead.has({Cue::of, Cue::for_})));
  if (query.cut && query.cut->count > 1 && draft.has(Cue::combined) &&
      (is_of_ranked || (!base::is_one_of(total->text, {"total", "overall"}) &&
                        (!query.is_grouped() || draft.clauses.front().kind == Kind::quantity))))
    draft.decline("that could be one figure for all of them, or one for each");
  const auto is_parent = [&](std::size_t table) {
    return table != query.table && draft.catalog.paths().reaches(query.table, table);
  };
  const auto is_kind = [&](const Clause& clause) {
    return clause.kind == Kind::noun && draft.is_entity(clause.expr) && draft.repeats(clause.expr);
  };
  if (query.cut && !query.is_grouped() && draft.has(Cue::combined) && total->text == "in total" &&
      (std::ranges::any_of(draft.mentioned_tables(), is_parent) || std::ranges::any_of(draft.clauses, is_kind)))
    draft.decline("it is not clear what the total is of");
  if (query.is_grouped() || (query.cut && std::ranges::none_of(total, draft.clauses.end(), joins_nouns)))
    draft.take(Cue::combined);
}

void check_leftovers(Draft& draft) {
  const Query& query = draft.query;
  const auto has_choices = [](const Expr& filter) {
    const auto is_choice = [](const Expr& node) { return node->op == Op::one_of && node->args.size() > 2; };
    return filter->op == Op::exists && std::ranges::any_of(nodes_of(filter, true), is_choice);
  };
  if (draft.has(Cue::both) && std::ranges::any_of(query.filters, has_choices))
    draft.decline("\"and\" could mean both or either");
  draft.take({Cue::instead, Cue::only, Cue::both, Cue::currency, Cue::now});
  const auto is_measure = [&](const Clause& clause) { return clause.expr && draft.catalog.is_measure(clause.expr); };
  if (query.is_grouped() || std::ranges::any_of(draft.clauses, is_measure)) draft.take(Cue::how_much);
  account_for_total(draft);
  if (query.cut || std::ranges::any_of(query.outputs, [](const Expr& output) {
        return output->op == Op::maximum || output->op == Op::minimum;
      }))
    draft.take(Cue::single);
  if (!query.keys.empty() || query.outputs.size() > 1) draft.take({Cue::compare, Cue::relationship, Cue::distribution});
  if (!query.is_grouped()) draft.take(Cue::whole_rows);
  for (const Clause& clause : draft.clauses) {
    if (clause.lead.has(Cue::or_)) draft.reject("it is not clear what \"or\" joins");
    if (clause.lead.has(Cue::versus) && !draft.versus_explained)
      draft.reject("it is not clear what is compared with what");
    if (clause.used || clause.kind == Kind::end) continue;
    const std::string words = clause.expr ? draft.words(clause.expr) : clause.text;
    draft.reject(words.empty() ? "the parts of the question do not fit together"
                               : std::format("it is not clear how \"{}\" fits into the question", words));
  }
}

void run_stages(Draft& draft) {
  for (const auto stage : {check_wording,
                           anchor,
                           place_times,
                           settle_thresholds,
                           settle_counts,
                           demote_extremes,
                           pick_leader,
                           join_conditions,
                           apply_quantifiers,
                           apply_denials,
                           apply_group_conditions,
                           read_shares,
                           read_contrasts,
                           read_averages_per,
                           read_ranking,
                           read_pictures,
                           read_drawing,
                           read_outputs,
                           read_series,
                           read_order,
                           read_unit,
                           settle_joins,
                           read_yes_or_no,
                           check_leftovers,
                           check_form,
                           check_groups,
                           check_sense,
                           check_asked,
                           check_faithful,
                           check_dates,
                           check_roles,
                           check_borrowing,
                           check_things,
                           check_grain,
                           mend_signs,
                           mend_directions,
                           check_meaning,
                           check_cells,
                           check_extra_rows,
                           check_contents,
                           check_form}) {
    stage(draft);
  }
}

}  // namespace

std::expected<std::vector<Reading>, Rejection> build(const Clauses& clauses, const Catalog& catalog, Probes& probes,
                                                     Day today) {
  std::vector<Reading> readings;
  try {
    for (std::size_t choice = 0, choices = 1; choice < choices; ++choice) {
      Draft draft{.catalog = catalog, .probes = probes, .today = today, .clauses = clauses, .choice = choice};
      run_stages(draft);
      choices = draft.choices;
      readings.push_back({std::move(draft.query), draft.cost});
    }
  } catch (Rejection& rejection) {
    rejection.unsafe = rejection.unsafe || !readings.empty();
    return std::unexpected(std::move(rejection));
  }
  return readings;
}

}  // namespace sleuth::plan
