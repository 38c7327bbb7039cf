#include <algorithm>

#include "plan/build/draft.hpp"

namespace sleuth::plan {
namespace {

// What must be at hand for each row: all but the conditions, which can be asked of related rows instead.
Exprs needed_values(const Query& query) {
  Exprs values;
  const auto add = [&](const Expr& expr) {
    values.push_back(rewrite(expr, [](const Expr& node) { return node->op == Op::only_where ? node->args[0] : node; }));
  };
  for (const Exprs* part : {&query.outputs, &query.having, &query.keys}) std::ranges::for_each(*part, add);
  return values;
}

std::size_t choose_table(Draft& draft) {
  std::vector<std::size_t> roots = draft.catalog.paths().roots(tables_of(needed_values(draft.query)));
  if (roots.empty()) draft.lack_join();
  const auto is_unnamed = [&](std::size_t root) { return !std::ranges::contains(draft.context, root); };
  if (roots.size() > 1 && !std::ranges::all_of(roots, is_unnamed)) std::erase_if(roots, is_unnamed);
  if (roots.size() > 1) draft.decline("the tables can be joined in more than one way");
  if (!std::ranges::contains(tables_of(draft.query.expressions()), roots.front()) && is_unnamed(roots.front()))
    draft.cost += 2;
  return roots.front();
}

bool is_at_hand(const Draft& draft, const Expr& expr) {
  return std::ranges::all_of(
      tables_of({expr}), [&](std::size_t table) { return draft.catalog.paths().reaches(draft.query.table, table); });
}

void ask_related_rows(Draft& draft) {
  Query& query = draft.query;
  Exprs beyond;
  for (const std::size_t table : draft.context) {
    // In "the share of customers who ordered a desk", the orders select the part and not the whole.
    const auto reads_it = [&](const Expr& output) {
      return std::ranges::contains(tables_of({output}), table) ||
             (uses(output, Op::only_where) && !is_at_hand(draft, output));
    };
    if (!is_at_hand(draft, rows_expr(table)) && std::ranges::none_of(query.outputs, reads_it))
      beyond.push_back(rows_expr(table));
    if (draft.catalog.paths().may_lack(query.table, table) &&
        !std::ranges::contains(tables_of(query.expressions()), table))
      beyond.push_back(rows_expr(table));
  }
  const auto far =
      std::ranges::stable_partition(query.filters, [&](const Expr& filter) { return is_at_hand(draft, filter); });
  // A household in the North may have no complaint at all.
  for (const Expr& filter : far) {
    if (filter->op == Op::any &&
        std::ranges::any_of(filter->args, [&](const Expr& side) { return is_at_hand(draft, side); }))
      draft.decline("\"or\" joins a condition on these rows with one on others");
  }
  beyond.append_range(far);
  query.filters.erase(far.begin(), far.end());
  const auto has_subquery = [](const Expr& filter) { return uses(filter, Op::exists) || uses(filter, Op::related); };
  // "A lease but no complaint" asks two things.
  const auto is_had = [&](const Clause& noun) {
    return noun.kind == Kind::noun && noun.lead.has(Cue::article) && noun.lead.has(Cue::has) &&
           includes(beyond, noun.expr) && draft.after(noun).lead.has(Cue::and_);
  };
  const bool is_told = std::ranges::none_of(beyond, is_condition) && std::ranges::any_of(query.filters, has_subquery) &&
                       std::ranges::none_of(draft.clauses, is_had);
  // "A red boat and a ketch" may be two boats.
  const auto is_one_of_them = [&](const Clause& noun) {
    return noun.kind == Kind::noun && noun.lead.has(Cue::article) && !beyond.empty() && includes(beyond, noun.expr);
  };
  const auto is_another = [&](const Clause& noun) {
    return is_one_of_them(noun) && noun.lead.has(Cue::and_) &&
           std::ranges::any_of(draft.clauses, [&](const Clause& first) {
             return &first < &noun && is_one_of_them(first) && same(first.expr, noun.expr);
           });
  };
  if (std::ranges::any_of(draft.clauses, is_another) && std::ranges::count_if(beyond, is_condition) > 1)
    draft.decline("the two conditions could be on one row, or on different ones");
  // "Credits from enrolments" may count a course for each enrolment; "of the courses with enrolments" does not.
  const auto is_from_them = [&](const Clause& noun) {
    return noun.kind == Kind::noun && noun.lead.has(Cue::from) && includes(beyond, noun.expr);
  };
  // Nor is the cost of all consultations that of the treatments in the price list.
  const auto is_of_them = [&](const Clause& noun) {
    return noun.kind == Kind::noun && noun.lead.has(Cue::of) && includes(beyond, noun.expr);
  };
  if (query.outputs.front()->op == Op::sum && !std::ranges::contains(draft.context, query.table) &&
      (std::ranges::any_of(draft.clauses, is_from_them) || std::ranges::any_of(draft.clauses, is_of_them)))
    draft.decline("the join would repeat what is added up");
  // The cost of what was sold is each one's cost times how many were.
  const auto has_quantities = [&](const Expr& rows) { return !draft.quantities_of(table_of(rows)).empty(); };
  const ColumnFacts* summed =
      query.outputs.front()->op == Op::sum ? draft.catalog.column(query.outputs.front()->args[0]) : nullptr;
  if (summed != nullptr && summed->is_money && is_a(draft.catalog.table(query.table).noun, Cue::goods) &&
      std::ranges::any_of(beyond, has_quantities))
    draft.decline(std::format("{} is that of one, so its total leaves out the quantities", summed->words));
  if (!beyond.empty() && !is_told) query.filters.push_back(related_rows(draft, query.table, nullptr, beyond));
  for (Expr& output : query.outputs) {
    output = rewrite(output, [&](const Expr& node) {
      const bool is_far = node->op == Op::only_where && !is_at_hand(draft, node->args[1]);
      return is_far ? with_args(node, {node->args[0], related_rows(draft, query.table, nullptr, {node->args[1]})})
                    : node;
    });
  }
}

// The column by which the rows of `table` are looked up, if the join repeats them.
std::optional<ColumnId> repeated_by(const Draft& draft, std::size_t table) {
  const Path& path = *draft.catalog.paths().between(draft.query.table, table);
  return std::ranges::all_of(path, &card::Join::from_is_unique) ? std::nullopt : std::optional(path.back().to);
}

// A customer's credit limit stands on each of its orders once they are joined.
void count_each_once(Draft& draft) {
  Query& query = draft.query;
  bool reads_own_rows = false;
  bool misses_some = false;
  const auto mend = [&](const Expr& node) {
    if (!is_aggregate(node->op) || aggregates(node->args[0]) || node->op == Op::count_distinct ||
        node->op == Op::minimum || node->op == Op::maximum)
      return node;
    const std::size_t table = draft.catalog.paths().roots(tables_of({node})).at(0);
    if (!draft.catalog.paths().reaches(query.table, table)) draft.decline("the join would repeat what is added up");
    const auto key = repeated_by(draft, table);
    const bool counts_rows = node->args[0]->op == Op::rows;
    if (!key && counts_rows && table != query.table)
      return make(Op::count, {named(column_expr(draft.catalog.paths().between(query.table, table)->back().to),
                                    draft.catalog.table(table).noun)});
    reads_own_rows = reads_own_rows || !key;
    if (!key) return node;
    const ColumnId link = draft.catalog.paths().between(query.table, table)->back().from;
    misses_some = misses_some || (counts_rows && draft.catalog[link].distinct() < draft.catalog[*key].distinct());
    if (counts_rows) return make(Op::count_distinct, {named(column_expr(*key), draft.catalog.table(table).noun)});
    const auto is_its_key = [&](const Expr& one) {
      return one->op == Op::column && one->column.table == table && draft.catalog[one->column].unique;
    };
    if (node->op != Op::count && std::ranges::any_of(query.keys, is_its_key))
      return named(make(Op::maximum, node->args), draft.words(node->args[0]));
    if (query.once_per && query.once_per->column != *key) draft.decline("the join would repeat what is added up");
    // "Course hours by company" may count a course for each who took it.
    const auto is_of_child = [&](const Expr& one) { return lies_beyond(draft, table, one); };
    if (node->op == Op::sum && std::ranges::any_of(query.keys, is_of_child) &&
        (draft.catalog.column(node->args[0]) == nullptr || !draft.catalog.column(node->args[0])->is_money ||
         (draft.catalog.table(table).times.empty() && !draft.catalog.table(table).holds_people &&
          !std::ranges::contains(draft.context, table))))
      draft.decline("the join would repeat what is added up");
    query.once_per = column_expr(*key);
    return node;
  };
  for (Exprs* part : {&query.outputs, &query.having}) {
    for (Expr& expr : *part) expr = rewrite(expr, mend);
  }
  for (Order& order : query.order) order.by = order.by ? rewrite(order.by, mend) : nullptr;
  if (misses_some && reads_own_rows && query.filters.empty())
    draft.decline("the join would leave out those that have no rows");
  if (query.once_per && reads_own_rows) draft.decline("the join would repeat what is added up");
}

}  // namespace

void settle_joins(Draft& draft) {
  draft.query.table = choose_table(draft);
  ask_related_rows(draft);
  if (!std::ranges::all_of(draft.query.expressions(), [&](const Expr& expr) { return is_at_hand(draft, expr); }))
    draft.lack_join();
  count_each_once(draft);
}

}  // namespace sleuth::plan
