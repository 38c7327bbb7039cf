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
  const auto& columns = catalog.table(times[0].table).columns;
  if (std::ranges::count(columns, true, [](const ColumnFacts& column) { return column.is(Role::date); }) > 1) {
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
    if (is_dated(draft, clause) && (is_beside || (clause.verb && (place < at || chosen == nullptr)))) chosen = &clause;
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
  const auto is_date = [](const ColumnFacts& column) { return column.is(Role::date); };
  const Expr& timed = draft.clauses[at].expr;
  if (std::ranges::count_if(table.columns, is_date) < 2 || (timed && uses(timed, Op::elapsed))) return std::nullopt;
  for (const Clause* status : draft.all(Kind::condition)) {
    if (status->expr->op != Op::one_of || status->expr->args[0]->op != Op::column) continue;
    const std::string value = base::fold(status->expr->args[1]->text);
    for (const ColumnFacts& date : table.columns) {
      if (!date.is(Role::date) || std::ranges::contains(table.times, date.id) ||
          card::stem(date.head()) != card::stem(value))
        continue;
      if (status->attached && draft.after(*status).text != status->text)
        draft.decline(std::format("the date could be {} or another", date.words));
      return date.id;
    }
    const bool is_event = status->verb || card::is_past(value.substr(0, value.find(' ')));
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
  if (!date.has_word_of(Cue::event_date)) return;
  // Who was there in March, or did something then, is not told by when they joined.
  const Clause& clause = draft.clauses[at];
  const bool is_meant =
      clause.kind == Kind::stretch ? clause.lead.has(Cue::from) : !has_dated_events(draft, date.id.table);
  if (!is_meant && draft.catalog.table(date.id.table).holds_people)
    draft.decline(std::format("it is not clear whether the dates are those of {}", date.words));
}

Day day_of(const ColumnFacts& column, bool last) {
  const table::Stats& stats = column.source->stats;
  if (column.meaning.is_year) {
    return std::chrono::year(static_cast<int>(last ? column.most : column.least)) / (last ? 12 : 1) / (last ? 31 : 1);
  }
  if (!column.is_month_text) return day_from((last ? stats.max : stats.min).value_or("")).value_or(Day());
  const auto [least, most] = std::ranges::minmax(stats.values, {}, &table::ValueCount::value);
  return *day_from(last ? most.value : least.value);
}

// "Who was mayor in 1945" is not who took office then.
void check_not_span(Draft& draft, const ColumnFacts& date) {
  const auto starts_with = [](const ColumnFacts& column, Cue kind) {
    return column.is_time() && is_a(column.words.substr(0, column.words.find(' ')), kind);
  };
  const auto names_it = [&](const Clause& clause) {
    return same(clause.expr, column_expr(date.id)) && (clause.verb || clause.text == date.words);
  };
  const auto is_state = [](const Clause& clause) { return clause.lead.has(Cue::is) && !clause.lead.has(Cue::verb); };
  const TableFacts& table = draft.catalog.table(date.id.table);
  if (starts_with(date, Cue::starts_span) && !table.price &&
      std::ranges::any_of(table.columns,
                          [&](const ColumnFacts& other) { return starts_with(other, Cue::ends_span); }) &&
      std::ranges::any_of(draft.clauses, is_state) &&
      std::ranges::none_of(draft.clauses, [&](const Clause& clause) { return clause.expr && names_it(clause); }))
    draft.decline("that could be those that began then, or all that had begun and not ended");
}

void place_stretch(Draft& draft, Clause& clause, const ColumnFacts& date) {
  if (clause.lead.has({Cue::to, Cue::agent}) && clause.lead.within({Cue::to, Cue::agent, Cue::the}) &&
      !draft.has({Cue::compare, Cue::growth, Cue::fall}))
    draft.reject("it is not clear whether that period is the end or the whole of what is asked");
  const Day earliest = day_of(date, false);
  const Day latest = day_of(date, true);
  Resolved resolved = resolve(clause.stretch, draft.today, earliest, latest);
  Period& period = resolved.period;
  const bool says_so_far =
      std::ranges::any_of(draft.clauses, [](const Clause& one) { return one.lead.has(Cue::so_far); });
  if (says_so_far && date.is(Role::date) && latest > draft.today && period.from <= draft.today &&
      period.to > draft.today)
    period.to = moved(draft.today, Grain::day, 1);
  if (period.from && period.to) check_not_span(draft, date);
  if ((resolved.year_assumed || resolved.moved_back) && date.has_word("birth"))
    draft.decline("the planner does not pick birthdays out of all years");
  for (const std::optional<Day>& end : {period.from, period.to}) {
    const Grain finest = date.meaning.is_year ? Grain::year : date.is_month_text ? Grain::month : Grain::day;
    if (end && start_of(*end, finest) != *end)
      draft.reject(std::format("{} has no finer dates than {}s", date.words, grain_name(finest)));
  }
  if (period.from && period.to && (period.from > latest || period.to <= earliest || period.from >= period.to)) {
    draft.decline(std::format("nothing is dated {}: {} runs from {:%F} to {:%F}", period_words(period), date.words,
                              earliest, latest));
  }
  // The average in July, over years of weather, is that of every July.
  const auto averages = [](const Clause* quantity) { return quantity->expr->op == Op::average; };
  if (resolved.year_assumed && year_of(latest) - year_of(earliest) >= 2 &&
      std::ranges::any_of(draft.all(Kind::quantity), averages))
    draft.decline("no year was named, so that could be of the latest or of all");
  if (resolved.year_assumed)
    draft.assume(std::format("No year was named, so the latest was taken: {}.", period_words(period)));
  if (resolved.moved_back) draft.query.caveat = "The data ends before that period, so this is its latest such period.";
  clause.kind = Kind::condition;
  clause.expr = make({.op = Op::during, .args = {column_expr(date.id)}, .period = period});
}

// "Over time" is by year, month or day: whichever gives a readable line.
Grain natural_grain(const ColumnFacts& date) {
  const auto days = (day_of(date, true) - day_of(date, false)).count();
  if (date.meaning.is_year || days > 366 * 6) return Grain::year;
  return days > 92 || date.is_month_text ? Grain::month : Grain::day;
}

Expr checked_period(Draft& draft, const Expr& node) {
  if (node->op != Op::period) return node;
  const ColumnFacts& date = draft.catalog[node->args[0]->column];
  const bool fits = date.meaning.is_year ? node->grain == Grain::year || node->grain == Grain::decade
                    : node->grain == Grain::hour
                        ? date.source->type.kind != table::Kind::date && !date.is_month_text
                        : !date.is_month_text || (node->grain >= Grain::month && node->grain != Grain::weekday);
  if (!fits) draft.reject(std::format("{} does not tell the {}", date.words, grain_name(node->grain)));
  const bool is_itself =
      (node->grain == Grain::week && date.has_word("week") && date.source->type.kind == table::Kind::date) ||
      (date.meaning.is_year && node->grain == Grain::year) || (date.is_month_text && node->grain == Grain::month);
  return is_itself ? node->args[0] : node;
}

// The "yearly" of "yearly wage bill" tells what a salary is for.
void check_not_rate(Draft& draft, const Clause& periodic) {
  const Clause& head = draft.after(periodic);
  const auto column = periodic.attached && head.expr ? sole_column(head.expr) : std::nullopt;
  if (!column) return;
  const ColumnFacts& measure = draft.catalog[*column];
  const bool is_pay = measure.has_word_of(Cue::personal) && measure.is_money && draft.catalog.table(column->table).key;
  if (is_pay || measure.has_word("annual") || measure.has_word("monthly"))
    draft.decline(std::format("{} is already a figure for some period", measure.words));
}

void place_grain(Draft& draft, Clause& clause, ColumnId date) {
  check_not_rate(draft, clause);
  const bool is_trend = clause.cue == Cue::over_time;
  // The hour may have a column of its own beside the date.
  const bool wants_hour =
      std::ranges::any_of(nodes_of(clause.expr), [](const Expr& node) { return node->grain == Grain::hour; });
  const auto& columns = draft.catalog.table(date.table).columns;
  const auto is_clock = [](const ColumnFacts& column) { return column.source->type.kind == table::Kind::time; };
  if (wants_hour && draft.catalog[date].source->type.kind == table::Kind::date &&
      std::ranges::count_if(columns, is_clock) == 1)
    date = std::ranges::find_if(columns, is_clock)->id;
  const Expr column = column_expr(date);
  clause.expr = is_trend ? period_expr(column, natural_grain(draft.catalog[date]))
                         : substitute(clause.expr, Op::some_date, column);
}

// "Over time" adds nothing to "by month".
void drop_needless_trend(Draft& draft) {
  const auto groups = draft.all(Kind::grouping);
  for (Clause* trend : groups) {
    const auto is_timed = [&](const Clause* other) {
      return other != trend && !other->used && draft.catalog.is_time(other->expr);
    };
    if (trend->cue == Cue::over_time) trend->used = std::ranges::any_of(groups, is_timed);
  }
}

// "In the order they joined".
void sort_by_events(Draft& draft) {
  for (Clause* sort : draft.all(Kind::sort)) {
    Clause& event = draft.clauses[draft.index(*sort) + 1];
    if (sort->expr || !event.verb || !is_dated(draft, event)) continue;
    sort->expr = event.expr;
    event.used = true;
  }
}

// Growth needs periods, and "cumulative" dates, though the question may name none.
void imply_trend(Draft& draft) {
  const auto is_timed = [&](const Clause& clause) {
    return clause.expr && draft.catalog.is_time(clause.expr) && !clause.verb;
  };
  const auto says_changed = [](const Clause& clause) { return clause.marks(Cue::growth) && clause.text == "changed"; };
  const bool has_changed = std::ranges::any_of(draft.clauses, says_changed) && !draft.has(Kind::stretch) &&
                           !draft.has(Kind::extreme) && draft.catalog.table(draft.home).times.size() == 1;
  const bool needs = has_changed || draft.has(Cue::running) ||
                     (draft.has(Cue::line) && !draft.has(Kind::grouping) && draft.all(Kind::noun).size() < 2);
  if (!needs || std::ranges::any_of(draft.clauses, is_timed)) return;
  draft.clauses.insert(draft.clauses.end() - 1,
                       {.kind = Kind::grouping, .cue = Cue::over_time, .expr = make(Op::some_date)});
}

}  // namespace

