#include "read/csv/records.hpp"

#include "table/values.hpp"

namespace sleuth::read::csv {
namespace {

constexpr std::string_view byte_order_mark = "\uFEFF";  // Files that were joined have one at each seam.

}  // namespace

Records::Records(const Dialect& dialect) : dialect_(dialect) {
  for (const char c : {' ', '\t', '\r', dialect.quote, byte_order_mark[0]}) {
    may_dress_[static_cast<unsigned char>(c)] = !dialect.ends_cell(c);
  }
}

std::span<char> Records::resize(std::size_t size) {
  size_ = size;
  return table::room_for(buffer_, size + scan_padding).first(size);
}

ScanEnd Records::scan_past_quote(std::size_t cell_start) {
  char& quote = buffer_[text().find(dialect_.quote, cell_start)];
  quote = '\xFF';
  const ScanEnd end = scan(index_.end() + 1);
  quote = dialect_.quote;
  return end;
}

std::string_view Records::written(std::size_t row, std::size_t column) const {
  const std::uint32_t* bounds = &index_.bounds[index_.row_starts[row] + column];
  return text().substr(bounds[0] + 1U, bounds[1] - bounds[0] - 1U);
}

void Records::gather(std::size_t column, std::span<const std::uint32_t> rows, std::span<infer::Cell> cells) {
  const char* text = buffer_.data();
  const std::uint32_t* row_starts = index_.row_starts.data();
  const std::uint32_t* bounds = index_.bounds.data();
  infer::Cell* out = cells.data();
  for (const std::uint32_t row : rows) {
    const std::size_t index = row_starts[row] + column;
    if (index >= row_starts[row + 1]) [[unlikely]] {
      *out++ = {text};
      continue;
    }
    const char* start = text + (bounds[index] + 1U);
    const std::uint32_t size = bounds[index + 1] - bounds[index] - 1;
    // For an empty cell both are the separator after it, which is never one of these bytes.
    const auto first = static_cast<unsigned char>(start[0]);
    const auto last = static_cast<unsigned char>(start[size - (size != 0 ? 1 : 0)]);
    *out++ = may_dress_[first] || may_dress_[last] ? undress({start, size}) : infer::Cell{start, size};
  }
}

infer::Cell Records::undress(std::string_view cell) {
  if (cell.starts_with(byte_order_mark)) cell.remove_prefix(byte_order_mark.size());
  while (!cell.empty() && dialect_.is_padding(cell.back())) cell.remove_suffix(1);
  while (!cell.empty() && dialect_.is_padding(cell.front())) cell.remove_prefix(1);
  if (cell.size() >= 2 && cell.front() == dialect_.quote && cell.back() == dialect_.quote) {
    cell = {cell.data() + 1, cell.size() - 2};
    if (index_.has_inner_quotes) cell = unescape(cell);
  }
  // ="0123" is how a program makes a spreadsheet keep the zero.
  if (cell.size() >= 3 && cell.starts_with("=\"") && cell.find('"', 2) == cell.size() - 1) {
    cell = cell.substr(2, cell.size() - 3);
  }
  return {cell.data(), static_cast<std::uint32_t>(cell.size())};
}

std::string_view Records::unescape(std::string_view quoted) {
  const char escape = dialect_.backslash_escapes ? '\\' : dialect_.quote;
  if (!quoted.contains(dialect_.quote) && (escape == dialect_.quote || !quoted.contains(escape))) return quoted;
  char* const start = table::room_for(unescaped_, buffer_.size()).data() + (quoted.data() - buffer_.data());
  char* out = start;
  for (std::size_t i = 0; i < quoted.size(); ++i) {
    const char c = quoted[i];
    if ((c == dialect_.quote || c == escape) && i + 1 < quoted.size() &&
        (quoted[i + 1] == dialect_.quote || quoted[i + 1] == c)) {
      ++i;
    }
    *out++ = quoted[i];
  }
  return {start, out};
}

}  // namespace sleuth::read::csv
