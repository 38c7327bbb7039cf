#include "render/grid.hpp"

#include <algorithm>
#include <span>

#include "base/text.hpp"

namespace sleuth::render {
namespace {

using Line = std::vector<std::string>;

constexpr std::size_t gap = 2;
constexpr std::size_t narrowest_text = 19;  // A timestamp stays whole.
constexpr std::size_t roomy_text = 32;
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

struct Column {
  std::size_t index = 0;
  std::size_t width = 0;
  bool is_number = false;
};
using Columns = std::vector<Column>;

Columns measured(const Grid& grid, const std::vector<Line>& lines) {
  Columns columns;
  for (const Grid::Heading& heading : grid.headings) {
    Column& column = columns.emplace_back(columns.size(), 0, heading.is_number);
    for (const Line& line : lines) column.width = std::max(column.width, base::display_width(line[column.index]));
  }
  return columns;
}

std::size_t width_of(const Columns& columns, std::size_t widest_text) {
  std::size_t width = 0;
  for (const Column& column : columns)
    width += gap + (column.is_number ? column.width : std::min(column.width, widest_text));
  return width - std::min(width, gap);
}

// Narrows the widest text columns first.
Columns narrowed(Columns columns, std::size_t available) {
  std::size_t cap = widest_cell;
  while (cap > narrowest_text && width_of(columns, cap) > available) --cap;
  for (Column& column : columns) column.width = column.is_number ? column.width : std::min(column.width, cap);
  return columns;
}

// A terminal would break each line of a table that is too wide. Each part starts with the first column instead.
std::vector<Columns> in_parts(const Columns& columns, const Style& style) {
  if (!style.wraps || width_of(columns, narrowest_text) <= style.width) return {columns};
  std::vector<Columns> parts{{columns[0]}};
  for (const Column& column : std::span(columns).subspan(1)) {
    Columns& part = parts.back();
    part.push_back(column);
    if (part.size() <= 2 || width_of(part, roomy_text) <= style.width) continue;
    part.pop_back();
    parts.push_back({columns[0], column});
  }
  return parts;
}

std::string aligned(const Line& line, const Columns& columns) {
  std::string text;
  for (const Column& column : columns) {
    const std::string cell = base::clip(line[column.index], column.width);
    const std::string padding(column.width - std::min(column.width, base::display_width(cell)), ' ');
    text.append(column.index == 0 ? 0 : gap, ' ').append(column.is_number ? padding + cell : cell + padding);
  }
  text.erase(text.find_last_not_of(' ') + 1);
  return text;
}

}  // namespace

std::string draw(const Grid& grid, const Style& style) {
  const auto lines = printable_lines(grid);
  std::string text;
  for (const Columns& part : in_parts(measured(grid, lines), style)) {
    const Columns columns = narrowed(part, style.width);
    Line rule(grid.headings.size());
    for (const Column& column : columns) rule[column.index] = base::utf8(std::u32string(column.width, U'─'));
    if (!text.empty()) text += "\n";
    text += style.paint(Ink::bold, aligned(lines[0], columns)) + "\n";
    text += style.paint(Ink::dim, aligned(rule, columns)) + "\n";
    for (const Line& line : std::span(lines).subspan(1)) text += aligned(line, columns) + "\n";
  }
  return text;
}

}  // namespace sleuth::render
