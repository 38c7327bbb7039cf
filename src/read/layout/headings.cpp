#include "read/layout/headings.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "read/layout/captions.hpp"

namespace sleuth::read::layout {
namespace {

/// The label in `row` that stands over `column` of the header's last row.
std::string_view label_over(const Row& row, std::size_t column, const Row& last, std::span<const Merge> merges) {
  if (!row.cell(column).empty() || &row == &last) return row.cell(column);
  bool has_merges = false;
  for (const Merge& merge : merges) {
    if (merge.position != row.position) continue;
    if (merge.first_column <= column && column <= merge.last_column) return row.cell(merge.first_column);
    has_merges = true;
  }
  // Saved as text, a merged label leaves blanks after it. Where names repeat, one that does not is in no group.
  const std::string_view name = last.cell(column);
  if (has_merges || name.empty()) return {};
  std::size_t start = column;
  while (start > 0 && row.cell(start).empty()) --start;
  const auto is_repeated = [&](std::size_t at) { return std::ranges::count(last.cells, last.cell(at)) > 1; };
  const bool is_beyond = column >= row.cells.size() && is_repeated(start) && !is_repeated(column);
  return last.cell(start).empty() || is_beyond ? "" : row.cell(start);
}

/// Whether `label` starts by repeating `header`, as "Start Date" does under "StartDate".
bool spells_out(std::string_view label, std::string_view header) {
  const std::string words = base::snake_case(label) + '_';
  const std::string name = base::snake_case(header);
  return !name.empty() && (words.starts_with(name + '_') || base::replace_all(words, "_", "") == name);
}

}  // namespace

std::vector<std::string> join_header(Rows rows, std::span<const Merge> merges) {
  while (rows.size() > 1 && says_nothing(rows.back())) rows = rows.first(rows.size() - 1);
  std::vector<std::string> headers;
  for (const Row& row : rows) headers.resize(std::max(headers.size(), row.cells.size()));
  for (std::size_t column = 0; std::string& header : headers) {
    std::string_view previous;
    for (const Row& row : rows) {
      const std::string_view label = label_over(row, column, rows.back(), merges);
      if (label.empty() || label == previous || (!header.empty() && is_filler(label))) continue;
      if (!header.empty() && spells_out(label, header)) header.clear();
      header.append(header.empty() ? "" : " ").append(label);
      previous = label;
    }
    ++column;
  }
  return headers;
}

}  // namespace sleuth::read::layout
