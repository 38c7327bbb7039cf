#include "plan/build/draft.hpp"

#include <algorithm>
#include <format>

#include "plan/write/english.hpp"
#include "plan/write/sql.hpp"

namespace sleuth::plan {

void Draft::reject(std::string reason) const { throw Rejection{.reason = std::move(reason), .cost = cost}; }
void Draft::decline(std::string reason) const {
  throw Rejection{.reason = std::move(reason), .unsafe = true, .cost = cost};
}

void Draft::lack_join() {
  ++cost;
  decline("no join connects the tables that the question names");
}

std::size_t Draft::fork(std::size_t count) {
  if (choices > 1) decline("the question leaves more than one choice open");
  choices = count;
  return choice;
}

void Draft::assume(std::string sentence) {
  if (!std::ranges::contains(query.assumptions, sentence)) query.assumptions.push_back(std::move(sentence));
}

bool Draft::has(Cues markers) const {
  return std::ranges::any_of(clauses, [&](const Clause& clause) { return clause.marks(markers); });
}

bool Draft::has(Kind kind) const {
  return std::ranges::any_of(clauses, [&](const Clause& clause) { return clause.is(kind); });
}

bool Draft::take(Cues markers) {
  const bool had = has(markers);
  for (Clause& clause : clauses) clause.used = clause.used || clause.marks(markers);
  return had;
}

std::vector<Clause*> Draft::all(Kind kind) {
  std::vector<Clause*> found;
  for (Clause& clause : clauses) {
    if (clause.is(kind)) found.push_back(&clause);
  }
  return found;
}

Clause* Draft::first(Kind kind, const std::function<bool(const Clause&)>& test) {
  const auto found =
      std::ranges::find_if(clauses, [&](const Clause& clause) { return clause.is(kind) && test(clause); });
  return found == clauses.end() ? nullptr : &*found;
}

bool Draft::has_measure() const {
  return std::ranges::any_of(
      clauses, [&](const Clause& clause) { return clause.is(Kind::noun) && catalog.is_measure(clause.expr); });
}

Cues Draft::glue(std::size_t first, std::size_t last) const {
  Cues cues;
  for (std::size_t at = first + 1; at <= last; ++at) cues.add(clauses[at].lead);
  return cues;
}

bool Draft::is_entity(const Expr& expr) const {
  if (const ColumnFacts* column = catalog.column(expr)) return !column->is(Role::measure) && !column->is(Role::flag);
  return expr && (expr->op == Op::rows || expr->op == Op::period);
}

bool Draft::is_unit_price(const Expr& expr) const {
  const ColumnFacts* column = catalog.column(expr);
  return column != nullptr && column->is_money && column->meaning.additivity == Additivity::rate &&
         !quantities_of(column->id.table).empty();
}

Exprs Draft::quantities_of(std::size_t table) const {
  Exprs found;
  for (const ColumnFacts& column : catalog.table(table).columns) {
    if (column.is(Role::measure) && !column.is_money && column.has_word_of(Cue::stocked) &&
        column.meaning.additivity != Additivity::rate)
      found.push_back(column_expr(column.id));
  }
  return found;
}

bool Draft::speaks_of_trade() const {
  return std::ranges::any_of(clauses,
                             [](const Clause& clause) { return clause.verb && is_a(clause.text, Cue::trade); });
}

bool Draft::repeats(const Expr& entity) const {
  const ColumnFacts* column = catalog.column(entity);
  return entity->op != Op::rows && (column == nullptr || !column->unique);
}

Expr Draft::entity_of(const Clause& clause) const {
  // "Grades with three students" are classes, though a grade is a number.
  const ColumnFacts* column = catalog.column(clause.expr);
  const bool is_class = column != nullptr && column->has_classes() && (clause.plural || clause.lead.has(Cue::which)) &&
                        !clause.lead.has({Cue::and_, Cue::comma});
  if (clause.kind == Kind::noun) return !clause.verb && (is_entity(clause.expr) || is_class) ? clause.expr : nullptr;
  const bool counts = clause.kind == Kind::quantity && is_count(clause.expr);
  return counts && is_entity(clause.expr->args[0]) ? clause.expr->args[0] : nullptr;
}

Clause* Draft::owner(std::size_t at) {
  while (at-- > 0) {
    if (!clauses[at].used && !clauses[at].attached && entity_of(clauses[at])) return &clauses[at];
  }
  return nullptr;
}

Exprs Draft::identity(const Clause& clause, const Expr& entity) const {
  if (const ColumnFacts* column = catalog.column(entity)) {
    const auto target = catalog.paths().target(column->id);

    const auto& label = catalog.table(column->id.table).label;
    if (label.size() == 2 && column->id == label.front() && clause.text == "name")
      return {entity, column_expr(label.back())};
    if (column->is(Role::reference) && target && !says_id(clause) && !catalog.table(target->table).label.empty()) {
      return identity(clause, rows_expr(target->table));
    }
    // Of two columns that tell the same, such as pclass and class, the one in words is shown.
    for (const ColumnFacts& twin : catalog.table(column->id.table).columns) {
      const bool is_alike = column->is_number() && twin.is_text() && twin.head() == column->head() &&
                            twin.distinct() == column->distinct();
      if (is_alike && !column->is_id() && clause.text != column->words && probes.determines(column->id, twin.id))
        return {column_expr(twin.id)};
    }
    // "Staff" are shown by the name that goes with their number.
    const ColumnFacts* name = catalog.table(column->id.table).called("name");
    if (column->is(Role::reference) && !says_id(clause) && name != nullptr &&
        name->distinct() * 2 > column->distinct() && probes.determines(column->id, name->id))
      return {column_expr(name->id), entity};
    // Two customers may share a name.
    const auto id = catalog.id_beside(column->id);
    if (id && !clause.text.ends_with("name") && catalog[*id].distinct() > column->distinct())
      return {entity, column_expr(*id)};
  }
  if (entity->op != Op::rows) return {entity};
  const TableFacts& table = catalog.table(entity->column.table);
  if (table.key && says_id(clause)) return {column_expr(*table.key)};
  Exprs columns;
  for (const ColumnId id : table.label) columns.push_back(column_expr(id));
  if (columns.size() == 1 && catalog[table.label.front()].unique) return columns;
  const auto is_joined_key = [&](const ColumnFacts& column) {
    return column.unique && catalog.paths().joins_on(column.id);
  };
  const ColumnFacts* joined = table.find(is_joined_key);
  if (table.key || joined != nullptr) columns.push_back(column_expr(table.key ? *table.key : joined->id));
  return columns;
}

bool Draft::settles(const Expr& entity, const Expr& expr) const {
  const std::size_t table = table_of(entity);
  return std::ranges::all_of(nodes_of(expr), [&](const Expr& node) {
    if (node->op != Op::column) return true;
    if (!repeats(entity)) return catalog.paths().reaches(table, node->column.table);
    if (entity->op != Op::column) return false;
    const auto& path = catalog.paths().between(table, node->column.table);
    return path && probes.determines(entity->column, path->empty() ? node->column : path->front().from);
  });
}

Expr Draft::summarised(const Expr& expr) const {
  if (aggregates(expr)) return expr;
  if (!catalog.is_measure(expr)) return make(expr->op == Op::rows ? Op::count : Op::count_distinct, {expr});
  if (catalog.additivity(expr) != Additivity::rate) return make(Op::sum, {expr});
  return make({.op = Op::average, .args = {expr}, .text = "unsaid"});
}

Expr Draft::main_measure(std::size_t table) const {
  const auto measure = catalog.table(table).main_measure;
  if (!measure)
    reject(std::format("the question does not say which column of {} to measure", catalog.table(table).source->name));
  return column_expr(*measure);
}

bool Draft::reads(const Expr& expr) const {
  Exprs all = query.expressions();
  for (const Clause& clause : clauses) {
    if (clause.expr && clause.kind != Kind::noun) all.push_back(clause.expr);
  }
  return std::ranges::any_of(all, [&](const Expr& whole) { return includes(nodes_of(whole, true), expr); });
}

std::vector<std::size_t> Draft::mentioned_tables() const {
  Exprs exprs;
  for (const Clause& clause : clauses) {
    if (clause.expr) exprs.push_back(clause.expr);
  }
  return tables_of(exprs);
}

std::uint64_t Draft::rows_in(const Query& probe) const { return probes.run(write_sql(probe, catalog).sql).total; }

std::uint64_t Draft::values_met(const Expr& expr) const {
  return rows_in({.table = query.table, .filters = query.filters, .outputs = {expr}, .distinct = true});
}

std::string Draft::words(const Expr& expr) const { return English(catalog).noun(expr); }

}  // namespace sleuth::plan
