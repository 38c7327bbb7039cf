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

std::vector<Row> read_head(Batch& batch, std::size_t from, std::size_t end) {
  constexpr std::size_t most_rows = 160;
  constexpr std::size_t fewest_full_rows = 24;
  constexpr std::size_t enough_cells = 400;
  std::vector<Row> rows;
  std::size_t cells = 0;
  std::size_t alike = 0;  // How many rows in a run have been as wide, and of more than a name and a value.
  for (std::size_t index = from; index < std::min(end, batch.rows()) && rows.size() < most_rows; ++index) {
    if (is_blank(batch, index)) continue;
    Row row = read_row(batch, index);
    row.follows_blank = !rows.empty() && rows.back().index + 1 != index;
    alike = row.filled > 3 && !rows.empty() && row.width == rows.back().width ? alike + 1 : 0;
    cells += row.filled;
    rows.push_back(std::move(row));
    if (alike >= fewest_full_rows && cells >= enough_cells) break;
  }
  return rows;
}

bool is_blank(Batch& batch, std::size_t index, std::size_t from_column) {
  constexpr std::size_t shortest_rule = 5;
  constexpr std::size_t most_stars = 5;  // Of a rating.
  std::size_t strokes = 0;
  for (std::size_t column = from_column, width = batch.width(index); column < width; ++column) {
    const std::string_view text = infer::trimmed(batch.cell(index, column).text());
    const bool may_be_value = text.size() == 1 || (text.size() <= most_stars && text.contains('*'));
    if (may_be_value || !std::ranges::all_of(text, is_stroke)) return false;
    strokes += text.size();
  }
  return strokes == 0 || strokes >= shortest_rule;
}

Profile::Profile(Rows rows) {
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

std::size_t Profile::typed_columns() const {
  return shapes_.size() - static_cast<std::size_t>(std::ranges::count(shapes_, Shape::text));
}

}  // namespace sleuth::read::layout
