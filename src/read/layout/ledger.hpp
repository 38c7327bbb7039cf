#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "table/blocks.hpp"
#include "table/table.hpp"

namespace sleuth::read::layout {

/// A converted table as the search for totals sees it, one block at a time: figures, and the cells that name a row.
class Ledger {
 public:
  /// With `reads_text`, a column that a stray word has made text has figures too.
  Ledger(const table::Table& table, bool reads_text);

  void load(std::size_t block);

  [[nodiscard]] std::size_t rows() const { return rows_; }
  [[nodiscard]] std::span<const table::Type> types() const { return types_; }
  /// As `Figures`.
  [[nodiscard]] std::span<const double> figures(std::size_t row) const {
    return std::span(figures_).subspan(row * types_.size(), types_.size());
  }

  /// Whether the row lacks a name, date or leading id that most rows have.
  [[nodiscard]] bool has_gap(std::size_t row) const { return (gaps_[row / 64] >> (row % 64) & 1) != 0; }
  [[nodiscard]] bool lacks_name_of_row_above(std::size_t row) const;
  [[nodiscard]] bool is_unnamed(std::size_t row) const { return has_gap(row) && !has_own_name(row); }
  [[nodiscard]] bool has_date(std::size_t row) const;
  /// Its first cell of text, which is likeliest to name its group.
  [[nodiscard]] std::string_view group(std::size_t row) const;
  /// Whether the row could be the sum of the whole table, by the columns' statistics alone.
  [[nodiscard]] bool is_half_of_table(std::size_t row) const;
  /// Whether it could be the sum of a longer table, of which these are some rows.
  [[nodiscard]] bool stands_out(std::size_t row) const;

 private:
  /// Whether it has a name or date that the row above does not.
  [[nodiscard]] bool has_own_name(std::size_t row) const;
  /// Of all the table's rows, in the units of `figures`.
  [[nodiscard]] double sum_of(std::size_t index) const;
  [[nodiscard]] const table::Type& type_of(std::size_t column) const { return table_.columns[column].type; }
  [[nodiscard]] bool is_present(std::size_t row, std::size_t column) const;
  [[nodiscard]] std::string_view text(std::size_t row, std::size_t column) const;
  [[nodiscard]] std::vector<std::uint64_t> validity_of(std::size_t column) const;
  void load_numbers(std::size_t index);
  void load_text_as_numbers(std::size_t index);
  void add_gaps(std::size_t column);

  const table::Table& table_;
  std::vector<std::size_t> figure_columns_;
  std::vector<table::Type> types_;
  std::vector<std::size_t> name_columns_;
  std::size_t block_ = 0;
  std::size_t rows_ = 0;
  std::vector<table::Chunk> chunks_;
  std::vector<double> figures_;
  std::vector<std::int64_t> numbers_;
  std::vector<std::uint64_t> gaps_;
};

}  // namespace sleuth::read::layout
