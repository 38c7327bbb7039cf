#include <algorithm>
#include <format>
#include <ranges>

#include "plan/build/draft.hpp"

namespace sleuth::plan {
namespace {

void choose_home(Draft& draft) {
  std::vector<std::size_t> tables = draft.mentioned_tables();
  draft.cost += 2 * (std::max(static_cast<int>(tables.size()), 1) - 1);
  for (std::size_t table = 0; tables.empty() && table < draft.catalog.tables().size(); ++table) {
    std::size_t other = 0;
    while (other < draft.catalog.tables().size() && draft.catalog.paths().reaches(table, other)) ++other;
    if (other == draft.catalog.tables().size()) tables.push_back(table);
  }
  if (tables.empty()) draft.reject("the question does not say which table it is about");
  draft.home = *std::ranges::max_element(tables, {}, [&](std::size_t table) {
    return std::ranges::count_if(tables,
                                 [&](std::size_t other) { return draft.catalog.paths().reaches(table, other); });
  });
}

// "Colour description" is no column of the products, though they have a colour.
void price_owner(Draft& draft, const Clause& owner, const Clause& owned) {
  if (!owned.expr || tables_of({owned.expr}) == tables_of({owner.expr})) return;
  const std::size_t table = owner.expr->column.table;
  if (const ColumnFacts* column = draft.catalog.column(owned.expr)) {
    const bool has_its_own = draft.catalog.table(table).called(column->words) != nullptr;
    if (has_its_own || (!column->is(Role::measure) && lies_beyond(draft, table, owned.expr)))
      draft.reject(std::format("it is not clear whose {} is meant", owned.text));
  }
  draft.cost += 6;
}

// "The names of the climbers" are the climbers' own, and so are "their names".
void price_attachments(Draft& draft) {
  const auto is_rows = [](const Clause& clause) { return clause.kind == Kind::noun && clause.expr->op == Op::rows; };
  const Clause* asked =
      draft.first(Kind::noun, [&](const Clause& noun) { return is_rows(noun) && noun.lead.has(Cue::which); });
  const auto found = std::ranges::find_if(draft.clauses, [](const Clause& clause) {
    return (clause.kind == Kind::noun || clause.kind == Kind::grouping) && clause.expr->op == Op::rows &&
           !clause.attached && !clause.verb;
  });
  const Clause* topic = found == draft.clauses.end() ? nullptr : &*found;
  const Clause* described = nullptr;
  for (const Clause& clause : draft.clauses | std::views::reverse) {
    const auto column = clause.expr ? sole_column(clause.expr) : std::nullopt;
    const bool is_bare = (clause.text == "name" || clause.text == "id") &&
                         (draft.before(clause) == nullptr || !draft.before(clause)->attached);
    const bool refers_back = is_bare && clause.lead.has(Cue::their) && topic != nullptr && topic < &clause;
    const Clause* owner = refers_back ? topic : described == nullptr && is_bare ? asked : described;
    if (column && owner != nullptr && column->table != owner->expr->column.table) {
      if (is_bare) draft.reject(std::format("it is not clear whose {} is meant", clause.text));
      draft.cost += 4;
    }
    if (is_rows(clause)) {
      // So is "the name of the tallest climber".
      const Clause* before = draft.before(clause);
      const bool is_ranked =
          before != nullptr && before->kind == Kind::extreme && before->lead.has(Cue::of) && clause.lead.empty();
      described = clause.lead.has({Cue::of, Cue::for_}) || is_ranked ? &clause : nullptr;
      const Clause& next = draft.after(clause);
      const bool touches = next.kind == Kind::noun && next.lead.empty() && !next.verb && !clause.verb && !clause.plural;
      if (clause.attached || touches) price_owner(draft, clause, next);
    } else if (!clause.attached && !clause.lead.has({Cue::and_, Cue::comma}) &&
               !(clause.kind == Kind::extreme && &draft.after(clause) == described)) {
      described = nullptr;
    }
  }
}

// "Female tutors" are so by their own sex, and "the name of the advisor" is not the pupil's.
void check_whose(Draft& draft) {
  for (const Clause& clause : draft.clauses) {
    const auto column =
        clause.expr && (clause.kind == Kind::noun || clause.attached) ? sole_column(clause.expr) : std::nullopt;
    if (!column) continue;
    const Clause& next = draft.after(clause);
    // A doctor's age is not the patient's.
    const auto owned =
        clause.kind == Kind::noun && clause.attached && next.expr ? sole_column(next.expr) : std::nullopt;
    if (owned && is_a(clause.text, Cue::party) && draft.catalog[*owned].has_word_of(Cue::people) &&
        !draft.catalog[*owned].has_word(clause.text) && !draft.catalog[*owned].accrues())
      draft.reject(std::format("it is not clear whose {} is meant", next.text));
    // Nor is it, or a doctor's sex, in a column that differs from one of that doctor's rows to the next.
    const auto person = clause.kind == Kind::noun ? column : next.expr ? sole_column(next.expr) : std::nullopt;
    const auto trait = clause.kind == Kind::noun ? owned : column;
    if (clause.attached && person && trait && person->table == trait->table && draft.catalog[*person].is_text() &&
        is_a(draft.catalog[*person].head(), Cue::party) && is_a(draft.catalog[*trait].words, Cue::vital) &&
        5 * draft.catalog[*person].distinct() < draft.catalog.table(person->table).source->row_count &&
        draft.catalog[*person].distinct() <= 25 && !draft.probes.determines(*person, *trait))
      draft.decline(std::format("it is not clear whose {} is meant", draft.catalog[*trait].words));
    if (next.kind != Kind::noun) continue;
    std::optional<std::size_t> whose;
    if (clause.kind == Kind::condition && next.expr->op == Op::rows) whose = next.expr->column.table;
    if (clause.kind == Kind::noun && next.expr->op == Op::column && next.lead.has(Cue::of) && !says_id(next))
      whose = draft.catalog.paths().target(next.expr->column).transform([](ColumnId key) { return key.table; });
    const auto has_its_own = [&] {
      return draft.catalog.table(*whose).called(draft.catalog[*column].words) != nullptr;
    };
    if (whose && *whose != column->table && (has_its_own() || clause.text == "name"))
      draft.reject(std::format("it is not clear whose {} is meant", draft.catalog[*column].words));
  }
}

// "From Dallas" is where something starts.
void check_directions(Draft& draft) {
  for (const Clause* clause : draft.all(Kind::condition)) {
    const ColumnFacts* column = clause->expr->op == Op::one_of ? draft.catalog.column(clause->expr->args[0]) : nullptr;
    if (column == nullptr) continue;
    // The goals and wins of a list of matches are not the opponent's.
    if (column->words == "opponent" && clause->lead.is_just(Cue::did))
      draft.decline("the figures are those of the team that the table is about, and not the opponent's");
    const bool leaves = column->has_word_of(Cue::origin);
    const bool arrives = column->has_word_of(Cue::destination);
    if (leaves != arrives && clause->lead.has(leaves ? Cue::to : Cue::from))
      draft.reject(std::format("{} tells the other end of the way", column->words));
  }
}

// "How many in each class" and "what percent of each class" are pupils, though the question reads their marks.
void check_unnamed_rows(Draft& draft) {
  for (const Clause* group : draft.all(Kind::grouping)) {
    const Clause* figure = draft.before(*group);
    if (group->cue != Cue::each || figure == nullptr || tables_of({group->expr}).empty()) continue;
    const bool is_unnamed =
        figure->marks({Cue::share, Cue::fraction}) ||
        (figure->kind == Kind::quantity && figure->text.empty() && uses(figure->expr, Op::some_rows));
    for (std::size_t table = 0; is_unnamed && table < draft.catalog.tables().size(); ++table) {
      const TableFacts& members = draft.catalog.table(table);
      const bool are_grouped = !same(group->expr, rows_expr(table)) && !lies_beyond(draft, table, group->expr);
      if (table != draft.home && members.holds_beings() && draft.catalog.paths().reaches(draft.home, table) &&
          are_grouped)
        draft.decline(std::format("that could be of the rows of {} or of {}", members.source->name,
                                  draft.catalog.table(draft.home).source->name));
    }
  }
}

}  // namespace

void anchor(Draft& draft) {
  choose_home(draft);
  price_attachments(draft);
  check_whose(draft);
  check_directions(draft);
  check_unnamed_rows(draft);
  for (Clause& clause : draft.clauses) {
    read_question_word(draft, clause);
    if (!clause.expr) continue;
    clause.expr = substitute(clause.expr, Op::some_rows, rows_expr(draft.home));
    if (clause.kind != Kind::condition && uses(clause.expr, Op::some_measure)) {
      clause.expr = substitute(clause.expr, Op::some_measure, draft.main_measure(draft.home));
    }
    for (const Expr& node : nodes_of(clause.expr)) {
      if (node->op != Op::rows || node->name.empty() || node->name == "person") continue;
      draft.query.rows_name = node->name;
      draft.assume(std::format("Each row was taken to be one {}.", node->name));
    }
  }
}

}  // namespace sleuth::plan
