// Rows as the search for headers and footers sees them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "infer/shape.hpp"
#include "read/source.hpp"

namespace sleuth::read::layout {

using infer::Shape;

/// A row that is not blank. Its cells view the batch.
struct Row {
  std::size_t index = 0;  // In the batch.
  std::uint64_t position = 0;
  std::vector<std::string_view> cells;  // Trimmed, and up to the last that is filled.
  std::vector<Shape> shapes;
  std::size_t width = 0;  // Empty cells at the end included.
  std::size_t first = 0;  // The first cell that is filled.
  std::size_t filled = 0;
  bool follows_blank = false;

  [[nodiscard]] std::string_view cell(std::size_t column) const { return column < cells.size() ? cells[column] : ""; }
  [[nodiscard]] Shape shape(std::size_t column) const { return column < shapes.size() ? shapes[column] : Shape::empty; }
  [[nodiscard]] bool is_all_text() const;
  /// Its start, in quotes, for a note.
  [[nodiscard]] std::string quoted() const;
};

using Rows = std::span<const Row>;

[[nodiscard]] Row read_row(Batch& batch, std::size_t index);
/// Enough rows to judge a table by: the first that are not blank, from row `from` to before row `end` of the batch.
[[nodiscard]] std::vector<Row> read_head(Batch& batch, std::size_t from, std::size_t end);

[[nodiscard]] constexpr bool is_stroke(char c) {
  return c == '-' || c == '=' || c == '_' || c == ':' || c == '+' || c == '*';
}
/// A line that is ruled with strokes, as under a header, counts as blank.
[[nodiscard]] bool is_blank(Batch& batch, std::size_t index, std::size_t from_column = 0);

/// What most cells of each column are: numbers, dates, booleans, or else text.
class Profile {
 public:
  Profile() = default;
  explicit Profile(Rows rows);

  struct Fit {
    std::size_t same = 0;   // Typed columns in which the row has that type.
    std::size_t other = 0;  // Those in which it has something else, a missing value aside.
  };

  [[nodiscard]] Fit fit(const Row& row) const;
  [[nodiscard]] bool is_typed(std::size_t column) const { return shape(column) != Shape::text; }
  [[nodiscard]] std::size_t typed_columns() const;
  [[nodiscard]] bool has_typed() const { return typed_columns() > 0; }
  [[nodiscard]] Shape shape(std::size_t column) const {
    return column < shapes_.size() ? shapes_[column] : Shape::text;
  }

 private:
  std::vector<Shape> shapes_;
};

}  // namespace sleuth::read::layout
