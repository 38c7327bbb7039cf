#include "render/grid.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace sleuth::render {
namespace {

using Line = std::vector<std::string>;

constexpr std::size_t gap = 2;
constexpr std::size_t narrowest_text = 16;
constexpr std::size_t widest_cell = 400;

// The heading line comes first.
std::vector<Line> printable_lines(const Grid& grid) {
  std::vector<Line> lines(1);
  for (const auto& heading : grid.headings) lines[0].push_back(heading.text);
  lines.append_range(grid.rows);
  for (Line& line : lines) {
    for (std::string& cell : line) cell = base::printable(base::clip(cell, widest_cell));
  }
  return lines;
}

// Narrows the widest text columns first.
std::vector<std::size_t> fitted_widths(const Grid& grid, const std::vector<Line>& lines, std::size_t available) {
  std::vector<std::size_t> widths(grid.headings.size());
  for (const Line& line : lines) {
    for (std::size_t i = 0; i < widths.size(); ++i) widths[i] = std::max(widths[i], base::display_width(line[i]));
  }
  const auto too_wide = [&] {
    return std::ranges::fold_left(widths, gap * widths.size(), std::plus{}) > available + gap;
  };
  for (std::size_t cap = widest_cell; cap >= narrowest_text && too_wide(); --cap) {
    for (std::size_t i = 0; i < widths.size(); ++i) {
      if (!grid.headings[i].is_number) widths[i] = std::min(widths[i], cap);
    }
  }
  return widths;
}

std::string aligned(const Grid& grid, const Line& line, const std::vector<std::size_t>& widths) {
  std::string text;
  for (std::size_t i = 0; i < widths.size(); ++i) {
    const std::string cell = base::clip(line[i], widths[i]);
    const std::string padding(widths[i] - std::min(widths[i], base::display_width(cell)), ' ');
    text.append(i == 0 ? 0 : gap, ' ').append(grid.headings[i].is_number ? padding + cell : cell + padding);
  }
  text.erase(text.find_last_not_of(' ') + 1);
  return text;
}

}  // namespace

std::string draw(const Grid& grid, const Style& style) {
  const auto lines = printable_lines(grid);
  const auto widths = fitted_widths(grid, lines, style.width);
  Line rule;
  for (const std::size_t width : widths) rule.push_back(base::utf8(std::u32string(width, U'─')));

  std::string text = style.paint(Ink::bold, aligned(grid, lines[0], widths)) + "\n";
  text += style.paint(Ink::dim, aligned(grid, rule, widths)) + "\n";
  for (std::size_t i = 1; i < lines.size(); ++i) text += aligned(grid, lines[i], widths) + "\n";
  return text;
}

}  // namespace sleuth::render