void place_times(Draft& draft) {
  sort_by_events(draft);
  drop_needless_trend(draft);
  imply_trend(draft);
  std::optional<ColumnId> last_told;
  for (Clause& clause : draft.clauses) {
    if (clause.used || (clause.kind != Kind::stretch && !(clause.expr && uses(clause.expr, Op::some_date)))) continue;
    const std::size_t at = draft.index(clause);
    // "Days to delivery" start at the main date, whatever else is named.
    std::optional<ColumnId> date = clause.expr && uses(clause.expr, Op::elapsed) ? std::nullopt : told_time(draft, at);
    if (date) last_told = date;
    if (!date && clause.lead.has({Cue::and_, Cue::or_, Cue::versus})) date = last_told;
    if (!date) date = time_of_status(draft, at);
    if (!date) {
      date = default_time(draft);
      check_event(draft, at, draft.catalog[*date]);
    }
    if (clause.kind == Kind::stretch) {
      place_stretch(draft, clause, draft.catalog[*date]);
    } else {
      place_grain(draft, clause, *date);
    }
  }
  for (Clause& clause : draft.clauses) {
    if (clause.used || !clause.expr) continue;
    clause.expr = rewrite(clause.expr, [&](const Expr& node) {
      if (node->op == Op::elapsed &&
          (same(node->args[0], node->args[1]) || draft.catalog[node->args[0]->column].meaning.is_year)) {
        draft.reject("it is not clear from which date the time is counted");
      }
      return checked_period(draft, node);
    });
  }
}

}  // namespace sleuth::plan
