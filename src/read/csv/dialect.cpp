#include "read/csv/dialect.hpp"

#include <algorithm>
#include <map>
#include <tuple>
#include <vector>

#include "base/text.hpp"
#include "infer/shape.hpp"
#include "infer/words.hpp"
#include "read/csv/records.hpp"

namespace sleuth::read::csv {
namespace {

using infer::Shape;

/// Rarest in ordinary text first, which breaks ties.
constexpr std::string_view usual_delimiters = "\t\x1F\x01;|,";
constexpr std::string_view rare_delimiters = "~^: ";
constexpr std::size_t most_rows_judged = 200;

using Row = std::vector<std::string_view>;

/// The sample as one dialect reads it.
class Trial {
 public:
  Trial(std::string_view sample, bool is_whole, const Dialect& dialect)
      : dialect_(dialect), padded_(std::string(sample) + '\n' + std::string(scan_padding, '\0')), records_(dialect) {
    const std::string_view text(padded_.data(), sample.size() + (is_whole ? 1 : 0));
    records_.use(text);
    records_.start_at(0);
    for (ScanEnd end = records_.scan(text.size()); is_stuck(end, is_whole); end = records_.scan(text.size())) {
      ++broken_quotes_;
      if (records_.scan_past_quote(end.cell_start).cause != ScanEnd::Cause::done || broken_quotes_ > 20) break;
    }
    for (std::size_t row = 0; row < records_.rows() && rows_.size() < most_rows_judged; ++row) add_row(row);
    std::map<std::size_t, std::size_t> counts;
    for (const Row& row : rows_) ++counts[row.size()];
    for (const auto& [width, count] : counts) {
      if (width > 1 && count >= usual_count_) std::tie(usual_width_, usual_count_) = std::pair(width, count);
    }
  }

  /// From 0 to about 3; 0 if the delimiter is only punctuation within a single column.
  [[nodiscard]] double score() const {
    if (usual_width_ == 1 || is_one_column()) return 0;
    const auto first = std::ranges::find_if(rows_, [](const Row& row) { return row.size() > 1; });
    double regular = 0;
    for (const Row& row : rows_) {
      const bool is_short = row.size() > 1 && row.size() <= first->size();
      regular += row.size() == usual_width_ ? 1 : is_short ? 0.9 : 0;
    }
    return (regular - static_cast<double>(broken_quotes_)) / static_cast<double>(rows_.size()) + 2 * clean_share();
  }

  [[nodiscard]] Detection detection() const {
    return {dialect_, usual_width_, records_.text().size() / std::max(records_.rows(), 1UZ)};
  }

  /// Whether it has the same two or more cells, some of them typed, in every row.
  [[nodiscard]] bool is_strict_table() const {
    const auto is_word = [](std::string_view cell) { return infer::shape_of(cell) == Shape::text; };
    return rows_.size() >= 3 && usual_count_ == rows_.size() && has_typed_column() &&
           std::ranges::all_of(rows_[0], is_word);
  }

  /// How many cells are wrapped in `quote` from end to end.
  [[nodiscard]] std::size_t wrapped_in(char quote) const {
    std::size_t count = 0;
    for (const Row& row : rows_)
      count += std::ranges::count_if(row, [&](auto cell) { return is_wrapped(cell, quote); });
    return count;
  }

  /// The share of cells that hold neither a leftover quote nor, outside numbers, another delimiter.
  [[nodiscard]] double clean_share() const {
    double clean = 0;
    double all = 0;
    for (const Row& row : rows_) {
      for (const std::string_view cell : row) clean += cleanness(cell);
      all += static_cast<double>(row.size());
    }
    return all == 0 ? 0 : clean / all;
  }

 private:
  static bool is_stuck(const ScanEnd& end, bool is_whole) {
    return end.cause == ScanEnd::Cause::quote_is_broken || (is_whole && end.cause == ScanEnd::Cause::quote_is_open);
  }

  static bool is_wrapped(std::string_view cell, char quote) {
    return cell.size() >= 2 && cell.front() == quote && cell.back() == quote;
  }

  void add_row(std::size_t index) {
    Row row(records_.width(index));
    for (std::size_t column = 0; column < row.size(); ++column)
      row[column] = base::trim(records_.written(index, column));
    const bool is_comment = row[0].starts_with("# ") && row.size() < 3;
    if ((row.size() > 1 || !row[0].empty()) && !is_comment) rows_.push_back(std::move(row));
  }

  [[nodiscard]] double cleanness(std::string_view cell) const {
    if (is_wrapped(cell, dialect_.quote)) {
      const std::string_view inner = cell.substr(1, cell.size() - 2);
      for (auto at = inner.find(dialect_.quote); at != std::string_view::npos;
           at = inner.find(dialect_.quote, at + 1)) {
        if (dialect_.backslash_escapes && at > 0 && inner[at - 1] == '\\') continue;
        ++at;
        if (at == inner.size() || inner[at] != dialect_.quote) return 0;
      }
      return 1;
    }
    if (cell.empty()) return 1;
    if ((cell.front() == '"' || cell.back() == '"') && !cell.starts_with('=')) return 0;
    if (std::ranges::none_of(cell, [](char c) { return c == ',' || c == ';' || c == '|' || c < ' '; })) return 1;
    if (infer::shape_of(cell) != Shape::text) return 1;
    const std::size_t at = cell.find_first_of(usual_delimiters);
    if (at == std::string_view::npos) return 1;
    return cell[at] != '\t' && cell.substr(at + 1).starts_with(' ') ? 0.9 : cell[at] == ',' ? 0.6 : 0.4;
  }

