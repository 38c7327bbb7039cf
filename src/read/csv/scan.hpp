// Finds where cells and rows end, and nothing of what they mean.
//
// A quote opens only at the start of a cell (padding and an = may come first) or straight after a closing one, which
// makes "" a quote. Any other is an ordinary character, as in 3/4" pipe.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "read/csv/dialect.hpp"

namespace sleuth::read::csv {

/// The scan reads this far past the end of its text.
inline constexpr std::size_t scan_padding = 128;

/// What a cell may have besides its value, as bits above those of its start.
namespace dress {
enum : std::uint32_t {
  some = 1U << 30,  // Padding or a quote, at its start or its end.
  doubled_quotes = 1U << 31,
};
}  // namespace dress

[[nodiscard]] constexpr std::uint32_t without_dress(std::uint32_t start) { return start & (dress::some - 1); }

/// The vectors are buffers, and may be longer than what they hold.
struct Index {
  std::vector<std::uint32_t> starts;      // Of each cell, with its dress. It ends at the separator before the next.
  std::vector<std::uint32_t> row_starts;  // Row r has the cells from row_starts[r] to before row_starts[r + 1].
  std::size_t rows = 0;
  bool has_odd_quotes = false;  // If so, any quoted cell may have others within it, whatever its dress.

  /// Empties it, for text whose first row starts at `start`.
  void reset(std::size_t start);
  [[nodiscard]] std::size_t start_of_cell(std::size_t cell) const { return without_dress(starts[cell]); }
  [[nodiscard]] std::size_t start_of_row(std::size_t row) const { return start_of_cell(row_starts[row]); }
  /// Where the next row starts.
  [[nodiscard]] std::size_t end() const { return start_of_row(rows); }
};

struct ScanEnd {
  enum class Cause {
    done,
    text_ran_out,
    quote_is_open,    // The text ran out within quotes.
    quote_is_broken,  // It ran over a line end and then closed in the middle of a cell, so it was likely no quote.
  };

  Cause cause = Cause::done;
  std::size_t cell_start = 0;    // Of the cell that it could not finish.
  std::size_t cells_before = 0;  // In that cell's row.
};

/// Adds the whole rows of `text` that follow those in `index` and start before `stop`.
ScanEnd scan(std::string_view text, std::size_t stop, const Dialect& dialect, Index& index);

}  // namespace sleuth::read::csv
