#include "render/chart.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <format>

#include "base/text.hpp"

namespace sleuth::render {
namespace {

constexpr std::size_t most_bars = 40;
constexpr std::size_t widest_label = 28;
constexpr std::size_t longest_bar = 48;

struct Bar {
  std::string group;  // On the first bar of each x, where there are several series.
  std::string label;
  double value = 0;
  std::string figure;
  Ink ink = Ink::cyan;
  std::string remark;
};

std::vector<Bar> bars_of(const ask::Chart& chart) {
  const auto shown = [](const std::string& label) { return base::clip(base::printable(label), widest_label); };
  const bool is_grouped = chart.series.size() > 1;
  std::vector<Bar> bars;
  for (std::size_t x = 0; x < chart.x.size(); ++x) {
    const std::size_t first = bars.size();
    for (std::size_t s = 0; s < chart.series.size(); ++s) {
      const auto& value = chart.series[s].values[x];
      if (!value) continue;
      const std::string& label = is_grouped ? chart.series[s].name : chart.x[x];
      const bool is_highlighted =
          !chart.highlight.empty() && (chart.highlight == chart.x[x] || chart.highlight == chart.series[s].name);
      bars.push_back({is_grouped && bars.size() == first ? shown(chart.x[x]) : "", shown(label), *value,
                      ask::spell(*value, chart.y_style), ink_of(chart, s, is_highlighted ? chart.highlight : label),
                      is_highlighted ? " ◀" : ""});
    }
    for (const ask::Chart::Marker& marker : chart.markers) {
      if (marker.position == x && bars.size() > first) bars[first].remark += "  " + base::printable(marker.label);
    }
  }
  return bars;
}

// In eighths of a cell; a value that is not zero always shows.
std::string blocks(double cells) {
  const auto eighths = static_cast<std::size_t>(std::max(std::round(cells * 8), cells > 0 ? 1.0 : 0.0));
  std::u32string bar(eighths / 8, U'█');
  if (eighths % 8 > 0) bar += U" ▏▎▍▌▋▊▉"[eighths % 8];
  return base::utf8(bar);
}

std::string spaces(std::size_t width, const std::string& beside) {
  return std::string(width - std::min(width, base::display_width(beside)), ' ');
}

}  // namespace

Ink ink_of(const ask::Chart& chart, std::size_t series, const std::string& name) {
  constexpr std::array inks = {Ink::cyan, Ink::yellow, Ink::magenta, Ink::green, Ink::blue, Ink::red};
  if (chart.highlight.empty()) return inks.at(series % inks.size());
  return name == chart.highlight ? Ink::cyan : Ink::dim;
}

std::string draw_bars(const ask::Chart& chart, const Style& style) {
  std::vector<Bar> bars = bars_of(chart);
  const std::size_t left_out = bars.size() - std::min(bars.size(), most_bars);
  bars.resize(bars.size() - left_out);
  const auto widest = [&](std::string Bar::* part) {
    std::size_t width = 0;
    for (const Bar& bar : bars) width = std::max(width, base::display_width(bar.*part));
    return width;
  };
  const std::size_t group_width = widest(&Bar::group) == 0 ? 0 : widest(&Bar::group) + 2;
  const std::size_t text_width = group_width + widest(&Bar::label) + widest(&Bar::figure) + widest(&Bar::remark) + 5;
  const auto room = static_cast<double>(std::clamp(style.width - std::min(style.width, text_width), 8UZ, longest_bar));
  const double low = std::min(0.0, std::ranges::min(bars, {}, &Bar::value).value);
  const double high = std::max(0.0, std::ranges::max(bars, {}, &Bar::value).value);
  const double scale = high > low ? room / (high - low) : 0;
  const auto below_zero = static_cast<std::size_t>(std::ceil(-low * scale));

  std::string text;
  for (const Bar& bar : bars) {
    const std::string left = bar.value < 0 ? blocks(std::ceil(-bar.value * scale)) : "";
    const std::string axis =
        low < 0 ? spaces(below_zero, left) + style.paint(bar.ink, left) + style.paint(Ink::dim, "│") : "";
    text += bar.group + spaces(group_width, bar.group) + bar.label + spaces(widest(&Bar::label), bar.label) + "  " +
            spaces(widest(&Bar::figure), bar.figure) + bar.figure + "  " + axis +
            style.paint(bar.ink, blocks(std::max(0.0, bar.value) * scale)) + bar.remark;
    text.erase(text.find_last_not_of(' ') + 1);
    text += '\n';
  }
  if (left_out > 0) text += style.paint(Ink::dim, std::format("… and {}", base::counted(left_out, "more bar"))) + "\n";
  return text;
}

std::string draw(const ask::Chart& chart, const Style& style) {
  std::string text = style.paint(Ink::bold, base::printable(chart.title)) + "\n";
  text += chart.kind == reply::Chart::Kind::bar ? draw_bars(chart, style) : draw_plot(chart, style);
  return chart.is_partial ? text + style.paint(Ink::dim, "The chart holds only the result's first rows.") + "\n" : text;
}

}  // namespace sleuth::render
