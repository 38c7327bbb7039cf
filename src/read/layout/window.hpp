#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

#include "read/source.hpp"

namespace sleuth::read::layout {

/// The rows of a block and then of the next, so that a header is judged alike wherever a block ends.
class Window final : public Batch {
 public:
  explicit Window(Source& source) : source_(source), first_(source.batch()), second_(source.batch()) {}

  void load(std::size_t block) override {
    if (block == block_ + 1) first_.swap(second_);  // A batch does not read again what it holds.
    block_ = block;
    first_->load(block);
    if (has_second()) second_->load(block + 1);
  }

  /// How many of the rows are the first block's.
  [[nodiscard]] std::size_t seam() const { return first_->rows(); }

  [[nodiscard]] std::size_t rows() const override { return seam() + (has_second() ? second_->rows() : 0); }
  [[nodiscard]] std::size_t widest() const override {
    return std::max(first_->widest(), has_second() ? second_->widest() : 0);
  }
  [[nodiscard]] std::size_t width(std::size_t row) const override {
    return row < seam() ? first_->width(row) : second_->width(row - seam());
  }
  [[nodiscard]] std::uint64_t position(std::size_t row) const override {
    return row < seam() ? first_->position(row) : second_->position(row - seam());
  }
  void gather(std::size_t column, std::span<const std::uint32_t> rows, std::span<Cell> cells) override {
    for (std::size_t i = 0; i < rows.size(); ++i)
      cells[i] = rows[i] < seam() ? first_->cell(rows[i], column) : second_->cell(rows[i] - seam(), column);
  }

 private:
  [[nodiscard]] bool has_second() const { return block_ + 1 < source_.block_count(); }

  const Source& source_;
  std::unique_ptr<Batch> first_;
  std::unique_ptr<Batch> second_;
  std::size_t block_ = 0;
};

}  // namespace sleuth::read::layout