  [[nodiscard]] bool has_typed_column() const {
    for (std::size_t column = 0; column < usual_width_; ++column) {
      const auto is_typed = [&](const Row& row) {
        const Shape shape = row.size() == usual_width_ ? infer::shape_of(row[column]) : Shape::text;
        return shape == Shape::number || shape == Shape::moment;
      };
      if (2 * static_cast<std::size_t>(std::ranges::count_if(rows_, is_typed)) >= usual_count_) return true;
    }
    return false;
  }

  /// A first line of one cell is either a title or the header of the only column.
  [[nodiscard]] bool is_one_column() const {
    std::size_t split = 0;
    std::size_t values = 0;
    std::size_t prose = 0;
    for (const Row& row : rows_) {
      if (row.size() == 1) continue;

      ++split;
      if (rows_[0].size() > 1 || row.front().empty() || row.back().empty()) continue;
      const std::string_view line(row.front().begin(), row.back().end());
      values += dialect_.delimiter == ',' && infer::shape_of(line) != Shape::text ? 1 : 0;
      prose += dialect_.delimiter != '\t' && !row[1].empty() && row[1].begin() - row[0].end() > 1 ? 1 : 0;
    }
    if (rows_[0].size() > 1) return false;
    // A table under titles is a run of split rows; punctuation comes and goes.
    const auto is_split = [](const Row& row) { return row.size() > 1; };
    const auto first = std::ranges::find_if(rows_, is_split);
    const auto run = static_cast<std::size_t>(std::find_if_not(first, rows_.end(), is_split) - first);
    const bool is_run = usual_count_ >= 2 && (run >= 2 || 2 * split > rows_.size()) &&
                        (2 * run > split || 4 * split > 3 * rows_.size());
    if (values == split || usual_count_ < 2) return true;
    if (prose == split) return !(is_run && has_typed_column());
    return !is_run && !has_typed_column();
  }

  Dialect dialect_;
  std::string padded_;
  Records records_;
  std::vector<Row> rows_;  // Without the blank ones.
  std::size_t broken_quotes_ = 0;
  std::size_t usual_width_ = 1;
  std::size_t usual_count_ = 0;
};

/// Whether carriage returns end lines by themselves, as opposed to now and then straying into a cell.
bool has_cr_line_ends(std::string_view sample) {
  if (!sample.contains('\r') || !sample.contains('\n')) return sample.contains('\r');
  std::size_t lone_returns = 0;
  std::size_t feeds = 0;
  bool is_quoted = false;
  for (std::size_t i = 0; i < sample.size(); ++i) {
    is_quoted ^= sample[i] == '"';
    const bool is_lone =
        sample[i] == '\r' && !sample.substr(i + 1).starts_with('\n') && !sample.substr(i + 1).starts_with("\r\n");
    lone_returns += !is_quoted && is_lone ? 1 : 0;
    feeds += !is_quoted && sample[i] == '\n' ? 1 : 0;
  }
  return lone_returns > 0 && lone_returns >= feeds;
}

class Detector {
 public:
  Detector(std::string_view sample, bool is_whole) : sample_(sample), is_whole_(is_whole) {}

  Detection detect(char delimiter) {
    best_ = {.delimiter = delimiter != 0 ? delimiter : Dialect::none, .cr_ends_lines = has_cr_line_ends(sample_)};
    for (const char candidate : delimiter != 0 ? std::string_view(&delimiter, 1) : usual_delimiters) {
      if (sample_.contains(candidate)) try_quoting_with(candidate);
    }
    for (const char candidate : rare_delimiters) {
      if (best_.delimiter != Dialect::none || !sample_.contains(candidate)) continue;
      // "Order number" over "Room 12" is one column.
      const Dialect dialect = with(candidate);
      const bool is_phrase = candidate == ' ' && std::ranges::count(sample_.substr(0, sample_.find('\n')), ' ') < 2;
      if (!is_phrase && Trial(sample_, is_whole_, dialect).is_strict_table()) best_ = dialect;
    }
    return Trial(sample_, is_whole_, best_).detection();
  }

 private:
  [[nodiscard]] Dialect with(char delimiter) const {
    return {.delimiter = delimiter, .cr_ends_lines = best_.cr_ends_lines};
  }

  void consider(const Dialect& dialect, double score) {
    if (score > best_score_ + 1e-9) std::tie(best_, best_score_) = std::pair(dialect, score);
  }

  void try_quoting_with(char delimiter) {
    Dialect dialect = with(delimiter);
    const Trial plain(sample_, is_whole_, dialect);
    consider(dialect, plain.score());
    if (sample_.contains("\\\"")) {
      dialect.backslash_escapes = true;
      consider(dialect, Trial(sample_, is_whole_, dialect).score());
    }
    if (plain.wrapped_in('\'') > 2 * plain.wrapped_in('"') || (sample_.contains('\'') && !sample_.contains('"'))) {
      dialect = with(delimiter);
      dialect.quote = '\'';
      const Trial single(sample_, is_whole_, dialect);
      // Apostrophes are quotes only if every one that starts a cell also ends it, and that is a habit.
      const std::size_t wrapped = single.wrapped_in('\'');
      const bool is_habit = wrapped >= 2 && wrapped * 2 >= static_cast<std::size_t>(std::ranges::count(sample_, '\n'));
      if (wrapped > 0) consider(dialect, single.score() + (is_habit && single.score() > 0 ? 0.001 : 0));
    }
  }

  std::string_view sample_;
  bool is_whole_;
  Dialect best_;
  double best_score_ = 0;
};

}  // namespace

Detection detect_dialect(std::string_view sample, bool is_whole, char delimiter) {
  return Detector(sample, is_whole).detect(delimiter);
}

}  // namespace sleuth::read::csv
