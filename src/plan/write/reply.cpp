#include "plan/write/reply.hpp"

#include <algorithm>

#include "plan/write/sentence.hpp"

namespace sleuth::plan {
namespace {

using reply::Chart;
using reply::Format;

reply::ColumnFormat format_of(const Expr& expr, const Catalog& catalog) {
  if (expr->op != Op::text && (expr->text == "fraction" || expr->text == "%")) {
    return {.format = expr->text == "%" ? Format::percent : Format::fraction};
  }
  if (const ColumnFacts* column = catalog.column(expr)) {
    const std::string& unit = column->source->unit;
    if (unit == "%" || unit == "fraction") return {.format = unit == "%" ? Format::percent : Format::fraction};
    const bool has_cents = column->is_money && column->source->type.kind != table::Kind::integer;
    return {.format = has_cents || !unit.empty() ? Format::money : Format::number, .unit = unit};
  }
  const bool is_count = expr->op == Op::count || expr->op == Op::count_distinct || expr->op == Op::correlation;
  if (expr->args.empty() || is_count || is_condition(expr)) return {};
  reply::ColumnFormat first = format_of(expr->args.front(), catalog);
  if (expr->op != Op::multiply && expr->op != Op::divide) return first;
  const reply::ColumnFormat second = format_of(expr->args.back(), catalog);
  if ((first.format == Format::money) == (second.format == Format::money)) return {};
  return first.format == Format::money ? first : expr->op == Op::multiply ? second : reply::ColumnFormat();
}

// What a single figure is best broken down by: its months, or else a category with few values.
Expr breakdown_key(const Query& query, const Catalog& catalog) {
  const TableFacts& table = catalog.table(query.table);
  Exprs read;
  for (const Expr& expr : query.expressions()) read.append_range(nodes_of(expr));
  if (table.times.size() == 1 && !includes(read, column_expr(table.times[0])) &&
      catalog[table.times[0]].distinct() > 3) {
    const ColumnFacts& date = catalog[table.times[0]];
    if (date.meaning.is_year || date.is_month_text) return column_expr(date.id);
    const auto days = (day_from(date.source->stats.max.value_or("")).value_or(Day()) -
                       day_from(date.source->stats.min.value_or("")).value_or(Day()))
                          .count();
    if (days > 92) return period_expr(column_expr(date.id), days > 366 * 4 ? Grain::year : Grain::month);
  }
  const ColumnFacts* best = nullptr;
  const auto rank = [](const ColumnFacts& column) {
    return std::tuple(column.distinct() < 3, column.distinct(), column.words);
  };
  for (const ColumnFacts& column : table.columns) {
    const bool fits = column.is(Role::category) && column.is_text() && column.distinct() > 1 && column.distinct() <= 12;
    if (fits && !includes(read, column_expr(column.id)) && (best == nullptr || rank(column) < rank(*best)))
      best = &column;
  }
  return best != nullptr ? column_expr(best->id) : nullptr;
}

// The query whose chart sets a one-row answer among its neighbours.
std::optional<Query> breakdown(const Query& query, const Catalog& catalog) {
  Query wider = query;
  if (query.cut && query.cut->count == 1 && query.cut->within.empty() && !query.keys.empty()) {
    if (query.finish.kind == Finish::Kind::gap) wider.finish = {};
    wider.cut = {.count = 0};
    if (!catalog.is_time(query.keys.front()) || query.finish.kind == Finish::Kind::summary) return wider;
    wider.cut.reset();
    wider.order = {{query.keys.front()}};
    return wider;
  }
  const bool is_plain =
      query.keys.empty() && query.is_grouped() && query.outputs.size() == 1 && !query.once_per &&
      std::ranges::none_of(query.filters, [](const Expr& filter) { return filter->op == Op::latest; });
  const Expr key = is_plain ? breakdown_key(query, catalog) : nullptr;
  if (!key) return std::nullopt;
  wider.keys = {key};
  wider.order = {catalog.is_time(key) ? Order{key} : Order{query.outputs.front(), true}};
  return wider;
}

std::optional<Chart> chart_of(const Query& query, const Statement& statement, const Catalog& catalog) {
  Chart chart;
  const auto& outputs = statement.outputs;
  std::vector<Heading> keys = statement.keys;
  if (query.drawing == Drawing::scatter && keys.empty() && outputs.size() >= 2) {
    chart = {.kind = Chart::Kind::scatter, .x = outputs[0].name, .y = {outputs[1].name}};
    for (const Heading& output : outputs)
      chart.series = query.series && same(output.expr, query.series) ? output.name : chart.series;
    return chart;
  }
  if (keys.empty() || keys.size() > 3) return std::nullopt;
  if (query.drawing == Drawing::scatter && outputs.size() == 2)
    return Chart{.kind = Chart::Kind::scatter, .x = outputs[0].name, .y = {outputs[1].name}};
  // Time runs along the axis, and what the question colours by does not.
  std::ranges::stable_sort(keys, {}, [&](const Heading& key) {
    return query.series && same(key.expr, query.series) ? 2 : catalog.is_time(key.expr) ? 0 : 1;
  });
  const bool is_timed = catalog.is_time(keys[0].expr) && !query.cut && keys[0].expr->grain != Grain::weekday;
  const bool is_line =
      query.drawing == Drawing::line ||
      (is_timed && query.drawing != Drawing::bar && (query.finish.kind != Finish::Kind::growth || keys.size() > 1));
  chart.kind = is_line ? Chart::Kind::line : Chart::Kind::bar;
  chart.x = keys[0].name;
  const ColumnFacts* second = keys.size() > 1 ? catalog.column(keys[1].expr) : nullptr;
  if (keys.size() > 1 && (second == nullptr || !second->is_id())) chart.series = keys[1].name;
  const Heading& first = query.finish.kind == Finish::Kind::none && !uses(outputs.front().expr, Op::only_where)
                             ? outputs.front()
                             : outputs.back();
  chart.format = format_of(first.expr, catalog).format;
  chart.y = {first.name};
  for (const Heading& output :
       query.finish.kind == Finish::Kind::none && chart.series.empty() && &first == &outputs.front()
           ? std::span(outputs).subspan(1)
           : std::span<const Heading>()) {
    if (format_of(output.expr, catalog).format == chart.format &&
        (output.expr->op == Op::count) == (first.expr->op == Op::count))
      chart.y.push_back(output.name);
  }
  return chart;
}

}  // namespace

reply::Reply write_reply(const Query& query, const Catalog& catalog) {
  const English english(catalog, query.rows_name);
  const Statement statement = write_sql(query, catalog);
  reply::Reply reply{.steps = {{statement.sql, "answer"}}, .explanation = english.reading(query)};
  for (const std::string& assumption : query.assumptions) reply.assumptions.push_back(capitalised(assumption));
  write_sentence(query, statement, english, reply);
  for (const Heading& output : statement.outputs) {
    reply::ColumnFormat format = format_of(output.expr, catalog);
    format.column = output.name;
    if (format.format != Format::number) reply.formats.push_back(std::move(format));
  }
  const std::optional<Query> wider = breakdown(query, catalog);
  if (!wider) {
    reply.chart = chart_of(query, statement, catalog);
    return reply;
  }
  const Statement shown = write_sql(*wider, catalog);
  reply.chart = chart_of(*wider, shown, catalog);
  if (!reply.chart) return reply;
  reply.steps.push_back({shown.sql, "breakdown for the chart"});
  reply.chart->step = 1;
  if (query.cut) reply.chart->highlight = "{" + reply.chart->x + "}";
  return reply;
}

}  // namespace sleuth::plan
