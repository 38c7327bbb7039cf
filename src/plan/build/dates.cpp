// Which of a table's dates a question means.
#include <algorithm>
#include <format>

#include "base/text.hpp"
#include "card/inflect.hpp"
#include "plan/build/draft.hpp"

namespace sleuth::plan {
namespace {

bool is_dated(const Draft& draft, const Clause& clause) {
  const ColumnFacts* column = clause.kind == Kind::noun ? draft.catalog.column(clause.expr) : nullptr;
  return column != nullptr && column->is_time();
}

ColumnId default_time(Draft& draft) {
  const Catalog& catalog = draft.catalog;
  std::vector<ColumnId> times = catalog.table(draft.home).times;
  const bool is_own = !times.empty();
  // Order lines are dated by their order, but are not dated by when their customer joined.
  for (std::size_t table = 0; !is_own && table < catalog.tables().size(); ++table) {
    const bool is_event = !catalog.table(table).holds_people && !is_a(catalog.table(table).noun, Cue::goods);
    if (is_event && catalog.paths().reaches(draft.home, table)) times.append_range(catalog.table(table).times);
  }
  if (times.empty()) draft.reject(std::format("{} has no dates", catalog.table(draft.home).source->name));
  if (times.size() > 1)
    draft.decline(std::format("the date could be {} or {}", catalog[times[0]].words, catalog[times[1]].words));
  if (catalog.table(times[0].table).count(Role::date) > 1) {
    draft.assume(std::format("Dates are those of {}.", catalog[times[0]].words));
  }
  return times.front();
}

// A verb such as "issued" chooses the date for the whole question; a date's name, for the stretch after it.
std::optional<ColumnId> told_time(Draft& draft, std::size_t at) {
  Clause* chosen = nullptr;
  for (Clause& clause : draft.clauses) {
    const std::size_t place = draft.index(clause);
    const bool is_beside = place + 1 == at && (draft.clauses[at].kind == Kind::stretch || clause.verb);
    // In "in May and delivered in June", the verb has a stretch of its own.
    const bool is_free =
        clause.verb && (place < at || (chosen == nullptr &&
                                       !(clause.lead.has(Cue::and_) && draft.after(clause).kind == Kind::stretch)));
    if (is_dated(draft, clause) && (is_beside || is_free)) chosen = &clause;
  }
  if (chosen == nullptr) return std::nullopt;
  const bool is_denied = draft.index(*chosen) > 0 &&
                         draft.clauses[draft.index(*chosen) - 1].marks({Cue::not_, Cue::none}) &&
                         draft.index(*chosen) + 1 != at;
  if (is_denied) return std::nullopt;
  // "Which years after 2000" still asks for the years.
  chosen->used = chosen->verb || !(chosen->plural || chosen->lead.has(Cue::which));
  return chosen->expr->column;
}

// "Completions in May" are dated by the date of completion; "completed orders in May" could be by either.
std::optional<ColumnId> time_of_status(Draft& draft, std::size_t at) {
  const TableFacts& table = draft.catalog.table(draft.home);
  const Expr& timed = draft.clauses[at].expr;
  if (table.count(Role::date) < 2 || (timed && uses(timed, Op::elapsed))) return std::nullopt;
  for (const Clause* status : draft.all(Kind::condition)) {
    if (status->expr->op != Op::one_of || status->expr->args[0]->op != Op::column) continue;
    const std::string value = base::fold(status->expr->args[1]->text);
    // A deal is won or lost when it closes.
    const ColumnFacts* close =
        table.find([](const ColumnFacts& date) { return date.is(Role::date) && date.has_word_of(Cue::closing); });
    if (close != nullptr && is_a(value, {Cue::victory, Cue::defeat})) return close->id;
    for (const ColumnFacts& date : table.columns) {
      if (!date.is(Role::date) || std::ranges::contains(table.times, date.id) ||
          card::stem(date.head()) != card::stem(first_word(value)))
        continue;
      // Nor have the cancelled of "completed or cancelled in May" any date of completion.
      const auto is_other_status = [&](const Clause& other) { return exclusive(other.expr, status->expr); };
      if ((status->attached && draft.after(*status).text != status->text) ||
          draft.first(Kind::condition, is_other_status) != nullptr)
        draft.decline(std::format("the date could be {} or another", date.words));
      return date.id;
    }
    const bool is_event = status->verb || card::is_past(first_word(value));
    const bool is_counted = status->attached && draft.after(*status).text == status->text;
    if (is_event && draft.index(*status) + (is_counted ? 2 : 1) == at && (is_counted || !status->attached))
      draft.decline(std::format("it is not clear which column tells when they were {}", value));
  }
  return std::nullopt;
}

bool has_dated_events(const Draft& draft, std::size_t table) {
  for (std::size_t other = 0; other < draft.catalog.tables().size(); ++other) {
    if (other != table && !draft.catalog.table(other).times.empty() && draft.catalog.paths().reaches(other, table))
      return true;
  }
  return false;
}

// "Approved in March" is not "filed in March, and now approved".
void check_event(Draft& draft, std::size_t at, const ColumnFacts& date) {
  if (at == 0) return;
  const Clause& before = draft.clauses[at - 1];
  const bool is_later = before.lead.has(Cue::is) && draft.clauses[at].kind == Kind::stretch &&
                        is_a(before.text, {Cue::later_date, Cue::sent}) && !date.has_word(before.text);
  if ((is_later || date.has_word_of(Cue::event_date)) && before.kind == Kind::condition && (before.verb || is_later) &&
      !before.attached)
    draft.decline(std::format("no column tells when they were {}; the dates are those of {}", before.text, date.words));
  const auto ends = [](const ColumnFacts& other) { return other.is_time() && other.has_word_of(Cue::later_date); };
  if (before.kind == Kind::condition && is_a(before.text, Cue::ongoing) && draft.clauses[at].kind == Kind::stretch &&
      std::ranges::any_of(draft.catalog.table(date.id.table).columns, ends))
    draft.decline("that could be those that began then, or all that had begun and not ended");
  const bool precedes_events = date.has_word("registered") && has_dated_events(draft, date.id.table);
  if (!date.has_word_of(Cue::event_date) && !precedes_events) return;
  // Who was there in March, or did something then, is not told by when they joined.
  const Clause& clause = draft.clauses[at];
  const bool is_meant =
      clause.kind == Kind::stretch ? clause.lead.has(Cue::from) : !has_dated_events(draft, date.id.table);
  const TableFacts& table = draft.catalog.table(date.id.table);
  if (!is_meant && (table.holds_people || (table.holds_beings() && has_dated_events(draft, date.id.table))))
    draft.decline(std::format("it is not clear whether the dates are those of {}", date.words));
}

// "Paid" and "payment", "close" and "closed".
bool tells_of(const std::string& word, const ColumnFacts& date) {
  const auto root = [](std::string_view form) {
    return form == "paid" || form == "payment" ? "pay" : card::stem(form);
  };
  return date.is(Role::date) && !date.names.empty() && date.head() != "date" && root(word) == root(date.head());
}

// The quantity received in March is dated by when it was received.
std::optional<ColumnId> time_of_measure(const Draft& draft) {
  for (const Clause& clause : draft.clauses) {
    const auto id = clause.expr && clause.kind != Kind::condition ? sole_column(clause.expr) : std::nullopt;
    if (!id || !draft.catalog[*id].is(Role::measure)) continue;
    for (const std::string& word : base::split(draft.catalog[*id].words, ' ')) {
      for (const ColumnFacts& date : draft.catalog.table(id->table).columns) {
        if (card::is_past(word) && tells_of(word, date)) return date.id;
      }
    }
  }
  return std::nullopt;
}

// "New members" are dated by when they joined.
std::optional<ColumnId> time_of_newcomers(const Draft& draft) {
  for (const Clause& clause : draft.clauses) {
    const Exprs nodes = clause.expr && clause.text.starts_with("new ") ? nodes_of(clause.expr) : Exprs();
    if (const auto rows = std::ranges::find(nodes, Op::rows, &Node::op); rows != nodes.end())
      return draft.catalog.table((*rows)->column.table).beginning;
  }
  return std::nullopt;
}

// A salary or a rent runs on after the date on which it began.
void check_not_running(Draft& draft, const ColumnFacts& date) {
  const auto runs_on = [&](const Clause& clause) {
    const auto id = clause.expr && (clause.kind == Kind::noun || clause.expr->op == Op::sum) ? sole_column(clause.expr)
                                                                                             : std::nullopt;
    return id && id->table == date.id.table && draft.catalog[*id].has_word_of(Cue::running_charge);
  };
  if ((date.has_word("start") || date.has_word("hire")) && std::ranges::any_of(draft.clauses, runs_on))
    draft.decline(std::format("the only dates are those of {}, which is not when it was paid", date.words));
}

// "When did revenue first pass 5000" may be of a day's or a month's total.
void check_not_milestone(Draft& draft) {
  const Expr& output = draft.query.outputs.front();
  const auto date =
      output->op == Op::minimum && draft.catalog.is_time(output->args[0]) ? sole_column(output) : std::nullopt;
  const auto names_rows = [](const Clause& clause) { return clause.kind == Kind::noun && clause.expr->op == Op::rows; };
  const auto bounds_amount = [&](const Expr& filter) {
    const ColumnFacts* column =
        filter->op == Op::greater || filter->op == Op::at_least ? draft.catalog.column(filter->args[0]) : nullptr;
    return column != nullptr && is_a(column->head(), Cue::flow) && column->meaning.additivity == Additivity::adds;
  };
  if (date && !draft.catalog[*date].unique && std::ranges::any_of(draft.query.filters, bounds_amount) &&
      std::ranges::none_of(draft.clauses, names_rows))
    draft.decline("the condition could be on single rows, or on each period's total");
}

}  // namespace

// "Who was mayor in 1945" is not who took office then.
void check_not_span(Draft& draft, const ColumnFacts& date) {
  // The last term may end in "Incumbent", which makes the column one of text.
  const auto ends = [](const ColumnFacts& column) {
    return (column.is_time() || column.is_text()) && is_a(first_word(column.words), Cue::ends_span);
  };
  const auto names_it = [&](const Clause& clause) {
    return same(clause.expr, column_expr(date.id)) && (clause.verb || clause.text == date.words);
  };
  const auto is_state = [](const Clause& clause) { return clause.lead.has(Cue::is) && !clause.lead.has(Cue::verb); };
  const TableFacts& table = draft.catalog.table(date.id.table);
  if (is_a(first_word(date.words), Cue::starts_span) && !table.price && table.find(ends) != nullptr &&
      std::ranges::any_of(draft.clauses, is_state) &&
      std::ranges::none_of(draft.clauses, [&](const Clause& clause) { return clause.expr && names_it(clause); }))
    draft.decline("that could be those that began then, or all that had begun and not ended");
}

ColumnId choose_date(Draft& draft, std::size_t at, std::optional<ColumnId>& last_told) {
  const Clause& clause = draft.clauses[at];
  // "Days to delivery" start at the main date, whatever else is named.
  const bool is_elapsed = clause.expr && uses(clause.expr, Op::elapsed);
  std::optional<ColumnId> date = is_elapsed ? std::nullopt : told_time(draft, at);
  if (date) last_told = date;
  if (!date && clause.lead.has({Cue::and_, Cue::or_, Cue::versus})) date = last_told;
  if (!date && !is_elapsed) date = time_of_newcomers(draft);
  if (!date) date = time_of_status(draft, at);
  if (!date && !is_elapsed) date = time_of_measure(draft);
  if (date) {
    // Those resolved each month leave out the unresolved.
    if (clause.kind == Kind::grouping && draft.catalog[*date].source->stats.null_count > 0)
      add_new(draft.query.filters, negated(make(Op::missing, {column_expr(*date)})));
    return *date;
  }
  const ColumnFacts& usual = draft.catalog[default_time(draft)];
  check_event(draft, at, usual);
  check_not_running(draft, usual);
  // A booking is made before the stay starts.
  const ColumnFacts* booked = draft.catalog.table(usual.id.table).find([](const ColumnFacts& other) {
    return other.is(Role::date) && other.has_word_of(Cue::booked);
  });
  if (clause.lead.has(Cue::verb) && usual.has_word_of(Cue::appointed) && booked != nullptr)
    draft.decline(std::format("the date could be {} or {}", usual.words, booked->words));
  return usual.id;
}

void check_dates(Draft& draft) {
  check_not_milestone(draft);
  const Query& query = draft.query;
  const TableFacts& table = draft.catalog.table(query.table);
  for (const Expr& filter : query.filters) {
    const bool denies_period = filter->op == Op::negate && filter->args[0]->op == Op::during;
    if (denies_period && draft.catalog[filter->args[0]->args[0]->column].source->stats.null_count > 0)
      draft.decline("it is not clear whether rows with no such date count");
  }
  const bool ranks_by_main_date = query.cut && !query.order.empty() && query.order[0].by && table.times.size() == 1 &&
                                  sole_column(query.order[0].by) == table.times[0];
  for (const Clause& clause : draft.clauses) {
    if (clause.kind != Kind::condition) continue;
    const Expr& plain = clause.expr->op == Op::negate ? clause.expr->args[0] : clause.expr;
    const ColumnFacts* status = plain->op == Op::one_of ? draft.catalog.column(plain->args[0]) : nullptr;
    for (const ColumnFacts& date : table.columns) {
      if (status == nullptr || date.names.empty() || card::stem(clause.text) != date.names.front().words.front().stem ||
          !date.is(Role::date))
        continue;
      if (ranks_by_main_date && date.id != table.times[0] && !clause.attached)
        draft.decline(std::format("the date could be {} or another", date.words));
      // Those who were interviewed may be at a later stage by now.
      if (status->has_word("stage") && plain->args[1]->text.ends_with("ed") && !date.has_word_of(Cue::later_date) &&
          date.head() != "hire")
        draft.decline(std::format("that could be those at that stage now, or all whose {} is filled in", date.words));
    }
  }
  // The best quarter is one of a year.
  const auto is_year = [](const ColumnFacts& column) { return column.meaning.is_year && column.distinct() > 1; };
  const ColumnFacts* year = table.find(is_year);
  const ColumnFacts* key = query.cut && !query.keys.empty() ? draft.catalog.column(query.keys.front()) : nullptr;
  if (key != nullptr && key->words == "quarter" && key->distinct() <= 4 && year != nullptr &&
      !draft.reads(column_expr(year->id)))
    draft.decline("that could be one quarter of one year, or the same quarter of all");
}

}  // namespace sleuth::plan
