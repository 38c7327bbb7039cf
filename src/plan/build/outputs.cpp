// Decides whether the question wants rows or totals, and gives each remaining noun its place.
#include <algorithm>
#include <format>

#include "plan/build/draft.hpp"
#include "plan/words/inflect.hpp"

namespace sleuth::plan {
namespace {

constexpr std::size_t widest_listing = 14;

bool is_drawn(const Draft& draft) { return draft.query.drawing != Drawing::unsaid; }

void add_key(Draft& draft, Clause& clause) {
  const Exprs columns = draft.identity(clause, clause.expr);
  if (columns.empty()) draft.reject(std::format("nothing tells the {} apart", draft.words(clause.expr)));
  const auto counts_itself = [&](const Clause& other) {
    return other.kind == Kind::quantity && (other.expr->op == Op::count || other.expr->op == Op::count_distinct) &&
           tables_of({other.expr}) == tables_of({clause.expr});
  };
  if (clause.expr->op == Op::rows && clause.expr->column.table == draft.home &&
      std::ranges::any_of(draft.clauses, counts_itself))
    draft.reject("each of them is there once");
  for (const Expr& column : columns) add_new(draft.query.keys, column);
  if (clause.cue == Cue::series) draft.query.series = columns.front();
  clause.used = true;
}

void add_context(Draft& draft, Clause& noun) {
  draft.context.push_back(tables_of({noun.expr}).at(0));
  noun.used = true;
}

// "Customers by revenue" sorts the customers; "price by rating" groups, where ratings are few.
void read_measure_groupings(Draft& draft) {
  for (Clause* group : draft.all(Kind::grouping)) {
    if (!aggregates(group->expr) && !draft.catalog.is_measure(group->expr)) continue;
    const auto nouns = draft.all(Kind::noun);
    const auto sorted = std::ranges::find_if(
        nouns, [&](const Clause* noun) { return draft.is_entity(noun->expr) && !noun->attached && !noun->verb; });
    const bool has_figure =
        draft.has(Kind::quantity) || !draft.query.outputs.empty() ||
        std::ranges::any_of(nouns, [&](const Clause* noun) { return draft.catalog.is_measure(noun->expr); });
    const ColumnFacts* column = draft.catalog.column(group->expr);
    const bool has_classes = column != nullptr && !column->is_money && column->distinct() <= (has_figure ? 120 : 12);
    const bool ranks =
        draft.has(Kind::sort) || (sorted != nouns.end() && draft.repeats((*sorted)->expr) && !has_figure);
    if (!aggregates(group->expr) && (group->cue != Cue::by || (has_classes && !ranks))) continue;
    if (sorted == nouns.end() && !draft.has(Kind::sort))
      draft.reject(std::format("{} has too many values to group by", draft.words(group->expr)));
    group->kind = Kind::sort;
    group->cue = Cue::rank;
    for (Clause* sort : draft.all(Kind::sort)) {
      if (sort->expr) continue;
      group->cue = sort->cue;
      sort->used = true;
    }
  }
}

// "Rank regions by revenue" needs each region's total.
void group_what_is_ranked(Draft& draft) {
  for (Clause* sort : draft.all(Kind::sort)) {
    Clause* owner = sort->expr ? draft.owner(draft.index(*sort)) : nullptr;
    if (owner == nullptr || owner->kind != Kind::noun || draft.has(Kind::grouping)) continue;
    const bool is_figure =
        aggregates(sort->expr) || (draft.catalog.is_measure(sort->expr) && !draft.settles(owner->expr, sort->expr));
    if (!is_figure) continue;
    if (!aggregates(sort->expr) && sort->cue != Cue::rank && draft.repeats(owner->expr))
      draft.decline("the order could be of single rows or of totals");
    sort->expr = draft.summarised(sort->expr);
    owner->cue = Cue::each;
    if (!draft.has(Kind::quantity)) draft.query.outputs.push_back(sort->expr);
  }
}

// Whether bare measures are to be added up: "revenue in March", but not "the heights of the mountains".
bool wants_totals(Draft& draft) {
  const auto nouns = draft.all(Kind::noun);
  std::vector<const Clause*> measures;
  bool names_rows = false;
  bool names_attribute = false;
  for (const Clause* noun : nouns) {
    if (draft.catalog.is_measure(noun->expr)) measures.push_back(noun);
    if (noun->verb || noun->attached || draft.catalog.is_measure(noun->expr)) continue;
    const bool is_row = noun->expr->op == Op::rows;
    names_rows = names_rows || (is_row && noun->expr->column.table == draft.home);
    const bool is_filtered = draft.reads(noun->expr) || (is_row && noun != nouns.front());
    names_attribute = names_attribute || (!is_filtered && !(is_drawn(draft) && draft.repeats(noun->expr)));
  }
  if (measures.empty() || names_attribute || draft.has(Kind::sort) || draft.query.cut || !draft.query.outputs.empty())
    return false;
  const bool names_one = std::ranges::any_of(draft.query.filters, [&](const Expr& filter) {
    const auto column = sole_column(filter);
    return (filter->op == Op::one_of || filter->op == Op::equal) && column && draft.catalog[*column].unique &&
           draft.settles(column_expr(*column), measures[0]->expr);
  });
  return !names_one && std::ranges::all_of(measures, [&](const Clause* noun) {
    const ColumnFacts* column = draft.catalog.column(noun->expr);
    const bool flows =
        column == nullptr || column->has_word_of(Cue::flow) || noun->verb || draft.has({Cue::how_much, Cue::combined});
    if (draft.catalog.additivity(noun->expr) == Additivity::rate)
      return is_drawn(draft) && nouns.size() > measures.size() && !names_rows;
    return (flows && !(noun->plural && names_rows)) ||
           (!names_rows && (!noun->plural || !draft.query.filters.empty() || !noun->lead.has(Cue::all)));
  });
}

// "For each farm, its horses" groups nothing.
bool groups_by_own_rows(Draft& draft, const Clause& group) {
  if (draft.repeats(group.expr) || draft.has(Kind::quantity) || !draft.query.outputs.empty() ||
      !draft.query.having.empty())
    return false;
  return std::ranges::all_of(draft.all(Kind::noun), [&](const Clause* noun) {
    return noun->expr->op != Op::rows && draft.settles(group.expr, noun->expr);
  });
}

// "The name of each city's mayor, for each city" lists; "customers by region" counts.
bool lists_by_group(Draft& draft) {
  const auto nouns = draft.all(Kind::noun);
  if (draft.has(Kind::quantity) || !draft.query.outputs.empty() || !draft.query.having.empty() || nouns.empty() ||
      is_drawn(draft))
    return false;
  if (draft.has({Cue::share, Cue::fraction, Cue::distribution, Cue::growth, Cue::running})) return false;
  return std::ranges::none_of(nouns, [&](const Clause* noun) { return draft.catalog.is_measure(noun->expr); }) &&
         std::ranges::any_of(nouns, [&](const Clause* noun) {
           return noun->expr->op != Op::rows && !noun->attached &&
                  (!noun->plural || noun->text.ends_with("name") || noun->lead.has({Cue::what, Cue::which}));
         });
}

// Whether a noun is asked for beside the quantity after it: "the names of singers and their total sales".
bool leads_to_quantity(const Draft& draft, std::size_t noun) {
  std::size_t at = noun + 1;
  while (draft.clauses[at].kind != Kind::quantity && draft.clauses[at].kind != Kind::end) ++at;
  const Cues between = draft.glue(noun, draft.clauses[at].kind == Kind::end ? noun + 1 : at);
  const Clause& own = draft.clauses[noun];
  // A noun that merely follows another is part of a name that was not understood.
  if (noun > 0 && own.lead.empty() && draft.clauses[noun - 1].kind == Kind::noun && !draft.clauses[noun - 1].attached)
    return false;
  const bool is_terse =
      own.expr->op != Op::rows && at == noun + 1 && between.empty() && draft.clauses[at].kind == Kind::quantity;
  return is_terse || between.has({Cue::and_, Cue::comma, Cue::versus}) || draft.clauses[noun + 1].lead.has(Cue::with);
}

void place_entity(Draft& draft, Clause& noun) {
  Query& query = draft.query;
  const std::size_t at = draft.index(noun);
  const ColumnFacts* column = draft.catalog.column(noun.expr);
  const Cues beside{Cue::and_, Cue::comma, Cue::versus};
  const bool is_first = std::ranges::none_of(std::span(draft.clauses).first(at),
                                             [](const Clause& other) { return other.kind == Kind::quantity; });
  const bool is_flag = column != nullptr && column->is(Role::flag);
  const bool is_paired = (noun.lead.has(beside) && !is_first && !is_flag) ||
                         (is_first && leads_to_quantity(draft, at) && !noun.lead.has({Cue::for_, Cue::of, Cue::in}));
  const auto is_determined = [&](const Clause& key) {
    return key.cue == Cue::each && key.kind == Kind::noun && &key != &noun && draft.settles(key.expr, noun.expr);
  };
  const bool of_key = noun.expr->op != Op::rows && !noun.verb && std::ranges::any_of(draft.clauses, is_determined);
  const bool is_own_rows = noun.expr->op == Op::rows && draft.reads(noun.expr);
  const bool is_axis = noun.expr->op != Op::rows && (is_drawn(draft) || draft.has({Cue::relationship, Cue::compare})) &&
                       draft.repeats(noun.expr) && !(column != nullptr && column->is_id());
  // "Embarked at Southampton" is told by the embark town.
  const auto is_told_by = [&](const Expr& filter) {
    const auto other = sole_column(filter);
    return other && filter->op == Op::one_of &&
           stem(draft.catalog[*other].names.front().words.front().lemma) == stem(noun.text);
  };
  if (includes(query.keys, noun.expr) ||
      (noun.verb && (draft.reads(noun.expr) || std::ranges::any_of(query.filters, is_told_by)))) {
    noun.used = true;
  } else if (of_key) {
    add_new(query.keys, noun.expr);
    noun.used = true;
  } else if (noun.expr->op != Op::rows && draft.reads(noun.expr) && !is_paired) {
    noun.used = true;
  } else if (!noun.verb && !noun.attached && !is_own_rows && !query.cut && (is_paired || is_axis) &&
             (noun.expr->op != Op::rows || noun.expr->column.table != draft.home)) {
    draft.versus_explained = true;
    add_key(draft, noun);
  } else if (noun.expr->op == Op::rows) {
    add_context(draft, noun);
  } else if (column != nullptr && !noun.verb && !is_first && (noun.plural || noun.attached) && !noun.distinct &&
             (column->unique || column->is_id() || column->distinct() > 25 ||
              is_a(column->head(), {Cue::party, Cue::records}) || column->head() == "product")) {
    noun.used = true;
  } else if (column != nullptr && noun.attached &&
             (column->is_id() || is_a(column->head(), Cue::party) || column->head() == "product")) {
    noun.used = true;
  } else if (noun.plural && !is_first && noun.lead.has(Cue::for_) && !query.keys.empty() && !query.cut) {
    add_key(draft, noun);
  }
}

void place_measure(Draft& draft, Clause& noun) {
  Query& query = draft.query;
  const auto is_shown = [&](const Expr& output) { return includes(nodes_of(output), noun.expr); };
  const bool is_said = std::ranges::any_of(query.outputs, is_shown) || includes(query.keys, noun.expr);
  if (is_said || (noun.verb && draft.reads(noun.expr) && !query.outputs.empty())) {
    noun.used = true;
    return;
  }
  const ColumnFacts* column = draft.catalog.column(noun.expr);
  const bool has_classes = column != nullptr && column->has_classes();
  const bool is_against =
      draft.glue(0, draft.clauses.size() - 1).has(Cue::versus) || draft.has(Cue::relationship) || is_drawn(draft);
  const bool is_terse = draft.clauses[draft.index(noun) + 1].kind == Kind::quantity &&
                        draft.clauses[draft.index(noun) + 1].lead.within(Cue::comma);
  if (has_classes && (is_against || is_terse) && query.keys.size() < 2 && !query.outputs.empty()) {
    draft.versus_explained = true;
    add_key(draft, noun);
    return;
  }
  // A second figure is introduced by "and"; without it, the word is part of something that was not understood.
  const std::size_t at = draft.index(noun);
  const Cues beside{Cue::and_, Cue::comma, Cue::versus};
  const bool is_listed =
      noun.lead.has(beside) || draft.clauses[at + 1].lead.has(beside) || (noun.lead.has(Cue::with) && query.cut);
  const bool is_asked =
      query.cut && std::ranges::any_of(draft.clauses, [&](const Clause& key) {
        return key.cue == Cue::each && key.kind == Kind::noun && &key > &noun && draft.settles(key.expr, noun.expr);
      });
  if (is_asked && !noun.verb) {
    add_new(query.keys, noun.expr);
    noun.used = true;
    return;
  }
  // Every vendor in a table of payments was paid.
  const bool counts_parties = !query.outputs.empty() && query.outputs.front()->op == Op::count_distinct;
  noun.used = noun.verb && counts_parties && column != nullptr &&
              draft.catalog.table(draft.home).main_measure == column->id && column->least > 0 &&
              column->source->stats.null_count == 0;
  if (!query.outputs.empty() && (noun.verb || !is_listed)) return;
  // "What did they buy" does not ask how many.
  if (noun.verb && column != nullptr && !draft.has(Cue::how_much) && !column->words.contains(noun.text) &&
      (!column->is_money || noun.text == "buy" || noun.text == "bought" || noun.text == "sell" || noun.text == "sold"))
    return;
  // "Average price and quantity" are two averages.
  const Clause* before = at > 0 ? &draft.clauses[at - 1] : nullptr;
  const bool shares_aggregate =
      before != nullptr && noun.lead.has(beside) && !query.outputs.empty() && before->expr &&
      (before->kind == Kind::quantity || before->kind == Kind::noun) && query.outputs.back()->op >= Op::sum &&
      query.outputs.back()->op <= Op::deviation &&
      includes(nodes_of(query.outputs.back()), before->kind == Kind::noun ? before->expr : before->expr->args[0]) &&
      query.outputs.back()->text.empty() && (before->kind == Kind::quantity || before->cue == Cue::average);
  const bool is_personal =
      column != nullptr && column->has_word_of(Cue::personal) && column->meaning.additivity == Additivity::adds;
  if (is_personal && !shares_aggregate && !noun.verb && !draft.has({Cue::how_much, Cue::combined}) &&
      !column->words.starts_with("total") &&
      std::ranges::all_of(query.keys, [&](const Expr& key) { return draft.repeats(key); })) {
    draft.decline(std::format("{} could be added up or averaged", column->words));
  }
  add_new(query.outputs, shares_aggregate ? make(query.outputs.back()->op, {noun.expr}) : draft.summarised(noun.expr));
  noun.cue = shares_aggregate ? Cue::average : Cue::filler;
  draft.versus_explained = draft.versus_explained || query.outputs.size() > 1;
  noun.used = true;
}

// "Orders by region" counts them.
void imply_count(Draft& draft) {
  for (Clause* noun : draft.all(Kind::noun)) {
    if (noun->verb || noun->attached || !draft.is_entity(noun->expr) || includes(draft.query.keys, noun->expr) ||
        draft.reads(noun->expr))
      continue;
    if (!noun->plural && noun->expr->op != Op::rows) continue;
    draft.cost += is_a(noun->text, Cue::money) ? 2 : 0;
    const ColumnFacts* column = draft.catalog.column(noun->expr);
    const bool names_rows =
        column != nullptr && std::ranges::contains(draft.catalog.table(column->id.table).label, column->id);
    draft.query.outputs.push_back(draft.summarised(names_rows ? rows_expr(column->id.table) : noun->expr));
    noun->used = true;
    return;
  }
  const bool is_implied =
      is_drawn(draft) || draft.has({Cue::distribution, Cue::share, Cue::fraction, Cue::compare}) ||
      std::ranges::any_of(draft.clauses,
                          [](const Clause& clause) {
                            return clause.kind == Kind::condition && clause.cue != Cue::versus &&
                                   !clause.text.empty() && clause.lead.within({Cue::list, Cue::the, Cue::filler});
                          }) ||
      std::ranges::any_of(
          draft.clauses, [](const Clause& clause) { return clause.kind == Kind::noun && clause.expr->op == Op::rows; });
  if (!is_implied) draft.reject("the question does not say what to work out for each group");
  const auto is_money = [](const Clause& clause) {
    return clause.kind == Kind::condition && is_a(clause.text, Cue::money);
  };
  if (std::ranges::any_of(draft.clauses, is_money))
    draft.decline("the question could ask for a count or for an amount");
  draft.cost += 2;
  draft.query.outputs.push_back(make(Op::count, {rows_expr(draft.home)}));
}

// "How many customers have more than 3 orders" counts the groups that the condition leaves.
void count_groups(Draft& draft, Clause& quantity) {
  Query& query = draft.query;
  if (query.finish.kind != Finish::Kind::none || draft.all(Kind::quantity).size() > 1)
    draft.decline("too much is asked of the groups at once");
  query.finish = {.kind = Finish::Kind::summary, .summary = Op::count};
  query.thing = quantity.expr->args[0];
  query.keys = query.thing->op == Op::rows ? draft.identity(quantity, query.thing) : Exprs{query.thing};
  query.outputs.push_back(make(Op::count, {rows_expr(draft.home)}));
  quantity.used = true;
}

void read_totals(Draft& draft) {
  Query& query = draft.query;
  for (Clause* quantity : draft.all(Kind::quantity)) {
    if (quantity->cue == Cue::each) count_groups(draft, *quantity);
  }
  const std::size_t inner = query.keys.size();
  if (query.cut) query.keys.append_range(query.cut->within);
  for (Clause& clause : draft.clauses) {
    if (clause.is(Kind::grouping) && clause.cue == Cue::growth) continue;
    if (clause.is(Kind::grouping) || (clause.is(Kind::noun) && clause.cue == Cue::each)) add_key(draft, clause);
  }
  for (Clause* quantity : draft.all(Kind::quantity)) {
    add_new(query.outputs, quantity->expr);
    quantity->used = true;
    draft.versus_explained = draft.versus_explained || query.outputs.size() > 1;
  }
  for (const Expr& condition : query.having) {
    const Expr& figure = condition->args[0];
    if (is_aggregate(figure->op) && query.finish.kind == Finish::Kind::none && !draft.has(Kind::noun))
      add_new(query.outputs, figure);
  }
  for (const bool verbs : {false, true}) {
    for (Clause* noun : draft.all(Kind::noun)) {
      if (noun->verb == verbs && draft.catalog.is_measure(noun->expr)) place_measure(draft, *noun);
    }
  }
  if (query.outputs.empty() && !query.having.empty()) query.outputs.push_back(make(Op::count, {rows_expr(draft.home)}));
  if (query.outputs.empty()) imply_count(draft);
  for (Clause* noun : draft.all(Kind::noun)) {
    if (!draft.catalog.is_measure(noun->expr)) place_entity(draft, *noun);
  }
  if (query.finish.kind == Finish::Kind::summary)
    query.finish.kept.assign(query.keys.begin() + static_cast<long>(inner), query.keys.end());
}

void add_whole_rows(Draft& draft, const Clause& noun) {
  const TableFacts& table = draft.catalog.table(noun.expr->column.table);
  const bool is_whole =
      table.columns.size() <= widest_listing || draft.has(Cue::whole_rows) || is_a(noun.text, Cue::records);
  const Exprs identity = draft.identity(noun, noun.expr);
  for (const Expr& column : is_whole && !draft.query.cut ? Exprs() : identity) add_new(draft.query.outputs, column);
  for (const Order& order : draft.query.order) add_new(draft.query.outputs, order.by);
  for (const ColumnFacts& column : table.columns) {
    if (is_whole || identity.empty() || draft.reads(column_expr(column.id)))
      add_new(draft.query.outputs, column_expr(column.id));
  }
}

// A column whose values are kinds of row, and not each row's own.
bool is_kind(const Draft& draft, const Expr& expr) {
  const ColumnFacts* column = draft.catalog.column(expr);
  return column == nullptr || column->distinct() * 2 <= draft.catalog.table(column->id.table).source->row_count;
}

void read_listing(Draft& draft) {
  Query& query = draft.query;
  if (query.cut) query.outputs.append_range(query.cut->within);
  const auto nouns = draft.all(Kind::noun);
  const auto is_attribute = [&](const Clause* noun) {
    return noun->expr->op != Op::rows && !noun->attached && !(noun->verb && draft.reads(noun->expr));
  };
  const auto first_rows = std::ranges::find_if(
      nouns, [](const Clause* noun) { return noun->expr->op == Op::rows && !noun->attached && !noun->verb; });
  const bool names_rows = first_rows != nouns.end();
  bool any_attribute = query.drawing == Drawing::scatter;
  for (Clause* noun : nouns) {
    const bool is_leading =
        names_rows && noun == *first_rows && !noun->lead.has({Cue::of, Cue::for_}) && !any_attribute;
    const bool is_listed = noun->expr->op == Op::rows && !noun->verb && !noun->attached &&
                           (is_leading || noun->cue == Cue::each || noun->lead.has(Cue::and_));
    if (is_attribute(noun)) {
      // A second column is introduced; one that merely follows is part of something that was not understood.
      const bool is_owner = noun->lead.has({Cue::of, Cue::for_}) && draft.is_entity(noun->expr);
      const bool is_joined = noun->lead.has({Cue::and_, Cue::comma, Cue::what, Cue::list, Cue::stop, Cue::which}) ||
                             is_owner || noun->cue != Cue::filler || (query.cut && noun->lead.has(Cue::with));
      if (any_attribute && !is_joined && !draft.reads(noun->expr) && query.drawing != Drawing::scatter)
        draft.reject(std::format("it is not clear how \"{}\" fits into the question", draft.words(noun->expr)));
      if (noun->verb && noun != nouns.front() && !draft.has(Cue::how_much) &&
          !draft.clauses.front().lead.has(Cue::what))
        draft.reject(std::format("it is not clear how \"{}\" fits into the question", noun->text));
      const bool only_filters = any_attribute && draft.reads(noun->expr) && !noun->lead.has({Cue::and_, Cue::comma}) &&
                                noun->cue == Cue::filler;
      for (const Expr& column : only_filters ? Exprs() : draft.identity(*noun, noun->expr))
        add_new(query.outputs, column);
      query.distinct = query.distinct || noun->distinct ||
                       (noun->lead.has({Cue::which, Cue::what}) && !noun->lead.has(Cue::is) &&
                        !draft.catalog.is_measure(noun->expr));
      any_attribute = true;
      // "The oldest survivor" is one who survived.
      if (draft.catalog.column(noun->expr) != nullptr && draft.catalog.column(noun->expr)->is(Role::flag) &&
          noun->lead.empty())
        draft.cost += 2;
    } else if (is_listed && std::ranges::any_of(nouns, is_attribute)) {
      for (const Expr& column : draft.identity(*noun, noun->expr)) add_new(query.outputs, column);
    }
    if (noun->expr->op == Op::rows) draft.context.push_back(noun->expr->column.table);
    noun->used = true;
  }
  if (!any_attribute || draft.has(Cue::whole_rows)) {
    const bool is_whole =
        query.cut || draft.has({Cue::whole_rows, Cue::whether}) || draft.clauses.front().lead.has(Cue::list);
    if (!names_rows && !is_whole) draft.reject("the question does not say what to show");
    if (!names_rows && query.filters.empty() && !query.cut) draft.reject("the question does not say what to show");
    add_whole_rows(draft, names_rows
                              ? **first_rows
                              : Clause{.expr = rows_expr(query.order.empty() ? draft.home
                                                                             : tables_of({query.order[0].by}).at(0))});
    query.distinct = names_rows && (*first_rows)->distinct && !query.cut;
  }
  if (!query.thing && names_rows) query.thing = (*first_rows)->expr;
  const bool names_kinds = any_attribute && !names_rows && std::ranges::none_of(query.outputs, [&](const Expr& output) {
                             return draft.catalog.is_measure(output) || !is_kind(draft, output);
                           });
  query.distinct = (query.distinct || names_kinds) && !query.cut;
  // "The price of a baguette" is one figure, however many rows have it.
  const auto is_one_figure = [&](const Clause* noun) {
    return noun->expr->op == Op::rows || (!noun->plural && draft.catalog.is_measure(noun->expr));
  };
  const bool is_terse =
      !draft.clauses.front().lead.has({Cue::list, Cue::the}) || draft.has({Cue::how_much, Cue::combined});
  query.is_lookup = any_attribute && !query.cut && !query.distinct && !draft.has(Kind::sort) &&
                    query.drawing != Drawing::scatter && (!names_rows || is_terse) &&
                    std::ranges::all_of(nouns, is_one_figure) && !nouns.empty() &&
                    !(*nouns.begin())->lead.has(Cue::all) && (!query.filters.empty() || is_terse);
  query.distinct = query.distinct || query.is_lookup;
}

}  // namespace

void read_outputs(Draft& draft) {
  Query& query = draft.query;
  for (Clause* condition : draft.all(Kind::condition)) {
    query.filters.push_back(condition->expr);
    condition->used = true;
  }
  if (!query.cut) read_measure_groupings(draft);
  group_what_is_ranked(draft);
  const bool only_lists = lists_by_group(draft);
  for (Clause* group : draft.all(Kind::grouping)) {
    if (!only_lists && !groups_by_own_rows(draft, *group)) continue;
    group->kind = Kind::noun;
    group->cue = Cue::each;
    query.distinct = only_lists && draft.repeats(group->expr) && draft.all(Kind::noun).size() == 2;
  }
  const bool has_figures = !query.outputs.empty() && aggregates(query.outputs.front());
  if (has_figures || draft.has(Kind::quantity) || draft.has(Kind::grouping) || !query.having.empty() ||
      wants_totals(draft)) {
    read_totals(draft);
  } else if (is_drawn(draft) && query.drawing != Drawing::scatter && !query.cut && draft.all(Kind::noun).size() <= 2 &&
             std::ranges::any_of(draft.all(Kind::noun), [&](const Clause* noun) {
               return draft.is_entity(noun->expr) && draft.repeats(noun->expr);
             })) {
    // "A bar chart of origin".
    for (Clause* noun : draft.all(Kind::noun)) noun->kind = noun->expr->op == Op::rows ? Kind::noun : Kind::grouping;
    read_totals(draft);
  } else {
    read_listing(draft);
  }
}

}  // namespace sleuth::plan
