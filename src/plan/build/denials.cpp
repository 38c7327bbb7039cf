// "Not" denies a condition of each row; "no" and "never" deny it of all of an entity's rows.
#include <algorithm>
#include <format>
#include <functional>

#include "card/inflect.hpp"
#include "plan/build/draft.hpp"

namespace sleuth::plan {
namespace {

std::string unclear_denial(const Clause& marker) {
  return std::format("it is not clear what \"{}\" denies", marker.text);
}

// Takes the conditions and tables from `at` on, as far as the next clause of another kind.
Exprs take_scope(Draft& draft, std::size_t at, const std::function<bool(const Expr&)>& wanted) {
  Exprs taken;
  for (Clause& clause : std::span(draft.clauses).subspan(at)) {
    if (clause.used) continue;
    const bool is_noun = clause.kind == Kind::noun &&
                         (clause.verb || !draft.catalog.is_measure(clause.expr) || draft.index(clause) == at);
    if ((!is_noun && clause.kind != Kind::condition) || clause.lead.has(Cue::stop) || aggregates(clause.expr)) break;
    if (!wanted(clause.expr)) continue;
    // "Books that were not returned" have a loan with no return, and not no loan.
    const ColumnFacts* column = is_noun ? draft.catalog.column(clause.expr) : nullptr;
    if (column != nullptr && !column->is_id() && column->source->stats.null_count > 0) {
      draft.decline(std::format("that could mean no rows at all, or rows with no {}", column->words));
    }
    if (column != nullptr && !column->is_id() && clause.verb && column->is_text())
      draft.reject(std::format("it is not clear how \"{}\" fits into the question", clause.text));
    taken.push_back(is_noun ? rows_expr(table_of(clause.expr)) : clause.expr);
    clause.used = true;
  }
  return taken;
}

Expr lacks(const Draft& draft, const ColumnFacts& column) {
  const Expr value = column_expr(column.id);
  Expr missing = make(Op::missing, {value});
  Expr zero = make(Op::equal, {value, number_expr(0)});
  if (column.is(Role::flag)) return negated(make(Op::yes, {value}));
  const auto is_none = [](const table::ValueCount& entry) { return entry.value == "None" || entry.value == "none"; };
  const auto none = std::ranges::find_if(column.source->stats.values, is_none);
  if (none != column.source->stats.values.end())
    return make(Op::any, {missing, make(Op::one_of, {value, text_expr(none->value)})});
  if (!draft.catalog.is_measure(value) || column.least > 0) return missing;
  if (column.source->stats.null_count == 0) return zero;
  // No tip is a blank or a zero alike; no rainfall is not.
  if (!column.is_money && !column.has_word("discount"))
    draft.decline(std::format("no {} could be a blank or a zero", column.words));
  return make(Op::any, {missing, zero});
}

void deny_noun(Draft& draft, Clause& marker, Clause& next, Clause* owner) {
  const ColumnFacts* column = draft.catalog.column(next.expr);
  const bool possesses = marker.cue == Cue::none || next.lead.has({Cue::has, Cue::verb, Cue::article}) || next.verb;
  if (column == nullptr || !possesses || owner == nullptr) draft.reject(unclear_denial(marker));
  const Expr entity = draft.entity_of(*owner);
  if (!column->is(Role::measure) && !column->is(Role::flag) && column->source->stats.null_count == 0 &&
      lacks(draft, *column)->op == Op::missing) {
    draft.decline(std::format("every row has a {}, so those without one are not in the table", column->words));
  }
  // What was never sold has no row at all.
  if (draft.repeats(entity) && column->is(Role::measure) && column->least > 0 &&
      column->source->stats.null_count == 0 && table_of(entity) == column->id.table)
    draft.decline(std::format("those with no rows are not in {}", draft.catalog.table(draft.home).source->name));
  next.kind = Kind::condition;
  next.expr = lacks(draft, *column);
  if (!draft.repeats(entity) || draft.settles(entity, next.expr)) return;
  // "Cakes that Pam has not ordered" are not among her rows.
  if (draft.before(marker)->is(Kind::condition) && next.verb) draft.decline(unclear_denial(marker));
  const ColumnFacts* group = draft.catalog.column(entity);
  if (owner->kind == Kind::quantity && group != nullptr && group->distinct() <= 5)
    draft.decline("that could count single rows, or whole groups of them");
  next.expr = negated(next.expr);
  const Exprs scope = take_scope(draft, draft.index(next), is_condition);
  require_rows(draft, *owner, Op::equal, scope);
}

// "Donors who never gave by mail", where donors are a column.
void deny_for_group(Draft& draft, const Clause& marker, Clause& owner) {
  Exprs scope = take_scope(draft, draft.index(marker) + 1, [](const Expr&) { return true; });
  std::erase_if(scope, [](const Expr& expr) { return expr->op == Op::rows; });
  // "Days with no refunds in March" are days of March.
  const auto is_stretch = [](const Expr& expr) { return expr->op == Op::during; };
  if (!scope.empty() && draft.catalog.is_time(draft.entity_of(owner)) && std::ranges::any_of(scope, is_stretch))
    draft.decline(unclear_denial(marker));
  if (scope.empty())
    draft.decline(std::format("those with no rows are not in {}", draft.catalog.table(draft.home).source->name));
  // What they did do must then be true of some row, and not of all that are counted.
  for (Clause* other : draft.all(Kind::condition)) {
    if (other > &marker || aggregates(other->expr)) continue;
    require_rows(draft, owner, Op::greater, {other->expr});
    other->used = true;
  }
  require_rows(draft, owner, Op::equal, scope);
}

// "Excluding roofing and the red crew" leaves out both.
void extend_exclusion(Draft& draft, Clause* excluded) {
  for (Clause* other = excluded + 1; other->kind != Kind::end; ++other) {
    if (other->used || (other->kind == Kind::noun && other->lead.empty())) continue;
    if (other->kind != Kind::condition || !other->lead.is_just(Cue::and_, {Cue::the, Cue::comma, Cue::anaphor})) break;
    if (other->expr->op != Op::one_of) draft.decline("it is not clear how far the \"not\" reaches");
    other->expr = negated(other->expr);
  }
}

Clause* owner_of_denial(Draft& draft, const Clause& marker, const Clause* next) {
  const Clause* had = draft.before(marker);
  // In "four or more claims with no receipt", it is the claims that have none.
  if (had != nullptr && had->is(Kind::condition) && uses(had->expr, Op::count) && !marker.lead.has(Cue::and_) &&
      (marker.lead.has(Cue::with) || marker.text == "without") && next->kind == Kind::condition)
    return nullptr;
  // "Accounts that had deals but never a win" is said of the accounts.
  if (had != nullptr && had->is(Kind::noun) && had->expr->op == Op::rows && had->lead.has(Cue::has) &&
      marker.text == "never" && marker.lead.has(Cue::and_) && draft.owner(draft.index(*had)) != nullptr &&
      draft.repeats(draft.entity_of(*draft.owner(draft.index(*had)))))
    return draft.owner(draft.index(*had));
  // "An email but no mobile" denies nothing of the email.
  const bool is_had = had != nullptr && had->is(Kind::noun) && had->lead.has(Cue::article) &&
                      had->lead.has({Cue::has, Cue::with}) && marker.lead.has(Cue::and_);
  Clause* owner = draft.owner(draft.index(is_had ? *had : marker));
  // The "vet" of "treatments that vet Ada has not given" only says what Ada is.
  if (owner != nullptr && had != nullptr && had == &draft.after(*owner) && had->is(Kind::condition) &&
      had->lead.empty() && owner->expr->op == Op::rows && !owner->plural && owner->lead.has(Cue::that) &&
      draft.owner(draft.index(*owner)) != nullptr && tables_of({had->expr}) == tables_of({owner->expr})) {
    owner->used = true;
    owner = draft.owner(draft.index(*owner));
  }
  // "Students with a lesson in May but not in June" is said of the students, since no lesson is in both.
  const auto is_other = [&](const Clause& other) { return &other < &marker && exclusive(other.expr, next->expr); };
  const bool says_but_none = marker.text == "none" && marker.lead.has(Cue::and_);
  const bool contrasts =
      next->kind == Kind::condition && (says_but_none || draft.first(Kind::condition, is_other) != nullptr);
  while (contrasts && owner != nullptr && draft.settles(draft.entity_of(*owner), next->expr))
    owner = draft.owner(draft.index(*owner));
  if (contrasts && owner == nullptr) draft.reject(unclear_denial(marker));
  // "Paid fees in May but not in June" may have paid for something else in June.
  const auto is_shared = [&](const Clause& other) {
    return &other > owner && &other < &marker && !exclusive(other.expr, next->expr) && !aggregates(other.expr) &&
           !draft.settles(draft.entity_of(*owner), other.expr);
  };
  if (contrasts && draft.first(Kind::condition, is_other) != nullptr &&
      draft.first(Kind::condition, is_shared) != nullptr)
    draft.decline("it is not clear how far the \"not\" reaches");
  return owner;
}

// The Pam of "cakes that Pam has not ordered", or null.
Clause* doer_of_denied(Draft& draft, const Clause& owner, const Clause& marker) {
  Clause& doer = draft.clauses[draft.index(marker) - 1];
  if (!doer.is(Kind::condition) || doer.expr->op != Op::one_of || marker.text.starts_with("but") ||
      !marker.lead.within({Cue::is, Cue::did, Cue::has, Cue::filler}))
    return nullptr;
  if (std::ranges::any_of(std::span(&owner, &marker), &Clause::verb)) return nullptr;
  const Cues between = draft.glue(draft.index(owner), draft.index(doer));
  return between.is_just(Cue::that, {Cue::which, Cue::anaphor, Cue::the}) ? &doer : nullptr;
}

// "How many never scored below 50" is said of someone, who has many rows.
void check_never(Draft& draft, const Clause& marker, const Clause* owner) {
  if (marker.text != "never" || owner == nullptr || owner->kind != Kind::quantity || !owner->text.empty()) return;
  const auto is_someone = [](const ColumnFacts& column) { return !column.unique && is_a(column.head(), Cue::people); };
  if (draft.catalog.table(draft.home).find(is_someone) != nullptr)
    draft.decline("the question does not say of whom \"never\" is said");
}

void apply_denial(Draft& draft, Clause& marker) {
  const std::size_t at = draft.index(marker);
  Clause* next = &draft.clauses[at + 1];
  while (next->used) ++next;
  marker.used = true;
  if (next->kind != Kind::noun && next->kind != Kind::condition) draft.reject(unclear_denial(marker));
  Clause* owner = owner_of_denial(draft, marker, next);
  check_never(draft, marker, owner);
  if (marker.cue == Cue::none && next->kind == Kind::condition && aggregates(next->expr) && next->lead.has(Cue::has))
    draft.reject(unclear_denial(marker));
  // "The most no-shows" denies nothing.
  if (at > 0 && draft.clauses[at - 1].kind == Kind::extreme && marker.cue == Cue::none && marker.lead.empty())
    draft.reject(unclear_denial(marker));
  Expr entity = owner != nullptr ? draft.entity_of(*owner) : nullptr;
  // Two learners may share a name, and either may have no rows at all.
  if (entity && entity->op == Op::column && draft.catalog.is_label(entity->column) &&
      lies_beyond(draft, table_of(entity), next->expr))
    entity = rows_expr(table_of(entity));
  const bool excludes =
      marker.cue == Cue::not_ && marker.text != "neither" &&
      (marker.text.ends_with("ing") || (!marker.text.contains("not") && !marker.text.ends_with("nt")));
  // "Do not pay cash" and "do not supply drink" deny what follows the verb.
  const Clause& object = draft.after(*next);
  if (entity && next->kind == Kind::noun && next->verb && object.is(Kind::condition)) {
    if (object.lead.empty() && lies_beyond(draft, table_of(entity), next->expr) &&
        table_of(object.expr) == table_of(entity))
      draft.reject(unclear_denial(marker));
    if (same(next->expr, entity)) (next++)->used = true;
  }
  const bool is_of_rows = !excludes || next->lead.has({Cue::with, Cue::that, Cue::has});
  if (entity && !draft.repeats(entity) && is_of_rows && !aggregates(next->expr)) {
    const auto is_beyond = [&](const Expr& expr) {
      return lies_beyond(draft, table_of(entity), expr) ||
             (expr->op == Op::rows && draft.catalog.paths().may_lack(table_of(entity), table_of(expr)));
    };
    if (Exprs scope = take_scope(draft, at + 1, is_beyond); !scope.empty()) {
      if (Clause* doer = doer_of_denied(draft, *owner, marker); doer != nullptr && is_beyond(doer->expr)) {
        scope.push_back(doer->expr);
        doer->used = true;
      }
      marker = {.kind = Kind::condition,
                .lead = marker.lead,
                .expr = negated(related_rows(draft, table_of(entity), nullptr, scope))};
      return;
    }
  }
  if (next->kind == Kind::noun && next->expr->op == Op::column &&
      !(next->verb && draft.clauses[draft.index(*next) + 1].kind == Kind::condition)) {
    deny_noun(draft, marker, *next, owner);
    return;
  }
  const bool is_of_group = marker.cue == Cue::none || marker.lead.has({Cue::did, Cue::has, Cue::and_}) ||
                           (next->lead.has(Cue::verb) && next->lead.has(Cue::for_)) || marker.text.starts_with('d') ||
                           marker.text.starts_with("ha") || marker.text.starts_with("but");
  const bool denies_rows = next->expr->op == Op::rows && draft.after(*next).is(Kind::condition);
  if (entity && draft.repeats(entity) && is_of_group && !(excludes && marker.text.ends_with("ing")) &&
      !aggregates(next->expr) && (denies_rows || !draft.settles(entity, next->expr))) {
    deny_for_group(draft, marker, *owner);
    return;
  }
  // "Not placed in March" denies the condition after the verb.
  if (next->kind == Kind::noun && next->verb && (next + 1)->is(Kind::condition)) ++next;
  if (next->kind != Kind::condition || next->cue == Cue::or_) draft.reject(unclear_denial(marker));
  next->expr = negated(next->expr);
  if (next->cue == Cue::versus) draft.sides.clear();
  next->cue = Cue::not_;
  if (excludes) extend_exclusion(draft, next);
}

// "Trips that got a tip".
void require_presence(Draft& draft) {
  for (Clause* noun : draft.all(Kind::noun)) {
    const ColumnFacts* column = draft.catalog.column(noun->expr);
    const bool is_had =
        noun->lead.has({Cue::has, Cue::with, Cue::verb}) && noun->lead.has(Cue::article) && !noun->attached;
    const bool is_ranked =
        draft.after(*noun).kind == Kind::extreme && !draft.after(*noun).expr && draft.after(*noun).lead.empty();
    const bool happened = noun->verb && column != nullptr && column->is(Role::date) && !is_ranked;
    // "The average tip when there was a tip".
    const bool was_there = is_had && noun->lead.has(Cue::with) && noun->lead.has(Cue::is);
    if (column == nullptr || !(is_had || happened) ||
        (draft.owner(draft.index(*noun)) == nullptr && !happened && !was_there && !noun->lead.has(Cue::anaphor)))
      continue;
    const bool can_lack = column->source->stats.null_count > 0 || (column->is(Role::measure) && column->least == 0);
    const bool dates_rows = is_a(column->head(), {Cue::event_date, Cue::main_date, Cue::trade}) ||
                            (draft.catalog.table(column->id.table).times == std::vector{column->id} &&
                             !is_a(column->head(), Cue::later_date) && column->id.table == draft.home &&
                             draft.catalog.tables().size() == 1);
    // An expiry date may still lie ahead.
    if (happened && (can_lack || dates_rows || card::is_past(noun->text)) && !(draft.reads(noun->expr) && !can_lack) &&
        day_from(column->source->stats.max.value_or("")) > draft.today && column->has_word_of(Cue::later_date))
      draft.decline(std::format("some dates of {} are still to come", column->words));
    if (!can_lack && !(happened && dates_rows)) continue;
    const bool is_among = is_had && !draft.has(Kind::extreme) &&
                          (noun->lead.has(Cue::anaphor) || draft.after(*noun).kind == Kind::end ||
                           draft.after(*noun).lead.has(Cue::comma));
    if (draft.reads(noun->expr) && !happened && !was_there && !is_among) continue;
    // "Suppliers that we ordered from" have an order.
    const Clause* owner = draft.owner(draft.index(*noun));
    if (!can_lack && owner != nullptr && lies_beyond(draft, table_of(owner->expr), noun->expr))
      draft.context.push_back(column->id.table);
    noun->used = !can_lack;
    noun->kind = can_lack ? Kind::condition : Kind::noun;
    if (can_lack) noun->expr = negated(lacks(draft, *column));
  }
}

}  // namespace

void apply_denials(Draft& draft) {
  for (Clause& clause : draft.clauses) {
    if (clause.marks({Cue::not_, Cue::none})) apply_denial(draft, clause);
  }
  require_presence(draft);
}

}  // namespace sleuth::plan
