#include "ask/wording/summary.hpp"

#include <algorithm>
#include <cmath>
#include <format>

#include "base/text.hpp"

namespace sleuth::ask {
namespace {

using Kind = ColumnStyle::Kind;

constexpr std::size_t most_named = 4;
constexpr std::size_t longest_description = 160;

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

std::vector<Point> points_of(const Chart& chart) {
  std::vector<Point> points;
  for (const Chart::Series& series : chart.series) {
    for (std::size_t i = 0; i < chart.x.size(); ++i) {
      const std::string label = chart.series.size() > 1 ? std::format("{} ({})", series.name, chart.x[i]) : chart.x[i];
      if (series.values[i]) points.push_back({base::clip(label, 60), *series.values[i]});
    }
  }
  return points;
}

// "North is", "East and West are".
std::string those_at(const std::vector<Point>& points, double value) {
  Words labels;
  for (const Point& point : points) {
    if (point.value == value) labels.push_back(point.label);
  }
  return listed(first_few(labels)) + (labels.size() > 1 ? " are" : " is");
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

std::string course_of(const Chart& chart, bool is_amount) {
  const std::vector<Point> points = points_of(chart);
  const Point& first = points.front();
  const Point& last = points.back();
  std::string change;
  if (is_amount && first.value > 0 && last.value >= 0 && first.value != last.value) {
    change = std::format(", {} {}", last.value > first.value ? "up" : "down",
                         percent(std::abs(last.value / first.value - 1)));
  }
  return std::format("From {} to {} it went from {} to {}{}.", first.label, last.label,
                     spell(first.value, chart.y_style), spell(last.value, chart.y_style), change);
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
  // The clauses of nested queries, strung together, would read as if they were one.
  if (outline.selects > 1 || listed(outputs).size() > longest_description) {
    Words columns;
    for (const card::ColumnId column : outline.columns)
      columns.push_back(spaced(dataset.tables()[column.table].columns[column.column].name));
    return std::format("A query of several parts on {}{}.", listed(first_few(tables)),
                       columns.empty() ? "" : ", using " + listed(first_few(columns)));
  }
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

std::vector<std::string> findings_in(const Chart& chart, const Worked& source, const Answer& answer) {
  std::vector<Point> ranked = points_of(chart);
  if (chart.is_partial || chart.kind == reply::Chart::Kind::scatter || ranked.size() < 2) return {};
  std::ranges::stable_sort(ranked, std::greater{}, &Point::value);
  const Point& top = ranked.front();
  const Point& bottom = ranked.back();
  if (top.value == bottom.value) return {};

  const bool is_single = chart.series.size() == 1;
  const bool is_amount = chart.y_style.format == reply::Format::number || chart.y_style.format == reply::Format::money;
  const std::string opening = chart.step == answer.answer_step ? "" : "By " + chart.x_style.label + ", ";
  const bool has_other_measures =
      std::ranges::count(source.step.styles, Kind::quantity, &ColumnStyle::kind) > std::ssize(chart.series);
  const std::string scope =
      (has_other_measures ? " in " + chart.y_style.label : "") + (is_selection(source.outline) ? " of these" : "");
  const double total =
      std::ranges::fold_left(ranked, 0.0, [](double sum, const Point& point) { return sum + point.value; });
  const std::string share = is_single && bottom.value >= 0 && adds_up(chart, source) ? percent(top.value / total) : "";

  std::vector<std::string> findings;
  const bool top_is_known = answer.sentence.contains(top.label) || ranked.size() == 2;
  if (!top_is_known && !opening.empty() && is_selection(source.outline)) return {};
  if (!top_is_known) {
    findings.push_back(std::format("{}{} highest{}, at {}{}.", opening, those_at(ranked, top.value), scope,
                                   spell(top.value, chart.y_style),
                                   share.empty() ? "" : " (" + share + " of the total)"));
  } else if (!share.empty()) {
    findings.push_back(std::format("{}{} makes up {} of the total.", opening, top.label, share));
  }
  if (top_is_known && is_amount && top.value > ranked[1].value) {
    findings.push_back(std::format("{}{} is {} above {}{}.", opening, top.label,
                                   spell(top.value - ranked[1].value, chart.y_style), ranked[1].label,
                                   has_other_measures ? " in " + chart.y_style.label : ""));
  }
  if (ranked.size() > 2 && !answer.sentence.contains(bottom.label) && !is_selection(source.outline)) {
    findings.push_back(std::format("{}{} lowest{}, at {}.", opening, those_at(ranked, bottom.value), scope,
                                   spell(bottom.value, chart.y_style)));
  }
  if (is_single && chart.kind == reply::Chart::Kind::line) findings.push_back(course_of(chart, is_amount));
  return findings;
}

}  // namespace sleuth::ask
