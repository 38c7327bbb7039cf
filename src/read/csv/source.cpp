#include "read/csv/source.hpp"

#include <algorithm>
#include <atomic>
#include <format>
#include <utility>

#include "base/error.hpp"
#include "base/text.hpp"
#include "infer/words.hpp"
#include "read/csv/aligned.hpp"
#include "read/csv/records.hpp"
#include "read/input/encoding.hpp"
#include "read/input/window.hpp"
#include "read/limits.hpp"

namespace sleuth::read::csv {
namespace {

using Cause = ScanEnd::Cause;

static_assert(Window::padding >= scan_padding);

/// Thousands of rows suit the engine, but a block of prose must stay in the processor's cache.
std::size_t block_size_for(const Detection& found) {
  constexpr std::size_t bytes_per_column = 48 << 10;
  constexpr std::size_t fewest_rows = 512;
  constexpr std::size_t most_rows = 4096;
  constexpr std::size_t smallest = 128 << 10;
  constexpr std::size_t largest = 2 << 20;
  const std::size_t size =
      std::clamp(found.width * bytes_per_column, fewest_rows * found.row_size, most_rows * found.row_size);
  return std::clamp(size, smallest, largest);
}

/// A block holds the rows that start within its share of the bytes. Where the first of them starts is known only when
/// the block before has been scanned, so each block guesses, scans, and scans again if the guess turns out wrong.
class CsvSource final : public Source {
 public:
  static constexpr std::uint64_t unknown = ~0ULL;
  static constexpr std::uint64_t never = unknown - 1;  // An earlier block failed.

  CsvSource(Bytes bytes, const Dialect& found, std::uint64_t first_row, std::size_t bytes_per_block)
      : text(std::move(bytes)),
        dialect(found),
        block_size(bytes_per_block),
        starts(std::max<std::size_t>((text.size() + block_size / 2) / block_size, 1) + 1) {
    for (auto& start : starts) start = unknown;
    starts[0] = first_row;
  }

  [[nodiscard]] std::size_t block_count() const override { return starts.size() - 1; }
  [[nodiscard]] std::unique_ptr<Batch> batch() override;
  [[nodiscard]] std::uint64_t line_at(std::uint64_t position) const override {
    return text.line_at(position, line_end());
  }
  [[nodiscard]] char line_end() const { return dialect.cr_ends_lines ? '\r' : '\n'; }

  Bytes text;
  Dialect dialect;
  std::size_t block_size;
  std::vector<std::atomic<std::uint64_t>> starts;
  std::size_t usual_width = 0;
};

class CsvBatch final : public Batch {
 public:
  explicit CsvBatch(CsvSource& source) : source_(source), window_(source.text), records_(source.dialect) {}

  void load(std::size_t block) override {
    if (std::exchange(loaded_, ~0UZ) != block) {
      try {
        find_rows(block);
      } catch (...) {
        publish(block + 1, CsvSource::never);
        throw;
      }
      publish(block + 1, position(rows()));
      check_rows();
    }
    loaded_ = block;
  }

  [[nodiscard]] std::size_t rows() const override { return records_.rows(); }
  [[nodiscard]] std::size_t widest() const override { return records_.widest(); }
  [[nodiscard]] std::size_t narrowest() const override { return records_.narrowest(); }
  [[nodiscard]] std::size_t width(std::size_t row) const override { return records_.width(row); }
  [[nodiscard]] std::uint64_t position(std::size_t row) const override { return origin_ + records_.start_of(row); }
  void gather(std::size_t column, std::span<const std::uint32_t> rows, std::span<Cell> cells) override {
    records_.gather(column, rows, cells);
  }
  void gather_short(std::size_t column, std::span<const std::uint32_t> rows, std::span<Cell> cells,
                    std::size_t size) override {
    records_.gather(column, rows, cells, 2 * size);
  }
  [[nodiscard]] std::uint64_t worded_columns(std::size_t first) const override {
    return records_.worded_columns(first);
  }
  [[nodiscard]] table::Passage passage() const override {
    return source_.text.is_copy() ? table::Passage{} : records_.passage(source_.text.offset_in_file() + origin_);
  }

