// Decides whether the question wants single rows or totals.
#include <algorithm>
#include <format>

#include "plan/build/draft.hpp"

namespace sleuth::plan {
namespace {

bool has_figures(const Draft& draft) {
  return draft.has(Kind::quantity) || !draft.query.outputs.empty() || !draft.query.having.empty();
}

void sort_by(Draft& draft, Clause& measure) {
  measure.kind = Kind::sort;
  // What numbers the rows runs upwards.
  const ColumnFacts* column = draft.catalog.column(measure.expr);
  const bool is_place = column != nullptr && (column->words == "order" || is_a(column->words, Cue::standing));
  measure.cue = is_place ? Cue::sort : Cue::rank;
  for (Clause* sort : draft.all(Kind::sort)) {
    measure.cue = sort->cue;
    sort->used = !sort->expr;
  }
}

// "Sorted by rank, then by age".
void continue_sorts(Draft& draft) {
  bool sorts = false;
  for (Clause& clause : draft.clauses) {
    if (sorts && clause.is(Kind::grouping) && clause.cue == Cue::by &&
        clause.lead.has({Cue::and_, Cue::comma, Cue::filler})) {
      clause.kind = Kind::sort;
      clause.cue = Cue::sort;
      clause.lead.add(Cue::filler);
    }
    const bool is_next_key = clause.lead.is_just({Cue::and_, Cue::filler}, Cue::comma);
    if (sorts && clause.is(Kind::noun) && is_next_key && !clause.attached && clause.expr->op != Op::rows) {
      clause.cue = draft.before(clause)->kind == Kind::sort ? draft.before(clause)->cue : Cue::sort;
      clause.kind = Kind::sort;
    }
    if (clause.kind != Kind::marker) sorts = clause.is(Kind::sort) && clause.expr;
  }
}

// "Customers by revenue" sorts the customers; "price by rating" groups, where ratings are few.
void read_measure_groupings(Draft& draft) {
  const auto is_sortable = [&](const Clause& noun) {
    return draft.is_entity(noun.expr) && !noun.attached && !noun.verb;
  };
  const Clause* sorted = draft.first(Kind::noun, is_sortable);
  const bool is_measured = has_figures(draft) || draft.has_measure();
  const bool counts =
      draft.first(Kind::quantity, [](const Clause& quantity) { return is_count(quantity.expr); }) != nullptr;
  const bool ranks = draft.has(Kind::sort) || (sorted != nullptr && draft.repeats(sorted->expr) && !is_measured);
  for (Clause* group : draft.all(Kind::grouping)) {
    const ColumnFacts* column = draft.catalog.column(group->expr);
    const bool has_few = column != nullptr && !column->is_money && column->distinct() <= (is_measured ? 120 : 12);
    const bool sorts = draft.catalog.is_measure(group->expr) && group->cue == Cue::by && (ranks || !has_few);
    // "The average price per kg" divides, and in a way that the grammar does not know.
    const bool is_measure = draft.catalog.is_measure(group->expr);
    if (is_measure && !sorts && group->cue != Cue::series &&
        (!has_few || (group->cue == Cue::per && draft.catalog.additivity(group->expr) != Additivity::rate &&
                      !(column->is_small_count() && counts)))) {
      draft.reject(std::format("{} is a measure, not something to group by", draft.words(group->expr)));
    }
    if (!sorts && !aggregates(group->expr)) continue;
    if (sorted == nullptr && !draft.has(Kind::sort)) {
      draft.reject(std::format("{} has too many values to group by", draft.words(group->expr)));
    }
    sort_by(draft, *group);
  }
}

// "Rank regions by revenue" needs each region's total.
void group_what_is_ranked(Draft& draft) {
  for (Clause* sort : draft.all(Kind::sort)) {
    Clause* owner = sort->expr ? draft.owner(draft.index(*sort)) : nullptr;
    if (owner == nullptr || owner->kind != Kind::noun || draft.has(Kind::grouping)) continue;
    if (!aggregates(sort->expr)) {
      if (!draft.catalog.is_measure(sort->expr) || draft.settles(owner->expr, sort->expr)) continue;
      const auto is_listed = [&](const Clause& noun) {
        return same(noun.expr, sort->expr) && noun.lead.has({Cue::and_, Cue::comma}) &&
               draft.catalog.additivity(noun.expr) == Additivity::rate;
      };
      if (draft.first(Kind::noun, is_listed) != nullptr) continue;
      // A tutor's age is not that of the learners.
      if (draft.catalog.additivity(sort->expr) == Additivity::rate &&
          lies_beyond(draft, table_of(owner->expr), sort->expr))
        draft.reject(std::format("it is not clear whose {} is meant", draft.words(sort->expr)));
      if (sort->cue != Cue::rank && draft.repeats(owner->expr))
        draft.decline("the order could be of single rows or of totals");
    }
    sort->expr = draft.summarised(sort->expr);
    owner->is_key = true;
    if (!draft.has(Kind::quantity)) draft.query.outputs.push_back(sort->expr);
  }
}

// "For each farm, its horses" groups nothing.
bool is_of_single_rows(Draft& draft, const Clause& group) {
  const auto needs_group = [&](const Clause& noun) {
    return noun.expr->op == Op::rows || !draft.settles(group.expr, noun.expr);
  };
  return !draft.repeats(group.expr) && draft.first(Kind::noun, needs_group) == nullptr;
}

// "The manager of each region" lists; "customers by region" counts.
bool lists_by_group(Draft& draft) {
  const auto is_listed = [&](const Clause& noun) {
    // "Intake by species" asks for no intake dates.
    const ColumnFacts* column = draft.catalog.column(noun.expr);
    if (column != nullptr && noun.lead.empty() && column->words == noun.text + " date") return false;
    const bool is_asked = !noun.plural || noun.text.ends_with("name") || noun.lead.has({Cue::what, Cue::which});
    return noun.expr->op != Op::rows && !noun.attached && is_asked;
  };
  return !draft.is_drawn() && !draft.has_measure() && draft.first(Kind::noun, is_listed) != nullptr &&
         !draft.has({Cue::share, Cue::fraction, Cue::distribution, Cue::growth, Cue::running});
}

// "Cost per km" divides, and "lunch by gender" asks how many have each, not which pairs there are.
void check_not_crossed(Draft& draft, const Clause& group) {
  if (group.cue == Cue::per && draft.catalog.is_measure(group.expr))
    draft.reject(std::format("{} is a measure, not something to group by", draft.words(group.expr)));
  const auto is_crossed = [&](const Clause& noun) {
    const ColumnFacts* column = draft.catalog.column(noun.expr);
    return column != nullptr && column->distinct() <= 10 && !column->names_individuals() && !noun.plural &&
           !noun.distinct && !draft.settles(group.expr, noun.expr) && !draft.settles(noun.expr, group.expr);
  };
  if (group.cue == Cue::by && draft.all(Kind::noun).size() == 1 && draft.first(Kind::noun, is_crossed) != nullptr)
    draft.decline("the pairs could be counted or listed");
}

void list_needless_groups(Draft& draft) {
  if (has_figures(draft)) return;
  const bool only_lists = lists_by_group(draft);
  for (Clause* group : draft.all(Kind::grouping)) {
    if (!only_lists && !is_of_single_rows(draft, *group)) continue;
    check_not_crossed(draft, *group);
    // "Names by hire date" are in that order.
    if (only_lists && group->cue == Cue::by && group->expr->op == Op::column && draft.catalog.is_time(group->expr) &&
        !draft.has(Kind::sort)) {
      group->kind = Kind::sort;
      continue;
    }
    group->kind = Kind::noun;
    group->is_key = true;
    draft.query.distinct = only_lists && draft.repeats(group->expr) && draft.all(Kind::noun).size() == 2;
  }
}

bool is_of_named_rows(const Draft& draft, const Expr& measure) {
  return std::ranges::any_of(draft.query.filters, [&](const Expr& filter) {
    const auto column = filter->op == Op::one_of || filter->op == Op::equal ? sole_column(filter) : std::nullopt;
    return column && draft.catalog[*column].unique && draft.settles(column_expr(*column), measure);
  });
}

// Whether a bare measure is to be added up: "revenue in March", but not "the heights of the mountains".
bool asks_for_total(Draft& draft, const Clause& measure) {
  const auto is_own_rows = [&](const Clause& noun) {
    return same(noun.expr, rows_expr(draft.home)) && !noun.verb && !noun.attached;
  };
  const auto is_axis = [&](const Clause& noun) { return !draft.catalog.is_measure(noun.expr); };
  const bool names_rows = draft.first(Kind::noun, is_own_rows) != nullptr;
  if (measure.distinct || is_of_named_rows(draft, measure.expr)) return false;
  if (draft.catalog.additivity(measure.expr) == Additivity::rate) {
    return draft.is_drawn() && !names_rows && draft.first(Kind::noun, is_axis) != nullptr;
  }
  const ColumnFacts* column = draft.catalog.column(measure.expr);
  if (column == nullptr || measure.verb || draft.has({Cue::how_much, Cue::combined})) return true;
  // Two teams may share a ground.
  if (is_a(column->words, Cue::fixture) && measure.lead.has(Cue::the)) return false;
  if (column->has_word_of(Cue::flow)) return !(measure.plural && names_rows);
  const bool enumerates = measure.lead.has({Cue::list, Cue::all}) && draft.query.filters.empty();
  return !names_rows && !enumerates && (column->is_money || column->unit || !measure.plural);
}

bool wants_totals(Draft& draft) {
  if (draft.has(Kind::quantity) || draft.has(Kind::grouping) || !draft.query.having.empty()) return true;
  if (!draft.query.outputs.empty()) return aggregates(draft.query.outputs.front());
  if (!draft.has_measure() || draft.has(Kind::sort) || draft.query.cut) return false;
  const auto nouns = draft.all(Kind::noun);
  return std::ranges::all_of(nouns, [&](const Clause* noun) {
    if (draft.catalog.is_measure(noun->expr)) return asks_for_total(draft, *noun);
    // Any other column that is asked for belongs to single rows.
    return noun->verb || noun->attached || draft.reads(noun->expr) ||
           (noun->expr->op == Op::rows && noun != nouns.front()) || (draft.is_drawn() && draft.repeats(noun->expr));
  });
}

// "A bar chart of origin" counts the rows of each.
void group_what_is_drawn(Draft& draft) {
  const auto is_class = [&](const Clause& noun) { return draft.is_entity(noun.expr) && draft.repeats(noun.expr); };
  if (!draft.is_drawn() || draft.query.drawing == Drawing::scatter || draft.query.cut || wants_totals(draft)) return;
  if (draft.all(Kind::noun).size() > 2 || draft.first(Kind::noun, is_class) == nullptr) return;
  for (Clause* noun : draft.all(Kind::noun)) noun->kind = noun->expr->op == Op::rows ? Kind::noun : Kind::grouping;
}

}  // namespace

void read_outputs(Draft& draft) {
  for (Clause* condition : draft.all(Kind::condition)) {
    draft.query.filters.push_back(condition->expr);
    condition->used = true;
  }
  continue_sorts(draft);
  if (!draft.query.cut) read_measure_groupings(draft);
  group_what_is_ranked(draft);
  list_needless_groups(draft);
  group_what_is_drawn(draft);
  if (wants_totals(draft)) {
    read_totals(draft);
  } else {
    read_listing(draft);
  }
}

}  // namespace sleuth::plan
