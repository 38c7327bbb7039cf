#include "ask/wording/chart.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "ask/words.hpp"

namespace sleuth::ask {
namespace {

using Kind = ColumnStyle::Kind;
using ChartKind = reply::Chart::Kind;

constexpr std::size_t most_series = 12;

std::string label_of(const engine::Cell& cell, const ColumnStyle& style) {
  return cell ? spell(cell, style) : "(empty)";
}

bool is_period(const Step& step, std::size_t column) {
  const ColumnStyle& style = step.styles[column];
  if (style.is_dated()) return true;
  const auto starts_with_a_digit = [&](const engine::Row& row) {
    return !row[column] || (!row[column]->empty() && row[column]->front() >= '0' && row[column]->front() <= '9');
  };
  return style.kind != Kind::quantity &&
         any_among("year quarter month week day date hour period", words_of(style.label)) &&
         std::ranges::all_of(step.result.rows, starts_with_a_digit);
}

// A line runs in the order of its x, whatever the table's order.
std::vector<const engine::Row*> rows_in_order(const Step& step, std::size_t x, ChartKind kind) {
  std::vector<const engine::Row*> rows;
  for (const engine::Row& row : step.result.rows) {
    if (kind == ChartKind::bar || row[x]) rows.push_back(&row);
  }
  const bool is_number = step.result.schema[x].type.is_number();
  if (kind == ChartKind::line && (is_number || is_period(step, x))) {
    std::ranges::stable_sort(rows, [&](const engine::Row* left, const engine::Row* right) {
      return is_number ? engine::to_number((*left)[x]) < engine::to_number((*right)[x]) : (*left)[x] < (*right)[x];
    });
  }
  return rows;
}

struct Columns {
  std::size_t x = 0;
  std::vector<std::size_t> y;
  std::optional<std::size_t> series;
};

std::optional<Columns> columns_of(const reply::Chart& described, const Step& step) {
  const auto x = position_of(step.result, described.x);
  if (!x || (described.kind == ChartKind::scatter && !step.result.schema[*x].type.is_number())) return std::nullopt;
  Columns columns{.x = *x, .series = position_of(step.result, described.series)};
  if (columns.series == x) columns.series.reset();
  for (const std::string& name : described.y) {
    const auto y = position_of(step.result, name);
    if (!y || !step.result.schema[*y].type.is_number()) return std::nullopt;
    // One axis has one unit.
    if (columns.y.empty() || (!columns.series && step.styles[*y].format == step.styles[columns.y[0]].format))
      columns.y.push_back(*y);
  }
  return columns.y.empty() ? std::nullopt : std::optional(columns);
}

// False if two rows claim one point, or there are too many series to tell apart.
bool add_points(Chart& chart, const Columns& columns, const std::vector<const engine::Row*>& rows, const Step& step) {
  std::map<engine::Cell, std::size_t> positions;
  for (const engine::Row* row : rows) {
    const engine::Cell& x = (*row)[columns.x];
    const bool is_new = chart.kind == ChartKind::scatter || !positions.contains(x);
    if (is_new) {
      positions[x] = chart.x.size();
      chart.x.push_back(label_of(x, chart.x_style));
      if (chart.kind == ChartKind::scatter) chart.x_values.push_back(engine::to_number(x).value_or(0));
    }
    for (const std::size_t y : columns.y) {
      const std::string name =
          columns.series ? label_of((*row)[*columns.series], step.styles[*columns.series]) : step.styles[y].label;
      auto series = std::ranges::find(chart.series, name, &Chart::Series::name);
      if (series == chart.series.end()) series = chart.series.insert(series, {name, {}});
      series->values.resize(chart.x.size());
      if (series->values[positions[x]] || chart.series.size() > most_series) return false;
      series->values[positions[x]] = engine::to_number((*row)[y]);
    }
  }
  for (Chart::Series& series : chart.series) series.values.resize(chart.x.size());
  return true;
}

void add_markers(Chart& chart, const std::vector<reply::Marker>& markers) {
  for (const reply::Marker& marker : markers) {
    // A day marks the month that holds it, and a month its first day.
    const auto at = std::ranges::find_if(chart.x, [&](const std::string& x) {
      return x == marker.x ||
             (marker.x.size() >= 7 && x.size() >= 4 && (marker.x.starts_with(x) || x.starts_with(marker.x)));
    });
    if (at != chart.x.end() && !marker.label.empty())
      chart.markers.push_back({static_cast<std::size_t>(at - chart.x.begin()), marker.label});
  }
}

}  // namespace

std::optional<reply::Chart> chart_for(const Step& step, std::size_t step_index) {
  std::vector<std::size_t> labels;
  std::vector<std::size_t> measures;
  for (std::size_t i = 0; i < step.styles.size(); ++i)
    (step.styles[i].kind == Kind::quantity ? measures : labels).push_back(i);
  if (step.result.rows.size() < 2 || measures.empty() || labels.size() > 2) return std::nullopt;
  const auto name = [&](std::size_t column) { return step.result.schema[column].name; };

  reply::Chart chart{.step = step_index};
  if (labels.empty()) {
    if (measures.size() != 2) return std::nullopt;
    return reply::Chart{
        .kind = ChartKind::scatter, .step = step_index, .x = name(measures[0]), .y = {name(measures[1])}};
  }
  // A rate comes after the counts that it is made of.
  const reply::Format last = step.styles[measures.back()].format;
  chart.y = {
      name(last == reply::Format::fraction || last == reply::Format::percent ? measures.back() : measures.front())};
  if (labels.size() == 2) {
    // A second label that only describes the first, as a name does an id, splits nothing.
    std::set<engine::Cell> distinct;
    for (const engine::Row& row : step.result.rows) distinct.insert(row[labels[0]]);
    if (distinct.size() < step.result.rows.size()) {
      if (is_period(step, labels[1]) && !is_period(step, labels[0])) std::swap(labels[0], labels[1]);
      chart.series = name(labels[1]);
    }
  }
  chart.x = name(labels[0]);
  if (is_period(step, labels[0]) && step.result.rows.size() > 3) chart.kind = ChartKind::line;
  return chart;
}

std::optional<Chart> build_chart(const reply::Chart& described, const Step& step) {
  const auto columns = columns_of(described, step);
  if (!columns) return std::nullopt;
  Chart chart{.kind = described.kind,
              .step = described.step,
              .x_style = step.styles[columns->x],
              .y_style = step.styles[columns->y[0]],
              .is_partial = step.result.truncated()};
  if (chart.y_style.format == reply::Format::number) chart.y_style.format = described.format;
  if (!add_points(chart, *columns, rows_in_order(step, columns->x, chart.kind), step)) return std::nullopt;
  const auto has_a_value = [](const Chart::Series& series) {
    return std::ranges::any_of(series.values, &std::optional<double>::has_value);
  };
  if (chart.x.size() * chart.series.size() < 2 || !std::ranges::any_of(chart.series, has_a_value)) return std::nullopt;

  Words measures;
  for (const std::size_t y : columns->y) measures.push_back(step.styles[y].label);
  chart.title =
      capitalised(listed(measures)) + (chart.kind == ChartKind::scatter ? " against " : " by ") + chart.x_style.label;
  if (columns->series) chart.title += " and " + step.styles[*columns->series].label;
  if (std::ranges::contains(chart.x, described.highlight)) chart.highlight = described.highlight;
  for (const Chart::Series& series : chart.series) {
    if (series.name == described.highlight || series.name == spaced(described.highlight)) chart.highlight = series.name;
  }
  add_markers(chart, described.markers);
  return chart;
}

}  // namespace sleuth::ask
