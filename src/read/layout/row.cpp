#include "read/layout/row.hpp"

#include <algorithm>
#include <array>
#include <format>

#include "base/text.hpp"
#include "infer/words.hpp"

namespace sleuth::read::layout {

bool Row::is_all_text() const {
  return std::ranges::none_of(shapes, [](Shape shape) { return shape == Shape::number || shape == Shape::moment; });
}

std::string Row::quoted() const { return std::format("\"{}\"", base::printable(base::clip(cell(first), 40))); }

Row read_row(Batch& batch, std::size_t index) {
  Row row{.index = index, .position = batch.position(index), .width = batch.width(index)};
  for (std::size_t column = 0; column < row.width; ++column) {
    const std::string_view text = infer::trimmed(batch.cell(index, column).text());
    if (text.empty()) continue;
    if (row.filled++ == 0) row.first = column;
    row.cells.resize(column);
    row.shapes.resize(column);
    row.cells.push_back(text);
    row.shapes.push_back(infer::shape_of(text));
  }
  return row;
}

bool is_blank(Batch& batch, std::size_t index, std::size_t from_column) {
  constexpr std::size_t shortest_rule = 5;
  std::size_t strokes = 0;
  for (std::size_t column = from_column, width = batch.width(index); column < width; ++column) {
    const std::string_view text = infer::trimmed(batch.cell(index, column).text());
    if (text.size() == 1 || !std::ranges::all_of(text, is_stroke)) return false;
    strokes += text.size();
  }
  return strokes == 0 || strokes >= shortest_rule;
}

Profile::Profile(std::span<const Row> rows) {
  // Beside fuller rows, one with a single cell is a note or a heading.
  const bool has_fuller_rows = std::ranges::any_of(rows, [](const Row& row) { return row.filled > 1; });
  std::vector<std::array<std::size_t, 6>> counts;
  for (const Row& row : rows) {
    if (has_fuller_rows && row.filled == 1) continue;
    counts.resize(std::max(counts.size(), row.shapes.size()));
    for (std::size_t column = 0; column < row.shapes.size(); ++column) {
      ++counts[column][static_cast<std::size_t>(row.shapes[column])];
    }
  }
  for (const auto& count : counts) {
    const auto of = [&](Shape shape) { return count[static_cast<std::size_t>(shape)]; };
    const Shape commonest = std::ranges::max({Shape::number, Shape::moment, Shape::boolean}, {}, of);
    shapes_.push_back(of(commonest) > of(Shape::text) ? commonest : Shape::text);
  }
}

Profile::Fit Profile::fit(const Row& row) const {
  Fit fit;
  for (std::size_t column = 0; column < row.shapes.size(); ++column) {
    const Shape found = row.shapes[column];
    if (is_typed(column) && found != Shape::empty && found != Shape::marker)
      ++(found == shape(column) ? fit.same : fit.other);
  }
  return fit;
}

bool Profile::has_typed() const {
  return std::ranges::any_of(shapes_, [](Shape shape) { return shape != Shape::text; });
}

}  // namespace sleuth::read::layout
