#include "read/layout/ledger.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdlib>
#include <string>

#include "infer/number.hpp"
#include "table/format.hpp"

namespace sleuth::read::layout {
namespace {

using table::Kind;

constexpr std::size_t most_figures = 24;  // From each end of a wide table.
constexpr std::size_t most_names = 8;
constexpr double leeway = 1e-3;  // For rounding.

std::size_t numbers_among(const std::vector<std::string>& texts, char mark) {
  return static_cast<std::size_t>(std::ranges::count_if(texts, [&](const std::string& text) {
    const auto number = infer::parse_number(text, mark);
    return number && !number->is_code;
  }));
}

bool is_mostly_numbers(const table::Column& column) {
  const auto& samples = column.stats.samples;
  return column.type.kind == Kind::text &&
         2 * std::max(numbers_among(samples, '.'), numbers_among(samples, ',')) > samples.size();
}

}  // namespace

Ledger::Ledger(const table::Table& table, bool reads_text) : table_(table) {
  for (std::size_t i = 0; i < table.columns.size(); ++i) {
    const bool has_figures = type_of(i).is_number() || (reads_text && is_mostly_numbers(table.columns[i]));
    if (has_figures) figure_columns_.push_back(i);
    if (!type_of(i).is_number() && name_columns_.size() < most_names) name_columns_.push_back(i);
  }
  if (figure_columns_.size() > 2 * most_figures)
    figure_columns_.erase(figure_columns_.begin() + most_figures, figure_columns_.end() - most_figures);
  for (const std::size_t column : figure_columns_)
    types_.push_back(type_of(column).is_number() ? type_of(column) : table::Type{.kind = Kind::real});
}

void Ledger::load(std::size_t block) {
  if (block == block_ && rows_ > 0) return;
  block_ = block;
  rows_ = table_.blocks->rows_in(block);
  chunks_.clear();
  for (std::size_t i = 0; i < table_.columns.size(); ++i) chunks_.push_back(table_.blocks->chunk(block, i));
  figures_.resize(rows_ * types_.size());
  for (std::size_t i = 0; i < types_.size(); ++i)
    type_of(figure_columns_[i]).is_number() ? load_numbers(i) : load_text_as_numbers(i);
  gaps_.assign(table::format::validity_words(rows_), 0);
  for (const std::size_t column : name_columns_) add_gaps(column);
  add_gaps(0);
}

void Ledger::load_numbers(std::size_t index) {
  numbers_.resize(rows_);
  chunks_[figure_columns_[index]].read(0, std::span(numbers_));
  const std::vector<std::uint64_t> validity = validity_of(figure_columns_[index]);
  const bool is_real = types_[index].kind == Kind::real;
  for (std::size_t row = 0; row < rows_; ++row) {
    const double figure = is_real ? std::bit_cast<double>(numbers_[row]) : static_cast<double>(numbers_[row]);
    figures_[row * types_.size() + index] = (validity[row / 64] >> (row % 64) & 1) != 0 ? figure : NAN;
  }
}

void Ledger::load_text_as_numbers(std::size_t index) {
  const auto& samples = table_.columns[figure_columns_[index]].stats.samples;
  const char mark = numbers_among(samples, ',') > numbers_among(samples, '.') ? ',' : '.';
  std::vector<std::string_view> texts(rows_);
  chunks_[figure_columns_[index]].read(0, std::span(texts));
  for (std::size_t row = 0; row < rows_; ++row) {
    const auto number = infer::parse_number(texts[row], mark);
    figures_[row * types_.size() + index] = number ? number->real() : NAN;
  }
}

void Ledger::add_gaps(std::size_t column) {
  if (2 * table_.columns[column].stats.null_count >= table_.row_count) return;
  const std::vector<std::uint64_t> validity = validity_of(column);
  for (std::size_t i = 0; i < gaps_.size(); ++i) gaps_[i] |= ~validity[i];
}

std::vector<std::uint64_t> Ledger::validity_of(std::size_t column) const {
  std::vector<std::uint64_t> validity(table::format::validity_words(rows_));
  chunks_[column].read_validity(0, validity);
  return validity;
}

bool Ledger::is_present(std::size_t row, std::size_t column) const {
  std::uint64_t word = 0;
  chunks_[column].read_validity(row / 64 * 64, {&word, 1});
  return (word >> (row % 64) & 1) != 0;
}

std::string_view Ledger::text(std::size_t row, std::size_t column) const {
  std::string_view text;
  chunks_[column].read(row, {&text, 1});
  return text;
}

bool Ledger::lacks_name_of_row_above(std::size_t row) const {
  return row > 0 && std::ranges::any_of(name_columns_, [&](std::size_t column) {
           return !is_present(row, column) && is_present(row - 1, column);
         });
}

bool Ledger::has_own_name(std::size_t row) const {
  return std::ranges::any_of(name_columns_, [&](std::size_t column) {
    return is_present(row, column) &&
           (row == 0 || type_of(column).kind != Kind::text || text(row, column) != text(row - 1, column));
  });
}

bool Ledger::has_date(std::size_t row) const {
  return std::ranges::any_of(name_columns_,
                             [&](std::size_t column) { return type_of(column).is_dated() && is_present(row, column); });
}

std::string_view Ledger::group(std::size_t row) const {
  const auto column =
      std::ranges::find_if(name_columns_, [&](std::size_t at) { return type_of(at).kind == Kind::text; });
  return column == name_columns_.end() ? "" : text(row, *column);
}

double Ledger::sum_of(std::size_t index) const {
  const table::Stats& stats = table_.columns[figure_columns_[index]].stats;
  return stats.mean.value_or(0) * static_cast<double>(table_.row_count - stats.null_count) *
         std::pow(10, types_[index].scale);
}

bool Ledger::is_half_of_table(std::size_t row) const {
  for (std::size_t i = 0; i < types_.size(); ++i) {
    if (std::abs(2 * figures(row)[i] - sum_of(i)) < leeway * std::abs(sum_of(i))) return true;
  }
  return false;
}

bool Ledger::stands_out(std::size_t row) const {
  for (std::size_t i = 0; i < types_.size(); ++i) {
    const table::Stats& stats = table_.columns[figure_columns_[i]].stats;
    const double least = std::strtod(stats.min.value_or("").c_str(), nullptr);
    const double greatest = std::strtod(stats.max.value_or("").c_str(), nullptr);
    // A sum outweighs the figures that were seen: all together, or each of them if some cancel others.
    const double bar = least < 0 && greatest > 0 ? std::max(-least, greatest) * std::pow(10, types_[i].scale)
                                                 : std::abs(sum_of(i)) / 2;
    if (std::abs(figures(row)[i]) > (1 - leeway) * bar) return true;
  }
  return false;
}

}  // namespace sleuth::read::layout
