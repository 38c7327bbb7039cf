// Two sides set against each other: side by side, by their difference, or by the growth from one to the other.
#include <algorithm>

#include "plan/build/draft.hpp"

namespace sleuth::plan {
namespace {

constexpr const char* no_ranking_of_sides = "the ranking could be within each, or of all together";

Clause* list_clause(Draft& draft) {
  const auto conditions = draft.all(Kind::condition);
  const auto found = std::ranges::find(conditions, Cue::versus, &Clause::cue);
  return found == conditions.end() || draft.sides.empty() ? nullptr : *found;
}

// The coarsest grain of which a period is a whole number.
Grain grain_of(const Period& period) {
  for (const Grain grain : {Grain::year, Grain::quarter, Grain::month, Grain::week}) {
    if (start_of(*period.from, grain) == period.from && start_of(*period.to, grain) == period.to) return grain;
  }
  return Grain::day;
}

Expr during(const Expr& like, const Period& period) {
  return make({.op = Op::during, .args = like->args, .period = period});
}

// "From Q2 to Q3" has its two ends for sides; "in Q3" has the quarter before, or the same one a year before.
void sides_from_stretch(Draft& draft, Clause* periodic) {
  for (Clause* clause : draft.all(Kind::condition)) {
    const Period& period = clause->expr->period;
    if (clause->expr->op != Op::during || !period.from || !period.to) continue;
    if (clause->cue == Cue::between) {
      if (periodic != nullptr) return;
      const Grain grain = clause->stretch.first->grain;
      if (grain != clause->stretch.last->grain) draft.decline("the two periods are of different lengths");
      draft.sides = {during(clause->expr, {period.from, moved(*period.from, grain, 1)}),
                     during(clause->expr, {moved(*period.to, grain, -1), period.to})};
    } else {
      const bool is_year = periodic != nullptr && periodic->expr->op == Op::column &&
                           draft.catalog[periodic->expr->column].meaning.is_year;
      const Grain lag = periodic == nullptr                ? grain_of(period)
                        : is_year                          ? Grain::year
                        : periodic->expr->op == Op::period ? periodic->expr->grain
                                                           : Grain::month;
      if (moved(*period.from, lag, 1) < period.to) return;
      draft.sides = {during(clause->expr, {moved(*period.from, lag, -1), moved(*period.to, lag, -1)}), clause->expr};
      if (periodic != nullptr) periodic->used = true;
    }
    clause->cue = Cue::versus;
    clause->expr = make(Op::any, draft.sides);
    return;
  }
}

// Takes every clause that names the one quantity that is compared.
Expr take_compared(Draft& draft) {
  Exprs found;
  for (Clause& clause : draft.clauses) {
    const bool is_measure = clause.is(Kind::noun) && draft.catalog.is_measure(clause.expr);
    if (clause.is(Kind::extreme) && clause.expr) add_new(found, draft.summarised(std::exchange(clause.expr, nullptr)));
    if (!is_measure && !clause.is(Kind::quantity)) continue;
    add_new(found, draft.summarised(clause.expr));
    clause.used = true;
  }
  const Clause* subject = draft.has(Kind::extreme) ? subject_of(draft, *draft.all(Kind::extreme).front()) : nullptr;
  for (Clause* noun : draft.all(Kind::noun)) {
    if (!found.empty() || noun == subject || noun->verb || !draft.is_entity(noun->expr)) continue;
    if (noun->lead.has(Cue::which)) continue;
    if (draft.catalog.is_time(noun->expr) && draft.sides[0]->op == Op::during)
      draft.decline("the planner does not count the time between two dates that are named");
    found.push_back(draft.summarised(noun->expr));
    noun->used = true;
  }
  if (found.empty() && draft.has(Cue::difference)) found.push_back(draft.row_count());
  if (found.size() != 1) draft.reject("the question does not say what is compared");
  return found.front();
}

void add_quantity(Draft& draft, const Expr& expr) {
  draft.clauses.insert(draft.clauses.end() - 1, {.kind = Kind::quantity, .expr = expr});
}

void read_growth(Draft& draft) {
  if (draft.sides.size() != 2 || draft.sides[0]->op != Op::during) draft.reject("growth needs two periods to compare");
  if (draft.sides[1]->period.from < draft.sides[0]->period.from) std::swap(draft.sides[0], draft.sides[1]);
  const Expr quantity = take_compared(draft);
  const Expr before = limited(quantity, draft.sides[0]);
  const Expr after = limited(quantity, draft.sides[1]);
  const bool falls = draft.take(Cue::fall);
  const bool percent = draft.take({Cue::share, Cue::in_percent});
  draft.take({Cue::growth, Cue::difference, Cue::by_how_much});
  const Expr change =
      named(make(Op::subtract, falls ? Exprs{before, after} : Exprs{after, before}), falls ? "fall" : "change");
  const Expr rate = make({.op = Op::divide,
                          .args = {named(change, ""), before},
                          .text = "fraction",
                          .name = falls ? "relative fall" : "growth"});
  const Expr growth = percent ? as_percent(rate) : rate;
  for (Clause* extreme : draft.all(Kind::extreme)) extreme->expr = percent || draft.fork(2) == 0 ? growth : change;
  for (const Expr& output : {before, after, change, growth}) add_quantity(draft, output);
}

void read_difference(Draft& draft) {
  const auto markers = draft.all(Kind::marker);
  const std::string said = (*std::ranges::find_if(markers, [](const Clause* one) {
                             return one->marks({Cue::difference, Cue::by_how_much});
                           }))->text;
  draft.take({Cue::difference, Cue::by_how_much});
  Exprs pair;
  if (draft.sides.empty()) {
    for (Clause& clause : draft.clauses) {
      if (!clause.is(Kind::quantity) && !(clause.is(Kind::noun) && draft.catalog.is_measure(clause.expr))) continue;
      pair.push_back(draft.summarised(clause.expr));
      clause.used = true;
    }
    if ((!pair.empty() && pair[0]->op == Op::average && draft.has(Cue::combined)) || draft.has(Cue::on_average))
      draft.decline("the difference could be of totals or of each row");
    if (pair.size() == 2 && pair[0]->op != Op::maximum && pair[0]->op != Op::minimum && draft.has(Kind::noun) &&
        !draft.has(Kind::grouping)) {
      draft.decline("the difference could be of totals or of each row");
    }
  } else {
    const Expr quantity = take_compared(draft);
    for (const Expr& side : draft.sides) pair.push_back(limited(quantity, side));
  }
  if (pair.size() != 2 || same(pair[0], pair[1])) draft.reject("a difference needs two things to compare");
  const bool less = said.ends_with("less") || said.ends_with("fewer") || said.ends_with("lower");
  const Expr signed_gap = make(Op::subtract, {pair[less ? 1 : 0], pair[less ? 0 : 1]});
  const Expr gap = named(said.starts_with("how") ? signed_gap : make(Op::size, {signed_gap}), "difference");
  for (Clause* extreme : draft.all(Kind::extreme)) extreme->expr = gap;
  for (const Expr& output : {pair[0], pair[1], gap}) add_quantity(draft, output);
}

Expr key_of_sides(const Draft& draft) {
  const Expr& first = draft.sides.front();
  const auto is_plain = [](const Expr& side) {
    const Expr& plain = side->op == Op::negate ? side->args[0] : side;
    return plain->op == Op::yes || side->op == Op::equal || (side->op == Op::one_of && side->args.size() == 2);
  };
  if (std::ranges::all_of(draft.sides, is_plain)) return (first->op == Op::negate ? first->args[0] : first)->args[0];
  if (first->op == Op::during && first->period.from && first->period.to) {
    const Grain grain = grain_of(first->period);
    const auto is_one_grain = [&](const Expr& side) {
      return side->period.from && moved(*side->period.from, grain, 1) == side->period.to;
    };
    if (std::ranges::all_of(draft.sides, is_one_grain)) {
      return draft.catalog[first->args[0]->column].meaning.is_year ? first->args[0]
                                                                   : period_expr(first->args[0], grain);
    }
  }
  return make(Op::side, draft.sides);
}

// Whether "A and B" asks for one figure each, and not for one of both.
bool is_side_by_side(Draft& draft) {
  if (draft.joiners.has(Cue::versus) || draft.has(Cue::compare)) return true;
  // "In total, for women and men" leaves no one out, so it asks for each.
  const auto adds_them = [&](const Clause& marker) {
    const ColumnFacts* key = draft.catalog.column(key_of_sides(draft));
    return marker.cue == Cue::combined &&
           (!marker.text.ends_with("total") || key == nullptr || key->distinct() != draft.sides.size());
  };
  if (draft.first(Kind::marker, adds_them) != nullptr) return false;
  const auto extremes = draft.all(Kind::extreme);
  if (!extremes.empty()) {
    const Clause* subject = subject_of(draft, *extremes.front());
    // "The oldest man and woman".
    const Clause* list = list_clause(draft);
    if (list == &draft.after(*extremes.front()) && list->lead.empty() && list->attached &&
        extremes.front()->count == 0 && subject != nullptr && !subject->plural && draft.joiners.has(Cue::and_))
      draft.decline(no_ranking_of_sides);
    return subject == nullptr || draft.settles(subject->expr, draft.sides.front());
  }
  const auto quantities = draft.all(Kind::quantity);
  const bool is_drawn = draft.has({Cue::chart, Cue::bar, Cue::line, Cue::pie});
  const bool is_total = quantities.size() == 1 && quantities[0]->expr->op == Op::sum;
  const auto is_measure = [&](const Clause* noun) { return draft.catalog.is_measure(noun->expr); };
  const bool lists = quantities.empty() &&
                     (std::ranges::none_of(draft.all(Kind::noun), is_measure) || !draft.repeats(key_of_sides(draft)));
  if (is_drawn || lists) return is_drawn;
  // Two sides that are all there is are named to be told apart.
  const ColumnFacts* column = draft.catalog.column(key_of_sides(draft));
  if (column != nullptr && column->distinct() == draft.sides.size()) return true;
  if (quantities.empty() || quantities[0]->expr->op == Op::count)
    draft.decline("\"and\" could ask for one figure or for one each");
  return !is_total;
}

}  // namespace

void read_contrasts(Draft& draft) {
  const auto groups = draft.all(Kind::grouping);
  const auto periodic = std::ranges::find(groups, Cue::growth, &Clause::cue);
  const bool has_series = std::ranges::any_of(draft.clauses, [&](const Clause& clause) {
    return (clause.is(Kind::grouping) || clause.is(Kind::noun)) && clause.cue != Cue::growth && !clause.verb &&
           draft.catalog.is_time(clause.expr);
  });
  const bool grows = draft.has({Cue::growth, Cue::fall}) || periodic != groups.end();
  if (grows && !has_series && draft.sides.empty())
    sides_from_stretch(draft, periodic != groups.end() ? *periodic : nullptr);
  Clause* list = list_clause(draft);
  draft.versus_explained = draft.versus_explained || list != nullptr;
  const bool differs =
      draft.has(Cue::difference) || (draft.has(Cue::by_how_much) && !draft.has(Kind::extreme) && !grows);
  if (list != nullptr && (grows || (differs && draft.has({Cue::share, Cue::in_percent}))) && !has_series) {
    read_growth(draft);
  } else if (differs && !(list == nullptr && draft.all(Kind::quantity).size() == 1 && !groups.empty())) {
    draft.versus_explained = true;
    read_difference(draft);
  } else if (list != nullptr && is_side_by_side(draft)) {
    const bool ranks = draft.has(Kind::extreme) && subject_of(draft, *draft.all(Kind::extreme).front()) == nullptr;
    const bool has_subject = draft.has(Kind::extreme) && !ranks;
    const Expr key = key_of_sides(draft);
    if (has_subject && draft.joiners.has(Cue::versus) && !draft.has(Cue::by_how_much) &&
        !draft.settles(subject_of(draft, *draft.all(Kind::extreme).front())->expr, key))
      draft.decline(no_ranking_of_sides);
    list->used = draft.sides.size() == 2 && same(negated(draft.sides[0]), draft.sides[1]);
    if (!has_subject)
      draft.clauses.insert(draft.clauses.end() - 1, {.kind = Kind::grouping, .cue = Cue::versus, .expr = key});
  }
}

}  // namespace sleuth::plan
