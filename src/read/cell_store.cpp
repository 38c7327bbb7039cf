#include "read/cell_store.hpp"

#include <algorithm>

#include "table/values.hpp"

namespace sleuth::read {

void CellStore::clear() {
  rows_.clear();
  for (auto& column : columns_) column.clear();
  widest_ = 0;
  pages_.resize(std::min(pages_.size(), 1UZ));
  page_used_ = 0;
}

void CellStore::add_column(std::size_t column) {
  widest_ = std::max(widest_, column + 1);
  if (columns_.size() < widest_) columns_.resize(widest_);
}

Cell CellStore::keep(std::string_view text, infer::Origin origin) {
  constexpr std::size_t page_size = 64 << 10;
  if (pages_.empty() || page_used_ + text.size() + table::text_padding > pages_.back().size()) {
    pages_.emplace_back(std::max(page_size, text.size() + table::text_padding));
    page_used_ = 0;
  }
  char* copy = pages_.back().data() + page_used_;
  std::ranges::copy(text, copy);
  page_used_ += text.size();
  return {copy, static_cast<std::uint32_t>(text.size()), origin};
}

void CellStore::gather(std::size_t column, std::span<const std::uint32_t> rows, std::span<Cell> cells) {
  static constexpr char nothing[table::text_padding] = {};
  if (column >= widest_ || rows.empty()) {
    std::fill_n(cells.begin(), rows.size(), Cell{nothing});
    return;
  }
  const std::vector<Placed>& stored = columns_[column];
  if (stored.size() == rows_.size()) {
    std::ranges::transform(rows, cells.begin(), [&](std::uint32_t row) { return stored[row].cell; });
    return;
  }
  auto next = std::ranges::lower_bound(stored, rows[0], {}, &Placed::row);
  for (std::size_t i = 0; i < rows.size(); ++i) {
    while (next != stored.end() && next->row < rows[i]) ++next;
    cells[i] = next != stored.end() && next->row == rows[i] ? (next++)->cell : Cell{nothing};
  }
}

}  // namespace sleuth::read
