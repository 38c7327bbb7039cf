// Sums that run and are wrong: of snapshots across dates, of an owner's attribute on each of its lines; and plain
// averages of ratios.
#include <algorithm>
#include <format>
#include <set>

#include "card/inflect.hpp"
#include "plan/build/draft.hpp"

namespace sleuth::plan {
namespace {

Exprs aggregates_in(const Query& query) {
  Exprs found;
  for (const Expr& expr : query.expressions()) {
    for (const Expr& node : nodes_of(expr)) {
      if (is_aggregate(node->op)) add_new(found, node);
    }
  }
  return found;
}

// The column whose every value has just one value of `measure`, as an order has one freight on all its lines.
std::optional<ColumnId> owner_of(Draft& draft, const ColumnFacts& measure) {
  const TableFacts& table = draft.catalog.table(measure.id.table);
  const bool is_attribute = measure.meaning.additivity == Additivity::snapshot || measure.has_word_of(Cue::allowance);
  std::vector<const ColumnFacts*> owners;
  for (const ColumnFacts& column : table.columns) {
    const bool is_named = column.words != measure.words && measure.has_word(column.head()) &&
                          !column.is(Role::measure) && !column.is_time();
    const bool is_document =
        column.is(Role::reference) && !column.has_word_of(Cue::goods) && measure.meaning.additivity != Additivity::rate;
    // A pupil's days absent stand on each of that pupil's marks.
    const bool is_holder = !measure.is_money && column.is_text() && column.distinct() >= 15 &&
                           !column.has_word_of(Cue::goods) && measure.meaning.additivity == Additivity::adds &&
                           (column.names_individuals() || column.is_id());
    // So does a year's rainfall on each of its fields.
    const bool is_occasion = column.is_time() && !measure.is_money && !measure.has_word_of(Cue::stocked) &&
                             !table.key && measure.distinct() > 3;
    const bool may_own = is_holder || is_occasion || is_document || (is_named && !column.has_word_of(Cue::goods)) ||
                         (is_attribute && (column.is(Role::category) || column.is(Role::reference)));
    // With few repeats, or few values, it could be chance.
    const bool repeats_enough =
        table.source->row_count >= column.distinct() + std::max<std::uint64_t>(5, column.distinct() / 10);
    if (may_own && repeats_enough && measure.distinct() > 1 &&
        measure.distinct() <= column.distinct() + column.distinct() / 20)
      owners.push_back(&column);
  }
  std::ranges::sort(owners, {}, [](const ColumnFacts* column) {
    return std::tuple(!column->is_id(), column->distinct(), column->words);
  });
  owners.resize(std::min<std::size_t>(owners.size(), 4));
  const auto found = std::ranges::find_if(
      owners, [&](const ColumnFacts* column) { return draft.probes.determines(column->id, measure.id); });
  return found == owners.end() ? std::nullopt : std::optional((*found)->id);
}

// "How many seats does screen 2 have", where each of its shows has the same.
void check_possession(Draft& draft) {
  const Query& query = draft.query;
  const ColumnFacts* measure =
      query.outputs.front()->op == Op::sum ? draft.catalog.column(query.outputs.front()->args[0]) : nullptr;
  if (measure == nullptr || query.once_per || query.filters.size() != 1 || !draft.clauses.back().lead.has(Cue::has) ||
      measure->meaning.additivity != Additivity::adds)
    return;
  const auto owner = query.filters.front()->op == Op::one_of ? sole_column(query.filters.front()) : std::nullopt;
  if (owner && owner->table == measure->id.table &&
      3 * draft.catalog[*owner].distinct() < draft.catalog.table(owner->table).source->row_count &&
      draft.probes.determines(*owner, measure->id))
    draft.decline(std::format("{} is the same on every row of its {}, so it may not add up", measure->words,
                              draft.catalog[*owner].words));
}

bool mend_repeated_attributes(Draft& draft) {
  Query& query = draft.query;
  std::optional<ColumnId> owner;
  bool reads_each_row = false;
  for (const Expr& figure : aggregates_in(query)) {
    if (figure->op == Op::count_distinct || figure->op == Op::minimum || figure->op == Op::maximum) continue;
    const ColumnFacts* measure = draft.catalog.column(figure->args[0]);
    const bool may_repeat =
        measure != nullptr && measure->is(Role::measure) && measure->id.table == query.table && figure->op != Op::count;
    const auto own = may_repeat ? owner_of(draft, *measure) : std::nullopt;
    reads_each_row = reads_each_row || !own || (owner && owner != own);
    if (own) owner = own;
  }
  if (!owner) return false;
  const std::string& name = draft.catalog[*owner].words;
  const TableFacts& table = draft.catalog.table(query.table);
  const auto is_goal = [&](const Expr& figure) {
    return figure->op == Op::sum && draft.catalog[figure->args[0]->column].has_word_of(Cue::goal);
  };
  const bool is_periodic =
      table.times.size() == 1 && !table.key && !table.owner &&
      draft.catalog[table.times[0]].distinct() * draft.catalog[*owner].distinct() <= table.source->row_count;
  if (is_periodic && !reads_each_row && std::ranges::any_of(aggregates_in(query), is_goal))
    draft.decline(std::format("the figure could be for each {}, or for each of its {}", name,
                              card::plural(draft.catalog[table.times[0]].words)));
  // A race's distance is the same for all who ran it, and each of them ran it.
  const auto is_covered = [&](const Expr& figure) {
    return figure->op == Op::sum && draft.catalog[figure->args[0]->column].has_word("distance");
  };
  if (draft.catalog[*owner].is_time() && !reads_each_row && std::ranges::any_of(aggregates_in(query), is_covered))
    draft.decline(std::format("the figure could be for each {}, or for each of its rows", name));
  if (reads_each_row || query.once_per)
    draft.decline(std::format("one of the figures repeats on every row of its {}, and the others do not", name));
  query.once_per = column_expr(*owner);
  draft.assume(std::format("The figure repeats on every row of its {0}, so each {0} counts once.", name));
  return true;
}

// Whether the rows come in rounds, the last of them about as full as the others.
bool has_rounds(const ColumnFacts& date, const TableFacts& table) {
  const auto& values = date.source->stats.values;
  const auto is_kind = [](const ColumnFacts& column) {
    return column.is(Role::category) || column.is(Role::reference);
  };
  if (table.source->row_count < 2 * date.distinct()) return std::ranges::none_of(table.columns, is_kind);
  return values.empty() || 2 * std::ranges::max(values, {}, &table::ValueCount::value).count >= values.front().count;
}

void mend_snapshots(Draft& draft) {
  Query& query = draft.query;
  for (const Expr& figure : aggregates_in(query)) {
    const ColumnFacts* measure = figure->op == Op::sum ? draft.catalog.column(figure->args[0]) : nullptr;
    if (measure == nullptr) continue;
    const TableFacts& table = draft.catalog.table(measure->id.table);
    // One year's teachers are mostly the next year's too.
    const bool counts_heads = table.times.size() == 1 && draft.catalog[table.times[0]].meaning.is_year && !table.key &&
                              !draft.reads(column_expr(table.times[0])) && is_a(measure->words, Cue::heads);
    if (measure->meaning.additivity != Additivity::snapshot && !counts_heads) continue;
    if (measure->head() == "balance" && table.main_measure && draft.catalog[*table.main_measure].least < 0)
      draft.decline(std::format("{} is a running figure, which cannot be added up", measure->words));
    // Where each row is a thing of its own, such as a loan, its date is not that of a snapshot.
    const auto is_name = [](const ColumnFacts& column) { return column.unique && column.is(Role::text); };
    const bool lists_things =
        (table.key && (!is_a(table.noun, Cue::records) || draft.catalog[*table.key].has_word_of(Cue::goods))) ||
        !table.label.empty() || std::ranges::any_of(table.columns, is_name);
    // Nor is the date of each row's last count or last sale.
    const auto is_own_date = [&](ColumnId id) {
      return draft.catalog[id].has_word("last") || draft.catalog[id].has_word_of(Cue::later_date);
    };
    if (table.times.empty() || lists_things ||
        (is_own_date(table.times[0]) && !draft.catalog[table.times[0]].has_word("end")) ||
        draft.catalog[table.times[0]].distinct() < 2)
      continue;
    const Expr date = column_expr(table.times.front());
    if (includes(query.keys, date)) continue;
    const bool is_timed = std::ranges::any_of(query.keys, [&](const Expr& key) { return draft.catalog.is_time(key); });
    std::set<std::string> months;
    for (const table::ValueCount& entry : draft.catalog[date->column].source->stats.values)
      months.insert(entry.value.substr(0, std::string_view("2026-01").size()));
    if (includes(query.keys, period_expr(date, Grain::day)) ||
        (months.size() == draft.catalog[date->column].distinct() &&
         includes(query.keys, period_expr(date, Grain::month))))
      continue;
    const auto is_snapshot = [&](const Expr& other) {
      return other->op == Op::sum && draft.catalog.additivity(other->args[0]) == Additivity::snapshot;
    };
    const bool is_alone =
        std::ranges::all_of(aggregates_in(query), is_snapshot) &&
        std::ranges::none_of(query.outputs, [](const Expr& output) { return uses(output, Op::only_where); });
    const bool opens = measure->has_word_of(Cue::opening);
    if (uses(query.outputs.front(), Op::divide) && !is_alone) {
      const Exprs nodes = nodes_of(query.outputs.front());
      const Expr& ratio = *std::ranges::find(nodes, Op::divide, &Node::op);
      return draft.assume(std::format("This is {} over {}, so it is the figure for a typical {}.",
                                      draft.words(ratio->args[0]), draft.words(ratio->args[1]), draft.words(date)));
    }
    if (is_timed || !is_alone || opens || !has_rounds(draft.catalog[date->column], table) || table.key ||
        table.times.size() > 1) {
      draft.decline(std::format("{} is a snapshot, which cannot be added up across dates", measure->words));
    }
    add_new(query.filters, make(Op::latest, {date}));
    draft.assume(std::format("{} is a snapshot, so only the latest {} is counted.", measure->words, draft.words(date)));
  }
}

// A click-through rate "by platform" is all clicks over all impressions, not the average of each day's rate.
void check_ratios(Draft& draft) {
  for (const Expr& figure : aggregates_in(draft.query)) {
    const ColumnFacts* summed = figure->op == Op::sum ? draft.catalog.column(figure->args[0]) : nullptr;
    if (summed != nullptr && summed->meaning.additivity == Additivity::rate &&
        (summed->has_word("percent") || summed->has_word("discount") || summed->has_word("ratio") ||
         summed->source->unit == "%")) {
      draft.decline(std::format("{} is a proportion, which does not add up", summed->words));
    }
    if (summed != nullptr && summed->has_word("per") && summed->names.front().words.front().lemma != "per" &&
        std::ranges::none_of(
            draft.clauses,
            [](const Clause& clause) { return clause.text.contains("per") || clause.text.ends_with(" h"); }) &&
        !summed->is_money)
      draft.decline(std::format("{} is a ratio, which does not add up", summed->words));
    const auto says_average = [](const Clause& clause) { return is_a(first_word(clause.text), Cue::average); };
    if (summed != nullptr && is_a(first_word(summed->words), Cue::average) &&
        std::ranges::none_of(draft.clauses, says_average))
      draft.decline(std::format("{} is an average, which does not add up", summed->words));
    const auto says_unit = [](const Clause& clause) { return clause.text.contains("unit"); };
    if (summed != nullptr && draft.is_unit_price(figure->args[0]) && std::ranges::none_of(draft.clauses, says_unit))
      draft.decline(std::format("{} is that of one, so its total leaves out the quantities", summed->words));
    const ColumnFacts* measure = figure->text == "unsaid" ? draft.catalog.column(figure->args[0]) : nullptr;
    if (measure == nullptr) continue;
    const auto is_its_part = [&](const ColumnFacts& other) {
      const auto is_head = [&](const NameWord& word) { return word.stem == card::stem(measure->head()); };
      return other.is(Role::measure) && !other.is_money && other.meaning.additivity == Additivity::adds &&
             !other.names.empty() && std::ranges::any_of(other.names.front().words, is_head);
    };
    const bool is_ratio = ((measure->has_word("rate") || measure->has_word("percent")) &&
                           std::ranges::any_of(draft.catalog.table(measure->id.table).columns, is_its_part)) ||
                          measure->has_word_of(Cue::quotient);
    const bool is_grouped =
        std::ranges::none_of(draft.query.keys, [&](const Expr& key) { return !draft.repeats(key); });
    if (is_ratio && is_grouped)
      draft.decline(std::format(
          "{0} is a ratio, whose plain average may mislead; ask for the average {0} to get it anyway", measure->words));
    draft.assume(std::format("{} does not add up, so it is averaged.", measure->words));
  }
}

// What was used is the difference between two readings of a meter.
void check_meters(Draft& draft) {
  for (const Expr& figure : aggregates_in(draft.query)) {
    const ColumnFacts* column = figure->op == Op::sum ? draft.catalog.column(figure->args[0]) : nullptr;
    if (column == nullptr) continue;
    if (column->has_word("odometer") || (column->has_word_of(Cue::utility) && column->has_word_of(Cue::meter)))
      draft.decline(std::format("{} is a running figure, which cannot be added up", column->words));
  }
}

// "Mice per cage" is not divided by the sum of the cages' numbers.
void check_divisors(Draft& draft) {
  for (const Expr& output : draft.query.outputs) {
    const Expr divisor =
        output->op == Op::divide && output->args[1]->op == Op::sum ? output->args[1]->args[0] : nullptr;
    const ColumnFacts* column = draft.catalog.column(divisor);
    if (column != nullptr && !column->accrues() && !column->unit && !column->is_money &&
        !column->has_word_of({Cue::dimension, Cue::stocked, Cue::goal}) &&
        column->source->type.kind == table::Kind::integer && column->distinct() <= 30)
      draft.decline(std::format("{} could divide the figure, or group the rows", column->words));
  }
}

}  // namespace

void check_meaning(Draft& draft) {
  check_divisors(draft);
  check_meters(draft);
  if (!mend_repeated_attributes(draft)) mend_snapshots(draft);
  check_possession(draft);
  check_ratios(draft);
}

}  // namespace sleuth::plan
