#include <algorithm>

#include "plan/build/draft.hpp"

namespace sleuth::plan {
namespace {

Grain grain_of(const Draft& draft, const Expr& key) {
  if (key->op == Op::period) return key->grain;
  const ColumnFacts& date = draft.catalog[key->column];
  if (date.meaning.is_year) return Grain::year;
  if (date.has_word("week")) return Grain::week;
  const auto starts_month = [](const table::ValueCount& entry) {
    return entry.value.size() == 7 || entry.value.ends_with("-01");
  };
  const auto& values = date.source->stats.values;
  return !values.empty() && std::ranges::all_of(values, starts_month) ? Grain::month : Grain::day;
}

// Moves the key of time to the front.
const Expr& lead_with_time(Draft& draft) {
  Exprs& keys = draft.query.keys;
  const auto timed =
      std::ranges::find_if(keys, [&](const Expr& key) { return draft.catalog.is_time(key) && !recurs(key->grain); });
  if (timed == keys.end()) draft.reject("the question does not say which periods to compare");
  std::rotate(keys.begin(), timed, timed + 1);
  return keys.front();
}

void start_finish(Draft& draft, Finish::Kind kind) {
  Query& query = draft.query;
  if (!query.is_grouped() || query.outputs.size() != 1 || query.finish.kind != Finish::Kind::none ||
      !query.having.empty()) {
    draft.reject("shares, growth and running totals are of one figure for each group");
  }
  query.finish.kind = kind;
  query.finish.percent = draft.take({Cue::share, Cue::in_percent});
}

void read_growth(Draft& draft, Clause* periodic) {
  Query& query = draft.query;
  const auto is_timed = [&](const Expr& key) { return draft.catalog.is_time(key); };
  if (periodic != nullptr) {
    if (std::ranges::none_of(query.keys, is_timed)) query.keys.push_back(periodic->expr);
    periodic->used = true;
  }
  const bool falls = draft.take(Cue::fall);
  draft.take({Cue::growth, Cue::by_how_much});
  const Expr date = column_expr(*sole_column(lead_with_time(draft)));
  start_finish(draft, Finish::Kind::growth);
  query.finish.lag = grain_of(draft, periodic != nullptr ? periodic->expr : query.keys.front());
  if (query.finish.lag < grain_of(draft, query.keys.front()))
    draft.reject("the periods are longer than the step between them");
  // The first period shown is compared with one that is not.
  for (Expr& filter : query.filters) {
    if (filter->op != Op::during || !same(filter->args[0], date) || !filter->period.from || query.finish.shown.from)
      continue;
    query.finish.shown = filter->period;
    filter = make({.op = Op::during,
                   .args = {date},
                   .period = {moved(*filter->period.from, query.finish.lag, -1), filter->period.to}});
  }
  if (falls && !query.cut) draft.decline("the planner does not pick out the periods that fell");
  if (!query.cut) return;
  if (!query.finish.percent && draft.fork(2) == 1) query.finish.ranks_by_change = true;
  query.order = {{nullptr, query.order.front().descending != falls}};
}

}  // namespace

void read_series(Draft& draft) {
  const auto groups = draft.all(Kind::grouping);
  const auto periodic = std::ranges::find(groups, Cue::growth, &Clause::cue);
  const bool is_timed =
      std::ranges::any_of(draft.query.keys, [&](const Expr& key) { return draft.catalog.is_time(key); });
  const auto says_change = [](const Clause& clause) {
    return clause.marks(Cue::growth) && clause.text.starts_with("chang");
  };
  // "How does price change by region" asks for the prices.
  if (!is_timed && !draft.query.keys.empty() && !draft.query.cut && std::ranges::any_of(draft.clauses, says_change) &&
      groups.empty())
    draft.take(Cue::growth);
  // And "how has it changed over time" asks for the trend.
  const auto says_changed = [](const Clause& clause) {
    return clause.marks(Cue::growth) && (clause.text == "changed" || clause.text == "changes");
  };
  if (is_timed && !draft.query.cut && !draft.has({Cue::share, Cue::in_percent, Cue::how_much}) &&
      periodic == groups.end() && std::ranges::any_of(draft.clauses, says_changed))
    draft.take(Cue::growth);
  if (!draft.query.keys.empty() && draft.query.outputs.size() == 1 && !draft.query.cut) draft.take(Cue::difference);
  if (periodic != groups.end() || draft.has({Cue::growth, Cue::fall})) {
    read_growth(draft, periodic != groups.end() ? *periodic : nullptr);
  } else if (draft.take(Cue::running)) {
    lead_with_time(draft);
    start_finish(draft, Finish::Kind::running);
  } else if (draft.has({Cue::share, Cue::fraction}) || (draft.has(Cue::in_percent) && !draft.query.keys.empty())) {
    if (draft.query.keys.empty()) draft.reject("the question does not say of what the share is");
    if (draft.query.keys.size() > 1 && !draft.query.thing)
      draft.decline("the shares could be of the whole or within each group");
    if (draft.query.cut && draft.query.cut->count > 1)
      draft.decline("the share could be of each or of all of them together");
    start_finish(draft, Finish::Kind::share);
    draft.take(Cue::fraction);
  }
  const Finish::Kind kind = draft.query.finish.kind;
  const Op op = draft.query.outputs.front()->op;
  if ((kind == Finish::Kind::share || kind == Finish::Kind::running) && op != Op::sum && op != Op::count &&
      (op != Op::count_distinct || kind == Finish::Kind::running)) {
    draft.reject("only totals and counts can be shared out or accumulated");
  }
}

}  // namespace sleuth::plan
