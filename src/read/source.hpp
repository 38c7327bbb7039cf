// What every format offers: rows of cells, in blocks that can be read in parallel and read again.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <span>
#include <string>
#include <vector>

#include "infer/cell.hpp"
#include "table/values.hpp"

namespace sleuth::read {

using infer::Cell;

/// The cells of one block at a time. One for each thread; it must not outlive its Source.
class Batch {
 public:
  virtual ~Batch() = default;

  /// Replaces the cells. The first time round, blocks must be started in order. Throws an Error that names the place.
  virtual void load(std::size_t block) = 0;

  [[nodiscard]] virtual std::size_t rows() const = 0;
  /// The most cells that a row has, empty ones included.
  [[nodiscard]] virtual std::size_t widest() const = 0;
  /// No row has fewer.
  [[nodiscard]] virtual std::size_t narrowest() const { return 0; }
  [[nodiscard]] virtual std::size_t width(std::size_t row) const = 0;
  /// Fills `cells` with those of one column in `rows`, which ascend. They last until the next `load`.
  virtual void gather(std::size_t column, std::span<const std::uint32_t> rows, std::span<Cell> cells) = 0;
  /// The same, but one that is longer than `size` need not be exact.
  virtual void gather_short(std::size_t column, std::span<const std::uint32_t> rows, std::span<Cell> cells,
                            std::size_t /*size*/) {
    gather(column, rows, cells);
  }
  /// For `Source::line_at`.
  [[nodiscard]] virtual std::uint64_t position(std::size_t row) const = 0;
  /// A bit for each of 64 columns from `first`. It is clear only if every cell is empty, or starts and ends as a figure
  /// does (`infer::bounds_figure`).
  [[nodiscard]] virtual std::uint64_t worded_columns(std::size_t /*first*/) const { return ~0ULL; }
  /// Where the user's own file has the cells that were gathered, if it has them as they are.
  [[nodiscard]] virtual table::Passage passage() const { return {}; }
  /// In a format whose records name their own cells: the name of each column of this block.
  [[nodiscard]] virtual std::span<const std::string> names() const { return {}; }

  [[nodiscard]] Cell cell(std::size_t row, std::size_t column) {
    const auto index = static_cast<std::uint32_t>(row);
    Cell found;
    gather(column, {&index, 1}, {&found, 1});
    return found;
  }
};

/// Cells of one row that a workbook shows as one.
struct Merge {
  std::uint64_t position = 0;
  std::size_t first_column = 0;
  std::size_t last_column = 0;
};

/// A text file, or one sheet.
class Source {
 public:
  virtual ~Source() = default;

  [[nodiscard]] virtual std::size_t block_count() const = 0;
  [[nodiscard]] virtual std::unique_ptr<Batch> batch() = 0;
  /// The line of the file, or row of the sheet, from 1. It may have to read the file up to there.
  [[nodiscard]] virtual std::uint64_t line_at(std::uint64_t position) const { return position; }

  /// "line" or "row".
  [[nodiscard]] std::string line_word() const { return format == "xlsx" ? "row" : "line"; }

  /// From any thread. The same note is kept once.
  void note(const std::string& text, bool is_assumed = false) {
    const std::scoped_lock lock(mutex_);
    notes_[text] = is_assumed;
  }
  /// Each with whether answers must repeat it. For when no batch is loading.
  [[nodiscard]] const std::map<std::string, bool>& notes() const { return notes_; }

  std::string name;  // For messages: the file as the user knows it.
  std::string sheet;
  std::string format;        // As `table::Table` has it.
  std::uint64_t size = 0;    // Of the bytes that the blocks are read from.
  char delimiter = 0;        // If cells are placed only by counting these, so that one too many shifts the rest.
  bool names_cells = false;  // Its records name their own cells, so it has no header and no titles.
  std::vector<Merge> merges;

 private:
  std::mutex mutex_;
  std::map<std::string, bool> notes_;
};

}  // namespace sleuth::read
