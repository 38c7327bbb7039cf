#include "read/xlsx/sheet.hpp"

#include <algorithm>
#include <format>
#include <map>
#include <mutex>
#include <optional>
#include <utility>

#include "base/error.hpp"
#include "base/text.hpp"
#include "infer/words.hpp"
#include "read/cell_store.hpp"
#include "read/limits.hpp"
#include "read/xlsx/xml.hpp"
#include "table/values.hpp"

namespace sleuth::read::xlsx {
namespace {

/// "C5" is column 2 and row 5. A part that is left out is nothing.
struct Address {
  explicit Address(std::string_view text) {
    std::size_t letters = 0;
    std::size_t number = 0;
    for (; letters < std::min(text.size(), 5UZ) && infer::is_letter(text[letters]); ++letters) {
      number = number * 26 + static_cast<std::size_t>(text[letters] & 0x1F);
    }
    if (letters > 0) column = number - 1;
    digits = text.substr(letters);
  }

  std::optional<std::size_t> column;
  std::string_view digits;
};

/// Cells of one column that are merged, so that only the first has the value.
struct Span {
  std::uint64_t first_row = 0;
  std::uint64_t last_row = 0;
  std::size_t column = 0;
};

struct Label {
  std::string text;
  infer::Origin origin = infer::Origin::text;
};

class Sheet final : public Source {
 public:
  struct Block {
    std::uint64_t offset = 0;
    std::size_t size = 0;
    std::uint64_t rows_before = 0;
  };

  [[nodiscard]] std::size_t block_count() const override { return blocks.size(); }
  [[nodiscard]] std::unique_ptr<Batch> batch() override;
  [[nodiscard]] std::string place() const {
    return std::format("{}, sheet \"{}\"", name, base::printable(base::clip(sheet, 40)));
  }

  std::shared_ptr<const Book> book;
  std::optional<Bytes> xml;
  std::vector<Block> blocks;
  std::vector<Span> spans;               // By first row.
  std::map<std::size_t, Label> carried;  // Of the spans that go on into a later block.
  std::once_flag carried_are_known;
};

class SheetBatch final : public CellStore {
 public:
  explicit SheetBatch(Sheet& sheet) : sheet_(sheet), book_(*sheet.book) {}

  void load(std::size_t block) override {
    if (std::exchange(loaded_, ~0UZ) != block) read_rows(sheet_.blocks[block]);
    loaded_ = block;
  }

  /// Reads, in order, the blocks in which a span starts that goes on into the next.
  void find_carried_labels() {
    auto span = sheet_.spans.begin();
    for (std::size_t block = 0; block + 1 < sheet_.blocks.size(); ++block) {
      const std::uint64_t last_row = sheet_.blocks[block + 1].rows_before;
      bool goes_on = false;
      for (; span != sheet_.spans.end() && span->first_row <= last_row; ++span) goes_on |= span->last_row > last_row;
      if (!goes_on) continue;
      load(block);
      for (const auto& [column, open] : open_spans_) {
        if (sheet_.spans[open.span].last_row > last_row)
          sheet_.carried[open.span] = {std::string(open.label.text()), open.label.origin};
      }
    }
  }

 private:
  struct OpenSpan {
    std::size_t span = 0;
    Cell label;
  };

  void read_rows(const Sheet::Block& block) {
    clear();
    open_spans_.clear();
    row_ = last_filled_row_ = block.rows_before;
    column_ = 0;
    next_span_ = static_cast<std::size_t>(std::ranges::upper_bound(sheet_.spans, row_, {}, &Span::first_row) -
                                          sheet_.spans.begin());
    for (const auto& [index, label] : sheet_.carried) {
      const Span& span = sheet_.spans[index];
      if (span.first_row <= row_ && span.last_row > row_)
        open_spans_[span.column] = {index, keep(label.text, label.origin)};
    }
    const auto text = table::room_for(text_, block.size + table::text_padding).first(block.size);
    sheet_.xml->read(block.offset, text);
    for (Xml xml({text.data(), text.size()}); xml.next();) {
      if (xml.opens("c")) {
        read_cell(xml);
      } else if (xml.opens("row")) {
        row_ = to_index(xml.attribute("r"), row_ + 1);
        column_ = 0;
      } else if (xml.closes("row") && row_ == last_filled_row_ && rows() > 0 && !sheet_.spans.empty()) {
        fill_spans();
      }
    }
  }

