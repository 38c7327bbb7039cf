#include "ask/wording/summary.hpp"

#include <algorithm>
#include <cmath>
#include <format>

#include "base/text.hpp"

namespace sleuth::ask {
namespace {

using Kind = ColumnStyle::Kind;

constexpr std::size_t most_named = 4;

Words first_few(Words items) {
  std::erase(items, "");
  Words kept;
  for (std::string& item : items) {
    if (!std::ranges::contains(kept, item)) kept.push_back(std::move(item));
  }
  if (kept.size() <= most_named) return kept;
  const std::size_t more = kept.size() - most_named + 1;
  kept.resize(most_named - 1);
  kept.push_back(std::format("{} more", more));
  return kept;
}

struct Point {
  std::string label;
  double value = 0;
};

std::string extreme(const std::vector<Point>& points, double value, std::string_view which, const Chart& chart) {
  Words labels;
  for (const Point& point : points) {
    if (point.value == value) labels.push_back(point.label);
  }
  return std::format("{}: {}, at {}", which, listed(first_few(labels)),
                     spell(value, chart.y_style));
}

std::string percent(double share) {
  return spell(share, {.kind = Kind::quantity, .format = reply::Format::fraction, .decimals = 1});
}

// Only some of the groups are in the result.
bool is_selection(const engine::Outline& outline) { return !outline.limits.empty() || outline.filters_groups; }

bool adds_up(const Chart& chart, const Worked& source) {
  const Step& step = source.step;
  const auto column = std::ranges::find(step.styles, chart.y_style.label, &ColumnStyle::label) - step.styles.begin();
  const std::string& words = source.outline.output(static_cast<std::size_t>(column), step.styles.size()).words;
  const bool is_total =
      words.starts_with("total of") || words.starts_with("number of rows") || words.starts_with("count of");
  return is_total && !words.contains('/') && !is_selection(source.outline);
}

}  // namespace

std::string caption(const Step& step) {
  const engine::Result& result = step.result;
  if (result.total == 0) return "No rows match.";
  Words measures;
  Words labels;
  for (const ColumnStyle& style : step.styles)
    (style.kind == Kind::quantity ? measures : labels).push_back(style.label);
  if (result.total == 1 && !result.rows.empty() && step.styles.size() <= most_named) {
    Words parts;
    for (std::size_t i = 0; i < step.styles.size(); ++i) {
      const std::string cell =
          result.rows[0][i] ? base::clip(spell(result.rows[0][i], step.styles[i]), 80) : "no value";
      parts.push_back(step.styles[i].label + ": " + cell);
    }
    return capitalised(base::join(parts, "; ")) + ".";
  }
  if (measures.empty() || labels.empty() || labels.size() > 2 || measures.size() > most_named)
    return base::counted(result.total, "row") + ".";
  return capitalised(listed(measures)) + " by " + listed(labels) + ".";
}

std::string explain(const engine::Outline& outline, const card::Dataset& dataset) {
  Words outputs;
  for (const engine::Lineage& output : outline.outputs) {
    if (!std::ranges::contains(outline.group_words, output.words)) outputs.push_back(output.words);
  }
  Words tables;
  for (const engine::TableUse& use : outline.tables) tables.push_back(dataset.tables()[use.table].name);
  outputs = first_few(outputs);
  std::string text = capitalised(outputs.empty() ? "rows" : listed(outputs));
  if (!tables.empty()) text += " from " + listed(first_few(tables));
  if (!outline.filter_words.empty()) text += ", where " + base::join(first_few(outline.filter_words), " and ");
  if (!first_few(outline.group_words).empty()) text += ", for each " + listed(first_few(outline.group_words));
  if (!outline.order_words.empty()) text += ", sorted by " + outline.order_words[0];
  for (const engine::Limit& limit : outline.limits) {
    if (limit.is_outermost) text += ", keeping " + base::counted(limit.count, "row");
  }
  return text + ".";
}

std::vector<std::string> findings_in(const Chart& chart, const Worked& source, bool is_answer) {
  if (chart.is_partial || chart.kind == reply::Chart::Kind::scatter) return {};
  std::vector<Point> points;
  for (const Chart::Series& series : chart.series) {
    for (std::size_t i = 0; i < chart.x.size(); ++i) {
      if (series.values[i])
        points.push_back({chart.series.size() > 1 ? std::format("{} ({})", series.name, chart.x[i]) : chart.x[i],
                          *series.values[i]});
    }
  }
  if (points.size() < 3) return {};
  const auto [lowest, highest] = std::ranges::minmax(points, {}, &Point::value);
  if (lowest.value == highest.value) return {};

  const bool is_single = chart.series.size() == 1;
  const bool is_cut = is_selection(source.outline);
  // Of a breakdown, or of a table with several measures, it must be said what is highest.
  const bool is_obvious = is_answer && source.step.styles.size() == 2;
  const std::string scope = !is_answer ? " " + chart.x_style.label : is_obvious ? "" : " " + chart.y_style.label;
  std::string top = extreme(points, highest.value, "Highest" + scope + (is_cut ? " of these" : ""), chart);
  if (is_single && lowest.value >= 0 && adds_up(chart, source)) {
    double total = 0;
    for (const Point& point : points) total += point.value;
    top += std::format(" ({} of the total)", percent(highest.value / total));
  }
  std::vector<std::string> findings{top + ".",
                                    extreme(points, lowest.value, "Lowest" + scope + (is_cut ? " of these" : ""), chart) + "."};
  if (is_single && chart.kind == reply::Chart::Kind::line) {
    const Point& first = points.front();
    const Point& last = points.back();
    const bool is_amount =
        chart.y_style.format == reply::Format::number || chart.y_style.format == reply::Format::money;
    const std::string change = is_amount && first.value > 0 && last.value >= 0 && first.value != last.value
                                   ? std::format(", {} {}", last.value > first.value ? "up" : "down",
                                                 percent(std::abs(last.value / first.value - 1)))
                                   : "";
    findings.push_back(std::format("From {} to {} it went from {} to {}{}.", first.label, last.label,
                                   spell(first.value, chart.y_style), spell(last.value, chart.y_style), change));
  }
  return findings;
}

}  // namespace sleuth::ask
