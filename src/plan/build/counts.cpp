#include <algorithm>
#include <format>

#include "card/inflect.hpp"
#include "plan/build/draft.hpp"

namespace sleuth::plan {
namespace {

// "How many hours" adds them up, "how many scores" counts them, and "how many sales" counts rows.
Expr count_of_measure(Draft& draft, const Clause& clause, const Expr& measure) {
  const ColumnFacts* column = draft.catalog.column(measure);
  if (column == nullptr) return draft.summarised(measure);
  if (column->numbers_rows() && column->distinct() > 4) return make(Op::count, {measure});
  if (column->is_money) {
    draft.cost += 3;
    if (column->words == "sales" && column->source->type.kind == table::Kind::integer &&
        !is_a(draft.catalog.table(column->id.table).noun, Cue::takings) && clause.kind == Kind::quantity)
      draft.decline("that could be the number of rows or the total of sales");
    if (column->least <= 0 || !clause.text.ends_with(column->head()))
      draft.reject(std::format("{} is an amount, not something to count", column->words));
    return make(Op::count, {measure});
  }
  // "How many walks" are not the minutes walked.
  if (column->unit && clause.plural && clause.text == column->head() && !unit_named(clause.text) &&
      !column->words.contains(card::plural(clause.text)))
    draft.reject(std::format("{} is not something to count", column->words));
  // Nor are "nitrogen levels" or "time points" an amount of either.
  const std::string_view last = last_word(clause.text);
  const bool says_values = is_a(last, Cue::magnitude) && !column->has_word(last);
  if (column->meaning.additivity != Additivity::rate &&
      (says_values || (column->unit && !column->accrues() && !clause.plural && !unit_named(last) && last.size() > 1)))
    draft.decline(std::format("{} is not something to count", column->words));
  // Nor are "discounts" the money taken off.
  if (clause.plural && clause.text == column->words && column->source->type.kind == table::Kind::decimal &&
      column->meaning.additivity != Additivity::rate && !unit_named(clause.text) && !is_a(clause.text, Cue::accruing))
    draft.reject(std::format("{} is an amount, not something to count", column->words));
  // Nor are "pledges" what was pledged, or "timepoints" their sum.
  const bool is_plural_of_header = clause.plural && !column->words.contains(' ') && !unit_named(clause.text);
  if (is_plural_of_header && column->meaning.additivity != Additivity::rate && !column->has_classes() &&
      ((card::is_past(column->words) && card::stem(clause.text) == card::stem(column->words) &&
        column->distinct() > 1 && !is_a(clause.text, Cue::accruing)) ||
       (column->words == clause.text && !column->accrues() && !column->unit)))
    draft.decline(std::format("that could be the number of rows or the total of {}", column->words));
  // Each row's "table" or "lane" is a number that names one.
  const bool is_label = clause.plural && column->words == clause.text && column->has_classes() && column->least > 0;
  if ((column->meaning.additivity != Additivity::rate || draft.has(Cue::on_average)) && !is_label)
    return make(Op::sum, {measure});
  if (!clause.plural || !clause.text.ends_with(column->head()))
    draft.reject(std::format("{} is not something to count", column->words));
  draft.cost += 1;
  const auto compares = [&](const Clause* condition) { return includes(nodes_of(condition->expr), measure); };
  const bool counts_rows =
      std::ranges::any_of(draft.all(Kind::condition), compares) || column->distinct() > 25 || draft.fork(2) == 0;
  return make(counts_rows ? Op::count : Op::count_distinct, {measure});
}

bool is_named_for(const TableFacts& table, const ColumnFacts& column) {
  return std::ranges::any_of(table.names, [&](const Name& name) { return name.has(column.head()); });
}

// "How many books were borrowed" may count loans, and "how many RSVPs chose fish" counts guests.
bool is_of_events(Draft& draft, const Clause& clause, const ColumnFacts& column) {
  if (is_a(column.head(), Cue::party)) return false;
  // A table with no name for its rows may well be a list of these: medals, each gold, silver or bronze.
  const TableFacts& table = draft.catalog.table(column.id.table);
  if (table.noun == "row" && table.label.empty() && !table.key && column.distinct() <= 4 &&
      table.source->row_count < 100)
    return true;
  if (clause.kind != Kind::quantity) return false;
  const auto happens = [&](const Clause& other) {
    return other.verb && other.kind == Kind::noun && draft.catalog.is_time(other.expr);
  };
  return std::ranges::any_of(draft.clauses, happens) || (column.distinct() <= 4 && draft.has(Kind::condition));
}

Expr count_of_column(Draft& draft, const Clause& clause, const ColumnFacts& column) {
  const Expr counted = column_expr(column.id);
  const TableFacts& table = draft.catalog.table(column.id.table);
  if (column.is(Role::flag)) draft.reject(std::format("{} is a yes or a no", column.words));
  const bool is_plural = card::singular(column.words) != column.words;
  if (column.holds_figures && !column.is_id() && !is_named_for(table, column) &&
      (!column.unique || is_plural || clause.text == "person"))
    draft.reject(std::format("{} holds figures as text", column.words));
  if (column.is(Role::date) && !column.has_word("week") && !unit_named(last_word(clause.text)) &&
      !clause.text.ends_with("date"))
    draft.reject(std::format("{} is a date", column.words));
  const bool names_rows =
      draft.catalog.is_label(column.id) && (!table.key || column.distinct() * 10 >= table.source->row_count * 9);
  if (column.unique && column.is_text() && !table.key && clause.kind == Kind::quantity) check_distinct(draft, counted);
  if (column.unique || (names_rows && !clause.text.ends_with("name")))
    return make(Op::count, {named(rows_expr(column.id.table),
                                  std::string(column.has_word("name") || column.is_id() ? "" : column.words))});
  const auto compares = [](const Clause* condition) {
    return condition->expr->op >= Op::less && condition->expr->op <= Op::between;
  };
  if ((column.head() == "product" || column.head() == "item") && clause.kind == Kind::quantity &&
      draft.speaks_of_trade() && !draft.quantities_of(draft.home).empty() &&
      std::ranges::none_of(draft.all(Kind::condition), compares) && !draft.has({Cue::not_, Cue::none}))
    draft.decline("that could be the number of different products or of units");
  // "How many silvers did Hungary get" counts the rows that have it.
  const auto fixes = [&](const Clause& condition) {
    return condition.expr->op == Op::one_of && condition.expr->args.size() == 2 &&
           same(condition.expr->args[0], counted);
  };
  if (column.has_word(clause.text) && draft.first(Kind::condition, fixes) != nullptr &&
      !draft.has({Cue::not_, Cue::none}))
    return make(Op::count, {rows_expr(column.id.table)});
  // "How many awards did she win" may count one award twice; "how many countries" would not.
  const bool is_kind = column.is_id() || column.is_time() || column.names_individuals() || column.holds_places ||
                       column.has_word_of({Cue::place, Cue::site, Cue::sorting}) || clause.text.ends_with("name") ||
                       (column.distinct() * 3 <= table.source->row_count && !is_named_for(table, column) &&
                        !is_a(column.head(), Cue::occasion) && !is_of_events(draft, clause, column));
  const bool is_serial =
      column.is_number() && column.is(Role::category) && !column.is_time() && clause.kind == Kind::extreme;
  if ((!is_kind || is_serial) && draft.fork(2) == 1) return make(Op::count, {counted});
  const auto id = draft.catalog.id_beside(column.id);
  return make(Op::count_distinct,
              {id && !clause.text.ends_with("name") ? named(column_expr(*id), std::string(column.head())) : counted});
}

Expr settled_count(Draft& draft, const Clause& clause, const Expr& count) {
  const Expr& counted = count->args[0];
  if (counted->op == Op::period && counted->grain == Grain::hour && !clause.distinct)
    draft.reject("no column tells how many hours there were");
  if (counted->op == Op::rows) {
    check_rows_are_things(draft, clause, counted);
    const TableFacts& table = draft.catalog.table(counted->column.table);
    if (!clause.distinct || table.key) return count;
    if (table.label.size() != 1) draft.decline(std::format("nothing tells the rows of {} apart", table.source->name));
    return make(Op::count_distinct, {column_expr(table.label.front())});
  }
  // "How many patients exercise" counts patients.
  const Clause* before = draft.before(clause);
  if (counted->op == Op::column && before != nullptr && before->kind == Kind::noun && before->attached &&
      before->plural)
    draft.reject(std::format("it is not clear how \"{}\" fits into the question", draft.words(counted)));
  const ColumnFacts* measure = draft.catalog.is_measure(counted) ? draft.catalog.column(counted) : nullptr;
  // "Different items" are not different quantities.
  if (clause.distinct && measure != nullptr && measure->has_word_of(Cue::stocked) &&
      !clause.text.ends_with(measure->head()))
    draft.reject(std::format("{} is not something to count", measure->words));
  if (clause.distinct) return make(Op::count_distinct, {counted});
  if (draft.catalog.is_measure(counted)) return count_of_measure(draft, clause, counted);
  const ColumnFacts* column = draft.catalog.column(counted);
  return column != nullptr ? count_of_column(draft, clause, *column) : make(Op::count_distinct, {counted});
}

// "Count of status" and "status counts" are of each status.
void tally_categories(Draft& draft) {
  for (Clause* clause : draft.all(Kind::quantity)) {
    const ColumnFacts* column = clause->expr->op == Op::count ? draft.catalog.column(clause->expr->args[0]) : nullptr;
    if (column == nullptr || clause->distinct || column->distinct() > 25 || column->unique) continue;
    const auto groups = draft.all(Kind::grouping);
    const bool is_key =
        std::ranges::any_of(groups, [&](const Clause* group) { return same(group->expr, clause->expr->args[0]); });
    const bool is_drawn = groups.empty() && draft.has({Cue::chart, Cue::bar, Cue::pie, Cue::histogram});
    const bool is_tally =
        clause->cue == Cue::count && !clause->plural && column->is(Role::category) && !is_a(column->head(), Cue::party);
    if (is_tally && !is_key && !groups.empty() && !draft.has({Cue::chart, Cue::bar}))
      draft.decline(std::format("\"count of {}\" could be of its values or of rows", column->words));
    if (!is_key && !is_tally && !(is_drawn && !column->is(Role::measure))) continue;
    const Expr key = clause->expr->args[0];
    clause->expr = make(Op::count, {rows_expr(column->id.table)});
    draft.clauses.insert(draft.clauses.end() - 1, {.kind = Kind::grouping, .cue = Cue::by, .expr = key});
    return;
  }
}

// "How many roses did we get" are more than their deliveries, where each has a number of stems.
void check_not_units(Draft& draft, const Clause& count, const ColumnFacts& kind) {
  const TableFacts& table = draft.catalog.table(kind.id.table);
  if (kind.has_word_of({Cue::goods, Cue::stage, Cue::happening, Cue::party, Cue::calling}) || !kind.is_text() ||
      !table.label.empty() || table.times.empty() || count.kind != Kind::quantity ||
      !draft.glue(draft.index(count), draft.clauses.size() - 1).has(Cue::did))
    return;
  const auto counts_units = [&](const ColumnFacts& column) {
    const auto prices_it = [&](const ColumnFacts& price) {
      return price.words.ends_with(" per " + card::singular(column.words));
    };
    return column.is(Role::measure) && !column.is_money &&
           (column.has_word_of(Cue::stocked) || table.find(prices_it) != nullptr);
  };
  if (const ColumnFacts* units = table.find(counts_units))
    draft.decline(std::format("that could be the number of rows or the total of {}", units->words));
}

// "How many laptops" are so many units, where rows have a quantity.
void count_units(Draft& draft) {
  std::vector<Clause*> counts = draft.all(Kind::quantity);
  counts.append_range(draft.all(Kind::extreme));
  for (Clause* clause : counts) {
    const std::size_t at = draft.index(*clause);
    if (!clause->expr || clause->expr->op != Op::count || at == 0 || !draft.clauses[at - 1].attached ||
        (draft.clauses[at - 1].text != clause->text && !clause->text.empty()))
      continue;
    const auto kind = sole_column(draft.clauses[at - 1].expr ? draft.clauses[at - 1].expr : clause->expr);
    // "How many Sundays" are days, of which each may have several rows.
    const Expr& modifier = draft.clauses[at - 1].expr;
    const bool counts_days = modifier && modifier->op == Op::one_of && modifier->args[0]->grain == Grain::weekday &&
                             kind && !draft.catalog[*kind].unique;
    if (counts_days) draft.decline("that could be the number of days or of rows");
    if (kind && modifier && modifier->op == Op::one_of) check_not_units(draft, *clause, draft.catalog[*kind]);
    if (!kind || !draft.catalog[*kind].has_word_of(Cue::goods) || draft.catalog[*kind].head() == "type") continue;
    if (!is_a(draft.catalog[*kind].head(), Cue::goods) && draft.catalog[*kind].has_word("type")) continue;
    // Snacks that have a price under 10 are kinds of snack.
    const auto compares = [](const Clause& test) {
      return test.expr->op >= Op::less && test.expr->op <= Op::between && test.lead.has({Cue::has, Cue::is});
    };
    if (!draft.catalog.table(draft.home).label.empty() && draft.first(Kind::condition, compares) != nullptr) continue;
    Exprs amounts = draft.quantities_of(draft.home);
    for (Clause* noun : draft.all(Kind::noun)) {
      if (includes(amounts, noun->expr)) amounts = {noun->expr};
    }
    if (amounts.size() > 1) draft.decline("the question does not say which quantity to count");
    if (!amounts.empty()) clause->expr = make(Op::sum, {amounts.front()});
  }
}

// In "the number of late orders and the number of returned orders", each modifier is of its own quantity.
void fold_modifiers(Draft& draft) {
  std::vector<Clause*> quantities = draft.all(Kind::quantity);
  if (quantities.size() < 2 || draft.has(Cue::difference)) return;
  for (Clause* quantity : quantities) {
    // Quantities that share a noun follow one another without glue, and share its modifiers too.
    const Clause& next = draft.clauses[draft.index(*quantity) + 1];
    if (next.kind == Kind::quantity && !next.text.empty() && quantity->text.empty() &&
        (next.lead.within(quantity->lead) || same(next.expr->args[0], quantity->expr->args[0])))
      return;
    for (std::size_t at = draft.index(*quantity); at > 0 && draft.clauses[at - 1].attached; --at) {
      Clause& modifier = draft.clauses[at - 1];
      if (modifier.kind != Kind::condition) continue;
      if (draft.clauses[at].attached && !draft.clauses[at].lead.empty())
        draft.reject("too many things are compared at once");
      draft.versus_explained = draft.versus_explained || modifier.lead.has(Cue::versus);
      quantity->expr = limited(quantity->expr, modifier.expr);
      modifier.used = true;
    }
  }
}

}  // namespace

void settle_counts(Draft& draft) {
  tally_categories(draft);
  count_units(draft);
  for (Clause& clause : draft.clauses) {
    if (clause.used || !clause.expr || !clause.expr->name.empty()) continue;
    clause.expr = rewrite(clause.expr, [&](const Expr& node) {
      return node->op == Op::count ? settled_count(draft, clause, node) : node;
    });
  }
  fold_modifiers(draft);
}

}  // namespace sleuth::plan
