// The keys and figures of a grouped query. A noun that finds no place here is left over, and so rejects the reading.
#include <algorithm>
#include <format>

#include "card/inflect.hpp"
#include "plan/build/draft.hpp"

namespace sleuth::plan {
namespace {

const Cues list_joiners{Cue::and_, Cue::comma, Cue::versus};

void add_key(Draft& draft, Clause& clause) {
  const Exprs columns = draft.identity(clause, clause.expr);
  if (columns.empty()) draft.reject(std::format("nothing tells the {} apart", card::plural(draft.words(clause.expr))));
  const auto counts_own_rows = [&](const Clause& other) {
    return other.kind == Kind::quantity && is_count(other.expr) && tables_of({other.expr}) == std::vector{draft.home};
  };
  if (same(clause.expr, rows_expr(draft.home)) && std::ranges::any_of(draft.clauses, counts_own_rows)) {
    draft.reject("each of them is there once");
  }
  for (const Expr& column : columns) add_new(draft.query.keys, column);
  // "Visits per patient" may be one figure, where there are too many to list.
  const ColumnFacts* per = clause.cue == Cue::per ? draft.catalog.column(clause.expr) : nullptr;
  if (per != nullptr && per->is(Role::reference) && per->distinct() > 200 && !draft.query.cut &&
      !draft.has(Kind::sort) && draft.query.having.empty())
    draft.decline(std::format("that could be a figure for each {}, or their average", per->words));

  // "Per store by region" and "per email" are ratios.
  const auto is_by = [](const Clause& other) { return other.kind == Kind::grouping && other.cue == Cue::by; };
  const bool is_individual =
      clause.expr->op == Op::rows || (per != nullptr && (per->is_id() || per->names_individuals()));
  if (clause.cue == Cue::per && is_individual && !draft.query.cut &&
      (std::ranges::any_of(draft.clauses, is_by) || same(clause.expr, rows_expr(draft.home))))
    draft.decline(std::format("that could be a figure for each {}, or their average", draft.words(clause.expr)));
  const auto is_duration = [](const ColumnFacts& column) { return column.unit && column.unit->dimension == "time"; };
  if (clause.cue == Cue::per && clause.expr->op == Op::period && clause.expr->grain == Grain::hour &&
      draft.has_measure() && std::ranges::any_of(draft.catalog.table(draft.home).columns, is_duration))
    draft.decline("that could be for each hour of the day, or for each hour spent");
  if (clause.cue == Cue::series) draft.query.series = columns.front();
  clause.used = true;
}

void add_paired_key(Draft& draft, Clause& noun) {
  draft.versus_explained = true;
  add_key(draft, noun);
}

// "The name and the budget of the department with the most staff".
bool take_attribute_of_key(Draft& draft, Clause& noun) {
  const bool is_measure = draft.catalog.is_measure(noun.expr);
  const auto owns = [&](const Clause& key) {
    return key.is_key && key.kind == Kind::noun && (is_measure ? draft.query.cut && &key > &noun : &key != &noun) &&
           draft.settles(key.expr, noun.expr);
  };
  noun.used = noun.expr->op != Op::rows && !noun.verb && std::ranges::any_of(draft.clauses, owns);
  if (noun.used) add_new(draft.query.keys, noun.expr);
  return noun.used;
}

bool follows_quantity(const Draft& draft, const Clause& noun) {
  return std::ranges::contains(std::span(draft.clauses).first(draft.index(noun)), Kind::quantity, &Clause::kind);
}

// Whether a noun is asked for beside a quantity: "the names of singers and their total sales".
bool is_paired(const Draft& draft, const Clause& noun) {
  if (follows_quantity(draft, noun)) return noun.lead.has(list_joiners) && !draft.catalog.is_flag(noun.expr);
  // A noun that merely follows another is part of a name that was not understood.
  const Clause* before = draft.before(noun);
  const bool trails = before != nullptr && before->kind == Kind::noun && !before->attached && noun.lead.empty();
  if (trails || noun.lead.has({Cue::for_, Cue::of, Cue::in})) return false;
  const std::size_t at = draft.index(noun);
  const Clause& next = draft.after(noun);
  if (next.lead.has(Cue::with) || (next.kind == Kind::quantity && next.lead.empty() && noun.expr->op != Op::rows))
    return true;
  const auto rest = std::span(draft.clauses).subspan(at);
  const auto quantity = std::ranges::find(rest, Kind::quantity, &Clause::kind);
  return draft.glue(at, quantity == rest.end() ? at + 1 : draft.index(*quantity)).has(list_joiners);
}

bool is_chart_axis(const Draft& draft, const Clause& noun) {
  const ColumnFacts* column = draft.catalog.column(noun.expr);
  return (draft.is_drawn() || draft.has({Cue::relationship, Cue::compare})) && draft.repeats(noun.expr) &&
         (column == nullptr || !column->is_id());
}

// "Embarked at Southampton" is told by the embark town.
bool is_told_by_filter(const Draft& draft, const Clause& verb) {
  return std::ranges::any_of(draft.query.filters, [&](const Expr& filter) {
    const auto column = filter->op == Op::one_of ? sole_column(filter) : std::nullopt;
    return column && card::stem(draft.catalog[*column].words.substr(0, draft.catalog[*column].words.find(' '))) ==
                         card::stem(verb.text);
  });
}

// "The average price of products" is not each product's.
bool only_names_rows(const Draft& draft, const Clause& noun) {
  const ColumnFacts* column = draft.catalog.column(noun.expr);
  // "Stage winners" are not stages.
  const bool trails = !noun.attached && noun.lead.empty() && draft.before(noun) != nullptr &&
                      draft.before(noun)->kind == Kind::quantity;
  if (column == nullptr || noun.verb || noun.distinct || trails) return false;
  const bool is_thing = column->is_id() || column->names_individuals();
  // "Across all warehouses" takes them together.
  if ((noun.attached && is_thing) ||
      (noun.plural && noun.lead.has(Cue::all) && noun.lead.has(Cue::in) && !draft.is_drawn()))
    return true;
  const bool has_many = column->unique || column->distinct() > 25 || is_a(column->head(), Cue::records);
  return follows_quantity(draft, noun) && (noun.plural || noun.attached) && (is_thing || has_many);
}

// "Average salary for the regions", "total profit subcategory".
bool is_bare_axis(const Draft& draft, const Clause& noun) {
  const ColumnFacts* column = draft.catalog.column(noun.expr);
  if (column == nullptr || !column->is(Role::category) || column->distinct() > 25 || noun.text != column->words ||
      !follows_quantity(draft, noun))
    return false;
  const bool is_terse = draft.glue(0, draft.clauses.size() - 1).within({Cue::comma, Cue::filler, Cue::stop}) &&
                        draft.clauses.front().lead.empty();
  return !is_count(draft.query.outputs.front()) && draft.query.filters.empty() &&
         (is_terse || (noun.plural && noun.lead.has(Cue::for_) && !noun.lead.has(Cue::all)));
}

void place_entity(Draft& draft, Clause& noun) {
  const Query& query = draft.query;
  const bool is_rows = noun.expr->op == Op::rows;
  const bool is_read = draft.reads(noun.expr);
  noun.used = includes(query.keys, noun.expr) || (noun.verb && (is_read || is_told_by_filter(draft, noun)));
  if (noun.used || take_attribute_of_key(draft, noun)) return;
  // "Revenue and orders by region" counts them.
  const Clause* before = draft.before(noun);
  const bool follows_figure =
      before != nullptr &&
      (before->kind == Kind::quantity || (before->kind == Kind::noun && draft.catalog.is_measure(before->expr)));
  if (follows_figure && noun.plural && !noun.verb && !is_read && noun.lead.has(Cue::and_) &&
      noun.lead.within({Cue::and_, Cue::comma}) &&
      (is_rows || draft.catalog.column(noun.expr) == nullptr || before->expr->op == Op::count_distinct ||
       draft.catalog.column(noun.expr)->names_individuals())) {
    if (!same(noun.expr, rows_expr(draft.home)) || query.outputs.back()->op != Op::sum)
      draft.decline(std::format("the {} could be counted or listed", card::plural(noun.text)));
    draft.query.outputs.push_back(draft.row_count());
    noun.used = true;
    return;
  }
  // So does "orders and revenue by region".
  const Clause& next = draft.after(noun);
  if (same(noun.expr, rows_expr(draft.home)) && noun.plural && !noun.verb && !noun.attached && !is_read && !query.cut &&
      next.lead.has(Cue::and_) && next.lead.within({Cue::and_, Cue::comma}) && next.expr &&
      includes(query.outputs, draft.summarised(next.expr)) && !query.keys.empty()) {
    draft.query.outputs.insert(draft.query.outputs.begin(), draft.row_count());
    noun.used = true;
    return;
  }
  const bool can_group =
      !noun.verb && !noun.attached && !query.cut && !(is_rows && (is_read || noun.expr->column.table == draft.home));
  const bool is_key = is_paired(draft, noun) || (!is_read && is_chart_axis(draft, noun));
  if (can_group && is_key) {
    add_paired_key(draft, noun);
  } else if (is_rows || (is_read && !noun.lead.has(Cue::agent)) || only_names_rows(draft, noun)) {
    if (is_rows) draft.context.push_back(noun.expr->column.table);
    noun.used = true;
  } else if (can_group &&
             ((noun.plural && noun.lead.has(Cue::for_) && !query.keys.empty()) || is_bare_axis(draft, noun))) {
    add_key(draft, noun);
  }
}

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
  const bool is_dealing = is_a(verb.text, {Cue::trade, Cue::spending}) && column != nullptr &&
                          !column->has_word(verb.text) && !column->words.contains(verb.text);
  const bool is_always_sold = column != nullptr && column->head() == "quantity" && column->least > 0;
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
  const bool is_total = noun.verb || draft.has({Cue::how_much, Cue::combined}) ||
                        (unit_named(noun.text) && draft.after(noun).lead.has(Cue::verb));
  const auto repeats = [&](const Expr& key) { return draft.repeats(key); };
  if (!is_total && std::ranges::all_of(draft.query.keys, repeats)) {
    draft.decline(std::format("{} could be added up or averaged", column->words));
  }
}

void place_measure(Draft& draft, Clause& noun) {
  Query& query = draft.query;
  const auto shows_it = [&](const Expr& output) { return includes(nodes_of(output), noun.expr); };
  noun.used =
      std::ranges::any_of(query.outputs, shows_it) || includes(query.keys, noun.expr) || is_idle_verb(draft, noun);
  if (noun.used) return;
  if (is_class_axis(draft, noun)) return add_paired_key(draft, noun);
  if (noun.distinct && !query.outputs.empty()) return add_key(draft, noun);
  if (take_attribute_of_key(draft, noun) || !is_wanted(draft, noun)) return;
  const ColumnFacts* column = draft.catalog.column(noun.expr);
  const bool is_beside_figure = !query.outputs.empty() && !shares_last_summary(draft, noun) &&
                                (is_count(query.outputs.front()) || query.outputs.front()->op == Op::average);
  if (column != nullptr && column->is_small_count() && (is_beside_figure || draft.has(Cue::distribution)))
    draft.decline(std::format("{} could be a figure, or what the rows are grouped by", column->words));
  // "Mean yield against dose" is by dose, though "budget against actual" has two figures.
  const auto first = query.outputs.empty() ? std::nullopt : sole_column(query.outputs.front());
  if (noun.lead.has(Cue::versus) && first && query.outputs.front()->op == Op::average && column != nullptr &&
      !column->is_money && column->head() != draft.catalog[*first].head() && query.drawing != Drawing::scatter)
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
  const auto accrues = [](const ColumnFacts& column) { return column.is(Role::measure) && column.accrues(); };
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
    if (is_value && is_a(clause.text, Cue::money)) draft.decline("the question could ask for a count or for an amount");
    is_implied = is_implied || (is_value && clause.lead.within({Cue::list, Cue::the, Cue::filler})) ||
                 (clause.kind == Kind::noun && clause.expr->op == Op::rows);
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
