#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "infer/cell.hpp"
#include "read/csv/dialect.hpp"
#include "read/csv/scan.hpp"
#include "table/values.hpp"

namespace sleuth::read::csv {

/// A stretch of a file's text, and the cells that have been found in it.
class Records {
 public:
  explicit Records(const Dialect& dialect) : dialect_(dialect) {}

  /// The cells found so far are kept, so it must start as the last text did. It needs `scan_padding` after it.
  void use(std::string_view text) { text_ = text; }
  [[nodiscard]] std::string_view text() const { return text_; }

  void start_at(std::size_t start) {
    index_.reset(start);
    has_odd_cells_ = false;
  }
  /// As `csv::scan`.
  ScanEnd scan(std::size_t stop) { return csv::scan(text(), stop, dialect_, index_); }
  /// Adds one row, taking the quote that opens the cell at `cell_start` for an ordinary character.
  ScanEnd scan_past_quote(std::size_t cell_start);

  /// For when the scanning is done. It lets `gather` step through rows that are all as wide.
  void measure_widths();
  [[nodiscard]] std::size_t narrowest() const { return narrowest_; }
  [[nodiscard]] std::size_t widest() const { return widest_; }

  [[nodiscard]] std::size_t rows() const { return index_.rows; }
  [[nodiscard]] std::size_t width(std::size_t row) const { return index_.row_starts[row + 1] - index_.row_starts[row]; }
  /// Where a row starts in the text; for `rows()`, where the last one ends.
  [[nodiscard]] std::size_t start_of(std::size_t row) const { return index_.start_of_row(row); }

  /// A cell with its padding and quotes.
  [[nodiscard]] std::string_view written(std::size_t row, std::size_t column) const;
  /// As `Batch::gather`: the cells without them. One that is written longer than `longest_unescaped` may keep its
  /// inner quotes doubled.
  void gather(std::size_t column, std::span<const std::uint32_t> rows, std::span<infer::Cell> cells,
              std::size_t longest_unescaped = ~0UZ);
  /// As `Batch::worded_columns`.
  [[nodiscard]] std::uint64_t worded_columns(std::size_t first) const;
  /// As `Batch::passage`, for a text that starts at `offset` in its file.
  [[nodiscard]] table::Passage passage(std::uint64_t offset) const;

 private:
  [[gnu::noinline]] infer::Cell undress(std::string_view cell, bool may_have_inner_quotes);
  std::string_view unescape(std::string_view quoted);

  Dialect dialect_;
  std::string_view text_;
  std::vector<char> unescaped_;  // A cell that needs it is rewritten here, at the offset that it has in the text.
  bool has_odd_cells_ = false;   // Some were rewritten for more than their doubled quotes.
  Index index_;
  std::size_t narrowest_ = ~0UZ;
  std::size_t widest_ = 0;
};

}  // namespace sleuth::read::csv
