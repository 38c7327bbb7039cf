#include "serve/preview.hpp"

#include <algorithm>
#include <cmath>
#include <format>
#include <ranges>

#include "base/names.hpp"
#include "base/text.hpp"
#include "card/statistics.hpp"
#include "engine/outline.hpp"
#include "engine/sql.hpp"
#include "serve/views.hpp"

namespace sleuth::serve {
namespace {

using base::Json;

constexpr std::size_t head_rows = 8;
constexpr std::size_t most_bins = 20;
constexpr std::size_t most_values = 6;
constexpr std::size_t columns_at_once = 32;

std::string_view kind_of(const table::Type& type) {
  if (type.is_number()) return "number";
  if (type.is_dated()) return "date";
  if (type.kind == table::Kind::time) return "time";
  if (type.kind == table::Kind::boolean) return "yes/no";
  return type.kind == table::Kind::list ? "list" : "text";
}

ask::Step head_of(const card::Dataset& dataset, const table::Table& table, const std::stop_token& stop) {
  ask::Step head{.sql = std::format("SELECT * FROM {} LIMIT {}", engine::identifier(table.name), head_rows)};
  const engine::Limits limits = card::survey_limits(head_rows, stop);
  head.result = dataset.engine().run(head.sql, limits);
  // The ends of each range have a say in the styles: a first few midnights do not make a column of days.
  engine::Result styled = head.result;
  for (const auto end : {&table::Stats::min, &table::Stats::max}) {
    engine::Row& row = styled.rows.emplace_back();
    for (const table::Column& column : table.columns) row.push_back(column.stats.*end);
  }
  const auto outline = engine::outline(head.sql, dataset.engine().parse(head.sql, limits), dataset.tables());
  head.styles = ask::styles_of(styled, outline, {}, dataset);
  return head;
}

std::string summary_of(const table::Column& column, const ask::ColumnStyle& style) {
  const table::Stats& stats = column.stats;
  if (stats.distinct_count == 0) return "no values";
  if (stats.min && stats.min != stats.max) return ask::spell(stats.min, style) + " to " + ask::spell(stats.max, style);
  if (stats.values.empty() || stats.values.size() > most_values * 2) {
    return (stats.distinct_is_exact ? "" : "about ") + base::counted(stats.distinct_count, "distinct value");
  }
  std::vector<std::string> values;
  values.reserve(stats.values.size());
  for (const table::ValueCount& one : stats.values) values.push_back(base::clip(ask::spell(one.value, style), 40));
  return base::join(values, ", ");
}

bool has_histogram(const table::Column& column) {
  const table::Stats& stats = column.stats;
  if (!stats.min || stats.min == stats.max) return false;
  return column.type.is_dated() ||
         (column.type.is_number() && engine::to_number(stats.min) && engine::to_number(stats.max));
}

// Fewer bins for few values, which would otherwise stand among gaps.
std::size_t bins_of(const table::Column& column) {
  return std::clamp<std::size_t>(column.stats.distinct_count, 1, most_bins);
}

std::string histogram_sql(const table::Column& column) {
  const auto number = [&](const std::string& value) {
    return column.type.is_dated() ? std::format("epoch({}::TIMESTAMP)", value) : value + "::DOUBLE";
  };
  return std::format("histogram(TRY_CAST(floor(({0} - {1}) / ({2} - {1}) * {3}) AS INTEGER))",
                     number(engine::identifier(column.name)), number(engine::literal(*column.stats.min)),
                     number(engine::literal(*column.stats.max)), bins_of(column));
}

Json bars_of(const Json& histogram, std::size_t bins) {
  std::vector<std::uint64_t> counts(bins);
  // The greatest value falls just past the last bin.
  for (const auto& [bin, count] : histogram.items()) {
    counts[std::min<std::size_t>(std::max(0, std::stoi(bin)), bins - 1)] += count.get<std::uint64_t>();
  }
  Json bars = Json::array();
  for (const std::uint64_t count : counts) bars.push_back({{"label", ""}, {"count", count}});
  return bars;
}

void add_histograms(Json& views, const table::Table& table, engine::Engine& engine, const std::stop_token& stop) {
  std::vector<std::size_t> wanted;
  for (std::size_t i = 0; i < table.columns.size(); ++i) {
    if (has_histogram(table.columns[i])) wanted.push_back(i);
  }
  for (const auto batch : wanted | std::views::chunk(columns_at_once)) {
    std::vector<std::string> selection;
    for (const std::size_t i : batch) selection.push_back(histogram_sql(table.columns[i]));
    const std::string sql =
        std::format("SELECT {} FROM {}", base::join(selection, ", "), engine::identifier(table.name));
    const engine::Row row = engine.run(sql, card::survey_limits(1, stop)).rows.at(0);
    for (const auto& [i, cell] : std::views::zip(batch, row)) {
      const Json bars = bars_of(Json::parse(cell.value_or("{}")), bins_of(table.columns[i]));
      views[i].update({{"is_histogram", true}, {"bars", bars}});
    }
  }
}

Json column_view(const table::Column& column, const ask::ColumnStyle& style) {
  Json bars = Json::array();
  for (const table::ValueCount& one : column.stats.values | std::views::take(most_values)) {
    bars.push_back({{"label", base::clip(ask::spell(one.value, style), 80)}, {"count", one.count}});
  }
  return {{"name", column.name},
          {"header", column.header},
          {"kind", kind_of(column.type)},
          {"type", table::type_name(column.type)},
          {"missing", column.stats.null_count},
          {"summary", (column.stats.from_sample ? "in a sample: " : "") + summary_of(column, style)},
          {"is_histogram", false},
          {"bars", bars}};
}

}  // namespace

Json preview(const card::Dataset& dataset, const std::string& table_name, const std::stop_token& stop) {
  const std::vector<table::Table>& tables = dataset.profiled_tables(stop);
  const auto table = std::ranges::find(tables, table_name, &table::Table::name);
  if (table == tables.end()) throw base::unknown_name("table", table_name, card::table_names(tables));
  const card::Dataset& sample = dataset.sample(stop);
  const table::Table& sampled = sample.profiled_tables(stop)[static_cast<std::size_t>(table - tables.begin())];
  const ask::Step head = head_of(sample, sampled, stop);
  Json columns = Json::array();
  for (std::size_t i = 0; i < table->columns.size(); ++i)
    columns.push_back(column_view(table->columns[i], head.styles[i]));
  add_histograms(columns, sampled, sample.engine(), stop);
  return {{"head", grid_view(head)}, {"columns", columns}};
}

}  // namespace sleuth::serve
