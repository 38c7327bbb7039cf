#include "read/layout/series.hpp"

#include <algorithm>
#include <charconv>
#include <cstdlib>
#include <optional>
#include <vector>

namespace sleuth::read::layout {
namespace {

std::optional<int> small_integer(std::string_view text) {
  int value = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
  return error == std::errc() && end == text.end() && text.size() <= 4 ? std::optional(value) : std::nullopt;
}

bool is_year(std::optional<int> value) { return value && *value >= 1800 && *value <= 2100; }

/// Whether a row has three years side by side, in even steps.
bool has_run_of_years(const Row& row) {
  for (std::size_t column = 2; column < row.cells.size(); ++column) {
    const auto year = [&](std::size_t back) { return small_integer(row.cells[column - back]); };
    if (is_year(year(0)) && is_year(year(1)) && is_year(year(2)) && year(0) != year(1) &&
        *year(0) - *year(1) == *year(1) - *year(2))
      return true;
  }
  return false;
}

}  // namespace

bool has_series(const Row& row) {
  std::vector<int> values;
  for (std::size_t column = 0; column < row.cells.size(); ++column) {
    if (row.shapes[column] != Shape::number) continue;
    const auto value = small_integer(row.cells[column]);
    if (!value) return false;
    values.push_back(*value);
  }
  if (values.empty()) return false;
  if (std::ranges::all_of(values, is_year)) return true;
  const auto is_gap = [](int left, int right) { return right != left + 1; };
  const bool counts_columns = values[0] == 0 && values.size() == row.filled;  // As pandas writes unnamed ones.
  return values.size() >= (counts_columns ? 2U : 4U) && values[0] <= 1 &&
         std::ranges::adjacent_find(values, is_gap) == values.end();
}

bool has_consecutive_years(const Row& row) {
  if (row.cells.size() < 2) return false;
  const auto last = small_integer(row.cells.back());
  const auto before = small_integer(row.cells[row.cells.size() - 2]);
  return last && before && is_year(last) && std::abs(*last - *before) == 1;
}

bool has_series_as_names(const Row& row, Rows body) {
  if (has_run_of_years(row) &&
      4 * static_cast<std::size_t>(std::ranges::count_if(body, has_run_of_years)) < body.size())
    return true;
  if (!has_series(row)) return false;
  std::size_t alike = 0;
  for (const Row& below : body) {
    bool has_year = false;
    for (std::size_t column = 0; column < row.cells.size(); ++column) {
      has_year |= is_year(small_integer(row.cells[column])) && is_year(small_integer(below.cell(column)));
    }
    alike += has_year || has_series(below) ? 1 : 0;
  }
  return 2 * alike <= body.size() && alike < body.size();
}

}  // namespace sleuth::read::layout
