// The keys of a grouped query, and the nouns that only name its rows.
#include <algorithm>
#include <format>

#include "card/inflect.hpp"
#include "plan/build/totals.hpp"

namespace sleuth::plan {
namespace {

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
    return column && card::stem(first_word(draft.catalog[*column].words)) == card::stem(verb.text);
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
  // "MRR from active accounts", where each account is a row.
  const bool is_row = column->unique && column->names_individuals() && column->id.table == draft.home;
  if (is_row && draft.index(noun) > 1 && draft.before(noun)->attached && draft.query.keys.empty() &&
      noun.lead.has({Cue::from, Cue::did}))
    return true;
  const bool has_many = column->unique || column->distinct() > 25 || is_a(column->head(), Cue::records);
  return follows_quantity(draft, noun) && (noun.plural || noun.attached) && (is_thing || has_many);
}

// In a row of keywords, such as "region channel order count", each category is one to group by.
bool is_keyword_axis(const Draft& draft, const Clause& noun) {
  const ColumnFacts* column = draft.catalog.column(noun.expr);
  const bool is_class = column != nullptr ? (column->is(Role::category) && column->distinct() <= 25)
                                          : noun.expr->op == Op::period && !noun.plural;
  const bool is_terse =
      draft.glue(0, draft.clauses.size() - 1).within({Cue::comma, Cue::filler, Cue::stop, Cue::versus}) &&
      draft.clauses.front().lead.empty();
  // A "product category" is the product's own.
  const Clause& next = draft.after(noun);
  const bool is_owner =
      noun.attached && is_individual(noun.text) && (!draft.is_entity(next.expr) || draft.settles(noun.expr, next.expr));
  const Expr& figure = draft.query.outputs.front();
  return is_class && is_terse && !noun.verb && !noun.distinct && !draft.query.cut && draft.query.having.empty() &&
         figure->op != Op::count_distinct && figure->op != Op::maximum && figure->op != Op::minimum &&
         !draft.reads(noun.expr) && !is_owner && std::ranges::contains(draft.clauses, Kind::quantity, &Clause::kind);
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

// "Revenue and orders by region" counts them, and so does "orders and revenue by region".
bool count_beside_figure(Draft& draft, Clause& noun) {
  if (!noun.plural || noun.verb) return false;
  Query& query = draft.query;
  const auto is_joined = [](const Clause& clause) { return clause.lead.is_just(Cue::and_, Cue::comma); };
  const Clause* before = draft.before(noun);
  const Clause& next = draft.after(noun);
  const ColumnFacts* column = draft.catalog.column(noun.expr);
  const bool is_own_rows = same(noun.expr, rows_expr(draft.home));
  const bool follows =
      before != nullptr && is_joined(noun) &&
      (before->kind == Kind::quantity || (before->kind == Kind::noun && draft.catalog.is_measure(before->expr))) &&
      (column == nullptr || column->names_individuals() || before->expr->op == Op::count_distinct);
  const bool precedes = is_own_rows && !noun.attached && !query.cut && !query.keys.empty() && is_joined(next) &&
                        next.expr && includes(query.outputs, draft.summarised(next.expr));
  if (follows && (!is_own_rows || query.outputs.back()->op != Op::sum))
    draft.decline(std::format("the {} could be counted or listed", card::plural(noun.text)));
  noun.used = follows || precedes;
  if (noun.used) query.outputs.insert(follows ? query.outputs.end() : query.outputs.begin(), draft.row_count());
  return noun.used;
}

}  // namespace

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

bool take_attribute_of_key(Draft& draft, Clause& noun) {
  const bool is_measure = draft.catalog.is_measure(noun.expr);
  const auto owns = [&](const Clause& key) {
    return key.is_key && key.kind == Kind::noun && (is_measure ? draft.query.cut && &key > &noun : &key != &noun) &&
           draft.settles(key.expr, noun.expr);
  };
  // The "level" of "level name" is part of a name that was not understood.
  const Clause& next = draft.after(noun);
  const bool runs_on =
      !noun.attached && next.kind == Kind::noun && next.lead.empty() && first_word(next.text) == "name";
  noun.used = noun.expr->op != Op::rows && !noun.verb && !runs_on && std::ranges::any_of(draft.clauses, owns);
  if (noun.used) add_new(draft.query.keys, noun.expr);
  return noun.used;
}

void place_entity(Draft& draft, Clause& noun) {
  const Query& query = draft.query;
  const bool is_rows = noun.expr->op == Op::rows;
  const bool is_read = draft.reads(noun.expr);
  noun.used = includes(query.keys, noun.expr) || (noun.verb && (is_read || is_told_by_filter(draft, noun)));
  if (noun.used || take_attribute_of_key(draft, noun) || (!is_read && count_beside_figure(draft, noun))) return;
  const bool can_group =
      !noun.verb && !noun.attached && !query.cut && !(is_rows && (is_read || noun.expr->column.table == draft.home));
  const bool is_key = is_paired(draft, noun) || (!is_read && is_chart_axis(draft, noun));
  // "All campaigns and markets combined" are no groups.
  const auto pools = [&](const Clause& marker) {
    return &marker > &noun && marker.marks(Cue::combined) && marker.lead.empty();
  };
  if (noun.plural && !is_rows && draft.glue(0, draft.index(noun)).has(Cue::all) &&
      std::ranges::any_of(draft.clauses, pools)) {
    noun.used = true;
  } else if ((can_group && is_key) || is_keyword_axis(draft, noun)) {
    add_paired_key(draft, noun);
  } else if (is_rows || (is_read && !noun.lead.has(Cue::agent)) || only_names_rows(draft, noun)) {
    if (is_rows) draft.context.push_back(noun.expr->column.table);
    noun.used = true;
  } else if (can_group &&
             ((noun.plural && noun.lead.has(Cue::for_) && !query.keys.empty()) || is_bare_axis(draft, noun))) {
    add_key(draft, noun);
  }
}

}  // namespace sleuth::plan
