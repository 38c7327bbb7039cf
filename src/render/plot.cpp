#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include "base/text.hpp"
#include "render/chart.hpp"

namespace sleuth::render {
namespace {

constexpr std::size_t most_columns = 64;
constexpr std::size_t widest_name = 18;
constexpr std::size_t rows_for_each_tick = 3;

/// Round values that enclose the data.
struct Axis {
  double low = 0;
  double step = 1;
  std::size_t steps = 1;

  Axis(double least, double most) {
    const double rough = (most > least ? most - least : std::max(std::abs(most), 1.0)) / 4;
    const double power = std::pow(10, std::floor(std::log10(rough)));
    for (const double multiple : {10.0, 5.0, 2.0, 1.0}) {
      if (multiple * power >= rough) step = multiple * power;
    }
    low = std::floor(least / step) * step;
    steps = static_cast<std::size_t>(std::clamp(std::ceil((most - low) / step), 1.0, 8.0));
  }

  [[nodiscard]] double share(double value) const { return (value - low) / (step * static_cast<double>(steps)); }

  [[nodiscard]] std::string tick(std::size_t number, ask::ColumnStyle style) const {
    const double shown_step = style.format == reply::Format::fraction ? step * 100 : step;
    style.decimals = std::max(0, -static_cast<int>(std::floor(std::log10(shown_step) + 1e-9)));
    return ask::spell(low + step * static_cast<double>(number), style);
  }
};

/// Each cell holds two by four dots. Positions run from 0 to 1, rightwards and upwards.
class Canvas {
 public:
  Canvas(std::size_t columns, std::size_t rows) : columns_(columns), rows_(rows), cells_(columns * rows) {}

  [[nodiscard]] std::size_t column_at(double x) const { return dot_column(x) / 2; }
  [[nodiscard]] std::size_t row_at(double y) const { return dot_row(y) / 4; }

  void dot(double x, double y, Ink ink) {
    constexpr std::array<std::array<char32_t, 2>, 4> bits = {{{0x01, 0x08}, {0x02, 0x10}, {0x04, 0x20}, {0x40, 0x80}}};
    Cell& cell = cells_.at(row_at(y) * columns_ + column_at(x));
    cell.dots |= bits.at(dot_row(y) % 4).at(dot_column(x) % 2);
    if (ink != Ink::dim) cell.ink = ink;
  }

  void line(double x0, double y0, double x1, double y1, Ink ink) {
    const double length = std::max(std::abs(x1 - x0) * 2 * static_cast<double>(columns_),
                                   std::abs(y1 - y0) * 4 * static_cast<double>(rows_));
    const int dots = static_cast<int>(length) + 1;
    for (int i = 0; i <= dots; ++i) dot(std::lerp(x0, x1, 1.0 * i / dots), std::lerp(y0, y1, 1.0 * i / dots), ink);
  }

  void rule(double x) {
    for (std::size_t row = 0; row < rows_; ++row) cells_.at(row * columns_ + column_at(x)).is_ruled = true;
  }

  [[nodiscard]] std::string row_text(std::size_t row, const Style& style) const {
    std::string text;
    for (std::size_t column = 0; column < columns_; ++column) {
      const Cell& cell = cells_[row * columns_ + column];
      const char32_t glyph = cell.dots != 0 ? U'⠀' + cell.dots : U'┊';
      text += cell.dots != 0 || cell.is_ruled ? style.paint(cell.ink, base::utf8({&glyph, 1})) : " ";
    }
    return text;
  }

 private:
  struct Cell {
    char32_t dots = 0;
    Ink ink = Ink::dim;
    bool is_ruled = false;
  };

  static std::size_t scaled(double share, std::size_t last) {
    return static_cast<std::size_t>(
        std::round(std::clamp(std::isfinite(share) ? share : 0, 0.0, 1.0) * static_cast<double>(last)));
  }
  [[nodiscard]] std::size_t dot_column(double x) const { return scaled(x, columns_ * 2 - 1); }
  // A tick stands at the middle of its row.
  [[nodiscard]] std::size_t dot_row(double y) const { return scaled(1 - y, (rows_ - 1) * 4) + 2; }

  std::size_t columns_;
  std::size_t rows_;
  std::vector<Cell> cells_;
};

using Labels = std::vector<std::pair<std::size_t, std::string>>;

// Each label starts at its column, or ends at the edge; one that would touch the one before is left out.
std::string spread(const Labels& labels, std::size_t columns) {
  std::string text;
  for (const auto& [column, label] : labels) {
    const std::size_t width = base::display_width(label);
    const std::size_t start = std::min(column - std::min(column, width / 2), columns - std::min(columns, width));
    const std::size_t used = base::display_width(text);
    if (text.empty() || start >= used + 2) text += std::string(start - used, ' ') + label;
  }
  return text;
}

class Plot {
 public:
  Plot(const ask::Chart& chart, const Style& style)
      : chart_(chart),
        style_(style),
        y_(y_axis(chart)),
        rows_(y_.steps * rows_for_each_tick + 1),
        margin_(std::max(base::display_width(y_.tick(0, chart.y_style)),
                         base::display_width(y_.tick(y_.steps, chart.y_style)))),
        columns_(std::clamp(style.width - std::min(style.width, margin_ + 3 + names_width()), 16UZ, most_columns)),
        canvas_(columns_, rows_) {
    if (chart.kind == reply::Chart::Kind::scatter)
      x_.emplace(std::ranges::min(chart.x_values), std::ranges::max(chart.x_values));
    for (const ask::Chart::Marker& marker : chart.markers) canvas_.rule(x_of(marker.position));
    for (std::size_t s = 0; s < chart.series.size(); ++s) add_series(s);
  }