 private:
  [[nodiscard]] std::string place(std::size_t offset) const {
    return source_.text.place(origin_ + offset, source_.line_end());
  }
  [[nodiscard]] bool has_whole_rest() const { return origin_ + records_.text().size() > source_.text.size(); }

  void publish(std::size_t block, std::uint64_t start) {
    std::uint64_t expected = CsvSource::unknown;
    if (source_.starts[block].compare_exchange_strong(expected, start)) source_.starts[block].notify_all();
  }

  /// Makes the text `size` long or, where the file ends first, ends it with a line feed.
  void read_up_to(std::size_t size) { records_.use(window_.view(origin_, size)); }

  void find_rows(std::size_t block) {
    constexpr std::size_t overhang = 4096;
    const std::uint64_t begin = block * source_.block_size;
    const std::uint64_t end = block + 1 == source_.block_count() ? source_.text.size() : begin + source_.block_size;
    origin_ = block == 0 ? 0 : begin - 1;
    const std::size_t stop = end - origin_;
    read_up_to(stop + overhang);

    auto& start = source_.starts[block];
    std::size_t guess = ~0UZ;
    if (start == CsvSource::unknown) {
      records_.start_at(guess = guess_start());
      records_.scan(stop);
      start.wait(CsvSource::unknown);
    }
    if (start == CsvSource::never) throw base::Error("cannot read " + source_.name);
    if (start - origin_ != guess) records_.start_at(start - origin_);
    finish_scan(stop);
  }

  /// After the first line end; but if the first quote seems to close a cell, after the one that follows it.
  [[nodiscard]] std::size_t guess_start() const {
    const std::string_view text = records_.text();
    const Dialect& dialect = source_.dialect;
    const std::size_t quote = text.substr(0, 16 << 10).find(dialect.quote, 1);
    const bool closes = quote < text.size() - 1 && !dialect.ends_cell(text[quote - 1]) &&
                        text[quote - 1] != dialect.quote &&
                        (dialect.ends_cell(text[quote + 1]) || text[quote + 1] == '\r');
    return std::min(text.find(source_.line_end(), closes ? quote : 0), text.size() - 1) + 1;
  }

  void finish_scan(std::size_t stop) {
    for (ScanEnd end = records_.scan(stop); end.cause != Cause::done; end = records_.scan(stop)) {
      const std::size_t row_start = records_.start_of(rows());
      const std::size_t row_size = records_.text().size() - row_start;
      const bool can_read_on = !has_whole_rest() && row_size <= limits::row_bytes;
      if (end.cells_before > limits::columns) throw limits::too_many_columns(place(row_start));
      if (end.cause != Cause::quote_is_broken && can_read_on) {
        read_up_to(records_.text().size() + row_size + 4096);
      } else if (end.cause == Cause::text_ran_out) {
        throw limits::row_too_long(place(row_start));
      } else {
        pass_stray_quote(end);
      }
    }
  }

  /// Whether the text after the last row starts with a line that has the usual number of cells.
  [[nodiscard]] bool is_followed_by_row() const {
    const std::string_view rest = records_.text().substr(records_.start_of(rows()));
    const auto delimiters =
        std::ranges::count(rest.substr(0, rest.find(source_.line_end())), source_.dialect.delimiter);
    return rest.size() > 1 && static_cast<std::size_t>(delimiters) + 1 == source_.usual_width;
  }

