// The columns of a query that shows single rows.
#include <algorithm>
#include <format>
#include <utility>

#include "plan/build/draft.hpp"

namespace sleuth::plan {
namespace {

constexpr std::size_t widest_listing = 14;

bool is_attribute(const Draft& draft, const Clause& noun) {
  return noun.expr->op != Op::rows && !noun.attached && !(noun.verb && draft.reads(noun.expr));
}

bool is_row_noun(const Clause& noun) { return noun.expr->op == Op::rows && !noun.attached && !noun.verb; }

void show(Draft& draft, const Clause& noun) {
  for (const Expr& column : draft.identity(noun, noun.expr)) add_new(draft.query.outputs, column);
}

// A second column is introduced; one that merely follows is part of something that was not understood.
bool is_introduced(const Draft& draft, const Clause& noun) {
  return noun.lead.has({Cue::and_, Cue::comma, Cue::what, Cue::list, Cue::stop, Cue::which}) || noun.is_key ||
         noun.cue != Cue::filler || noun.expr == draft.query.thing ||
         (noun.lead.has({Cue::of, Cue::for_}) && draft.is_entity(noun.expr)) ||
         (noun.lead.has(Cue::with) && draft.query.cut) || draft.query.drawing == Drawing::scatter;
}

void show_attribute(Draft& draft, Clause& noun, bool is_first) {
  Query& query = draft.query;
  if (is_first && draft.catalog.is_flag(noun.expr) && draft.before(noun) != nullptr &&
      noun.lead.has({Cue::has, Cue::is}))
    return;
  const Clause* asker = draft.before(noun);
  const bool is_predicate = asker != nullptr && asker->kind == Kind::noun &&
                            (asker->lead.has(Cue::which) || (asker->plural && asker->expr->op == Op::rows)) &&
                            (noun.lead.empty() || (asker->plural && noun.lead.is_just(Cue::filler, Cue::that) &&
                                                   is_a(noun.text, Cue::trade)));
  const bool is_asked_verb =
      (is_first && !is_predicate) ||
      (!draft.is_entity(noun.expr) && (draft.has(Cue::how_much) || draft.clauses.front().lead.has(Cue::what)));
  const bool is_read = draft.reads(noun.expr);
  if ((noun.verb && !is_asked_verb) || (!is_first && !is_read && !is_introduced(draft, noun))) return;
  if (noun.lead.has(Cue::agent) && !is_read) return;
  // "Which have a hot tub" and "which are certified" select.
  if (!is_first && draft.catalog.is_flag(noun.expr) && !is_read && noun.lead.has({Cue::has, Cue::is}) &&
      !noun.lead.has({Cue::what, Cue::and_, Cue::comma, Cue::stop}))
    return;
  // The "a day" of "under 40 a day" belongs to the condition.
  const Clause* before = draft.before(noun);
  if (before != nullptr && before->kind == Kind::condition && !before->attached && !is_read &&
      noun.lead.is_just(Cue::article))
    return;
  noun.used = true;
  const bool only_filters = !is_first && is_read && !noun.lead.has({Cue::and_, Cue::comma, Cue::list}) && !noun.is_key;
  if (!only_filters) show(draft, noun);
  const bool asks_which = noun.lead.has({Cue::which, Cue::what}) && !noun.lead.has(Cue::is);
  query.distinct =
      query.distinct || noun.distinct ||
      (asks_which && (!draft.catalog.is_measure(noun.expr) ||
                      (noun.plural && noun.lead.has(Cue::which) && draft.catalog.column(noun.expr) != nullptr)));
  // "The oldest survivor" is one who survived.
  if (draft.catalog.is_flag(noun.expr) && noun.lead.empty()) draft.cost += 2;
}

// With no column asked for: all of them, or of a wide table those that name a row or that the question touches.
void show_whole_rows(Draft& draft, const Clause* named) {
  Query& query = draft.query;
  const bool is_request = draft.has({Cue::whole_rows, Cue::whether}) || draft.clauses.front().lead.has(Cue::list);
  if (named == nullptr && !query.cut && (!is_request || query.filters.empty()))
    draft.reject("the question does not say what to show");
  const Clause noun = named != nullptr
                          ? *named
                          : Clause{.expr = rows_expr(query.order.empty() ? draft.home : table_of(query.order[0].by))};
  const TableFacts& table = draft.catalog.table(noun.expr->column.table);

  const bool is_whole = table.columns.size() <= widest_listing || draft.has(Cue::whole_rows) ||
                        is_a(noun.text, Cue::records) || draft.identity(noun, noun.expr).empty();
  if (!is_whole || query.cut) show(draft, noun);
  for (const Order& order : query.order) add_new(query.outputs, order.by);
  for (const ColumnFacts& column : table.columns) {
    if (is_whole || draft.reads(column_expr(column.id))) add_new(query.outputs, column_expr(column.id));
  }
  query.distinct = noun.distinct;
}

// A column whose values are kinds of row, and not each row's own: "list the categories" names each once.
bool is_kind(const Draft& draft, const Expr& output) {
  const ColumnFacts* column = draft.catalog.column(output);
  const bool repeats =
      column == nullptr || column->distinct() * 2 <= draft.catalog.table(column->id.table).source->row_count;
  return repeats && !draft.catalog.is_measure(output);
}

// "Revenue and region", with no word for the rows, may as well be each region's total.
void check_not_totals(Draft& draft) {
  const auto is_amount = [&](const Expr& output) {
    return draft.catalog.is_measure(output) && draft.catalog.additivity(output) == Additivity::adds;
  };
  const auto is_amount_or_kind = [&](const Expr& output) { return is_amount(output) || is_kind(draft, output); };
  const Exprs& outputs = draft.query.outputs;
  if (draft.query.drawing == Drawing::scatter || std::ranges::all_of(outputs, is_amount)) return;
  if (std::ranges::any_of(outputs, is_amount) && std::ranges::all_of(outputs, is_amount_or_kind)) {
    draft.reject("the question could ask for single rows or for totals");
  }
}

// "The price of a baguette" is one figure, however many rows have it.
bool expects_one_figure(const Draft& draft, const std::vector<Clause*>& nouns, bool names_rows) {
  const auto fits = [&](const Clause* noun) {
    return !noun->lead.has(Cue::all) &&
           (noun->expr->op == Op::rows || (!noun->plural && draft.catalog.is_measure(noun->expr)));
  };
  const bool is_terse =
      !draft.clauses.front().lead.has({Cue::list, Cue::the}) || draft.has({Cue::how_much, Cue::combined});
  return !draft.has(Kind::sort) && draft.query.drawing != Drawing::scatter && std::ranges::all_of(nouns, fits) &&
         (is_terse || (!names_rows && !draft.query.filters.empty()));
}

// "The countries of the singers" may be one for each singer, or each country once.
bool may_list_values(const Draft& draft) {
  const Exprs& outputs = draft.query.outputs;
  const ColumnFacts* column = outputs.size() == 1 ? draft.catalog.column(outputs.front()) : nullptr;
  const bool is_code = column != nullptr && column->is(Role::reference) && column->has_word_of(Cue::sorting);
  return column != nullptr && (column->is(Role::category) || is_code || column->words.ends_with("method code")) &&
         column->is_text() && !column->has_word("name") && !draft.has(Kind::sort);
}

// "Orders in March", and no more than that, is as often meant as a number; and "deposits on open hires" as a total.
void check_not_terse(Draft& draft) {
  const Query& query = draft.query;
  const bool is_request =
      draft.has({Cue::whole_rows, Cue::whether}) ||
      draft.glue(0, draft.clauses.size() - 1).has({Cue::list, Cue::which, Cue::what, Cue::that, Cue::with}) ||
      !draft.clauses.front().lead.within(Cue::filler);
  if (is_request || says_id(draft.clauses.front()) || query.cut || query.is_lookup || draft.has(Kind::sort) ||
      query.drawing != Drawing::unsaid)
    return;
  const auto is_plain = [](const Expr& filter) {
    return !(filter->op >= Op::less && filter->op <= Op::between) && !uses(filter, Op::contains) &&
           !uses(filter, Op::exists) && !uses(filter, Op::related);
  };
  const auto names = [&](const Expr& output) {
    const ColumnFacts* column = draft.catalog.column(output);
    return column != nullptr &&
           (draft.catalog.is_label(column->id) || (query.outputs.size() < 4 && column->is_text() && !column->is_id()));
  };
  // So is "unique buyers".
  const Clause& head = draft.clauses.front();
  const ColumnFacts* listed = head.distinct && head.plural ? draft.catalog.column(head.expr) : nullptr;
  const bool is_many = listed != nullptr && listed->distinct() > 50 && query.filters.empty();
  const bool is_narrowed = query.distinct || !query.filters.empty();
  const auto is_long = [&] { return draft.catalog.tables().size() == 1 && has_rows(draft, query.filters, 100); };
  if (is_narrowed && (is_many || std::ranges::none_of(query.outputs, names)) &&
      (std::ranges::all_of(query.filters, is_plain) || is_long()) &&
      std::ranges::none_of(query.filters, [&](const Expr& filter) { return picks_one_row(draft, filter); })) {
    const char* reason =
        R"(the question could ask for a list or for a figure; start it with "list", "how many" or "total")";
    // "Sales in March" are money.
    if (std::ranges::any_of(draft.clauses, [](const Clause& clause) { return is_a(clause.text, Cue::takings); }))
      draft.reject(reason);
    draft.decline(reason);
  }
}

}  // namespace

void read_listing(Draft& draft) {
  Query& query = draft.query;
  if (query.cut) query.outputs.append_range(query.cut->within);
  const std::vector<Clause*> nouns = draft.all(Kind::noun);
  const Clause* rows = draft.first(Kind::noun, is_row_noun);
  const bool asks_columns = query.drawing == Drawing::scatter || draft.first(Kind::noun, [&](const Clause& noun) {
    return is_attribute(draft, noun);
  }) != nullptr;
  bool is_first = query.drawing != Drawing::scatter;
  for (Clause* noun : nouns) {
    if (is_attribute(draft, *noun)) {
      show_attribute(draft, *noun, std::exchange(is_first, false));
      continue;
    }
    // In "name and savings balance", the balance is asked for.
    const Clause& next = draft.after(*noun);
    if (is_row_noun(*noun) && noun->lead.has(Cue::and_) && next.kind == Kind::noun && next.lead.empty() && !next.verb &&
        draft.catalog.is_measure(next.expr))
      draft.reject(std::format("it is not clear how \"{}\" fits into the question", noun->text));
    // "Customers and their towns" shows the customers; "the customers' towns" does not.
    const bool leads = noun == rows && is_first && !noun->lead.has({Cue::of, Cue::for_}) && !next.lead.empty();
    if (asks_columns && is_row_noun(*noun) &&
        (leads || noun->is_key || (noun->lead.has(Cue::and_) && !noun->lead.has(Cue::article))))
      show(draft, *noun);
    // "Region cost" is not just the cost, as "customer age" is just the age.
    const ColumnFacts* owner = noun->attached ? draft.catalog.column(noun->expr) : nullptr;
    if (owner != nullptr && owner->is(Role::category) && !owner->names_individuals() && query.filters.empty() &&
        !query.cut)
      continue;
    if (noun->expr->op == Op::rows) draft.context.push_back(noun->expr->column.table);
    noun->used = true;
  }
  if (!query.thing && rows != nullptr) query.thing = rows->expr;
  if (!asks_columns || draft.has(Cue::whole_rows)) {
    show_whole_rows(draft, rows);
  } else if (!query.cut && !query.distinct) {
    if (rows == nullptr) check_not_totals(draft);
    query.is_lookup = expects_one_figure(draft, nouns, rows != nullptr);
    query.distinct = query.is_lookup || (rows == nullptr && std::ranges::all_of(query.outputs, [&](const Expr& output) {
                                           return is_kind(draft, output);
                                         }));
    if (!query.distinct && may_list_values(draft)) query.distinct = draft.fork(2) == 1;
  }
  if (query.outputs.empty()) draft.reject("the question does not say what to show");
  // "The average rating of all recipes" is one figure, though each recipe has its own.
  const Clause& head = draft.clauses.front();
  if (head.kind == Kind::noun && !head.plural && !query.cut &&
      std::ranges::none_of(query.filters, [&](const Expr& filter) { return picks_one_row(draft, filter); }) &&
      !draft.has(Kind::sort) &&
      std::ranges::none_of(
          draft.clauses,
          [](const Clause& clause) { return clause.lead.has({Cue::and_, Cue::comma}) || clause.is_key; }) &&
      is_a(first_word(head.text), {Cue::average, Cue::sum, Cue::highest, Cue::lowest}))
    draft.reject("the question could ask for single rows or for totals");
  query.distinct = query.distinct && !query.cut;
  if (!draft.has(Cue::combined)) check_not_terse(draft);
}

}  // namespace sleuth::plan
