#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <span>
#include <string_view>
#include <vector>

#include "read/source.hpp"

namespace sleuth::read {

/// A Batch for formats whose cells come one by one, each saying where it belongs. Empty cells take no room.
class CellStore : public Batch {
 public:
  [[nodiscard]] std::size_t rows() const final { return rows_.size(); }
  [[nodiscard]] std::size_t widest() const final { return widest_; }
  [[nodiscard]] std::size_t width(std::size_t row) const final { return rows_[row].width; }
  [[nodiscard]] std::uint64_t position(std::size_t row) const final { return rows_[row].position; }
  void gather(std::size_t column, std::span<const std::uint32_t> rows, std::span<Cell> cells) final;

 protected:
  void clear();
  void add_row(std::uint64_t position) { rows_.push_back({position}); }
  /// Makes `column` one of the batch's, though it may get no cell.
  void add_column(std::size_t column);
  /// Sets a cell of the last row.
  [[gnu::always_inline]] void set(std::size_t column, const Cell& cell) {
    if (column >= widest_) add_column(column);
    std::vector<Placed>& stored = columns_[column];
    const auto row = static_cast<std::uint32_t>(rows_.size() - 1);
    rows_.back().width = std::max(rows_.back().width, column + 1);
    if (!stored.empty() && stored.back().row == row) stored.pop_back();
    stored.emplace_back(cell, row);
  }
  /// A copy of `text` that lasts until `clear`.
  [[nodiscard]] Cell keep(std::string_view text, infer::Origin origin = infer::Origin::text);

 private:
  struct Row {
    std::uint64_t position = 0;
    std::size_t width = 0;
  };
  struct Placed {
    Cell cell;
    std::uint32_t row = 0;
  };

  std::vector<Row> rows_;
  std::vector<std::vector<Placed>> columns_;
  std::size_t widest_ = 0;
  std::deque<std::vector<char>> pages_;
  std::size_t page_used_ = 0;
};

}  // namespace sleuth::read
