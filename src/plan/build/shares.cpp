// "What percent of orders were late": a part over its whole.
#include <algorithm>
#include <format>

#include "card/inflect.hpp"
#include "plan/build/draft.hpp"

namespace sleuth::plan {
namespace {

// The clause after "percent of" that tells what is shared out, if any does.
Clause* whole_of(Draft& draft, std::size_t marker) {
  const auto fits = [&](const Clause& clause) {
    return !clause.used && !clause.attached &&
           (clause.kind == Kind::quantity || (clause.kind == Kind::noun && !clause.verb));
  };
  Clause* next = &draft.clauses[marker + 1];
  while (next->attached || next->used) ++next;
  if (fits(*next) && !next->lead.has({Cue::is, Cue::has, Cue::verb, Cue::and_})) return next;
  // "Revenue share by region".
  const bool precedes = marker > 0 && fits(draft.clauses[marker - 1]) && draft.clauses[marker].lead.empty();
  return precedes && (draft.clauses[marker - 1].kind == Kind::quantity ||
                      draft.catalog.is_measure(draft.clauses[marker - 1].expr))
             ? &draft.clauses[marker - 1]
             : nullptr;
}

// The conditions that make the part. Those before the verb, and times and places that trail it, narrow the whole.
std::vector<Clause*> part_of(Draft& draft, std::size_t marker, std::size_t whole) {
  std::vector<Clause*> before;
  std::vector<Clause*> modifiers;
  std::vector<Clause*> plain;
  std::vector<Clause*> predicate;
  for (Clause* clause : draft.all(Kind::condition)) {
    const std::size_t at = draft.index(*clause);
    const bool after_verb =
        at > whole && (draft.glue(whole, at).has({Cue::is, Cue::has, Cue::verb, Cue::did}) || clause->verb);
    if (after_verb && !predicate.empty() && !clause->lead.has(Cue::and_) && !clause->attached &&
        !draft.clauses[at - 1].attached) {
      const bool narrows = clause->expr->op == Op::during || clause->lead.has({Cue::in, Cue::for_});
      if (!narrows) draft.decline("it is not clear which conditions make the part and which the whole");
      continue;
    }
    (at < marker ? before : at < whole ? modifiers : after_verb ? predicate : plain).push_back(clause);
  }
  if (!predicate.empty()) return predicate;
  // "York's share of the unpaid amount".
  if (!before.empty() && draft.index(*before.back()) + 1 == marker && draft.clauses[marker].lead.empty() &&
      before.back()->expr->op == Op::one_of && !modifiers.empty())
    return {before.back()};
  for (std::vector<Clause*>* rest : {&modifiers, &plain, &before}) {
    if (rest->size() > 1 || draft.has(Kind::grouping))
      std::erase_if(*rest, [](const Clause* clause) { return clause->expr->op == Op::during; });
  }
  // "Percent of women who survived", and "percent of late orders in the West".
  const bool restricts = !plain.empty() && !plain.front()->lead.has({Cue::in, Cue::for_});
  std::vector<Clause*>& part = restricts || modifiers.empty() ? (plain.empty() ? before : plain) : modifiers;
  if (part.size() > 1 && &part == &plain && part[1]->lead.has({Cue::in, Cue::for_})) part.resize(1);
  if (part.size() > 1 && !part[1]->lead.has(Cue::and_))
    draft.decline("it is not clear which conditions make the part and which the whole");
  return part;
}

// "Percent" says how to show a change or a group's part. With an "of" it is a share of something of its own.
void check_told_whole(Draft& draft, bool changes) {
  for (const Clause* marker : draft.all(Kind::marker)) {
    const Clause& whole = draft.after(*marker);
    if (!marker->marks({Cue::share, Cue::fraction, Cue::in_percent}) || !whole.lead.has(Cue::of) ||
        whole.kind == Kind::marker)
      continue;
    const Clause* before = draft.before(*marker);
    const bool is_percent_change = before != nullptr && before->marks({Cue::growth, Cue::fall, Cue::difference}) &&
                                   marker->cue == Cue::share && marker->lead.empty();
    if (changes && !is_percent_change) draft.decline("the planner does not work out the change in a share");
    const auto is_other_figure = [&](const Clause& other) {
      return other.expr && other.kind <= Kind::quantity && sole_column(other.expr) &&
             draft.catalog[*sole_column(other.expr)].is(Role::measure) &&
             sole_column(other.expr) != sole_column(whole.expr);
    };
    if (marker->cue == Cue::in_percent && whole.kind == Kind::noun && whole.expr->op == Op::column &&
        (!draft.catalog.is_measure(whole.expr) || std::ranges::any_of(draft.clauses, is_other_figure)))
      draft.decline("a share of one figure in another needs \"divided by\"");
  }
}

// With no noun after "percent of", the whole is all rows, unless a condition there says otherwise.
void check_whole_is_rows(Draft& draft, const Clause& marker) {
  const auto spends = [](const Clause& clause) { return clause.verb && card::stem(clause.text) == "spend"; };
  if (std::ranges::any_of(draft.clauses, spends)) draft.decline("the question could ask for a count or for an amount");
  const Clause& next = draft.after(marker);
  const auto column = next.is(Kind::condition) && next.lead.has(Cue::of) ? sole_column(next.expr) : std::nullopt;
  if (!column) return;
  // "What percent of income is fees".
  if (next.expr->op == Op::one_of && is_a(next.text, {Cue::inward, Cue::outward}) &&
      draft.catalog.table(draft.home).main_measure && draft.all(Kind::condition).size() > 1)
    draft.decline("the question could ask for a count or for an amount");
  // "What percent of ratings are 5".
  if (next.plural && draft.catalog[*column].source->stats.null_count > 0)
    draft.decline(std::format("it is not clear whether rows with no {} count", draft.catalog[*column].words));
}

}  // namespace

void read_shares(Draft& draft) {
  const auto markers = draft.all(Kind::marker);
  const auto found =
      std::ranges::find_if(markers, [](const Clause* marker) { return marker->marks({Cue::share, Cue::fraction}); });
  const auto is_rate = [](const Clause& clause) { return clause.expr && clause.expr->text == "fraction"; };
  const bool changes = draft.has({Cue::growth, Cue::fall, Cue::difference}) ||
                       std::ranges::contains(draft.clauses, Cue::growth, &Clause::cue);
  check_told_whole(draft, changes);
  if (changes) return;
  if (std::ranges::any_of(draft.clauses, is_rate) && !draft.has(Cue::fraction)) {
    if (!draft.take({Cue::share, Cue::in_percent})) return;
    for (Clause& clause : draft.clauses) clause.expr = is_rate(clause) ? as_percent(clause.expr) : clause.expr;
    return;
  }
  if (found == markers.end()) return;
  Clause& marker = **found;
  const std::size_t at = draft.index(marker);
  // "Over 10% of the salary" is no share to work out.
  const Clause* before = draft.before(marker);
  if (before != nullptr && before->kind == Kind::condition && before->expr->op >= Op::equal &&
      before->expr->op <= Op::between && marker.lead.empty() && draft.after(marker).lead.has(Cue::of))
    draft.decline("the planner does not compare one column with a part of another");
  Clause* whole = whole_of(draft, at);
  if (whole == nullptr) check_whole_is_rows(draft, marker);
  Expr total = draft.summarised(whole != nullptr ? whole->expr : rows_expr(draft.home));
  if (total->op != Op::sum && total->op != Op::count && total->op != Op::count_distinct)
    draft.reject("only totals and counts have shares");
  if (whole == nullptr) check_rows_are_things(draft, marker, rows_expr(draft.home));
  if (whole != nullptr && whole->expr->op == Op::rows) check_rows_are_things(draft, *whole, whole->expr);
  const ColumnFacts* measure = draft.catalog.column(total->args[0]);
  if (measure != nullptr && measure->has_word_of(Cue::goal))
    draft.decline(std::format("a share of {} needs a second figure to set against it", measure->words));
  // "What percent did the party get" is in the column of that name.
  const auto holds_it = [&](const ColumnFacts& column) {
    return (column.words.starts_with("percent") || column.source->header == "%") &&
           (measure != nullptr ? column.has_word(measure->head()) || column.id.column == measure->id.column + 1
                               : whole == nullptr);
  };
  const auto is_called_so = [&](const ColumnFacts& column) {
    return marker.lead.has(Cue::and_) && !draft.after(marker).lead.has(Cue::of) && column.is(Role::measure) &&
           column.has_word(marker.text);
  };
  const TableFacts& table = draft.catalog.table(draft.home);
  if (table.find(holds_it) != nullptr || table.find(is_called_so) != nullptr)
    draft.decline("that could be the column of percentages, or a share of all rows");
  Exprs part;
  for (Clause* clause : part_of(draft, at, whole != nullptr ? draft.index(*whole) : at)) {
    if (clause->cue == Cue::versus && clause->attached) draft.decline("the share could be of each or of both");
    if (clause->cue == Cue::versus && !draft.joiners.has(Cue::versus)) draft.sides.clear();
    if (clause->cue == Cue::versus && !draft.sides.empty()) continue;
    part.push_back(clause->expr);
    clause->used = true;
  }
  if (part.empty()) {
    // Each group's share is worked out once the groups are known.
    const ColumnFacts* column = whole != nullptr ? draft.catalog.column(whole->expr) : nullptr;
    const bool is_tally = column != nullptr && column->is(Role::category) && !draft.has(Kind::grouping);
    // "What percent of the rent did I collect" has a part, though no column was found for it.
    const Cues glue = draft.glue(at, draft.clauses.size() - 1);

    const auto is_measure = [&](const Clause* noun) { return draft.catalog.is_measure(noun->expr); };
    if (marker.lead.has(Cue::article) && std::ranges::count_if(draft.all(Kind::noun), is_measure) > 1)
      draft.decline("a share of one figure in another needs \"divided by\"");
    if ((column != nullptr && column->is(Role::flag)) ||
        (glue.has(Cue::did) && glue.has(Cue::filler) && glue.has(Cue::verb)))
      draft.reject("the question does not say of what the share is");
    if (is_tally) whole->kind = Kind::grouping;
    if (whole != nullptr && !is_tally) *whole = {.kind = Kind::quantity, .lead = whole->lead, .expr = total};
    return;
  }
  const bool percent = draft.take({Cue::share, Cue::in_percent});
  draft.take(Cue::fraction);
  // "What percent of jobs were trims" is of all jobs, and not of their kinds.
  const auto picks_kinds = [&](const Expr& test) { return sole_column(test) == sole_column(total); };
  if (total->op == Op::count_distinct && !whole->distinct && std::ranges::any_of(part, picks_kinds) &&
      draft.catalog[*sole_column(total)].is(Role::category))
    total = draft.row_count();
  const Expr share = make({.op = Op::divide, .args = {limited(total, all_of(part)), total}, .text = "fraction"});
  if (whole != nullptr) whole->used = true;
  marker = {.kind = Kind::quantity, .lead = marker.lead, .expr = percent ? as_percent(share) : share};
}

}  // namespace sleuth::plan
