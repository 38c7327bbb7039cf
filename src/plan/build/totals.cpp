// The figures of a grouped query. A noun that finds no place here is left over, and so rejects the reading.
#include "plan/build/totals.hpp"

#include <algorithm>
#include <format>

#include "card/inflect.hpp"

namespace sleuth::plan {
namespace {

// "Average mpg against cylinders", "cylinders, average mpg".
bool is_class_axis(const Draft& draft, const Clause& noun) {
  const ColumnFacts* column = draft.catalog.column(noun.expr);
  if (column == nullptr || (!column->has_classes() && !column->is_small_count()) || noun.verb ||
      draft.query.outputs.empty() || draft.query.keys.size() > 1)
    return false;
  const Clause& next = draft.after(noun);
  // "Boats counted by origin and engines".
  const Clause* before = draft.before(noun);
  if (column->is_small_count() && before != nullptr && before->kind == Kind::grouping && noun.lead.has(Cue::and_) &&
      draft.index(*before) > 0)
    return true;
  return draft.glue(0, draft.clauses.size() - 1).has(Cue::versus) || draft.has(Cue::relationship) || draft.is_drawn() ||
         (next.kind == Kind::quantity && next.lead.within(Cue::comma));
}

// Whether a verb adds nothing: "the units sold", or "vendors that were paid" in a table of payments.
bool is_idle_verb(const Draft& draft, const Clause& verb) {
  const Exprs& outputs = draft.query.outputs;
  if (!verb.verb || outputs.empty()) return false;
  const ColumnFacts* column = draft.catalog.column(verb.expr);
  const bool is_always_so = column != nullptr && draft.catalog.table(draft.home).main_measure == column->id &&
                            column->least > 0 && column->source->stats.null_count == 0;
  // In "fees paid" and "gallons bought", the verb only says what is done with what was named.
  const bool is_named = std::ranges::any_of(draft.clauses, [&](const Clause& other) {
    return !other.verb && other.used && &other < &verb && other.expr &&
           includes(outputs, draft.summarised(other.expr)) && draft.summarised(other.expr)->op == Op::sum;
  });
  // "Overtime pay" is no number of hours.
  const auto first = sole_column(outputs.front());
  const bool has_unit = first && draft.catalog[*first].unit;
  const bool is_dealing = (is_a(verb.text, Cue::trade) || (is_a(verb.text, Cue::spending) && !has_unit)) &&
                          column != nullptr && !column->has_word(verb.text) && !column->words.contains(verb.text);
  // "What did a conversion cost" is no number of conversions.
  if (verb.text == "cost" && first && !draft.catalog[*first].is_money) return false;
  const bool is_always_sold = column != nullptr && column->head() == "quantity" && column->least > 0;
  // "On discounted orders" are only some of them.
  if (verb.lead.has({Cue::in, Cue::for_, Cue::of}) && draft.after(verb).kind == Kind::noun && column != nullptr &&
      column->least == 0 && outputs.front()->op == Op::average)
    return false;
  return draft.reads(verb.expr) || (is_named && is_dealing) ||
         ((is_always_so || is_always_sold) && outputs.front()->op == Op::count_distinct);
}

// Whether a measure that nothing else has used is asked for.
bool is_wanted(const Draft& draft, const Clause& noun) {
  // A second figure is introduced by "and"; without it, the word is part of something that was not understood.
  const bool is_listed = noun.lead.has(list_joiners) || draft.after(noun).lead.has(list_joiners) ||
                         (noun.lead.has(Cue::with) && noun.lead.has({Cue::the, Cue::filler}) && draft.query.cut);
  if (!draft.query.outputs.empty()) return is_listed && !noun.verb;
  // "What did they spend" asks for an amount, and "what did they buy" does not.
  const ColumnFacts* column = draft.catalog.column(noun.expr);
  return !noun.verb || column == nullptr || draft.has(Cue::how_much) || column->words.contains(noun.text) ||
         (column->is_money && !is_a(noun.text, Cue::trade));
}

// "Average price and quantity" are two averages.
bool shares_last_summary(const Draft& draft, const Clause& noun) {
  const Clause* before = draft.before(noun);
  if (before == nullptr || draft.query.outputs.empty() || !noun.lead.has(list_joiners)) return false;
  const Expr& last = draft.query.outputs.back();
  const bool is_summary = last->op >= Op::sum && last->op <= Op::deviation && last->text.empty();
  return is_summary && before->kind == Kind::quantity && same(before->expr, last);
}

void check_default_summary(Draft& draft, const Clause& noun) {
  const ColumnFacts* column = draft.catalog.column(noun.expr);
  if (column == nullptr || column->meaning.additivity != Additivity::adds) return;
  const bool is_of_things =
      draft.catalog.table(column->id.table).times.empty() && !column->is_money && column->has_word_of(Cue::trait);
  if (column->accrues() && !is_of_things) return;
  // What a dog weighs is not the sum of its weighings.
  if (noun.text == "weigh" && !draft.has(Cue::combined) && std::ranges::none_of(draft.clauses, &Clause::plural))
    draft.decline(std::format("{} could be added up or averaged", column->words));
  const bool is_total =
      noun.verb || draft.has({Cue::how_much, Cue::combined}) ||
      (unit_named(noun.text) && draft.after(noun).lead.has(Cue::verb)) ||
      (column->unit && column->unit->dimension == "mass" &&
       is_a(card::name_words(draft.catalog.table(column->id.table).source->name).back(), Cue::accruing));
  const auto repeats = [&](const Expr& key) { return draft.repeats(key); };
  if (!is_total && std::ranges::all_of(draft.query.keys, repeats)) {
    draft.decline(std::format("{} could be added up or averaged", column->words));
  }
}

void place_measure(Draft& draft, Clause& noun) {
  Query& query = draft.query;
  const auto shows_it = [&](const Expr& output) { return includes(nodes_of(output), noun.expr); };
  noun.used = (std::ranges::any_of(query.outputs, shows_it) &&
               !(noun.verb && draft.after(noun).kind == Kind::noun && draft.after(noun).lead.empty())) ||
              includes(query.keys, noun.expr) || is_idle_verb(draft, noun);
  if (noun.used) return;
  // What someone is on "an hour" is no number of hours.
  if (noun.lead.has(Cue::article) && unit_named(noun.text) && !noun.plural) return;
  if (is_class_axis(draft, noun)) return add_paired_key(draft, noun);
  if (noun.distinct && !query.outputs.empty()) return add_key(draft, noun);
  if (take_attribute_of_key(draft, noun) || !is_wanted(draft, noun)) return;
  // "Average rent by district and floor area".
  if (const Clause* before = draft.before(noun); before != nullptr && before->kind == Kind::grouping &&
                                                 noun.lead.is_just(Cue::and_) && !query.outputs.empty() && !query.cut &&
                                                 !noun.plural && query.outputs.front()->op == Op::average)
    draft.decline(std::format("{} could be a figure, or what the rows are grouped by", draft.words(noun.expr)));
  const ColumnFacts* column = draft.catalog.column(noun.expr);
  const bool is_beside_figure = !query.outputs.empty() && !shares_last_summary(draft, noun) &&
                                (is_count(query.outputs.front()) || query.outputs.front()->op == Op::average);
  if (column != nullptr && column->is_small_count() && (is_beside_figure || draft.has(Cue::distribution)))
    draft.decline(std::format("{} could be a figure, or what the rows are grouped by", column->words));
  // "Mean yield against dose" is by dose, though "budget against actual" has two figures.
  const auto first = query.outputs.empty() ? std::nullopt : sole_column(query.outputs.front());
  if ((noun.lead.has(Cue::versus) || draft.after(noun).lead.has(Cue::versus)) && first &&
      query.outputs.front()->op == Op::average && column != nullptr && !column->is_money &&
      column->head() != draft.catalog[*first].head() && query.drawing != Drawing::scatter)
    draft.decline(std::format("{} could be a figure, or what the rows are grouped by", column->words));
  const auto shares_column = [&](const Expr& output) {
    return output != query.outputs.back() && sole_column(output) == sole_column(query.outputs.back());
  };
  if (shares_last_summary(draft, noun) && std::ranges::any_of(query.outputs, shares_column))
    draft.decline(std::format("it is not clear which figures of {} are wanted", draft.words(noun.expr)));
  if (shares_last_summary(draft, noun)) {
    noun.kind = Kind::quantity;
    noun.expr = make(query.outputs.back()->op, {noun.expr});
  } else {
    check_default_summary(draft, noun);
  }
  add_new(query.outputs, draft.summarised(noun.expr));
  noun.used = true;
}

// "Orders by region" counts them.
bool count_plural_noun(Draft& draft) {
  Clause* noun = draft.first(Kind::noun, [&](const Clause& one) {
    return (one.plural || one.expr->op == Op::rows) && !one.verb && !one.attached && draft.is_entity(one.expr) &&
           !draft.reads(one.expr);
  });
  if (noun == nullptr) return false;
  // "Harvest by crop" is as likely an amount.
  const auto accrues = [&](const ColumnFacts& column) {
    return column.is(Role::measure) && (column.accrues() || column.has_word(noun->text));
  };
  const bool is_mass = !noun->plural && !is_a(noun->text, Cue::people) && !draft.is_drawn() && noun->lead.empty();
  if (is_mass && std::ranges::any_of(draft.catalog.table(draft.home).columns, accrues))
    draft.decline("the question could ask for a count or for an amount");
  const ColumnFacts* kinds = draft.catalog.column(noun->expr);
  // "Show the titles of paintings by painters" lists them.
  const bool is_listed = kinds != nullptr && noun->lead.has(Cue::the) && noun->lead.has({Cue::list, Cue::what}) &&
                         !draft.is_drawn() && (noun->text.contains(" of ") || draft.after(*noun).lead.has(Cue::of));
  if (is_listed || noun->text.starts_with("name") ||
      (kinds != nullptr && kinds->distinct() <= 10 && !kinds->is_id() && !kinds->names_individuals() &&
       draft.is_drawn()))
    draft.reject(std::format("the {} could be counted or listed", card::plural(draft.words(noun->expr))));
  // To "compare the cities" is not to count them.
  if (kinds != nullptr && draft.before(*noun) != nullptr && draft.before(*noun)->marks(Cue::compare) &&
      kinds->distinct() <= 25)
    draft.reject("the question does not say what is compared");
  draft.cost += is_a(noun->text, Cue::money) ? 3 : 0;
  if (noun->expr->op == Op::period && noun->expr->grain == Grain::hour)
    draft.reject("no column tells how many hours there were");
  if (noun->expr->op == Op::rows) check_rows_are_things(draft, *noun, noun->expr);
  const ColumnId id = noun->expr->column;
  const bool is_label = noun->expr->op == Op::column && draft.catalog.is_label(id);
  draft.query.outputs.push_back(draft.summarised(is_label ? rows_expr(id.table) : noun->expr));
  noun->used = true;
  return true;
}

// So do "breakdowns by plant" and "a chart by plant".
void count_rows_unasked(Draft& draft) {
  bool is_implied = draft.is_drawn() || draft.has({Cue::distribution, Cue::share, Cue::fraction, Cue::compare});
  for (const Clause& clause : draft.clauses) {
    const bool is_value = clause.kind == Kind::condition && clause.cue != Cue::versus && !clause.text.empty();
    const bool is_rows = clause.kind == Kind::noun && clause.expr->op == Op::rows;
    if ((is_value && is_a(clause.text, Cue::money)) ||
        (is_rows && !clause.plural && is_a(first_word(clause.text), Cue::money)))
      draft.decline("the question could ask for a count or for an amount");
    is_implied = is_implied || (is_value && clause.lead.within({Cue::list, Cue::the, Cue::filler})) || is_rows;
  }
  if (!is_implied) draft.reject("the question does not say what to work out for each group");
  draft.cost += 2;
  draft.query.outputs.push_back(draft.row_count());
}

// "How many customers have more than 3 orders" counts the groups that the condition leaves.
void count_groups(Draft& draft, Clause& quantity) {
  Query& query = draft.query;
  if (query.finish.kind != Finish::Kind::none || draft.all(Kind::quantity).size() > 1) {
    draft.decline("too much is asked of the groups at once");
  }
  query.finish = {.kind = Finish::Kind::summary, .summary = Op::count};
  query.thing = quantity.expr->args[0];
  query.keys = query.thing->op == Op::rows ? draft.identity(quantity, query.thing) : Exprs{query.thing};
  query.outputs.push_back(draft.row_count());
  quantity.used = true;
}

void read_figures(Draft& draft) {
  Query& query = draft.query;
  for (Clause* quantity : draft.all(Kind::quantity)) {
    // "How many came in May and how many were late" is not one count of both.
    if (includes(query.outputs, quantity->expr) && quantity->lead.has(Cue::and_) && query.filters.size() > 1)
      draft.decline("it is not clear which conditions belong to which figure");
    add_new(query.outputs, quantity->expr);
    quantity->used = true;
  }
  for (const bool verbs : {false, true}) {
    for (Clause* noun : draft.all(Kind::noun)) {
      if (noun->verb == verbs && draft.catalog.is_measure(noun->expr)) place_measure(draft, *noun);
    }
  }
  draft.versus_explained = draft.versus_explained || query.outputs.size() > 1;
  for (const Expr& condition : query.finish.kind == Finish::Kind::none ? query.having : Exprs()) {
    if (is_aggregate(condition->args[0]->op)) add_new(query.outputs, condition->args[0]);
  }
  if (query.outputs.empty() && !query.having.empty()) query.outputs.push_back(draft.row_count());
  if (query.outputs.empty() && !count_plural_noun(draft)) count_rows_unasked(draft);
}

}  // namespace

void read_totals(Draft& draft) {
  Query& query = draft.query;
  if (Clause* counted = draft.first(Kind::quantity, &Clause::is_key)) count_groups(draft, *counted);
  const auto summarised_keys = std::ssize(query.keys);
  if (query.cut) query.keys.append_range(query.cut->within);
  for (Clause& clause : draft.clauses) {
    if ((clause.is(Kind::grouping) && clause.cue != Cue::growth) || (clause.is(Kind::noun) && clause.is_key))
      add_key(draft, clause);
  }
  read_figures(draft);
  for (Clause* noun : draft.all(Kind::noun)) {
    if (!draft.catalog.is_measure(noun->expr)) place_entity(draft, *noun);
  }
  if (query.finish.kind == Finish::Kind::summary)
    query.finish.kept.assign(query.keys.begin() + summarised_keys, query.keys.end());
}

}  // namespace sleuth::plan