  void read_cell(Xml& xml) {
    const std::size_t column = Address(xml.attribute("r")).column.value_or(column_);
    if (column >= limits::columns) throw limits::too_many_columns(std::format("{}, row {}", sheet_.place(), row_));
    column_ = column + 1;
    const std::string_view type = xml.attribute("t");
    const std::size_t style = to_index(xml.attribute("s"));
    std::string_view value;
    bool has_formula = false;
    while (!xml.closes("c") && xml.next()) {
      if (xml.opens("v")) {
        value = xml.text(value_);
      } else if (xml.opens("is")) {
        value_.clear();
        xml.append_string("is", value_);
        value = value_;
      } else {
        has_formula |= xml.opens("f");
      }
    }
    if (value.empty() && has_formula && type != "str" && !std::exchange(has_noted_formulas_, true)) {
      sheet_.note(
          "some formulas have no saved result, so their cells are missing values; open the workbook in a spreadsheet "
          "program and save it",
          true);
    }
    const Cell cell = value.empty() ? Cell{} : cell_of(value, type, style);
    if (cell.empty()) return;
    if (row_ != last_filled_row_ || rows() == 0) start_row();
    first_column_ = std::min(first_column_, column);
    set(column, cell);
  }

  /// Rows without values are not stored, but for one blank row to show the gap.
  void start_row() {
    if (row_ > last_filled_row_ + 1 && last_filled_row_ > 0) add_row(row_ - 1);
    add_row(last_filled_row_ = row_);
    first_column_ = ~0UZ;
  }

  Cell cell_of(std::string_view value, std::string_view type, std::size_t style) {
    if (type == "s") return shared_string(to_index(value, ~0UZ));
    if (type == "e") return {};
    if (type == "b") return keep(value == "0" || value == "false" ? "FALSE" : "TRUE");
    Cell cell{value.data(), static_cast<std::uint32_t>(value.size())};
    if (type.empty() || type == "n") {
      cell = spell_number(value, style < book_.formats.size() ? book_.formats[style] : NumberFormat{},
                          book_.counts_from_1904, spelled_);
    }
    if (cell.data == value_.data() || cell.data == spelled_.data()) cell.data = keep(cell.text()).data;
    return cell;
  }

  [[nodiscard]] Cell shared_string(std::size_t index) const {
    const auto& starts = book_.string_starts;
    if (index >= starts.size() - 1) {
      throw base::Error(std::format("{}, row {}: a cell's text is missing from the workbook", sheet_.place(), row_),
                        "get or save the file again");
    }
    return {book_.strings.data() + starts[index], starts[index + 1] - starts[index]};
  }

  /// An amount that is merged down several rows must be counted once; a number is a label only as an id or a year.
  [[nodiscard]] bool is_label(const Cell& cell, std::size_t column) const {
    if (cell.origin != infer::Origin::number) return !cell.empty();
    const std::size_t number = to_index(cell.text());
    return std::ranges::all_of(cell.text(), infer::is_digit) &&
           (column == first_column_ || (number >= 1900 && number <= 2100));
  }

  void fill_spans() {
    std::erase_if(open_spans_, [&](const auto& open) { return sheet_.spans[open.second.span].last_row < row_; });
    for (const auto& [column, open] : open_spans_) {
      if (!cell(rows() - 1, column).empty()) continue;
      set(column, open.label);
      first_column_ = std::min(first_column_, column);
    }
    for (; next_span_ < sheet_.spans.size() && sheet_.spans[next_span_].first_row <= row_; ++next_span_) {
      const Span& span = sheet_.spans[next_span_];
      const Cell label = cell(rows() - 1, span.column);
      if (span.first_row == row_ && is_label(label, span.column)) open_spans_[span.column] = {next_span_, label};
    }
  }

