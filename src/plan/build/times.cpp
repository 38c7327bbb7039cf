#include <algorithm>
#include <format>

#include "plan/build/draft.hpp"

namespace sleuth::plan {
namespace {

Day day_of(const ColumnFacts& column, bool last) {
  const table::Stats& stats = column.source->stats;
  if (column.meaning.is_year) {
    return std::chrono::year(static_cast<int>(last ? column.most : column.least)) / (last ? 12 : 1) / (last ? 31 : 1);
  }
  if (!column.is_month_text) return day_from((last ? stats.max : stats.min).value_or("")).value_or(Day());
  const auto [least, most] = std::ranges::minmax(stats.values, {}, &table::ValueCount::value);
  return *day_from(last ? most.value : least.value);
}

void place_stretch(Draft& draft, Clause& clause, const ColumnFacts& date) {
  if (clause.lead.is_just({Cue::to, Cue::agent}, Cue::the) && !draft.has({Cue::compare, Cue::growth, Cue::fall}))
    draft.reject("it is not clear whether that period is the end or the whole of what is asked");
  // "The year after 1992" is one year.
  const Clause* before = draft.before(clause);
  const bool is_next = clause.stretch.exclusive && clause.lead.empty() && before != nullptr &&
                       before->kind == Kind::noun && !before->plural && !before->verb && before->lead.has(Cue::the) &&
                       unit_named(before->text) && !before->lead.has({Cue::with, Cue::has, Cue::what});
  // So is "after the 1991 election".
  const Clause& next = draft.after(clause);
  const bool is_event = clause.stretch.exclusive && next.kind == Kind::noun && !next.plural && next.lead.empty() &&
                        same(next.expr, column_expr(date.id));
  if (is_next || (is_event && draft.has(Kind::quantity) && !draft.has(Cue::combined) &&
                  draft.catalog.is_measure(draft.all(Kind::quantity)[0]->expr->args[0])))
    draft.decline("that could be the one period, or all of them");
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
  // So is a month in a short list that spans many years.
  const int years = year_of(latest) - year_of(earliest);
  const bool is_sparse = years >= 3 && date.distinct() < 12ULL * static_cast<unsigned>(years);
  // And one in dates that run years ahead is more likely the next.
  const bool is_far_ahead = period.from > moved(draft.today, Grain::year, 1);
  if (resolved.year_assumed &&
      (is_sparse || is_far_ahead || (years >= 2 && std::ranges::any_of(draft.all(Kind::quantity), averages))))
    draft.decline("no year was named, so that could be of the latest or of all");
  if (resolved.year_assumed)
    draft.assume(std::format("No year was named, so the latest was taken: {}.", period_words(period)));
  if (resolved.moved_back) draft.query.caveat = "The data ends before that period, so this is its latest such period.";
  clause.kind = Kind::condition;
  clause.expr = make({.op = Op::during, .args = {column_expr(date.id)}, .period = period});
  // In data that has ended, "this year" and "last year" may come to the same.
  const auto is_same = [&](const Clause& other) { return &other != &clause && same(other.expr, clause.expr); };
  if (!draft.query.caveat.empty() && draft.first(Kind::condition, is_same) != nullptr)
    draft.decline(std::format("{} ends on {:%F}; name the two periods", date.words, latest));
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
  const bool is_too_fine = (node->grain == Grain::day || node->grain == Grain::weekday) && date.has_word("week");
  if (!fits || is_too_fine) draft.reject(std::format("{} does not tell the {}", date.words, grain_name(node->grain)));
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
  const auto is_clock = [](const ColumnFacts& column) { return column.source->type.kind == table::Kind::time; };
  if (wants_hour && draft.catalog[date].source->type.kind == table::Kind::date) {
    if (const ColumnFacts* clock = draft.catalog.table(date.table).sole(is_clock)) date = clock->id;
  }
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

// "March and April 2025" are of one year, and "June 2025 or 2026" of one month.
void share_years(Draft& draft) {
  const auto moment_of = [](Clause& clause) {
    const bool is_single = clause.stretch.first && clause.stretch.last && clause.cue != Cue::between;
    return is_single && clause.stretch.first->kind == Moment::Kind::named ? &*clause.stretch.first : nullptr;
  };
  const std::vector<Clause*> stretches = draft.all(Kind::stretch);
  for (std::size_t at = stretches.size(); at-- > 1;) {
    Moment* early = moment_of(*stretches[at - 1]);
    Moment* late = moment_of(*stretches[at]);
    if (early == nullptr || late == nullptr || !late->year ||
        !draft.glue(draft.index(*stretches[at - 1]), draft.index(*stretches[at]))
             .has({Cue::and_, Cue::or_, Cue::comma, Cue::versus}))
      continue;
    if (!early->year && !early->years_ago && !early->has_ended && early->grain == late->grain) early->year = late->year;
    if (early->year && early->grain < Grain::year && late->grain == Grain::year && early->year != late->year)
      *late = {.grain = early->grain, .year = late->year, .month = early->month, .day = early->day};
    stretches[at - 1]->stretch.last = *early;
    stretches[at]->stretch.last = *late;
  }
}

// "In the order they joined".
void sort_by_events(Draft& draft) {
  for (Clause* sort : draft.all(Kind::sort)) {
    Clause& event = draft.clauses[draft.index(*sort) + 1];
    if (sort->expr || !event.verb || event.kind != Kind::noun || draft.catalog.column(event.expr) == nullptr ||
        !draft.catalog.is_time(event.expr))
      continue;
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
  share_years(draft);
  drop_needless_trend(draft);
  imply_trend(draft);
  std::optional<ColumnId> last_told;
  for (Clause& clause : draft.clauses) {
    if (clause.used || (clause.kind != Kind::stretch && !(clause.expr && uses(clause.expr, Op::some_date)))) continue;
    const ColumnId date = choose_date(draft, draft.index(clause), last_told);
    if (clause.kind == Kind::stretch) {
      place_stretch(draft, clause, draft.catalog[date]);
    } else {
      place_grain(draft, clause, date);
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
