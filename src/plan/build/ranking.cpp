// "Which X has the most Y", "top 5 X by Y", "the oldest X in each Z".

#include "card/inflect.hpp"
#include "plan/build/draft.hpp"

namespace sleuth::plan {
namespace {

// "Top 5 products with the highest price" has one ranking, in two parts.
void merge_extremes(Draft& draft) {
  const auto extremes = draft.all(Kind::extreme);
  if (extremes.size() == 2 && !extremes[0]->expr &&
      (extremes[0]->cue == Cue::top || (extremes[0]->cue == Cue::first && extremes[0]->count > 0)) &&
      extremes[1]->count == 0 && !extremes[1]->lead.has({Cue::to, Cue::and_})) {
    extremes[1]->count = extremes[0]->count;
    extremes[0]->used = true;
    extremes[1]->lead.add(Cue::with);
  }
  const auto numbers = draft.all(Kind::number);
  if (numbers.size() != 1 || !numbers[0]->expr->name.empty() || draft.all(Kind::extreme).size() != 1) return;
  Clause& extreme = *draft.all(Kind::extreme).front();
  const Clause& counted = draft.clauses[draft.index(*numbers[0]) + 1];
  const double count = number_of(numbers[0]->expr);
  if (extreme.count > 0 || &counted > &extreme || !counted.lead.within({Cue::of, Cue::the}) || count < 1 ||
      count > 1000)
    return;
  extreme.count = static_cast<std::size_t>(count);
  numbers[0]->used = true;
  draft.clauses[draft.index(*numbers[0]) + 1].lead.add(numbers[0]->lead);
}

// In "the heaviest cat", the cat is a row.
void name_described_rows(Draft& draft) {
  for (const Clause* extreme : draft.all(Kind::extreme)) {
    const std::size_t at = draft.index(*extreme) + 1;
    const Clause& next = draft.clauses[at];
    const bool is_open = extreme->is_degree
                             ? !aggregates(extreme->expr)
                             : extreme->text == "grossing" || (!extreme->expr && extreme->cue == Cue::highest);
    if (!is_open || next.kind != Kind::condition || next.attached || !next.lead.empty() ||
        (next.expr->op != Op::one_of && next.expr->op != Op::yes))
      continue;
    draft.clauses[at].attached = true;
    draft.clauses.insert(draft.clauses.begin() + static_cast<long>(at) + 1, {.expr = rows_expr(table_of(next.expr))});
    return;
  }
}

// "The latest stock by warehouse" is its total, since only the latest date of a snapshot counts.
void drop_latest_of_snapshot(Draft& draft) {
  for (Clause* extreme : draft.all(Kind::extreme)) {
    const Clause& next = draft.after(*extreme);
    extreme->used = extreme->is_degree && extreme->descending && extreme->count + extreme->skip == 0 &&
                    draft.catalog.is_time(extreme->expr) && next.is(Kind::noun) && next.lead.empty() &&
                    draft.catalog.is_measure(next.expr) &&
                    draft.catalog.additivity(next.expr) == Additivity::snapshot &&
                    draft.after(next).is(Kind::grouping) && !draft.catalog.table(draft.home).key;
  }
}

const Cues comparative_cues{Cue::more, Cue::fewer, Cue::higher, Cue::lower};

// "Which had more" picks one; "which had more than last year" would filter.
void check_comparative(Draft& draft, const Clause& extreme, const Clause* subject) {
  if (!comparative_cues.has(extreme.cue)) return;
  const bool has_than = draft.glue(draft.index(extreme), draft.clauses.size() - 1).has(Cue::versus);
  if (has_than && !draft.joiners.has(Cue::or_) && !draft.has(Cue::by_how_much)) {
    draft.reject("the planner does not pick out those for which one figure is larger than another");
  }
  if (draft.sides.empty() &&
      (subject == nullptr || subject->plural || (extreme.is_degree && draft.catalog.is_time(subject->expr))))
    draft.reject("the question does not say what they are compared with");
}

// "Which of the top 10 are unpaid" ranks first, and "whose largest invoice is under 500" picks none out.
void check_later_tests(Draft& draft, const Clause& extreme, const Clause* subject) {
  for (const Clause* condition : draft.all(Kind::condition)) {
    const bool is_predicate = condition > &extreme && condition->lead.has(Cue::is) &&
                              !condition->lead.has({Cue::that, Cue::with, Cue::and_}) && !condition->attached;
    const bool tests_it = condition == &draft.after(extreme) ||
                          (subject != nullptr && subject > &extreme && condition == &draft.after(*subject));
    if (is_predicate && ((extreme.count > 0 && extreme.lead.has(Cue::which)) ||
                         (tests_it && extreme.lead.has(Cue::with) && !extreme.lead.has(Cue::the))))
      draft.decline("the planner cannot ask more of the rows that a ranking picked");
  }
}

// "The first 5 rows", in the order of the file.
bool takes_first_rows(const Draft& draft, const Clause& extreme, const Clause& subject) {
  if (extreme.count == 0 || subject.expr->op != Op::rows) return false;
  if (subject.text == "row" || subject.text == "record") return extreme.cue == Cue::first || extreme.cue == Cue::top;
  return extreme.cue == Cue::first && draft.catalog.table(subject.expr->column.table).times.empty();
}

Cut cut_for(Draft& draft, const Clause& extreme, const Clause* subject, bool by_row) {
  if (extreme.count > 0) return {.count = extreme.count};
  const bool is_several = subject != nullptr && subject->plural && extreme.skip == 0;
  if (is_several && subject > &extreme && Cues{Cue::top, Cue::bottom, Cue::best, Cue::worst}.has(extreme.cue)) {
    draft.assume("No number was given, so ten are shown.");
    return {.count = 10};
  }
  if (is_several && !by_row && subject->lead.has(Cue::which) && !subject->lead.has({Cue::the, Cue::anaphor}) &&
      !draft.has(Kind::grouping) && extreme.cue != Cue::common) {
    if (draft.has({Cue::chart, Cue::bar})) return {.count = 0};
    draft.decline("the question does not say how many to show; ask for the top one, or the top 5");
  }
  return {.skip = extreme.skip, .keeps_ties = true};
}

void rank_groups(Draft& draft, Clause& subject, const Expr& basis) {
  const bool is_own_row = is_count(basis) && !draft.repeats(subject.expr) &&
                          draft.catalog.paths().reaches(table_of(subject.expr), table_of(basis));
  if (is_count(basis) && (is_own_row || same(basis->args[0], subject.expr))) draft.reject("each of them is there once");
  subject.is_key = true;
  draft.query.outputs.push_back(basis);
}

// The groupings that are left say within what to rank, or repeat what it is by.
void rank_within_groups(Draft& draft, const Expr& basis) {
  for (Clause* group : draft.all(Kind::grouping)) {
    if (group->cue == Cue::growth || draft.has({Cue::growth, Cue::fall})) continue;
    const bool is_basis = aggregates(group->expr) || (group->cue == Cue::by && same(group->expr, basis)) ||
                          (group->cue == Cue::by && (group->plural || draft.catalog.is_measure(group->expr)));
    if (is_basis && !same(draft.summarised(group->expr), basis) && !same(group->expr, basis))
      draft.reject("the question ranks in more than one way");
    const ColumnFacts* column = draft.catalog.column(group->expr);
    if (!is_basis && draft.catalog.is_measure(group->expr) &&
        (column == nullptr || !column->has_classes() || group->cue == Cue::per))
      draft.reject(std::format("{} is a measure, not something to group by", draft.words(group->expr)));
    // "The cheapest per day" may be by a daily rate.
    const auto is_priced = [](const Clause& extreme) { return extreme.kind == Kind::extreme && extreme.is_degree; };
    if (!is_basis && group->cue == Cue::per && group->expr->op == Op::period &&
        draft.catalog.column(basis) != nullptr && draft.catalog.column(basis)->is_money &&
        std::ranges::any_of(draft.clauses, is_priced))
      draft.decline(
          std::format("the ranking could be within each {0}, or by a figure per {0}", draft.words(group->expr)));
    // "By revenue per customer" is one figure.
    const bool is_one =
        group->expr->op == Op::rows || (column != nullptr && (column->is_id() || is_a(column->head(), Cue::party)));
    if (!is_basis && group->cue == Cue::per && is_one && draft.before(*group) != nullptr &&
        draft.before(*group)->kind == Kind::grouping && draft.before(*group)->cue == Cue::by)
      draft.decline(std::format("the ranking could be within each {0}, or by a figure per {0}", group->text));
    if (!is_basis && (group->cue == Cue::over_time || (group->cue == Cue::across && group->plural)))
      draft.decline("the ranking could be within each, or of all together");
    if (!is_basis && column != nullptr && (column->holds_figures || column->unique) && group->cue == Cue::by &&
        !column->is_id())
      draft.reject(std::format("{} has no order to rank by", column->words));
    // In "each customer and the date of their first order", the date is asked for.
    const bool is_asked =
        draft.catalog.is_time(group->expr)
            ? group->expr->op == Op::column || group->expr->grain == Grain::day
            : column != nullptr && draft.catalog.is_label(column->id) && column->id.table == table_of(basis);
    if (!is_basis && is_asked && !draft.query.cut->within.empty() &&
        group < &*std::ranges::find(draft.clauses, Kind::extreme, &Clause::kind))
      draft.reject(std::format("{} cannot be both what is asked for and its groups", draft.words(group->expr)));
    if (!is_basis) draft.query.cut->within.append_range(draft.identity(*group, group->expr));
    group->used = true;
  }
}

// "Revenue by product in the region with the most orders" picks one region, and not one for each product.
void check_not_selector(Draft& draft, const Clause& extreme, const Clause* subject) {
  if (subject == nullptr || subject->plural || extreme.count > 0) return;
  const Clause& opening = *std::min(subject, &extreme);
  if (!opening.lead.has({Cue::in, Cue::for_, Cue::from}) || !opening.lead.has(Cue::the)) return;
  const auto is_of_answer = [&](const Clause& group) {
    return draft.is_entity(group.expr) && (group.cue == Cue::by || draft.index(opening) == 0);
  };
  if (draft.first(Kind::grouping, is_of_answer) != nullptr)
    draft.decline("the planner cannot ask more of the rows that a ranking picked");
}

// "The highest price and the title", and "the lowest price in each town, with the shop", are of single rows.
bool has_attribute(Draft& draft, const Clause& extreme) {
  const Clause& next = draft.after(extreme);
  const bool is_within = next.is(Kind::grouping) && next.cue == Cue::each;
  const Clause& noun = is_within ? draft.after(next) : next;
  return noun.kind == Kind::noun && !noun.plural && !noun.verb &&
         (noun.lead.has(Cue::and_) || (is_within && noun.lead.has(Cue::with))) &&
         noun.lead.has({Cue::the, Cue::which}) && draft.is_entity(noun.expr) && draft.all(Kind::extreme).size() == 1 &&
         !draft.has(Kind::quantity) && draft.all(Kind::grouping).size() == (is_within ? 1 : 0);
}

void read_margin(Draft& draft) {
  Query& query = draft.query;
  if (!draft.take(Cue::by_how_much)) return;
  if (query.outputs.empty() || !query.cut->within.empty() || !query.cut->keeps_ties ||
      query.finish.kind != Finish::Kind::none) {
    draft.decline("only one leader's margin can be worked out");
  }
  if (const auto column = sole_column(query.outputs.front());
      column && draft.catalog[*column].is_time() && !is_count(query.outputs.front()))
    draft.decline("the planner does not count the time between two dates that are named");
  query.finish.kind = Finish::Kind::gap;
}

}  // namespace

void demote_extremes(Draft& draft) {
  merge_extremes(draft);
  drop_latest_of_snapshot(draft);
  name_described_rows(draft);
  const bool opens_with_which = draft.clauses.front().lead.has(Cue::which) || draft.has(Cue::whether);
  for (Clause* extreme : draft.all(Kind::extreme)) {
    const bool is_plain = extreme->expr && !aggregates(extreme->expr) && extreme->count == 0 && extreme->skip == 0;
    const bool compares = comparative_cues.has(extreme->cue);
    const bool is_person = is_a(extreme->text, Cue::achiever);
    const bool is_of_row = has_attribute(draft, *extreme);
    if (is_of_row && draft.has(Kind::grouping) && is_a(extreme->text, Cue::takings))
      draft.decline("the ranking could be of single rows or of totals");
    const bool asks_which = opens_with_which || (extreme->lead.has(Cue::which) && extreme->lead.has(Cue::comma));
    // "What brings in the most, which item".
    const Clause& next = draft.after(*extreme);
    if (next.is(Kind::noun) && next.lead.is_just(Cue::which, {Cue::comma, Cue::that}) && next.lead.has(Cue::comma) &&
        extreme->lead.has(Cue::verb))
      draft.decline("the ranking could be of single rows or of totals");
    if (is_of_row || !is_plain || is_person || extreme->is_degree || asks_which || compares ||
        subject_of(draft, *extreme) != nullptr || grouping_as_subject(draft, *extreme) != nullptr)
      continue;
    if (extreme->text.starts_with("selling") ||
        (card::is_past(extreme->text) && Cues{Cue::most, Cue::least}.has(extreme->cue) &&
         draft.after(*extreme).kind == Kind::condition))
      draft.decline("the question does not say what to rank");
    settle_merit(draft, *extreme, extreme->expr);
    check_not_ahead(draft, *extreme, extreme->expr);
    extreme->kind = Kind::quantity;
    extreme->expr = make(extreme->descending ? Op::maximum : Op::minimum, {extreme->expr});
  }
}

void read_ranking(Draft& draft) {
  const auto extremes = draft.all(Kind::extreme);
  if (extremes.empty()) return;
  if (extremes.size() > 1) draft.reject("the question ranks in more than one way");
  Clause& extreme = *extremes.front();
  Query& query = draft.query;

  Clause* subject = subject_of(draft, extreme);
  // "The club whose players have the highest rating" ranks clubs.
  if (subject != nullptr && subject < &extreme && subject->lead.has(Cue::with) && subject->plural &&
      draft.owner(draft.index(*subject)) != nullptr)
    draft.decline("it is not clear what is ranked");
  // "Which supplier did we pay the most", where Supplier is a category of payments.
  const Clause& head = draft.clauses.front();
  if (subject == nullptr && head.kind == Kind::condition && head.lead.has(Cue::which) && extreme.cue == Cue::most &&
      draft.catalog.table(draft.home).label.empty() && !draft.catalog.table(draft.home).times.empty() &&
      !draft.has(Kind::grouping) && extreme.expr == nullptr)
    draft.decline("the ranking could be of single rows or of totals");
  check_comparative(draft, extreme, subject);
  check_later_tests(draft, extreme, subject);
  check_not_selector(draft, extreme, subject);
  if (subject == nullptr) subject = grouping_as_subject(draft, extreme);
  Expr basis = told_basis(draft, extreme, subject);
  if (subject == nullptr &&
      (!basis || aggregates(basis) || (!draft.catalog.is_measure(basis) && !draft.catalog.is_time(basis))))
    draft.reject("the question does not say what to rank");
  extreme.used = true;
  if (!basis && takes_first_rows(draft, extreme, *subject)) {
    query.cut = {.count = extreme.count};
    return;
  }
  if (!basis) basis = implied_basis(draft, extreme, *subject);
  check_degree(draft, extreme, basis);
  settle_merit(draft, extreme, basis);
  check_not_ahead(draft, extreme, basis);
  // "The most prominence" is the greatest, though its cells are text.
  const ColumnFacts* counted = is_count(basis) ? draft.catalog.table(draft.home).called(extreme.text) : nullptr;
  if (counted != nullptr && counted->holds_figures && !extreme.plural)
    draft.decline(std::format("{} holds its numbers as text", counted->words));
  if (extreme.distinct && !is_count(basis)) draft.decline("the planner does not rank the different values of a column");
  const bool by_row = !aggregates(basis) &&
                      (subject == nullptr || (!draft.repeats(subject->expr) && draft.settles(subject->expr, basis)));
  if (subject != nullptr) subject->kind = Kind::noun;
  // "The latest revenue" is not that of each row of the last day.
  query.is_lookup = subject == nullptr && extreme.count == 0 && draft.catalog.is_time(basis) && draft.has_measure() &&
                    !draft.has(Kind::grouping);
  check_years(draft, extreme, basis);
  query.cut = cut_for(draft, extreme, subject, by_row);
  // "The type code of the boat with the most cabins" ranks boats, though a header has all those words.
  if (!by_row && !aggregates(basis) && subject->expr->op == Op::column &&
      subject->text.ends_with(" of the " + draft.catalog.table(table_of(basis)).noun))
    draft.reject("it is not clear what is ranked");
  if (!by_row) {
    if (!aggregates(basis)) basis = group_figure(draft, extreme, subject->expr, basis);
    rank_groups(draft, *subject, basis);
  }
  if (subject != nullptr && query.finish.kind == Finish::Kind::none) query.thing = subject->expr;
  query.order.push_back({basis, extreme.descending});
  rank_within_groups(draft, basis);
  read_margin(draft);
}

}  // namespace sleuth::plan
