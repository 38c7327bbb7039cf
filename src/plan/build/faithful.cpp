// Queries in which a word of the question was dropped, or given to the wrong noun.
#include <algorithm>
#include <format>

#include "plan/build/draft.hpp"

namespace sleuth::plan {
namespace {

bool is_rows(const Clause& clause) { return clause.kind == Kind::noun && clause.expr->op == Op::rows; }

bool has_output(const Query& query, Op op) {
  return std::ranges::any_of(query.outputs, [&](const Expr& output) { return uses(output, op); });
}

// Each side of an "and" asks for something.
void check_conjuncts(Draft& draft) {
  const Cues last = draft.clauses.back().lead;
  if (last.has(Cue::and_) && last.has({Cue::with, Cue::what}) && !last.has({Cue::list, Cue::is, Cue::has, Cue::verb}))
    draft.reject("it is not clear what the end of the question asks for");
  for (const Clause& clause : std::span(draft.clauses).first(draft.clauses.size() - 1)) {
    const Clause& next = draft.after(clause);
    if (!next.lead.has(Cue::and_)) continue;
    // "The average and maximum weight" are two figures.
    if (clause.kind == Kind::marker && clause.cue == Cue::on_average && next.kind == Kind::extreme)
      draft.reject("it is not clear what the average is of");
  }
  // "Show the estates and their towns" is no total for each town.
  const Clause& head = draft.clauses.front();
  const auto is_of_head = [&](const Expr& key) { return tables_of({key}) == tables_of({head.expr}); };
  if (is_rows(head) && head.lead.has(Cue::list) && draft.after(head).lead.has(Cue::and_) && !draft.query.keys.empty() &&
      std::ranges::none_of(draft.query.keys, is_of_head) && std::ranges::none_of(draft.query.outputs, is_count))
    draft.reject(std::format("the answer would not name any {}", draft.words(head.expr)));
}

// "The name of the cabin" and "the kind of animal" are the cabin's and the animal's own.
void check_owners(Draft& draft) {
  for (const Clause& owner : std::span(draft.clauses).subspan(1)) {
    const Clause& owned = *draft.before(owner);
    const ColumnFacts* column = owned.kind <= Kind::grouping ? draft.catalog.column(owned.expr) : nullptr;
    if (column == nullptr || !is_rows(owner) || owner.attached || !owner.lead.is_just(Cue::of, Cue::the) ||
        column->id.table == table_of(owner.expr))
      continue;
    const bool is_kind =
        is_a(owned.text, Cue::sorting) && !column->has_word(owner.text) && !column->has_word(owned.text);
    const bool is_name = owned.text == "name" && !draft.catalog.paths().reaches(table_of(owner.expr), column->id.table);
    if (is_kind || is_name)
      draft.reject(std::format("no column is known to be the {} of the {}", owned.text, owner.text));
  }
}

// "The type of animal" is not its intake type.
void check_kind_of_rows(Draft& draft) {
  for (const Clause& rows : draft.clauses) {
    if (!is_rows(rows) || (!rows.attached && (draft.index(rows) == 0 || !rows.lead.is_just(Cue::of)))) continue;
    const Clause& kind = rows.attached ? draft.after(rows) : *draft.before(rows);
    const ColumnFacts* column = kind.kind <= Kind::grouping ? draft.catalog.column(kind.expr) : nullptr;
    if (column == nullptr || rows.plural || !is_a(kind.text, Cue::sorting) || !column->words.contains(' ') ||
        column->has_word(rows.text))
      continue;
    const auto is_named_alike = [&](const ColumnFacts& other) {
      return other.is(Role::date) && other.head() == column->head();
    };
    if (draft.catalog.table(column->id.table).find(is_named_alike) != nullptr)
      draft.reject(std::format("no column is known to be the {} of the {}", kind.text, rows.text));
  }
}

// The date of a payment is not the date on which its payer joined.
void check_bare_date(Draft& draft) {
  const TableFacts& table = draft.catalog.table(draft.query.table);
  for (const Clause& noun : draft.clauses) {
    const ColumnFacts* date =
        noun.kind == Kind::noun && noun.text == "date" ? draft.catalog.column(noun.expr) : nullptr;
    if (date != nullptr && date->id.table != draft.query.table && date->words != "date" && table.count(Role::date) > 0)
      draft.reject(std::format("the date could be {} or another", date->words));
  }
}

// "The ticket with the largest amount" is one ticket, and not a total of many.
void check_ranked_row(Draft& draft) {
  const Query& query = draft.query;
  if (!query.cut || query.keys.empty() || query.outputs.front()->op != Op::sum) return;
  for (const Clause& extreme : std::span(draft.clauses).subspan(1)) {
    const Clause& one = *draft.before(extreme);
    if (extreme.kind == Kind::extreme && is_rows(one) && !one.plural && !one.verb && one.lead.has(Cue::the) &&
        table_of(one.expr) == query.table && !same(query.thing, one.expr) && extreme.lead.has({Cue::with, Cue::of}))
      draft.decline("the ranking could be of single rows or of totals");
  }
}

// The "top earner" is a person, with many rows.
void check_achiever(Draft& draft) {
  const TableFacts& table = draft.catalog.table(draft.query.table);
  const auto names_one = [](const Clause& clause) { return is_a(last_word(clause.text), Cue::achiever); };
  const bool is_named =
      table.label.empty() ? table.holds_people : includes(draft.query.outputs, column_expr(table.label.front()));
  if (draft.query.cut && !draft.query.is_grouped() && !is_named && std::ranges::any_of(draft.clauses, names_one))
    draft.decline("the ranking could be of single rows or of totals");
}

// "The latest date on which it was found" is one date.
void check_dates_by_dates(Draft& draft) {
  const auto is_date = [&](const Expr& expr) {
    return expr->op == Op::column && draft.catalog[expr->column].is(Role::date);
  };
  const Query& query = draft.query;
  const Expr& figure = query.outputs.front();
  if ((figure->op == Op::maximum || figure->op == Op::minimum) && is_date(figure->args[0]) &&
      std::ranges::any_of(query.keys, is_date))
    draft.reject("it is not clear which date is asked for");
}

// What a number or another column is compared with must be of its kind.
void check_comparison(Draft& draft, const Expr& test) {
  const bool compares = test->op >= Op::equal && test->op <= Op::between;
  const ColumnFacts* left = compares ? draft.catalog.column(test->args[0]) : nullptr;
  if (left == nullptr) return;
  const Expr& operand = test->args[1];
  const ColumnFacts* right = draft.catalog.column(operand);
  if (right != nullptr && ((left->is_money && right->unit) || (left->unit && right->is_money)))
    draft.reject(std::format("{} and {} are in different units", left->words, right->words));
  if (operand->op != Op::number) return;
  const double number = number_of(operand);
  const bool is_year = number >= 1900 && number <= 2100 && (number < left->least || number > left->most);
  if (test->op == Op::equal && is_year && left->is(Role::measure) && !draft.catalog.table(left->id.table).times.empty())
    draft.reject(std::format("{} could be a year", number));
}

// "Sorted by year from the latest" keeps every row.
void check_sort_is_whole(Draft& draft) {
  for (const Clause& clause : std::span(draft.clauses).subspan(1)) {
    if (clause.kind == Kind::extreme && draft.before(clause)->kind == Kind::sort && clause.lead.has(Cue::from) &&
        draft.query.cut)
      draft.decline("that could be the first of them, or all of them in order");
  }
}

// Where "guests" is a number on each booking and each guest has a name, it is the people who do things.
void check_people_or_number(Draft& draft) {
  const bool quantifies = std::ranges::any_of(draft.clauses, [](const Clause& clause) {
    return clause.kind == Kind::marker && Cues{Cue::both, Cue::only, Cue::none}.has(clause.cue);
  });
  for (const Clause& clause : draft.clauses) {
    const bool is_counted = clause.kind == Kind::quantity && clause.expr->op == Op::sum && quantifies;
    const Clause* before = draft.before(clause);
    const bool is_ranked = clause.kind == Kind::noun && before != nullptr && before->kind == Kind::extreme &&
                           before->count > 0 && clause.lead.empty();
    const ColumnFacts* number = draft.catalog.column(is_counted ? clause.expr->args[0] : clause.expr);
    if ((!is_counted && !is_ranked) || number == nullptr || !number->is(Role::measure) ||
        !is_a(number->head(), Cue::people))
      continue;
    const auto names_them = [&](const ColumnFacts& other) { return other.is_text() && other.has_word(number->head()); };
    if (const ColumnFacts* name = draft.catalog.table(number->id.table).find(names_them))
      draft.decline(std::format("that could be the figure under {}, or each {}", number->words, name->words));
  }
}

// In a table of pay, "overtime pay" is money; in one of stock, what is "in stock" is only some of it.
void check_table_words(Draft& draft) {
  const TableFacts& table = draft.catalog.table(draft.query.table);
  for (const Clause& noun : std::span(draft.clauses).subspan(1)) {
    if (!is_rows(noun)) continue;
    const Clause& before = *draft.before(noun);
    const bool follows_sum =
        before.kind == Kind::quantity && before.expr->op == Op::sum && noun.lead.empty() && !noun.verb;
    const ColumnFacts* summed = follows_sum ? draft.catalog.column(before.expr->args[0]) : nullptr;
    const auto is_called_so = [&](const ColumnFacts& column) {
      return column.is(Role::measure) && column.has_word(noun.text) && !draft.reads(column_expr(column.id));
    };
    const bool is_state = noun.lead.is_just(Cue::in, Cue::is) && noun.lead.has(Cue::is);
    const ColumnFacts* meant =
        !noun.plural && (is_state || (summed != nullptr && !summed->is_money)) ? table.find(is_called_so) : nullptr;
    if (meant != nullptr) draft.reject(std::format("\"{}\" could be the figure under {}", noun.text, meant->words));
    // "How many mileage claims" counts claims.
    if (summed != nullptr && noun.plural && before.cue != Cue::sum && !before.plural && !summed->has_word(noun.text) &&
        !summed->words.contains(before.text))
      draft.reject("it is not clear what is counted");
  }
}

void check_total_is_no_count(Draft& draft) {
  const auto is_bare_total = [&](const Clause& clause) {
    return clause.kind == Kind::marker && clause.cue == Cue::combined &&
           (clause.text == "totals" || (clause.lead.has(Cue::comma) && draft.after(clause).kind == Kind::grouping));
  };
  if (draft.query.outputs.size() == 1 && is_count(draft.query.outputs.front()) &&
      draft.catalog.table(draft.query.table).main_measure && std::ranges::any_of(draft.clauses, is_bare_total) &&
      !std::ranges::contains(draft.clauses, Kind::quantity, &Clause::kind))
    draft.decline("the question could ask for a count or for an amount");
}

// The revenue from "customers who bought a desk" is more than that from desks.
void check_buyers(Draft& draft) {
  if (!has_output(draft.query, Op::sum) || !draft.query.keys.empty() || draft.query.finish.kind != Finish::Kind::none)
    return;
  for (const Clause& verb : std::span(draft.clauses).subspan(1)) {
    const Clause& buyers = *draft.before(verb);
    if (buyers.kind == Kind::noun && buyers.plural && is_a(buyers.text, Cue::party) &&
        !is_a(buyers.text, Cue::document) && verb.verb && verb.lead.has(Cue::that) && is_a(verb.text, Cue::trade) &&
        draft.after(verb).kind == Kind::condition)
      draft.decline("that could be all that they bought, or only those rows");
  }
}

// In "what percent of members paid", paying makes the part, and does not narrow the whole.
void check_share_has_its_part(Draft& draft) {
  const Query& query = draft.query;
  const auto is_related = [](const Expr& filter) { return uses(filter, Op::exists); };
  if (query.finish.kind == Finish::Kind::share && std::ranges::any_of(query.filters, is_related))
    draft.decline("it is not clear which conditions make the part and which the whole");
  if (!has_output(query, Op::only_where) || !has_output(query, Op::divide)) return;
  if (!query.having.empty() && !std::ranges::contains(draft.clauses, Kind::grouping, &Clause::kind) && !query.cut &&
      std::ranges::any_of(query.keys, [&](const Expr& key) { return draft.catalog.is_time(key); }))
    draft.decline("too much is asked of the groups at once");
  // "Out of the rated ones".
  for (const Clause& verb : draft.clauses) {
    const ColumnFacts* column = verb.kind == Kind::noun && verb.verb ? draft.catalog.column(verb.expr) : nullptr;
    if (column != nullptr && verb.lead.has({Cue::of, Cue::for_}) && column->source->stats.null_count > 0)
      draft.decline(std::format("it is not clear whether rows with no {} count", column->words));
  }
}

}  // namespace

void check_wording(Draft& draft) {
  // Who gave "at least 6 times" has no id of at least 6.
  for (const Clause* test : draft.all(Kind::condition)) {
    const Exprs& sides = test->expr->args;
    const ColumnFacts* left = sides.size() > 1 ? draft.catalog.column(sides[0]) : nullptr;
    if (left != nullptr && left->is_id() && sides[1]->name == "times") draft.reject("it is not clear what is counted");
  }
  for (const Clause& clause : std::span(draft.clauses).subspan(1)) {
    const Clause& before = *draft.before(clause);
    // "Price plus fee and tip" may be one figure.
    if (before.expr && uses(before.expr, Op::add) && clause.lead.is_just(Cue::and_) && clause.kind == Kind::noun &&
        draft.catalog.is_measure(clause.expr))
      draft.decline("the two figures could be added together, or taken one by one");
    // "Length and width are both over 5" tests two columns.
    if (clause.marks(Cue::both) && before.kind == Kind::noun && before.lead.has(Cue::and_) &&
        draft.catalog.is_measure(before.expr) && draft.after(clause).kind == Kind::condition)
      draft.decline("the planner does not put one test to two columns");
    // "The flight number" is no number of flights.
    if (clause.kind == Kind::quantity && is_count(clause.expr) && clause.cue == Cue::identifier && is_rows(before) &&
        !before.plural && clause.lead.empty())
      draft.reject(std::format("no column is known to be the {} number", before.text));
    // To get "an F" is not to be female.
    const auto tested = clause.kind == Kind::condition ? sole_column(clause.expr) : std::nullopt;
    if (tested && clause.lead.has(Cue::article) && clause.lead.has(Cue::has) && !clause.attached &&
        clause.text.size() == 1 && draft.catalog[*tested].has_word_of(Cue::vital))
      draft.reject("it is not clear which column that letter is in");
    // "Of rowers and of coaches" are two figures.
    if (is_rows(clause) && is_rows(before) && clause.lead.is_just(Cue::of, {Cue::and_, Cue::the}) &&
        clause.lead.has(Cue::and_) && before.lead.has(Cue::of))
      draft.decline("the planner does not put two lists together");
    // "Names not codes" says what to show.
    if (clause.marks(Cue::not_) && before.kind == Kind::noun && before.lead.has({Cue::comma, Cue::stop}) &&
        before.expr->op == Op::column && draft.after(clause).kind == Kind::noun &&
        draft.after(clause).lead.within(Cue::the) && !draft.after(clause).verb)
      draft.reject("it is not clear what \"not\" denies");
  }
}

void check_faithful(Draft& draft) {
  check_conjuncts(draft);
  check_owners(draft);
  check_kind_of_rows(draft);
  check_bare_date(draft);
  check_ranked_row(draft);
  check_achiever(draft);
  check_dates_by_dates(draft);
  for (const Expr& filter : draft.query.filters) check_comparison(draft, filter);
  check_sort_is_whole(draft);
  check_people_or_number(draft);
  check_table_words(draft);
  check_total_is_no_count(draft);
  check_buyers(draft);
  check_share_has_its_part(draft);
}

}  // namespace sleuth::plan