  Sheet& sheet_;
  const Book& book_;
  std::size_t loaded_ = ~0UZ;
  std::vector<char> text_;
  std::string value_;
  std::string spelled_;
  std::uint64_t row_ = 0;
  std::uint64_t last_filled_row_ = 0;
  std::size_t column_ = 0;        // Of the next cell, if it has no address.
  std::size_t first_column_ = 0;  // That has a value in this row.
  std::size_t next_span_ = 0;
  std::map<std::size_t, OpenSpan> open_spans_;  // By column.
  bool has_noted_formulas_ = false;
};

std::unique_ptr<Batch> Sheet::batch() {
  auto batch = std::make_unique<SheetBatch>(*this);
  std::call_once(carried_are_known, &SheetBatch::find_carried_labels, batch.get());
  return batch;
}

/// The number of the last row of `piece`, given that of the row before it.
std::uint64_t last_row_of(std::string_view piece, std::uint64_t row) {
  // Rows nearly always have numbers, and then the end of the piece is enough.
  const std::size_t near_end = piece.rfind("<row r=\"");
  for (Xml xml(near_end == std::string_view::npos ? piece : piece.substr(near_end)); xml.next();) {
    if (xml.opens("row")) row = to_index(xml.attribute("r"), row + 1);
  }
  return row;
}

void add_merges(std::string_view piece, Sheet& sheet) {
  constexpr std::size_t most_merges_kept = 4096;  // Only the header's are of use.
  for (Xml xml(piece); xml.next();) {
    if (!xml.opens("mergeCell")) continue;
    const std::string_view range = xml.attribute("ref");
    const Address first(range.substr(0, range.find(':')));
    const Address last(range.substr(range.find(':') + 1));
    if (!first.column || !last.column || *first.column >= limits::columns) continue;
    const Span span{to_index(first.digits), to_index(last.digits), *first.column};
    if (span.last_row > span.first_row) sheet.spans.push_back(span);
    if (*last.column > span.column && span.first_row < most_merges_kept && sheet.merges.size() < most_merges_kept) {
      sheet.merges.push_back({span.first_row, span.column, *last.column});
    }
  }
}

}  // namespace

std::shared_ptr<Source> unpack_sheet(const SheetPart& part, std::shared_ptr<const Book> book, std::size_t block_size,
                                     const std::function<void(std::size_t)>& on_progress) {
  const auto sheet = std::make_shared<Sheet>();
  sheet->name = part.file;
  sheet->sheet = part.name;
  sheet->format = "xlsx";
  sheet->book = std::move(book);
  table::ScratchFile copy(part.xml->expected_size());
  std::uint64_t rows = 0;
  bool has_merges = false;
  for_each_piece(*part.xml, "row", block_size, sheet->place(), [&](std::string_view piece) {
    on_progress(piece.size());
    const std::uint64_t last_row = last_row_of(piece, rows);
    const std::size_t rows_end = piece.rfind("row>");
    const std::string_view after_rows = rows_end == std::string_view::npos ? piece : piece.substr(rows_end);
    has_merges |= after_rows.contains("mergeCell");
    if (has_merges) add_merges(after_rows, *sheet);
    if (rows_end == std::string_view::npos) {
      rows = last_row;
      return;
    }
    const std::uint64_t offset = copy.append(piece);
    // A last block that is short joins the one before, so that a footer is not cut in two.
    if (piece.size() < block_size / 2 && !sheet->blocks.empty() && sheet->blocks.back().size <= block_size) {
      sheet->blocks.back().size += piece.size();
    } else {
      sheet->blocks.push_back({offset, piece.size(), rows});
    }
    rows = last_row;
  });
  std::ranges::stable_sort(sheet->spans, {}, &Span::first_row);
  sheet->size = copy.size();
  sheet->xml.emplace(copy, part.file);
  return sheet;
}

}  // namespace sleuth::read::xlsx
