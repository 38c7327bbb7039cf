#include "read/csv/records.hpp"

#include <algorithm>
#include <array>

#include "infer/words.hpp"

namespace sleuth::read::csv {
namespace {

constexpr std::string_view byte_order_mark = "\uFEFF";  // Files that were joined have one at each seam.

}  // namespace

void Records::measure_widths() {
  std::uint32_t narrowest = ~0U;
  std::uint32_t widest = 0;
  for (std::size_t row = 0; row < rows(); ++row) {
    const auto cells = static_cast<std::uint32_t>(width(row));
    narrowest = std::min(narrowest, cells);
    widest = std::max(widest, cells);
  }
  narrowest_ = narrowest;
  widest_ = widest;
}

ScanEnd Records::scan_past_quote(std::size_t cell_start) {
  // The scan runs on a copy of the row that has another character there. How long the row is, only the scan can tell.
  const std::size_t start = index_.end();
  for (std::size_t end = cell_start;;) {
    end = std::min(text_.size(), 2 * end - start + 4096);
    char* copy = table::room_for(unescaped_, text_.size() + scan_padding).data();
    text_.copy(copy + start, end - start, start);
    copy[text_.find(dialect_.quote, cell_start)] = '\xFF';
    const ScanEnd found = csv::scan({copy, end}, start + 1, dialect_, index_);
    if (found.cause == ScanEnd::Cause::done || end == text_.size()) return found;
  }
}

std::string_view Records::written(std::size_t row, std::size_t column) const {
  const std::size_t cell = index_.row_starts[row] + column;
  return text().substr(index_.start_of_cell(cell), index_.start_of_cell(cell + 1) - index_.start_of_cell(cell) - 1);
}

void Records::gather(std::size_t column, std::span<const std::uint32_t> rows, std::span<infer::Cell> cells,
                     std::size_t longest_unescaped) {
  if (rows.empty()) return;
  const char* text = text_.begin();
  const std::uint32_t* row_starts = index_.row_starts.data();
  const std::uint32_t* starts = index_.starts.data();
  const char quote = dialect_.quote;
  const bool has_odd_quotes = index_.has_odd_quotes;
  const auto cell_at = [&](std::size_t index) {
    const std::uint32_t start = starts[index];
    const std::uint32_t end = without_dress(starts[index + 1]) - 1;
    if (start < dress::some) [[likely]]
      return infer::Cell{text + start, end - start};
    const infer::Cell cell{text + without_dress(start), end - without_dress(start)};
    const bool may_have_inner_quotes = has_odd_quotes || (start & dress::doubled_quotes) != 0;
    const bool is_just_quoted =
        cell.size >= 2 && cell.data[0] == quote && cell.data[cell.size - 1] == quote && cell.data[1] != '=';
    if (is_just_quoted && (!may_have_inner_quotes || cell.size - 2 > longest_unescaped))
      return infer::Cell{cell.data + 1, cell.size - 2};
    return undress(cell.text(), may_have_inner_quotes);
  };
  infer::Cell* out = cells.data();
  if (const std::size_t step = widest_;
      narrowest_ == step && column < step && rows.back() - rows.front() + 1 == rows.size()) {
    const std::size_t end = row_starts[rows.back() + 1];
    for (std::size_t index = row_starts[rows.front()] + column; index < end; index += step) *out++ = cell_at(index);
    return;
  }
  for (const std::uint32_t row : rows) {
    const std::size_t index = row_starts[row] + column;
    *out++ = index < row_starts[row + 1] ? cell_at(index) : infer::Cell{text};
  }
}

std::uint64_t Records::worded_columns(std::size_t first) const {
  // An empty cell has separators where another has its ends. They could be a cell's own only within quotes.
  std::array<std::uint8_t, 256> is_wordy{};
  for (std::size_t byte = 0; byte < is_wordy.size(); ++byte) {
    const auto c = static_cast<char>(byte);
    is_wordy[byte] = infer::bounds_figure(c) || dialect_.ends_cell(c) ? 0 : 1;
  }
  const auto* text = reinterpret_cast<const unsigned char*>(text_.begin());
  std::array<std::uint32_t, 64> found{};
  for (std::size_t row = 0; row < rows(); ++row) {
    const std::size_t count = std::min(width(row) - std::min(width(row), first), found.size());
    const std::size_t cell = index_.row_starts[row] + first;
    for (std::size_t i = 0; i < count; ++i) {
      found[i] |= is_wordy[text[index_.start_of_cell(cell + i)]] |
                  is_wordy[text[std::max(index_.start_of_cell(cell + i + 1), 2UZ) - 2]];
    }
  }
  std::uint64_t columns = 0;
  for (std::size_t i = 0; i < found.size(); ++i) columns |= std::uint64_t{found[i]} << i;
  return columns;
}

table::Passage Records::passage(std::uint64_t offset) const {
  if (dialect_.backslash_escapes || has_odd_cells_) return {};
  return {text_, offset, unescaped_.data(), dialect_.quote};
}

infer::Cell Records::undress(std::string_view cell, bool may_have_inner_quotes) {
  if (cell.starts_with(byte_order_mark)) cell.remove_prefix(byte_order_mark.size());
  while (!cell.empty() && dialect_.is_padding(cell.back())) cell.remove_suffix(1);
  while (!cell.empty() && dialect_.is_padding(cell.front())) cell.remove_prefix(1);
  if (cell.size() >= 2 && cell.front() == dialect_.quote && cell.back() == dialect_.quote) {
    cell = {cell.data() + 1, cell.size() - 2};
    if (may_have_inner_quotes) cell = unescape(cell);
  }
  // ="0123" is how a program makes a spreadsheet keep the zero.
  if (cell.size() >= 3 && cell.starts_with("=\"") && cell.find('"', 2) == cell.size() - 1) {
    cell = cell.substr(2, cell.size() - 3);
    has_odd_cells_ = true;
  }
  return {cell.data(), static_cast<std::uint32_t>(cell.size())};
}

std::string_view Records::unescape(std::string_view quoted) {
  const char escape = dialect_.backslash_escapes ? '\\' : dialect_.quote;
  const auto next_special = [&](std::size_t from) {
    return escape == dialect_.quote ? quoted.find(escape, from)
                                    : quoted.find_first_of(std::array{dialect_.quote, escape}.data(), from, 2);
  };
  std::size_t special = next_special(0);
  if (special == std::string_view::npos) return quoted;
  char* const start =
      table::room_for(unescaped_, text_.size() + scan_padding).data() + (quoted.begin() - text_.begin());
  char* out = start;
  std::size_t copied = 0;
  while (special < quoted.size() - 1) {
    const bool escapes = quoted[special + 1] == dialect_.quote || quoted[special + 1] == quoted[special];
    if (escapes) {
      out += quoted.copy(out, special - copied, copied);
      copied = special + 1;
    }
    special = next_special(special + (escapes ? 2 : 1));
  }
  return {start, out + quoted.copy(out, quoted.size(), copied)};
}

}  // namespace sleuth::read::csv
