#include <algorithm>
#include <cmath>
#include <format>

#include "base/names.hpp"
#include "card/inflect.hpp"
#include "plan/build/draft.hpp"

namespace sleuth::plan {
namespace {

constexpr const char* no_left_side = "the question does not say which column the comparison is about";

bool compares(Op op) { return op >= Op::equal && op <= Op::between; }

Expr comparison_in(const Expr& condition) {
  const Expr& plain = condition->op == Op::negate ? condition->args[0] : condition;
  return compares(plain->op) ? plain : nullptr;
}

// The measure that an aggregate or a formula is in the unit of.
const ColumnFacts* measured(const Draft& draft, const Expr& expr) {
  const bool keeps_unit = is_aggregate(expr->op) && expr->op != Op::count && expr->op != Op::count_distinct;
  return keeps_unit ? measured(draft, expr->args[0]) : draft.catalog.column(expr);
}

Expr column_in_unit(Draft& draft, const Unit& unit) {
  Exprs exact;
  Exprs alike;
  for (const ColumnFacts& column : draft.catalog.table(draft.home).columns) {
    const bool is_age = column.is(Role::measure) && column.head() == "age" && !column.unit && unit.name == "year";
    if (is_age || (column.unit && column.unit->name == unit.name)) exact.push_back(column_expr(column.id));
    // Weeks in the charts are not what minutes measure.
    if (column.unit && column.unit->dimension == unit.dimension &&
        (unit.dimension != "time" || column.unit->size < 100 * unit.size))
      alike.push_back(column_expr(column.id));
  }
  const Exprs& found = exact.empty() ? alike : exact;
  if (found.size() != 1) draft.reject(std::format("it is not clear which column has the unit \"{}\"", unit.name));
  return found.front();
}

// "Paid within 30 days" counts from the main date. Where a table has two dates, no other column is meant by chance.
Expr time_taken(Draft& draft, Clause* verb, const Unit& unit) {
  const TableFacts& table = draft.catalog.table(draft.home);
  if (unit.dimension != "time" || table.count(Role::date) < 2) return nullptr;
  const ColumnFacts* date =
      verb != nullptr && verb->is(Kind::noun) && verb->verb ? draft.catalog.column(verb->expr) : nullptr;
  if (date != nullptr && date->is(Role::date) && card::is_past(verb->text) && table.times.size() == 1 &&
      table.times[0] != date->id && date->source->stats.min >= draft.catalog[table.times[0]].source->stats.min &&
      date->id.table == draft.home && unit.size <= unit_named("week")->size) {
    const bool has_clock = date->source->type.kind == table::Kind::timestamp && unit.size < unit_named("day")->size;
    verb->used = true;
    return make(
        {.op = Op::elapsed, .args = {column_expr(table.times[0]), verb->expr}, .text = has_clock ? "minute" : "day"});
  }
  const Expr column = column_in_unit(draft, unit);
  const auto& own = draft.catalog[column->column].unit;
  if ((verb != nullptr && verb->verb) || (own && 24 * own->size <= unit.size))
    draft.reject(std::format("that could be {}, or the time between two dates", draft.words(column)));
  return column;
}

// What a bare "over 100" is about.
Expr left_side(Draft& draft, const Clause& clause, const Expr& operand) {
  const std::size_t at = draft.index(clause);
  const std::size_t before = at > 0 && draft.clauses[at - 1].marks(Cue::not_) ? at - 1 : at;
  Clause* previous = before > 0 ? &draft.clauses[before - 1] : nullptr;
  const bool continues = draft.clauses[before].lead.has({Cue::and_, Cue::or_, Cue::comma});
  if (previous != nullptr && continues && previous->kind == Kind::condition && comparison_in(previous->expr)) {
    // The 3 of "and at least 3 players" is of players.
    const Clause& next = draft.after(clause);
    if (next.kind == Kind::noun && next.plural && next.lead.empty() && next.expr->op == Op::rows)
      draft.reject(no_left_side);
    return comparison_in(previous->expr)->args[0];
  }
  if (operand->name == "times") return draft.row_count();
  for (std::size_t back = 1; back <= std::min<std::size_t>(at, 2); ++back) {
    Clause& noun = draft.clauses[at - back];
    if (!noun.is(Kind::noun) || !draft.catalog.is_measure(noun.expr)) continue;
    // "The name and balance of accounts under 100" still asks for the balance.
    noun.used = back == 1 || !noun.lead.has(Cue::and_) || !draft.clauses[at - 1].lead.has(Cue::of);
    // "Of those with a score, what share are over 90" leaves out those with none.
    if (noun.lead.has(Cue::with) && noun.lead.has(Cue::article) && draft.after(noun).marks({Cue::share, Cue::fraction}))
      noun.used = false;
    return noun.expr;
  }
  if (const auto unit = unit_named(operand->name)) {
    const Expr taken = time_taken(draft, previous, *unit);
    return taken ? taken : column_in_unit(draft, *unit);
  }
  if (operand->op == Op::overall && !uses(operand, Op::some_measure)) return operand->args[0]->args[0];
  // It is the stock that falls below its reorder level.
  const ColumnFacts* bar = draft.catalog.column(operand);
  if (bar != nullptr && bar->has_word("reorder") && !bar->has_word("quantity") &&
      draft.catalog.table(bar->id.table).stock)
    return column_expr(*draft.catalog.table(bar->id.table).stock);
  // And what was spent that goes over budget.
  if (bar != nullptr && bar->words == "budget") {
    const auto is_spent = [&](const ColumnFacts& column) {
      return column.is(Role::measure) && column.is_money == bar->is_money &&
             (column.has_word("actual") || column.has_word_of(Cue::spending));
    };
    const TableFacts& table = draft.catalog.table(bar->id.table);
    const ColumnFacts* spent = table.sole(is_spent);
    if (spent != nullptr && table.times.size() <= 1 && (table.key || !table.label.empty()))
      return column_expr(spent->id);
  }
  const Clause* owner = draft.owner(at);
  const Expr entity = owner != nullptr ? draft.entity_of(*owner) : nullptr;
  if (operand->op != Op::number || operand->name == "%" ||
      (entity && entity->op != Op::rows && !draft.catalog[*sole_column(entity)].is_id())) {
    draft.reject(no_left_side);
  }
  const TableFacts& table = draft.catalog.table(entity ? entity->column.table : draft.home);
  if (previous != nullptr &&
      (previous->marks(Cue::combined) || (previous->kind == Kind::quantity && !is_count(previous->expr))))
    draft.reject(no_left_side);
  // "5 or more monitors", and a small number of anything, may be a quantity.
  const auto fits = [&](const Expr& quantity) { return number_of(operand) <= draft.catalog[quantity->column].most; };
  if (operand->name != "money" &&
      ((draft.after(clause).lead.empty() && draft.after(clause).kind != Kind::end &&
        draft.after(clause).kind != Kind::grouping && draft.after(clause).kind != Kind::marker) ||
       std::ranges::any_of(draft.quantities_of(draft.home), fits)))
    draft.reject(no_left_side);
  // A verb such as "scored" tells what the number is of, and a person over 80 is of that age.
  const auto is_age_column = [](const ColumnFacts& column) {
    return column.is(Role::measure) && column.has_word("age");
  };
  const bool is_ranked =
      std::ranges::any_of(draft.clauses, [](const Clause& other) { return other.kind == Kind::extreme && other.expr; });
  const bool may_be_age = !table.holds_people && std::ranges::any_of(table.columns, is_age_column) &&
                          ((owner != nullptr && is_a(owner->text, Cue::people)) ||
                           (previous != nullptr && base::is_one_of(previous->text, {"woman", "man"})));
  if (operand->name != "money" && (clause.lead.has(Cue::verb) || is_ranked || may_be_age)) draft.reject(no_left_side);
  const ColumnFacts* age = table.called("age");
  const bool is_age = table.holds_people && age != nullptr && operand->name.empty() && number_of(operand) <= 120;
  if (!is_age && table.holds_people && operand->name.empty()) draft.reject(no_left_side);
  const Expr measure = is_age ? column_expr(age->id)
                       : table.price && operand->name == "money"
                           ? column_expr(*table.price)
                           : draft.main_measure(entity ? entity->column.table : draft.home);
  if (operand->name.empty() && number_of(operand) < draft.catalog[measure->column].least) draft.reject(no_left_side);
  draft.assume(std::format("The comparison was taken to be of {}.", draft.words(measure)));
  draft.cost += 1;
  return measure;
}

// A number in the unit of what it is compared with.
Expr converted(Draft& draft, const Expr& left, const Expr& number) {
  if (number->op != Op::number) return number;
  const ColumnFacts* column = measured(draft, left);
  double value = number_of(number);
  // "Over 5 million" of a column that is in millions.
  for (const auto& [word, letter, scale] :
       {std::tuple("thousand", " k", 1e3), {"million", " m", 1e6}, {"billion", " bn", 1e9}}) {
    if (column == nullptr || value < scale / 10) continue;
    const bool is_short_for_it =
        column->words.ends_with(letter) && value > 100 * column->most && !unit_named(number->name);
    if ((column->has_word(word) && value > 10 * column->most) || is_short_for_it) value /= scale;
  }
  const auto mismatch = [&] { draft.reject(std::format("{} is not measured in that unit", draft.words(left))); };
  if (number->name == "%") {
    const bool is_fraction = left->text == "fraction" || (column != nullptr && column->source->unit != "%" &&
                                                          column->most <= 1 && column->least >= -1);
    if (!is_fraction &&
        (column == nullptr || column->is_money || column->unit || (column->most > 1000 && column->source->unit != "%")))
      mismatch();
    return number_expr(is_fraction ? value / 100 : value);
  }
  if (number->name == "money" &&
      (left->op == Op::count || (column != nullptr && (column->unit || !column->is(Role::measure)))))
    mismatch();
  if (number->name == "times" && column != nullptr &&
      (column->is_money || column->unit || column->has_word_of(Cue::stocked)))
    mismatch();
  const auto unit = unit_named(number->name);
  // "More teams than 2002" compares with that year's.
  const auto has_year = [&](const ColumnFacts& other) {
    return (other.meaning.is_year && other.least <= value && value <= other.most) || other.has_word(number->text);
  };
  if (number->name.empty() && column != nullptr && column->is(Role::measure) && value >= 1800 && value <= 2100 &&
      std::fmod(value, 50) != 0 && std::ranges::any_of(draft.catalog.table(column->id.table).columns, has_year))
    draft.reject(std::format("{} could be a number or a year", number->text));
  if (!unit) return number_expr(value);
  const Expr& inner = is_aggregate(left->op) ? left->args[0] : left;
  const auto own = inner->op == Op::elapsed ? unit_named(inner->text) : column != nullptr ? column->unit : std::nullopt;
  if (!own) {
    if (column == nullptr || column->is_money) mismatch();
    // With no unit on the column, only one that is usual for such a column can be taken on trust.
    const bool is_usual = unit->name == "year"
                              ? column->has_word("age") || column->has_word("experience") || column->has_word("tenure")
                              : column->has_word_of({Cue::dimension, Cue::accruing}) && unit->name != "hour" &&
                                    unit->name != "week" && unit->name != "tonne";
    const bool is_in_range = value <= 10 * column->most && 10 * value >= column->least && column->distinct() > 1;
    if (!is_usual || (column->has_word("age") && unit->name != "year") || (!is_in_range && !aggregates(left)))
      draft.decline(std::format("the unit of {} is not known", column->words));
    if (unit->name != "year")
      draft.assume(std::format("The unit of {} was taken to be the {}.", column->words, unit->name));
    return number_expr(value);
  }
  if (own->dimension != unit->dimension) mismatch();
  return number_expr(value * unit->size / own->size);
}

// The "37" of "aged 36 or 37".
void continue_lists(Draft& draft) {
  for (Clause* number : draft.all(Kind::number)) {
    if (draft.index(*number) == 0 || !number->lead.has({Cue::or_, Cue::and_, Cue::comma, Cue::versus})) continue;
    const Clause& previous = draft.clauses[draft.index(*number) - 1];
    if (previous.kind != Kind::condition || previous.expr->op != Op::equal) continue;
    number->kind = Kind::condition;
    number->expr = make(Op::equal, {previous.expr->args[0], number->expr});
  }
}

}  // namespace

void settle_thresholds(Draft& draft) {
  continue_lists(draft);
  for (Clause* clause : draft.all(Kind::condition)) {
    if (uses(clause->expr, Op::some_measure)) {
      const Expr comparison = comparison_in(clause->expr);
      clause->expr = substitute(clause->expr, Op::some_measure, left_side(draft, *clause, comparison->args.back()));
    }
    clause->expr = rewrite(clause->expr, [&](const Expr& node) {
      if (!compares(node->op)) return node;
      Exprs args{node->args[0]};
      for (const Expr& operand : std::span(node->args).subspan(1)) args.push_back(converted(draft, args[0], operand));
      if (same(args[0], args[1])) draft.reject("a column is compared with itself");
      return with_args(node, std::move(args));
    });
  }
}

}  // namespace sleuth::plan
