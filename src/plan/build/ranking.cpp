// "Which X has the most Y", "top 5 X by Y", "the oldest X in each Z".
#include <algorithm>
#include <format>

#include "plan/build/draft.hpp"

namespace sleuth::plan {
namespace {

const Cues sizes{Cue::top, Cue::bottom, Cue::best, Cue::worst, Cue::highest, Cue::lowest, Cue::higher, Cue::lower};

bool can_rank(const Clause& clause) {
  return clause.is(Kind::noun) && clause.cue != Cue::when && !clause.verb && !clause.attached;
}

// The noun that the extreme describes: "top 5 customers", "the most common status".
Clause* described(Draft& draft, const Clause& extreme) {
  Clause* next = &draft.clauses[draft.index(extreme) + 1];
  while (next->attached || next->used) ++next;
  const Cues between = draft.glue(draft.index(extreme), draft.index(*next));
  const bool is_open = !extreme.expr || extreme.is_degree;
  const bool is_beside =
      between.empty() ||
      (is_open && between.within({Cue::of, Cue::the, Cue::all, Cue::filler, Cue::verb, Cue::anaphor}));
  if (!can_rank(*next) || !is_beside) return nullptr;
  const ColumnFacts* column = draft.catalog.column(next->expr);
  return (draft.catalog.is_measure(next->expr) || (column != nullptr && column->is(Role::flag))) &&
                 extreme.cue != Cue::common
             ? nullptr
             : next;
}

// "Top 5 products with the highest price" has one ranking, in two parts.
void merge_extremes(Draft& draft) {
  const auto extremes = draft.all(Kind::extreme);
  if (extremes.size() == 2 && !extremes[0]->expr && Cues{Cue::top, Cue::first}.has(extremes[0]->cue) &&
      extremes[1]->count == 0) {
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
    const bool is_open =
        extreme->is_degree ? !aggregates(extreme->expr) : !extreme->expr && extreme->cue == Cue::highest;
    if (!is_open || next.kind != Kind::condition || next.attached || !next.lead.empty() ||
        (next.expr->op != Op::one_of && next.expr->op != Op::yes))
      continue;
    draft.clauses[at].attached = true;
    draft.clauses.insert(draft.clauses.begin() + static_cast<long>(at) + 1,
                         {.expr = rows_expr(tables_of({next.expr}).at(0))});
    return;
  }
}

// The measure of an extreme that names none: from "by revenue", "spent" or a quantity that stands alone.
Expr told_basis(Draft& draft, const Clause& extreme, const Clause* subject) {
  for (Clause& clause : draft.clauses) {
    if (clause.used || !clause.expr || &clause == subject) continue;
    const bool is_figure = draft.catalog.is_measure(clause.expr) || aggregates(clause.expr);
    const bool is_counted = clause.plural && draft.is_entity(clause.expr) && !draft.catalog.is_time(clause.expr);
    const bool is_order =
        clause.kind == Kind::grouping && clause.cue == Cue::by && Cues{Cue::first, Cue::last}.has(extreme.cue);
    if (!(clause.kind == Kind::grouping && clause.cue == Cue::by && (is_figure || is_counted)) &&
        clause.kind != Kind::sort && !is_order)
      continue;
    clause.used = true;
    return is_counted && !is_figure && clause.kind != Kind::sort ? draft.summarised(clause.expr) : clause.expr;
  }
  std::vector<Clause*> figures;
  for (Clause& clause : draft.clauses) {
    const bool is_timed = clause.is(Kind::noun) && draft.catalog.is_time(clause.expr) &&
                          Cues{Cue::first, Cue::last}.has(extreme.cue) && &clause != subject;
    const bool is_figure =
        clause.is(Kind::quantity) || (clause.is(Kind::noun) && draft.catalog.is_measure(clause.expr));
    if (Cues{Cue::first, Cue::last}.has(extreme.cue) ? is_timed : is_figure) figures.push_back(&clause);
  }
  if (figures.empty()) return nullptr;
  if (!std::ranges::all_of(figures, [&](const Clause* one) { return same(one->expr, figures[0]->expr); }))
    draft.reject("the question does not say what to rank by");
  for (Clause* figure : figures) figure->used = figure->cue != Cue::when;
  return figures.front()->expr;
}

// A best seller is one by units and by money, or the question has to say.
Expr sales_figure(Draft& draft) {
  Exprs figures;
  for (std::size_t table = 0; table < draft.catalog.tables().size() && figures.empty(); ++table) {
    const TableFacts& facts = draft.catalog.table(table);
    if (!draft.catalog.paths().reaches(table, draft.home) || facts.times.empty()) continue;
    for (const ColumnFacts& column : facts.columns) {
      if (column.is(Role::measure) && !column.is_money && column.meaning.additivity == Additivity::adds &&
          column.has_word_of(Cue::stocked))
        figures.push_back(column_expr(column.id));
    }
    if (facts.main_measure) figures.push_back(column_expr(*facts.main_measure));
  }
  if (figures.empty()) draft.reject("no column tells how much was sold");
  return make(Op::sum, {figures[draft.fork(figures.size())]});
}

Expr implied_basis(Draft& draft, const Clause& extreme, const Clause& subject) {
  const Expr count = make(Op::count, {rows_expr(draft.home)});
  const std::size_t table = tables_of({subject.expr}).at(0);
  if (Cues{Cue::first, Cue::last}.has(extreme.cue)) {
    const auto& times = draft.catalog.table(table).times;
    if (times.size() != 1 || draft.catalog.is_time(subject.expr))
      draft.reject("the question does not say in which order the rows are taken");
    return column_expr(times.front());
  }
  const bool is_own_row = !draft.repeats(subject.expr) && table == draft.home;
  if (extreme.cue == Cue::selling || subject.text == "seller") return sales_figure(draft);
  if (!sizes.has(extreme.cue)) {
    const auto pays = [](const Clause& clause) {
      return clause.verb && is_a(clause.text, Cue::deed) &&
             (is_a(clause.text, Cue::spending) || clause.text == "sold" || clause.text == "bought");
    };
    if (std::ranges::any_of(draft.clauses, pays)) draft.reject("\"the most\" could be a count or an amount");
    if (is_own_row || draft.has(Cue::how_much)) draft.reject("the question does not say what to rank by");
    return count;
  }
  // A table that has no amounts of its own may be ranked by those of the one table that refers to it.
  std::vector<std::size_t> sources;
  for (std::size_t other = 0; other < draft.catalog.tables().size(); ++other) {
    if (draft.catalog.table(other).main_measure && draft.catalog.paths().reaches(other, draft.home))
      sources.push_back(other);
  }
  const bool is_merit = !Cues{Cue::highest, Cue::lowest, Cue::higher, Cue::lower}.has(extreme.cue);
  if (std::ranges::contains(sources, draft.home) && (!is_merit || sources.size() == 1)) sources = {draft.home};
  const bool are_people = draft.catalog.table(draft.home).holds_people;
  if (!is_own_row && !is_merit && are_people) return count;
  std::erase_if(sources, [&](std::size_t source) {
    return (is_merit || !is_own_row) &&
           !is_a(draft.catalog[*draft.catalog.table(source).main_measure].head(), Cue::flow) &&
           !draft.catalog[*draft.catalog.table(source).main_measure].has_word("amount");
  });
  if (sources.size() != 1) draft.reject("the question does not say what to rank by");
  const Expr measure = draft.main_measure(sources.front());
  if (Cues{Cue::best, Cue::worst}.has(extreme.cue) && draft.catalog[measure->column].has_word_of(Cue::spending))
    draft.reject("the question does not say what is better");
  draft.assume(std::format("The question names no measure, so they are ranked by {}.", draft.words(measure)));
  draft.cost += 2;
  return measure;
}

// What "the highest X" of a group is, where X is of each row.
Expr group_figure(Draft& draft, const Clause& extreme, const Expr& subject, const Expr& basis) {
  const Expr furthest = make(extreme.descending ? Op::maximum : Op::minimum, {basis});
  const Clause& next = draft.clauses[draft.index(extreme) + 1];
  const bool is_single = draft.index(extreme) + 2 < draft.clauses.size() && next.marks(Cue::single) &&
                         next.lead.has(Cue::article) && draft.clauses[draft.index(extreme) + 2].expr == subject;
  if (!draft.catalog.is_measure(basis) || (draft.take(Cue::single) && !is_single)) return furthest;
  // "The largest donation" is one donation.
  const std::size_t table = tables_of({basis}).at(0);
  const bool names_rows = extreme.text == draft.catalog.table(table).noun;
  if (names_rows && !extreme.plural) return furthest;
  const Expr average = make(Op::average, {basis});
  const Expr total = make(Op::sum, {basis});
  const ColumnFacts* column = draft.catalog.column(basis);
  if (draft.catalog.additivity(basis) == Additivity::rate) {
    const bool is_judged = Cues{Cue::best, Cue::worst, Cue::higher, Cue::lower}.has(extreme.cue) ||
                           extreme.text == "rated" ||
                           (column != nullptr && (column->head() == "rating" || column->head() == "satisfaction"));
    return is_judged || draft.fork(2) == 0 ? draft.summarised(basis) : furthest;
  }
  const bool is_amount = Cues{Cue::most, Cue::least, Cue::more, Cue::fewer}.has(extreme.cue) && !extreme.is_degree;
  const bool is_trait =
      column != nullptr && !is_a(column->head(), Cue::merit) && (column->has_word_of(Cue::trait) || extreme.is_degree);
  if (is_amount || (!is_trait && !(names_rows && !is_a(extreme.text, Cue::takings))) || draft.has(Cue::combined) ||
      draft.catalog.is_time(subject))
    return total;
  return Exprs{total, average, furthest}[draft.fork(3)];
}

void check_merit(Draft& draft, const Clause& extreme, const Expr& basis) {
  if ((extreme.cue != Cue::best && extreme.cue != Cue::worst) ||
      (basis->op == Op::sum && draft.catalog.column(basis->args[0]) != nullptr &&
       draft.catalog.column(basis->args[0])->has_word_of(Cue::stocked)))
    return;
  const bool is_merit = std::ranges::any_of(nodes_of(basis), [&](const Expr& node) {
    return node->op == Op::column && draft.catalog[node->column].has_word_of(Cue::merit);
  });
  if (!is_merit && !is_a(basis->name.substr(0, basis->name.find(' ')), Cue::merit)) {
    draft.decline(std::format("it is not clear whether a higher or a lower {} is better", draft.words(basis)));
  }
}

Clause* grouping_as_subject(Draft& draft, const Clause& extreme) {
  std::vector<Clause*> groups = draft.all(Kind::grouping);
  std::erase_if(groups, [&](const Clause* group) {
    return !draft.is_entity(group->expr) && group->cue != Cue::versus && group->expr->op != Op::column;
  });
  const auto inner = std::ranges::find_if(
      groups, [&](const Clause* group) { return group->cue == Cue::versus || (group->attached && group < &extreme); });
  if (inner != groups.end()) return *inner;
  const bool is_of_groups = extreme.expr && (aggregates(extreme.expr) || extreme.count > 0 || extreme.skip > 0);
  return is_of_groups && groups.size() == 1 && groups[0]->cue != Cue::each && !draft.catalog.is_measure(groups[0]->expr)
             ? groups[0]
             : nullptr;
}

}  // namespace

Clause* subject_of(Draft& draft, const Clause& extreme) {
  const std::size_t at = draft.index(extreme);
  Clause* nearest = nullptr;
  Clause* asked = nullptr;
  for (Clause& clause : std::span(draft.clauses).first(at)) {
    if (!can_rank(clause) || (draft.catalog.is_measure(clause.expr) && !clause.lead.has(Cue::which))) continue;
    nearest = &clause;
    if (asked == nullptr && clause.lead.has(Cue::which) && !clause.lead.has({Cue::that, Cue::with})) asked = &clause;
    if (asked == nullptr && clause.lead.has({Cue::which, Cue::what}) && draft.index(clause) <= 1 &&
        !clause.lead.has(Cue::is))
      asked = &clause;
  }
  // "Which origin makes the heaviest cars" ranks origins.
  Clause* own = described(draft, extreme);
  if (own != nullptr && !(asked != nullptr && own->plural && own->expr->op == Op::rows && extreme.count == 0 &&
                          extreme.expr && draft.repeats(asked->expr)))
    return own;
  // "The most sold in a day".
  for (Clause& clause : std::span(draft.clauses).subspan(at)) {
    if (can_rank(clause) && nearest == nullptr && draft.catalog.is_time(clause.expr) &&
        draft.glue(at, draft.index(clause)).has(Cue::article))
      return &clause;
  }
  if (nearest == nullptr) return nullptr;
  const Cues between = draft.glue(draft.index(*nearest), at);
  if (asked != nullptr && !extreme.lead.has({Cue::with, Cue::that})) return asked;
  const bool has_verb =
      std::ranges::any_of(std::span(draft.clauses).first(at).subspan(draft.index(*nearest)), &Clause::verb);
  const bool predicates =
      has_verb || between.has({Cue::has, Cue::with, Cue::verb, Cue::that, Cue::is, Cue::did, Cue::agent});
  return predicates && !extreme.lead.has({Cue::what, Cue::stop}) &&
                 !(extreme.lead.has(Cue::and_) && !extreme.lead.has({Cue::has, Cue::is}))
             ? nearest
             : nullptr;
}

void demote_extremes(Draft& draft) {
  merge_extremes(draft);
  name_described_rows(draft);
  const bool asks_which = draft.clauses.front().lead.has(Cue::which) || draft.has(Cue::whether);
  for (Clause* extreme : draft.all(Kind::extreme)) {
    const bool is_plain = extreme->expr && !aggregates(extreme->expr) && extreme->count == 0 && extreme->skip == 0;
    const bool compares = Cues{Cue::more, Cue::fewer, Cue::higher, Cue::lower}.has(extreme->cue);
    if (!is_plain || extreme->is_degree || asks_which || compares || subject_of(draft, *extreme) != nullptr ||
        grouping_as_subject(draft, *extreme) != nullptr)
      continue;
    check_merit(draft, *extreme, extreme->expr);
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
  const bool compares = Cues{Cue::more, Cue::fewer, Cue::higher, Cue::lower}.has(extreme.cue);
  if (compares && draft.glue(draft.index(extreme), draft.clauses.size() - 1).has(Cue::versus) &&
      !draft.joiners.has(Cue::or_) && !draft.has(Cue::by_how_much)) {
    draft.reject("the planner does not pick out those for which one figure is larger than another");
  }
  if (compares && draft.sides.empty() && subject_of(draft, extreme) != nullptr && subject_of(draft, extreme)->plural)
    draft.reject("the question does not say what they are compared with");
  Clause* subject = subject_of(draft, extreme);
  if (subject == nullptr) subject = grouping_as_subject(draft, extreme);
  Expr basis = extreme.expr ? extreme.expr : told_basis(draft, extreme, subject);
  const bool is_sample = !basis && extreme.count > 0 && (extreme.cue == Cue::first || extreme.cue == Cue::top) &&
                         subject != nullptr &&
                         (subject->text == "row" || subject->text == "record" ||
                          (extreme.cue == Cue::first && subject->expr->op == Op::rows &&
                           draft.catalog.table(subject->expr->column.table).times.empty()));
  if (subject == nullptr && (!basis || aggregates(basis))) draft.reject("the question does not say what to rank");
  if (!basis && !is_sample) basis = implied_basis(draft, extreme, *subject);
  const bool is_one = extreme.count == 0;
  const bool is_list = is_one && subject != nullptr && subject->plural && subject > &extreme &&
                       Cues{Cue::top, Cue::bottom, Cue::best, Cue::worst}.has(extreme.cue);
  if (is_list) draft.assume("No number was given, so ten are shown.");
  query.cut = {.count = is_list ? 10 : std::max<std::size_t>(extreme.count, 1),
               .skip = extreme.skip,
               .keeps_ties = is_one && !is_list};
  extreme.used = true;
  if (is_sample) return;
  check_merit(draft, extreme, basis);
  const bool by_row = !aggregates(basis) &&
                      (subject == nullptr || (!draft.repeats(subject->expr) && draft.settles(subject->expr, basis)));
  if (!by_row) {
    if (!aggregates(basis)) basis = group_figure(draft, extreme, subject->expr, basis);
    const bool counts_itself =
        (basis->op == Op::count || basis->op == Op::count_distinct) &&
        (same(basis->args[0], subject->expr) ||
         (!draft.repeats(subject->expr) && subject->kind == Kind::noun &&
          draft.settles(subject->expr, basis->args[0]) && tables_of({basis}) == tables_of({subject->expr})));
    if (counts_itself) draft.reject("each of them is there once");
    // "Which states have the highest profit" asks for more than one.
    if (is_one && !is_list && extreme.skip == 0 && subject->plural && subject->lead.has(Cue::which) &&
        !draft.has(Kind::grouping))
      query.cut = Cut{.count = 0};
    subject->kind = Kind::noun;
    subject->cue = Cue::each;
    query.outputs.push_back(basis);
  }
  if (subject != nullptr && subject->kind == Kind::grouping) subject->kind = Kind::noun;
  if (query.finish.kind == Finish::Kind::none) query.thing = subject != nullptr ? subject->expr : nullptr;
  query.order.push_back({basis, extreme.descending});
  for (Clause* group : draft.all(Kind::grouping)) {
    if (group->cue == Cue::growth || draft.has({Cue::growth, Cue::fall})) continue;
    if (aggregates(group->expr) || (draft.catalog.is_measure(group->expr) && group->cue == Cue::by)) {
      if (!same(draft.summarised(group->expr), basis) && !same(group->expr, basis))
        draft.reject("the question ranks in more than one way");
    } else {
      if (group->cue == Cue::by && group->plural) draft.reject("it is not clear what the ranking is by");
      query.cut->within.append_range(draft.identity(*group, group->expr));
    }
    group->used = true;
  }
  if (draft.take(Cue::by_how_much)) {
    if (by_row || !query.cut->within.empty() || !is_one || query.finish.kind != Finish::Kind::none)
      draft.decline("only one leader's margin can be worked out");
    query.finish.kind = Finish::Kind::gap;
  }
}

}  // namespace sleuth::plan
