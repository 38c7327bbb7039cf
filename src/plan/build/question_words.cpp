// What "who", "when", "where" and "how much" ask for.
#include <algorithm>
#include <format>

#include "card/inflect.hpp"
#include "plan/build/draft.hpp"

namespace sleuth::plan {
namespace {

bool is_person(const ColumnFacts& column) {
  const bool is_agent = column.names_doer() || column.has_word("by");
  const bool is_party = is_a(column.head(), Cue::party) && !is_a(column.head(), {Cue::records, Cue::document});
  return column.is_text() && (is_party || (is_agent && column.distinct() > 2 && !column.is_time())) &&
         !column.is(Role::flag);
}

// "Who" asks for the person that a verb points at ("who manages"), or else for the only people that there are.
void read_who(Draft& draft, Clause& who) {
  const auto become = [&](const Expr& expr) { who = {.lead = Cue::which, .expr = expr}; };
  for (Clause& clause : std::span(draft.clauses).subspan(draft.index(who) + 1)) {
    const ColumnFacts* column = clause.is(Kind::noun) ? draft.catalog.column(clause.expr) : nullptr;
    const bool is_named = clause.is(Kind::noun) && draft.is_entity(clause.expr) && !clause.verb &&
                          draft.glue(draft.index(who), draft.index(clause))
                              .within({Cue::is, Cue::the, Cue::filler, Cue::all, Cue::article, Cue::anaphor}) &&
                          draft.clauses[draft.index(who) + 1].lead.has({Cue::is, Cue::the});
    if (is_named) {
      who.used = true;
      return;
    }
    const bool is_doers =
        clause.is(Kind::noun) && clause.expr->op == Op::rows && &clause == &draft.after(who) && clause.lead.empty() &&
        is_doer(draft.catalog.table(table_of(clause.expr)).noun) &&
        !is_a(last_word(draft.catalog.table(table_of(clause.expr)).noun), {Cue::undertaking, Cue::records});
    if (clause.verb && (is_doers || (column != nullptr && is_person(*column)))) {
      clause.used = true;
      become(clause.expr);
      return;
    }
  }
  // In "who did we play", it is not the players who are asked for.
  if (draft.after(who).lead.has(Cue::did) && draft.after(who).lead.has(Cue::filler))
    draft.reject("it is not clear which column \"who\" asks for");
  // "Who spent more, Jo or Sam".
  const auto is_alternative = [&](const Clause& one) {
    const bool is_value = one.lead.has(Cue::or_) && one.expr->op == Op::one_of && one.expr->args[0]->op == Op::column;
    return is_value && &one > &who && draft.before(one)->lead.within({Cue::comma, Cue::the});
  };
  const Clause* alternative = draft.first(Kind::condition, is_alternative);
  if (alternative != nullptr && draft.has(Kind::extreme)) return become(alternative->expr->args[0]);
  Exprs people;
  for (std::size_t table = 0; table < draft.catalog.tables().size(); ++table) {
    const TableFacts& facts = draft.catalog.table(table);
    if (!draft.catalog.paths().reaches(draft.home, table)) continue;
    const auto names_people = [&](ColumnId label) { return draft.catalog[label].has_word_of(Cue::people); };
    const bool are_people = facts.holds_people || is_a(facts.noun, Cue::party) || facts.noun.ends_with("or") ||
                            std::ranges::any_of(facts.label, names_people);
    const bool is_named =
        !facts.label.empty() && (are_people || (facts.noun == "row" && draft.catalog.tables().size() == 1 &&
                                                !draft.catalog[facts.label.front()].has_word("title") &&
                                                !draft.catalog[facts.label.front()].holds_figures));
    if (is_named) people.push_back(rows_expr(table));
    for (const ColumnFacts& column : facts.columns) {
      if (!is_named && table == draft.home && is_person(column) && !column.is_id())
        people.push_back(column_expr(column.id));
    }
  }
  // A name that merely ends like "cashier" yields to one that is known to be of people.
  const auto is_guess = [&](const Expr& one) {
    return one->op == Op::column && !draft.catalog[one->column].has_word_of({Cue::party, Cue::agent});
  };
  const auto is_known = [&](const Expr& one) { return !is_guess(one) && table_of(one) == draft.home; };
  // Unless it is asked who approved or rejected, which the approver did.
  const bool is_deed =
      draft.after(who).kind == Kind::condition && draft.after(who).verb && draft.after(who).lead.empty();
  if (!is_deed && std::ranges::any_of(people, is_known)) std::erase_if(people, is_guess);
  if (people.size() != 1) draft.reject("it is not clear which column \"who\" asks for");
  // "Appointed by" is of people, but not of those whom the rows are about.
  const ColumnFacts* column = draft.catalog.column(people.front());
  const ColumnFacts& first = draft.catalog.table(draft.home).columns.front();
  // Who has a thing is not who bought it.
  if (column != nullptr && column->has_word("by") && draft.after(who).lead.is_just(Cue::has) &&
      draft.after(who).kind == Kind::condition)
    draft.reject("it is not clear which column \"who\" asks for");
  // Nor are the rows themselves those by whom they were made.
  if (column != nullptr ? column->has_word("by") && first.is(Role::text)
                        : who.lead.has(Cue::agent) && table_of(people.front()) == draft.home)
    draft.reject("it is not clear which column \"who\" asks for");
  become(people.front());
}

void read_when(Draft& draft, Clause& when) {
  if (!draft.clauses[draft.index(when) + 1].lead.has({Cue::is, Cue::did}))
    draft.reject("it is not clear what \"when\" asks for");
  for (Clause* noun : draft.all(Kind::noun)) {
    if (!draft.catalog.is_time(noun->expr)) continue;
    if (noun->text.starts_with("next") && !draft.has(Kind::condition)) draft.decline("each row has its own next date");
    noun->verb = false;
    noun->cue = Cue::when;
    when.used = true;
    return;
  }
  const bool ranks = std::ranges::any_of(draft.clauses, [&](const Clause& clause) {
    return clause.kind == Kind::extreme && clause.expr && aggregates(clause.expr);
  });
  // The most is taken over a whole day or more, and not on one of its rows.
  const auto is_of_takings = [](const Clause& clause) {
    return clause.kind == Kind::extreme ? clause.cue == Cue::most && clause.lead.has(Cue::earning)
                                        : clause.text == "revenue";
  };
  const auto& times = draft.catalog.table(draft.home).times;
  const auto is_by_size = [](const Clause& extreme) { return extreme.cue != Cue::first && extreme.cue != Cue::last; };
  const bool ranks_totals = draft.first(Kind::extreme, is_by_size) != nullptr &&
                            std::ranges::any_of(draft.clauses, is_of_takings) && times.size() == 1 &&
                            !draft.catalog[times.front()].unique;
  if (ranks_totals && when.text.ends_with("date")) {
    when = {.lead = Cue::which, .expr = period_expr(make(Op::some_date), Grain::day)};
    return;
  }
  if (ranks || ranks_totals) draft.decline("\"when\" could be a day, a month or a year");
  when = {.cue = Cue::when, .lead = Cue::what, .expr = make(Op::some_date)};
}

void read_where(Draft& draft, Clause& where) {
  Exprs places;
  for (const ColumnFacts& column : draft.catalog.table(draft.home).columns) {
    if (!column.is(Role::measure) && !column.is(Role::flag) && is_a(column.head(), {Cue::place, Cue::site}))
      places.push_back(column_expr(column.id));
  }
  const bool asks = draft.clauses[draft.index(where) + 1].lead.has({Cue::is, Cue::did});
  const auto names_it = [](const Clause& group) { return group.cue == Cue::by && group.lead.has(Cue::comma); };
  if (places.size() != 1 || !asks || draft.first(Kind::grouping, names_it) != nullptr)
    draft.reject("it is not clear which column \"where\" asks for");
  where = {.lead = Cue::which, .expr = places.front()};
}

void read_how_much(Draft& draft, Clause& marker) {
  if (marker.lead.has(Cue::agent)) draft.reject("it is not clear what is compared with what");
  const bool is_told = std::ranges::any_of(draft.clauses, [&](const Clause& clause) {
    return clause.expr &&
           (clause.kind == Kind::quantity || (clause.kind == Kind::noun && draft.catalog.is_measure(clause.expr)));
  });
  const auto compares_columns = [](const Clause& clause) {
    return (clause.expr->op == Op::greater || clause.expr->op == Op::less) && clause.expr->args[1]->op == Op::column &&
           clause.lead.has(Cue::is);
  };
  if (!is_told && draft.first(Kind::condition, compares_columns) != nullptr)
    draft.decline("that could be the excess, or the total of the rows that have one");
  // "How much did he win" is in money, where there is any.
  const auto is_count_of_deeds = [&](const Clause& noun) {
    const ColumnFacts* column = draft.catalog.column(noun.expr);
    return column != nullptr && column->is(Role::measure) && !column->is_money &&
           column->words == card::plural(noun.text) && is_a(noun.text, Cue::deed) && !noun.plural;
  };
  if (draft.first(Kind::noun, is_count_of_deeds) != nullptr &&
      std::ranges::any_of(draft.catalog.table(draft.home).columns, &ColumnFacts::is_money))
    draft.decline("that could be a count or an amount");
  if (is_told || draft.has({Cue::growth, Cue::fall}) || draft.has(Kind::extreme)) return;
  // "How much cash" is of the cash, which is no column.
  const Clause& next = draft.after(marker);
  if (next.kind == Kind::noun && next.lead.empty() && !next.verb && !is_a(next.text, Cue::money))
    draft.reject(std::format("no column tells how much {} there is", next.text));
  // "How much is the family box" asks its price.
  const auto is_price = [](const ColumnFacts& column) {
    return column.is_money && (column.meaning.additivity == Additivity::rate || column.words.starts_with("monthly "));
  };
  const auto named =
      next.kind == Kind::condition && next.lead.has(Cue::is) && !next.verb ? sole_column(next.expr) : std::nullopt;
  if (named && draft.catalog[*named].is_text() && !draft.catalog[*named].has_word_of(Cue::stage) &&
      std::ranges::any_of(draft.catalog.table(draft.home).columns, is_price))
    draft.decline("that could be the price of one, or the total of all");
  // What is overdue may be a part of what was billed.
  const auto is_owed = [](const ColumnFacts& column) {
    return column.is_money && (column.has_word("due") || column.has_word("outstanding"));
  };
  if (is_a(next.text, Cue::debt) && std::ranges::any_of(draft.catalog.table(draft.home).columns, is_owed))
    draft.decline("that could be all that was billed, or what is left to pay");
  // "How much is in savings" asks for the balance.
  const Cues said = draft.glue(draft.index(marker), draft.clauses.size() - 1);
  if (said.has({Cue::is, Cue::has}) && !said.has(Cue::verb) && std::ranges::none_of(draft.clauses, &Clause::verb) &&
      draft.catalog.table(draft.home).called("balance") != nullptr)
    draft.decline("that could be the balance, or the total of the amounts");
  const Expr measure = draft.main_measure(draft.home);
  // "How much money" is no more what came in than what went out.
  const auto is_outlay = [](const ColumnFacts& column) { return column.is_money && column.head() == "spend"; };
  if (marker.cue == Cue::how_much && !said.has({Cue::earning, Cue::incoming}) &&
      draft.catalog[measure->column].head() == "revenue" && draft.catalog.table(draft.home).find(is_outlay) != nullptr)
    draft.decline("that could be what was spent, or what came in");
  draft.assume(std::format("\"{}\" was taken to be of {}.", marker.text, draft.words(measure)));
  draft.cost += 2;
  marker = {.kind = Kind::quantity,
            .lead = marker.lead,
            .expr = make(marker.cue == Cue::on_average ? Op::average : Op::sum, {measure})};
}

}  // namespace

void read_question_word(Draft& draft, Clause& clause) {
  if (clause.marks(Cue::who)) read_who(draft, clause);
  if (clause.marks(Cue::when)) read_when(draft, clause);
  if (clause.marks(Cue::where)) read_where(draft, clause);
  // So is "total" with no noun at all.
  const bool is_alone =
      clause.marks({Cue::combined, Cue::on_average}) && &clause == draft.clauses.data() && !draft.has(Kind::noun);
  // And "Uber total" or "monthly totals", in a list of payments.
  const TableFacts& table = draft.catalog.table(draft.home);
  const bool is_of_payments = clause.marks(Cue::combined) && clause.text.starts_with("total") && clause.lead.empty() &&
                              draft.index(clause) == 1 && draft.clauses.size() == 3 && !draft.has(Kind::noun) &&
                              table.main_measure && draft.catalog[*table.main_measure].has_word("amount") &&
                              !draft.clauses.front().verb && !table.times.empty() && !table.holds_people;
  if (clause.marks(Cue::how_much) || is_alone || is_of_payments) read_how_much(draft, clause);
}

}  // namespace sleuth::plan