  [[nodiscard]] std::string text() const {
    std::string text;
    for (std::size_t row = 0; row < rows_; ++row) {
      const bool has_tick = row % rows_for_each_tick == 0;
      const std::string tick = has_tick ? y_.tick(y_.steps - row / rows_for_each_tick, chart_.y_style) : "";
      text += style_.paint(Ink::dim, std::string(margin_ - std::min(margin_, base::display_width(tick)), ' ') + tick +
                                         (has_tick ? " ┤" : " │"));
      text += canvas_.row_text(row, style_) + (names_.contains(row) ? names_.at(row) : "");
      text.erase(text.find_last_not_of(' ') + 1);
      text += '\n';
    }
    const std::string indent(margin_ + 2, ' ');
    text += style_.paint(Ink::dim, indent.substr(1) + "└" + base::utf8(std::u32string(columns_, U'─'))) + "\n";
    text += indent + style_.paint(Ink::dim, spread(x_labels(), columns_)) + "\n";
    for (const ask::Chart::Marker& marker : chart_.markers) {
      text += indent + std::string(canvas_.column_at(x_of(marker.position)), ' ') +
              style_.paint(Ink::yellow, "▲ " + base::printable(marker.label)) + "\n";
    }
    return text;
  }

 private:
  static Axis y_axis(const ask::Chart& chart) {
    std::vector<double> all;
    for (const ask::Chart::Series& series : chart.series) {
      for (const auto& value : series.values) {
        if (value) all.push_back(*value);
      }
    }
    return {std::ranges::min(all), std::ranges::max(all)};
  }

  [[nodiscard]] std::size_t names_width() const { return chart_.series.size() > 1 ? widest_name + 3 : 0; }

  [[nodiscard]] double x_of(std::size_t position) const {
    return x_ ? x_->share(chart_.x_values[position])
              : static_cast<double>(position) / static_cast<double>(std::max(chart_.x.size(), 2UZ) - 1);
  }

  void add_series(std::size_t index) {
    const ask::Chart::Series& series = chart_.series[index];
    const bool is_alone = chart_.series.size() == 1;
    const Ink ink = is_alone ? Ink::cyan : ink_of(chart_, index, series.name);
    std::optional<std::size_t> last;
    for (std::size_t i = 0; i < series.values.size(); ++i) {
      if (!series.values[i]) continue;
      const std::size_t from = last && !x_ ? *last : i;
      canvas_.line(x_of(from), y_.share(*series.values[from]), x_of(i), y_.share(*series.values[i]), ink);
      last = i;
    }
    if (!last || is_alone) return;
    // A line's name stands at its end, or on the nearest free row.
    std::size_t row = canvas_.row_at(y_.share(*series.values[*last]));
    if (names_.contains(row) && row > 0 && !names_.contains(row - 1) && *series.values[*last] > ends_[row]) --row;
    for (std::size_t tried = 0; tried < rows_ && names_.contains(row); ++tried) row = (row + 1) % rows_;
    ends_[row] = *series.values[*last];
    names_[row] += " " + style_.paint(ink, base::clip(base::printable(series.name), widest_name) +
                                               (series.name == chart_.highlight ? " ◀" : ""));
  }

  [[nodiscard]] Labels x_labels() const {
    Labels labels;
    if (x_) {
      for (std::size_t i = 0; i <= x_->steps; ++i)
        labels.emplace_back(i * (columns_ - 1) / x_->steps, x_->tick(i, chart_.x_style));
      return labels;
    }
    const auto label = [&](std::size_t i) { return base::clip(base::printable(chart_.x[i]), 20); };
    const std::size_t fitting = std::max(columns_ * 2 / (3 * base::display_width(label(0)) + 6), 1UZ);
    const std::size_t stride = std::max((chart_.x.size() - 1 + fitting - 1) / fitting, 1UZ);
    for (std::size_t i = 0; i < chart_.x.size(); i += stride) labels.emplace_back(canvas_.column_at(x_of(i)), label(i));
    labels.emplace_back(columns_ - 1, label(chart_.x.size() - 1));
    return labels;
  }

  const ask::Chart& chart_;
  const Style& style_;
  Axis y_;
  std::optional<Axis> x_;  // Of a scatter.
  std::size_t rows_;
  std::size_t margin_;
  std::size_t columns_;
  Canvas canvas_;
  std::map<std::size_t, std::string> names_;  // By row, as is `ends_`.
  std::map<std::size_t, double> ends_;
};

}  // namespace

std::string draw_plot(const ask::Chart& chart, const Style& style) { return Plot(chart, style).text(); }

}  // namespace sleuth::render