  /// A quote that is never closed is part of the text if its line is a whole row without it.
  void pass_stray_quote(const ScanEnd& stuck) {
    const std::size_t cell_start = stuck.cell_start;
    ScanEnd end = records_.scan_past_quote(cell_start);
    while (end.cause == Cause::text_ran_out && !has_whole_rest() &&
           records_.text().size() - cell_start <= limits::row_bytes) {
      read_up_to(2 * records_.text().size());
      end = records_.scan_past_quote(cell_start);
    }
    if (end.cause == Cause::text_ran_out) throw limits::row_too_long(place(cell_start));
    const bool is_whole = end.cause == Cause::done && width(rows() - 1) == source_.usual_width;
    // A file that stops within its last cell would make a whole row too.
    const bool is_cut_off = stuck.cause == Cause::quote_is_open &&
                            (!is_whole || (stuck.cells_before + 1 == source_.usual_width && !is_followed_by_row()));
    if (is_whole && !is_cut_off) return source_.note("a quote that is never closed was read as an ordinary character");
    throw base::Error(std::format("{}: a quote is opened and never properly closed", place(cell_start)),
                      is_cut_off ? "close it; or, if the file is cut off, get or save it again"
                                 : "close it, and double any quote within a quoted cell");
  }

  void check_rows() {
    records_.measure_widths();
    for (std::size_t row = 0; widest() > limits::columns; ++row) {
      if (width(row) > limits::columns) throw limits::too_many_columns(place(records_.start_of(row)));
    }
    if (rows() == 0) return;
    if (position(rows()) - position(rows() - 1) > limits::row_bytes)
      throw limits::row_too_long(place(records_.start_of(rows() - 1)));
    require_utf8(records_.text().substr(records_.start_of(0), position(rows()) - position(0)), source_.text);
  }

  CsvSource& source_;
  Window window_;
  Records records_;
  std::uint64_t origin_ = 0;  // Of the records' text in the file.
  std::size_t loaded_ = ~0UZ;
};

std::unique_ptr<Batch> CsvSource::batch() { return std::make_unique<CsvBatch>(*this); }

/// Enough whole lines to tell the dialect by.
std::string sample_of(const Bytes& text) {
  constexpr std::size_t enough_lines = 100;
  std::string sample;
  for (std::size_t size = 8 << 10; sample.size() < std::min<std::uint64_t>(text.size(), 1 << 19); size *= 4) {
    sample = text.read(0, size);
    if (std::ranges::count_if(sample, [](char c) { return c == '\n' || c == '\r'; }) >= std::ptrdiff_t{enough_lines})
      break;
  }
  return sample;
}

/// The delimiter that a first line such as "sep=;" names for a spreadsheet, or zero.
char named_delimiter(std::string_view line) {
  if (line.starts_with('"')) line.remove_prefix(1);
  return line.size() >= 5 && line.size() <= 6 + static_cast<std::size_t>(std::ranges::count(line, line[4])) &&
                 infer::is_word(line.substr(0, 4), "sep=") && line[4] > 0
             ? line[4]
             : '\0';
}

/// Without the zeros or the end-of-file character that some programs pad it with.
Bytes without_filler(const Bytes& text) {
  const std::uint64_t start = text.size() - std::min<std::uint64_t>(text.size(), 4096);
  return text.part(0, start + (text.read(start, 4096).find_last_not_of(std::string_view("\0\x1A", 2)) + 1));
}

}  // namespace

std::unique_ptr<Source> open(const Bytes& whole, char delimiter, std::size_t block_size) {
  const Bytes text = without_filler(whole);
  const std::string sample = sample_of(text);
  const std::string_view first_line = std::string_view(sample).substr(0, sample.find_first_of("\r\n"));
  const char named = named_delimiter(first_line);
  const std::size_t first_row = named == 0 ? 0 : std::min(first_line.size() + 1, sample.size());
  const Detection found = detect_dialect(std::string_view(sample).substr(first_row), sample.size() == text.size(),
                                         delimiter != 0 ? delimiter : named);
  if (found.dialect.delimiter == Dialect::none) {
    if (const auto tabbed = aligned_with_tabs(text)) return open(*tabbed, '\t', block_size);
  }
  if (block_size == 0) block_size = block_size_for(found);

  auto source = std::make_unique<CsvSource>(text, found.dialect, first_row, block_size);
  source->usual_width = found.width;
  source->name = text.name();
  source->size = text.size();
  source->delimiter = found.dialect.delimiter;
  source->format = source->delimiter == '\t' ? "tsv" : "csv";
  return source;
}

}  // namespace sleuth::read::csv
