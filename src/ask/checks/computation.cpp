#include <algorithm>
#include <format>

#include "ask/checks/claim.hpp"
#include "ask/period.hpp"
#include "ask/terms.hpp"
#include "engine/sql.hpp"
#include "plan/words/vocabulary.hpp"

namespace sleuth::ask {
namespace {

using card::Additivity;
using card::ColumnId;
using card::Role;
using engine::Aggregate;
using engine::Piece;
using plan::Cue;

Doubt should_measure(std::string finding, const Piece& measure) {
  return doubt(std::move(finding), measure.sql, with_measure(measure));
}

Doubt should_call(const Claim& c, std::string finding, std::string_view wrong, std::string_view right,
                  ColumnId column) {
  const std::string wanted = c.aggregate(right, column).sql;
  return doubt(std::move(finding), wanted, with_text(c.aggregate(wrong, column).sql, wanted));
}

// "How many donors" counts different donors, and "how many hours" adds hours up.
Doubt wrong_count(const Claim& c) {
  const Mention* counted = c.counted();
  if (counted == nullptr || c.outline.selects > 1 || c.says("average avg mean median") || asks_for_share(c))
    return std::nullopt;
  const bool is_distinct = std::ranges::any_of(c.outline.aggregates, &Aggregate::is_distinct);
  const auto& tables = c.inquiry.dataset.tables();
  const std::size_t largest =
      std::ranges::max(c.outline.tables, {}, [&](const auto& use) { return tables[use.table].row_count; }).table;
  const bool is_the_rows = counted->tables.contains(largest);
  const auto thing = c.label_named(counted);
  if (const auto measure = c.named_as(counted, {Role::measure}); measure && !is_the_rows && !thing) {
    const bool looks_it_up = c.outline.aggregates.empty() && c.result.total == 1;
    return (c.calls("sum") && c.uses_any({*measure})) || looks_it_up
               ? std::nullopt
               : should_measure("counts rows instead of adding up", c.aggregate("SUM(", *measure));
  }
  // "How many baguettes did we sell" adds up each sale's quantity.
  const auto quantity = quantity_in(c);
  if (quantity && (c.says("sell sold buy bought") || c.meaning(*quantity).additivity == Additivity::snapshot) &&
      counted->tables.empty() && !thing && (counted->is_value || counted->hinted.contains(*quantity))) {
    return c.calls("sum") ? std::nullopt
                          : should_measure("counts rows instead of adding up", c.aggregate("SUM(", *quantity));
  }
  const auto is_read = [&](const engine::TableUse& use) { return counted->tables.contains(use.table); };
  if (!counted->tables.empty() && counted->named.empty() && std::ranges::none_of(c.outline.tables, is_read))
    return doubt("counts something else");
  if (thing && !is_the_rows && !counted->is_value) {
    const auto counts_them = [&](const Aggregate& aggregate) {
      return aggregate.is_distinct && std::ranges::includes(counted->named, aggregate.columns);
    };
    const bool has_a_row_each = c.is_simple() && c.calls("count") && !is_distinct && c.is_unique(*thing);
    if (std::ranges::any_of(c.outline.aggregates, counts_them) || has_a_row_each) return std::nullopt;
    return should_measure("counts rows instead of different things", c.aggregate("COUNT(DISTINCT ", *thing));
  }
  if (!is_the_rows) return std::nullopt;
  const auto counts_other_things = [&](const Aggregate& aggregate) {
    return aggregate.is_distinct && !std::ranges::includes(counted->named, aggregate.columns);
  };
  // An order of several lines is one order.
  const auto id = c.named_as(counted, {Role::reference});
  if (id && id->table == largest && !is_distinct)
    return should_measure("counts rows instead of different things", c.aggregate("COUNT(DISTINCT ", *id));
  if (!c.calls("count count_if") || (!id && std::ranges::any_of(c.outline.aggregates, counts_other_things)))
    return should_measure("does not count the rows", {"COUNT(*)", {}, true});
  return std::nullopt;
}

Doubt wrong_share(const Claim& c) {
  if (!asks_for_share(c)) return std::nullopt;
  const auto share = share_in(c);
  const auto instead = [&](std::string finding) {
    if (!share) return doubt(std::move(finding), "100.0 * COUNT_IF(...) / COUNT(*)");
    return doubt(std::move(finding), c.if_shared(share->measure.sql),
                 both(without_filter(share->part.column), with_measure(share->measure)));
  };
  if (!c.calls("/ avg")) return instead("computes no share");
  if (share && c.clauses) {
    if (c.filters_on(share->part.column)) return instead("divides the part by itself");
    for (const Term& term : terms_in(c)) {
      if (term.column != share->part.column && !c.filters_on(term.column))
        return doubt("takes the share of all rows", c.if_shared("WHERE " + term.test.sql),
                     both(with_filter(term.test), with_measure(share->measure)));
    }
    if (!std::ranges::includes(c.outline.any_output.columns, share->measure.columns))
      return instead("takes the share of something else");
  }
  const bool is_in_percent = c.outline.constants.contains("100");
  if (asks_for_percent(c) && !is_in_percent) {
    return share ? instead("gives a fraction for a percentage") : doubt("gives a fraction for a percentage", "100.0 *");
  }
  if (!asks_for_percent(c) && is_in_percent && !c.says("100"))
    return doubt("gives a percentage for a fraction", "", with_text("100.0 * ", ""));
  const bool is_the_whole = c.result.total == 1 && engine::to_number(c.result.rows[0].back()) == 100.0;
  return is_the_whole && !share ? doubt("divides the part by itself") : std::nullopt;
}

Doubt wrong_average(const Claim& c) {
  const auto amounts = c.measures();
  const auto instead = [&](std::string finding, std::string_view function) {
    if (amounts.size() != 1) return doubt(std::move(finding), std::string(function) + ")");
    return should_measure(std::move(finding), c.aggregate(function, amounts[0]));
  };
  if (c.asks("median") && !c.calls("median quantile_cont")) return instead("takes no median", "MEDIAN(");
  if (const auto quotient = quotient_in(c); quotient && c.clauses && !asks_for_share(c)) {
    const bool divides = c.calls("/") && std::ranges::includes(c.outline.any_output.columns, quotient->columns);
    const auto is_a_divisor = [&](ColumnId column) { return quotient->columns.contains(column); };
    if (std::ranges::any_of(c.outline.grouped_by, is_a_divisor))
      return doubt("divides within each group", quotient->sql, both(with_measure(*quotient), with_group({})));
    return divides && !c.calls("avg") ? std::nullopt : should_measure("does not divide the totals", *quotient);
  }
  if (c.asks("average avg mean") && !c.calls("avg mean /")) return instead("takes no average", "AVG(");
  return std::nullopt;
}

bool is_kept_over_time(const Claim& c, std::size_t table) {
  const auto& meanings = c.meanings[table];
  return std::ranges::contains(meanings, Role::date, &card::Meaning::role) &&
         !std::ranges::contains(meanings, Role::key, &card::Meaning::role);
}

Doubt senseless_call(const Claim& c, const std::string& function, ColumnId column) {
  const card::Meaning meaning = c.meaning(column);
  const bool adds_or_averages = among("sum avg", function);
  if (adds_or_averages && (meaning.role == Role::key || meaning.role == Role::reference))
    return doubt("adds up an id", "COUNT(*)");
  if (meaning.role != Role::measure) return std::nullopt;
  const bool adds = meaning.additivity == Additivity::adds;
  if (function == "avg" && adds && !c.says("average avg mean typical typically usually"))
    return should_call(c, "averages what the question totals", "AVG(", "SUM(", column);
  const bool wants_totals = c.says("total most least") && !c.says("most_expensive most_recent single");
  if (among("max min", function) && adds && wants_totals && !c.outline.grouped_by.empty())
    return should_call(c, "takes one row where the question totals", function == "max" ? "MAX(" : "MIN(", "SUM(",
                       column);
  if (function == "sum" && meaning.additivity == Additivity::rate && !c.says({Cue::sum, Cue::how_much}))
    return c.mentions_column(column) && !c.says(Cue::takings) ? should_call(c, "adds up a rate", "SUM(", "AVG(", column)
                                                              : doubt("adds up a rate");
  return std::nullopt;
}

Doubt senseless_aggregate(const Claim& c) {
  for (const Aggregate& aggregate : c.outline.aggregates) {
    if (aggregate.columns.size() != 1) continue;
    if (Doubt found = senseless_call(c, aggregate.function, *aggregate.columns.begin())) return found;
  }
  return std::nullopt;
}

Doubt wrong_product(const Claim& c) {
  const auto product = product_in(c);
  if (!product || c.outline.aggregates.empty() || std::ranges::includes(c.outline.columns, product->columns))
    return std::nullopt;
  const std::string finding = "does not multiply the quantity by the price";
  return c.asks("average avg mean median") ? doubt(finding, product->sql) : should_measure(finding, total_of(*product));
}

// "Clicks by campaign" and "how much did we raise" are totals, not counts of rows.
Doubt count_for_an_amount(const Claim& c) {
  const auto is_a_count = [](const Aggregate& aggregate) { return aggregate.function == "count"; };
  if (c.counted() != nullptr || c.outline.aggregates.empty() || !c.clauses ||
      !std::ranges::all_of(c.outline.aggregates, is_a_count) || c.says(Cue::count) || asks_for_share(c))
    return std::nullopt;
  const auto amount = amount_in(c);
  const bool ranks_by_it = c.says("top best biggest largest") && !c.says({Cue::common, Cue::most});
  const bool is_meant =
      amount &&
      (c.says("how_much") || ranks_by_it ||
       (!c.measures().empty() && (c.says(Cue::sum) || c.question.has_any(column_at(c.inquiry.dataset, *amount).name))));
  if (is_meant && !c.filters_on(*amount) && !c.outline.grouped_by.contains(*amount)) {
    const bool adds = c.meaning(*amount).additivity != Additivity::rate;
    return should_measure("counts rows where an amount is meant", c.aggregate(adds ? "SUM(" : "AVG(", *amount));
  }
  return c.says("how_much") ? doubt("counts rows where an amount is meant", "SUM()") : std::nullopt;
}

}  // namespace

Doubt doubt_levels(const Claim& claim) {
  const auto date = date_column(claim.inquiry);
  const auto is_a_level = [&](ColumnId column) {
    const card::Meaning meaning = claim.meaning(column);
    return meaning.role == Role::measure && meaning.additivity == Additivity::snapshot && column.table == date->table;
  };
  const auto adds_one_up = [&](const Aggregate& aggregate) {
    return aggregate.function == "sum" && std::ranges::any_of(aggregate.columns, is_a_level);
  };
  if (!date || claim.outline.columns.contains(*date) || !is_kept_over_time(claim, date->table) ||
      std::ranges::none_of(claim.outline.aggregates, adds_one_up))
    return std::nullopt;
  const std::string table = engine::identifier(claim.inquiry.dataset.tables()[date->table].name);
  const Piece latest{std::format("{0} = (SELECT MAX({0}) FROM {1})", claim.name(*date), table), {*date}};
  return doubt("adds up a level over all dates, not at the latest", latest.sql, with_filter(latest));
}

Doubt doubt_computation(const Claim& claim) {
  for (const auto check :
       {wrong_share, wrong_average, wrong_product, wrong_count, count_for_an_amount, senseless_aggregate}) {
    if (Doubt found = check(claim)) return found;
  }
  return std::nullopt;
}

}  // namespace sleuth::ask
