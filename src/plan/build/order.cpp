#include <algorithm>

#include "plan/build/draft.hpp"

namespace sleuth::plan {
namespace {

// What a sort's noun stands for among groups: a key, or the figure that is worked out from it.
Expr among_groups(Draft& draft, const Clause& sort) {
  const Query& query = draft.query;
  const Expr& by = sort.expr;
  if (includes(query.keys, by) || includes(query.outputs, by)) return by;
  for (const Exprs* shown : {&query.outputs, &query.keys}) {
    for (const Expr& one : *shown) {
      if (includes(nodes_of(one), by)) return one;
    }
  }
  if (aggregates(by)) return by->op == Op::count && query.outputs.front()->op == Op::count ? query.outputs.front() : by;
  if (!draft.catalog.is_measure(by) && !sort.plural) draft.reject("the groups cannot be sorted by that");
  return draft.summarised(by);
}

Expr unsaid_basis(Draft& draft, bool by_name) {
  const Query& query = draft.query;
  const Exprs& shown = query.is_grouped() ? query.keys : query.outputs;
  if (query.is_grouped() && !by_name) return query.outputs.front();
  if (by_name) {
    const auto text = std::ranges::find_if(shown, [&](const Expr& one) {
      return draft.catalog.column(one) != nullptr && draft.catalog.column(one)->is_text();
    });
    const auto& label = query.thing && query.thing->op == Op::rows
                            ? draft.catalog.table(query.thing->column.table).label
                            : std::vector<ColumnId>();
    return !label.empty() && includes(shown, column_expr(label[0])) ? column_expr(label[0])
           : text != shown.end()                                    ? *text
                                                                    : shown.front();
  }
  Exprs measures = shown;
  std::erase_if(measures, [&](const Expr& output) { return !draft.catalog.is_measure(output); });
  if (shown.size() > 1 && measures.size() != 1) draft.reject("the question does not say what to sort by");
  return shown.size() == 1 ? shown.front() : measures.front();
}

// In "by country, then by age descending", a direction is of the key before it. Empty if all keys go one way.
std::vector<bool> directions_of_keys(Draft& draft, const std::vector<Clause*>& sorts) {
  std::vector<const Clause*> keys(std::from_range, sorts);
  std::erase_if(keys, [](const Clause* sort) { return !sort->expr; });
  const Cues ways{Cue::ascending, Cue::descending, Cue::alphabetical};
  const auto is_directed = [&](const Clause* key) { return key->cue != keys[0]->cue && ways.has(key->cue); };
  if (keys.size() < 2 || (!draft.has(ways) && std::ranges::none_of(keys, is_directed) && keys[0]->cue == keys[1]->cue))
    return {};
  std::vector<bool> descends;
  for (const Clause* key : keys) {
    const Clause& next = draft.after(*key);
    descends.push_back(next.marks(ways) && next.lead.within({Cue::in, Cue::from, Cue::comma, Cue::the, Cue::article})
                           ? next.cue == Cue::descending
                           : key->cue == Cue::descending);
  }
  const auto is_told = [&](const Clause* marker) {
    return !marker->marks(ways) || std::ranges::contains(keys, draft.before(*marker));
  };
  // "By country and age descending" may be both ways.
  const bool may_share =
      keys.back()->lead.within(Cue::and_) && descends.back() && !draft.after(*keys.front()).marks(ways);
  if (may_share || !std::ranges::all_of(draft.all(Kind::marker), is_told))
    draft.decline("it is not clear what each direction is of");
  return descends;
}

void read_sorts(Draft& draft) {
  Query& query = draft.query;
  std::vector<Clause*> sorts = draft.all(Kind::sort);
  const bool is_directed = draft.has({Cue::ascending, Cue::descending, Cue::alphabetical, Cue::chronological});
  if (sorts.empty() && !is_directed) return;
  const std::vector<bool> own_ways = directions_of_keys(draft, sorts);
  if (own_ways.empty() && draft.has(Cue::ascending) && draft.has(Cue::descending))
    draft.decline("it is not clear what each direction is of");
  const auto says = [&](Cues cues) {
    const bool marked = draft.take(cues);
    return marked || std::ranges::any_of(sorts, [&](const Clause* sort) { return cues.has(sort->cue); });
  };
  const bool upwards = says(Cue::ascending);
  const bool downwards = says(Cue::descending);
  const bool by_name = says(Cue::alphabetical);
  const bool by_time = says(Cue::chronological);
  const bool ranks = says(Cue::rank);
  std::vector<Order> order;
  for (Clause* sort : sorts) {
    sort->used = true;
    // "In the order they became customers" is by something that no column was found for.
    const Clause& next = draft.after(*sort);
    if (!sort->expr && next.kind == Kind::noun && !next.verb && next.lead.has(Cue::filler) &&
        next.lead.has({Cue::is, Cue::verb}))
      draft.reject("the question does not say what to sort by");
    if (!sort->expr) continue;
    const Exprs columns =
        sort->expr->op == Op::rows && !query.is_grouped() ? draft.identity(*sort, sort->expr) : Exprs{sort->expr};
    if (columns.empty() || (aggregates(sort->expr) && !query.is_grouped()))
      draft.reject("the rows cannot be sorted by that");
    order.push_back({query.is_grouped() ? among_groups(draft, *sort) : columns.front()});
  }
  const bool is_named = !order.empty();
  if (query.is_grouped() && query.keys.empty()) draft.reject("there is only one row to sort");
  if (order.empty() && by_time && !query.is_grouped()) {
    const auto& times = draft.catalog.table(draft.home).times;
    if (times.size() != 1) draft.reject("the question does not say which date to sort by");
    order.push_back({column_expr(times.front())});
  }
  if (order.empty() && query.cut && !by_name && !by_time) order = query.order;
  if (order.empty()) order.push_back({unsaid_basis(draft, by_name || by_time)});
  for (Order& entry : order)
    entry.descending = downwards || (!upwards && !by_name && !by_time &&
                                     (ranks || ((!entry.by || aggregates(entry.by)) && !is_named)));
  for (std::size_t key = 0; key < own_ways.size(); ++key) order[key].descending = own_ways[key];
  if (!query.cut) {
    query.order = std::move(order);
  } else if (query.order.empty() || order.size() > 1 || !same(order[0].by, query.order[0].by) ||
             (upwards && query.order[0].descending) || (downwards && !query.order[0].descending)) {
    draft.decline("the planner cannot rank by one thing and sort by another");
  }
}

// "Show 10 orders".
void read_limit(Draft& draft) {
  for (Clause* number : draft.all(Kind::number)) {
    const double count = number_of(number->expr);
    const Clause& next = draft.clauses[draft.index(*number) + 1];
    const bool counts_rows =
        next.kind == Kind::noun && next.expr->op == Op::rows && next.lead.empty() && number->lead.has(Cue::list);
    if (draft.query.cut || draft.query.is_grouped() || !counts_rows || count < 1 || count > 1e6 ||
        !number->expr->name.empty())
      continue;
    draft.query.cut = {.count = static_cast<std::size_t>(count)};
    number->used = true;
  }
}

}  // namespace

void read_order(Draft& draft) {
  Query& query = draft.query;
  read_sorts(draft);
  read_limit(draft);
  const bool is_summary = query.finish.kind == Finish::Kind::summary;
  for (Order& order : query.order) {
    if (is_summary && same(order.by, query.outputs.front())) order.by = nullptr;
    if (order.by && !includes(query.keys, order.by)) add_new(query.outputs, order.by);
  }
  // A date is its own day.
  const auto repeats_date = [outputs = query.outputs, &draft](const Expr& output) {
    return output->op == Op::period && output->grain == Grain::day && includes(outputs, output->args[0]) &&
           draft.catalog[output->args[0]->column].source->type.kind == table::Kind::date;
  };
  std::erase_if(query.outputs, repeats_date);
  // "The oldest age" is one figure, however many rows have it.
  const bool is_one_figure =
      query.cut && query.cut->keeps_ties && query.cut->skip == 0 && !query.is_grouped() && query.outputs.size() == 1;
  if (is_one_figure) {
    query.outputs = {make(query.order.front().descending ? Op::maximum : Op::minimum, query.outputs)};
    query.cut.reset();
    query.order.clear();
  }
  // Tied rows that show the same are one answer.
  const auto is_name = [&](const Expr& output) {
    const ColumnFacts* column = draft.catalog.column(output);
    return column == nullptr || column->unique || draft.catalog.is_label(column->id);
  };
  if (query.cut && query.cut->keeps_ties && !query.is_grouped() && std::ranges::none_of(query.outputs, is_name) &&
      query.outputs.size() <= 3)
    query.distinct = true;
  // A blank is none of a column's different values.
  const ColumnFacts* listed = query.distinct && !query.is_lookup && query.outputs.size() == 1
                                  ? draft.catalog.column(query.outputs.front())
                                  : nullptr;
  if (listed != nullptr && listed->source->stats.null_count > 0)
    query.filters.push_back(negated(make(Op::missing, query.outputs)));
  const Exprs& keys = is_summary ? query.finish.kept : query.keys;
  // A blank is not the name of a winner, nor one of those that are picked out or counted.
  const Exprs& named = query.cut ? keys : query.keys;
  if ((query.cut || !query.having.empty() || is_summary) && !named.empty() && query.keys.size() <= 4) {
    const auto column = sole_column(named.front());
    const auto& path = column ? draft.catalog.paths().between(draft.home, column->table) : std::optional<Path>();
    const auto may_miss = [&](const card::Join& join) {
      return join.overlap < 1 || draft.catalog[join.from].source->stats.null_count > 0;
    };
    if (column && (draft.catalog[*column].source->stats.null_count > 0 ||
                   (path && query.is_grouped() && std::ranges::any_of(*path, may_miss))))
      add_new(query.filters, negated(make(Op::missing, {named.front()})));
  }
  if (!query.order.empty() || keys.empty()) return;
  const auto has_order = [&](const Expr& key) {
    const ColumnFacts* column = draft.catalog.column(key);
    return column == nullptr || column->is_time() || (column->is_number() && !column->is_id());
  };
  const ColumnFacts* last = draft.catalog.column(keys.back());
  const bool is_one_thing =
      keys.size() == 1 || (last != nullptr && last->is_id() && !draft.catalog.is_time(keys.front()));
  if (is_one_thing && !has_order(keys.front()))
    query.order.push_back({is_summary ? nullptr : query.outputs.front(), true});
  for (const bool timed : {true, false}) {
    for (const Expr& key : keys) {
      if (draft.catalog.is_time(key) == timed && keys.size() <= 4) query.order.push_back({key});
    }
  }
}

}  // namespace sleuth::plan
