#include "read/layout/totals.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <map>
#include <optional>

#include "read/layout/sums.hpp"
#include "table/blocks.hpp"
#include "table/format.hpp"

namespace sleuth::read::layout {
namespace {

using table::Kind;

constexpr std::size_t most_figures = 24;     // From each end of a wide table.
constexpr std::size_t most_names = 8;
constexpr std::size_t most_groups_tried = 48;
constexpr std::uint64_t rows_always_searched = 10'000;

/// The columns of numbers, and those that name a row, of one block.
class Sheet {
 public:
  explicit Sheet(const table::Table& table) : table_(table) {
    for (std::size_t i = 0; i < table.columns.size(); ++i) {
      (table.columns[i].type.is_number() ? figure_columns_ : name_columns_).push_back(i);
    }
    if (figure_columns_.size() > 2 * most_figures) figure_columns_.erase(figure_columns_.begin() + most_figures, figure_columns_.end() - most_figures);
    name_columns_.resize(std::min(name_columns_.size(), most_names));
    for (const std::size_t column : figure_columns_) types.push_back(table.columns[column].type);
  }

  void load(std::size_t block) {
    block_ = block;
    rows = table_.blocks->rows_in(block);
    figures_.resize(rows * types.size());
    numbers_.resize(rows);
    for (std::size_t i = 0; i < types.size(); ++i) {
      table_.blocks->chunk(block, figure_columns_[i]).read(0, std::span(numbers_));
      const std::vector<std::uint64_t> validity = validity_of(figure_columns_[i]);
      const bool is_real = types[i].kind == Kind::real;
      for (std::size_t row = 0; row < rows; ++row) {
        const double figure = is_real ? std::bit_cast<double>(numbers_[row]) : static_cast<double>(numbers_[row]);
        figures_[row * types.size() + i] = has(validity, row) ? figure : NAN;
      }
    }
    gaps_.assign(table::format::validity_words(rows), 0);
    for (const std::size_t column : name_columns_) add_gaps(column);
    if (!figure_columns_.empty() && figure_columns_[0] == 0) add_gaps(0);
  }

  [[nodiscard]] std::span<const double> figures(std::size_t row) const { return std::span(figures_).subspan(row * types.size(), types.size()); }

  /// Whether the row lacks a name, date or leading id that most rows have.
  [[nodiscard]] bool has_gap(std::size_t row) const { return has(gaps_, row); }

  /// Whether it has a name or date that the row above does not.
  [[nodiscard]] bool has_own_name(std::size_t row) const {
    return std::ranges::any_of(name_columns_, [&](std::size_t column) {
      return is_present(row, column) && (row == 0 || table_.columns[column].type.kind != Kind::text || text(row, column) != text(row - 1, column));
    });
  }

  [[nodiscard]] bool has_date(std::size_t row) const {
    return std::ranges::any_of(name_columns_, [&](std::size_t column) { return table_.columns[column].type.is_dated() && is_present(row, column); });
  }

  [[nodiscard]] std::string_view text(std::size_t row, std::size_t column) const {
    std::string_view text;
    if (table_.columns[column].type.kind == Kind::text) table_.blocks->chunk(block_, column).read(row, {&text, 1});
    return text;
  }

  /// Whether the row could be the sum of the whole table, by the columns' statistics alone.
  [[nodiscard]] bool is_half_of_table(std::size_t row) const {
    for (std::size_t i = 0; i < types.size(); ++i) {
      const table::Stats& stats = table_.columns[figure_columns_[i]].stats;
      const double sum = stats.mean.value_or(0) * static_cast<double>(table_.row_count - stats.null_count) * std::pow(10, types[i].scale);
      if (std::abs(2 * figures(row)[i] - sum) < 1e-3 * std::abs(sum)) return true;
    }
    return false;
  }

  std::vector<table::Type> types;
  std::size_t rows = 0;

 private:
  static bool has(const std::vector<std::uint64_t>& bits, std::size_t row) { return (bits[row / 64] >> (row % 64) & 1) != 0; }

  [[nodiscard]] bool is_present(std::size_t row, std::size_t column) const {
    std::uint64_t word = 0;
    table_.blocks->chunk(block_, column).read_validity(row / 64 * 64, {&word, 1});
    return (word >> (row % 64) & 1) != 0;
  }

  [[nodiscard]] std::vector<std::uint64_t> validity_of(std::size_t column) const {
    std::vector<std::uint64_t> validity(table::format::validity_words(rows));
    table_.blocks->chunk(block_, column).read_validity(0, validity);
    return validity;
  }

  void add_gaps(std::size_t column) {
    if (2 * table_.columns[column].stats.null_count >= table_.row_count) return;
    const std::vector<std::uint64_t> validity = validity_of(column);
    for (std::size_t i = 0; i < gaps_.size(); ++i) gaps_[i] |= ~validity[i];
  }

  const table::Table& table_;
  std::vector<std::size_t> figure_columns_;
  std::vector<std::size_t> name_columns_;
  std::size_t block_ = 0;
  std::vector<double> figures_;
  std::vector<std::int64_t> numbers_;
  std::vector<std::uint64_t> gaps_;
};

/// A row that may be a total.
struct Candidate {
  std::uint64_t row = 0;
  Label label = Label::none;
  std::string_view text;
  bool has_gap = false;
  bool has_own_name = false;
  bool has_date = false;
  bool is_last = false;

  /// The less a row says that it is a total, the more its figures must.
  [[nodiscard]] bool is_proven_by(const Agreement& found) const {
    if (found.equal == 0) return false;
    if (found.rows == 1) return found.unequal == 0 && (label == Label::total || (label == Label::partial && (has_gap || found.odds >= 10)));
    if (label == Label::total) return found.unequal == 0 || has_gap || is_last || found.odds >= 20;
    if (label != Label::none) return found.unequal == 0 || found.odds >= (has_gap ? 10 : 200);
    if (found.unequal >= found.equal) return false;
    if (has_gap && !has_own_name) return found.odds >= (is_last ? 3 : 50);
    return is_last && !has_date && found.rows >= 3 && found.equal >= 2 && found.odds >= 1000;
  }
};

/// Goes down the rows, keeping their running sums and those at each place where a group may have started.
class Search {
 public:
  explicit Search(std::span<const table::Type> types) : types_(types) {
    now_.data.columns.resize(types.size());
    now_.doubtful = now_.data;
    starts_.push_back(now_);
  }

  void add_data(std::span<const double> figures) { now_.data.add(figures); }

  void add(const Candidate& candidate, std::span<const double> figures) {
    if (candidate.label != Label::none) close_leader();
    if (candidate.label != Label::none) ++labels_[candidate.text].seen;
    if (const auto start = start_summed_by(candidate, figures)) {
      accept(candidate);
      starts_.resize(*start + 1);
    } else if (candidate.label == Label::none) {
      return add_data(figures);
    } else {
      if (candidate.is_last && candidate.label == Label::total) unproven_ = candidate.text;
      now_.doubtful.add(figures);
      leader_ = {candidate, {figures.begin(), figures.end()}, now_.data};
      if (candidate.row == 0) top_ = leader_;
    }
    starts_.push_back(now_);
  }

  [[nodiscard]] bool has_found() const { return !found_.empty(); }

  Totals finish() {
    close_leader();
    if (top_ && !std::ranges::contains(found_, 0U, &Candidate::row)) std::tie(leader_, top_) = std::pair(top_, std::nullopt);
    close_leader();
    // A label that mostly does not add up is a name, and the rows where it does are chance.
    std::erase_if(found_, [&](const Candidate& total) {
      return total.label != Label::none && !total.is_last && 2 * labels_[total.text].proven < labels_[total.text].seen;
    });
    std::ranges::sort(found_, {}, &Candidate::row);
    Totals totals{.unproven_label = std::string(unproven_)};
    for (const Candidate& total : found_) {
      totals.rows.push_back(total.row);
      if (totals.first_label.empty()) totals.first_label = total.text;
    }
    return totals;
  }

 private:
  struct Running {
    Sums data;
    Sums doubtful;  // Labelled rows that did not add up: either data, or totals that are off.
  };
  /// A labelled row that may stand above the rows that it sums.
  struct Leader {
    Candidate candidate;
    Figures figures;
    Sums before;
  };
  struct Record {
    std::uint64_t seen = 0;
    std::uint64_t proven = 0;
  };

  [[nodiscard]] std::optional<std::size_t> start_summed_by(const Candidate& candidate, std::span<const double> figures) const {
    const Summary summary = candidate.label == Label::average ? Summary::mean : Summary::sum;
    for (std::size_t tried = 0; tried < std::min(starts_.size(), most_groups_tried); ++tried) {
      const std::size_t start = tried + 1 == most_groups_tried ? 0 : starts_.size() - 1 - tried;
      const Sums data = now_.data - starts_[start].data;
      if (summary == Summary::mean && (start != 0 || data.rows < 2 || (candidate.has_own_name && candidate.has_date))) continue;
      if (candidate.is_proven_by(compare(figures, data, types_, summary))) return start;
      if (now_.doubtful.rows == starts_[start].doubtful.rows) continue;
      if (candidate.is_proven_by(compare(figures, data + (now_.doubtful - starts_[start].doubtful), types_, summary))) return start;
    }
    return std::nullopt;
  }

  void close_leader() {
    if (!leader_) return;
    const Agreement found = compare(leader_->figures, now_.data - leader_->before, types_);
    if (leader_->candidate.label != Label::average && found.rows > 1 && leader_->candidate.is_proven_by(found)) accept(leader_->candidate);
    leader_.reset();
  }

  void accept(const Candidate& candidate) {
    found_.push_back(candidate);
    ++labels_[candidate.text].proven;
  }

  std::span<const table::Type> types_;
  Running now_;
  std::vector<Running> starts_;
  std::optional<Leader> leader_;
  std::optional<Leader> top_;
  std::vector<Candidate> found_;
  std::map<std::string_view, Record> labels_;
  std::string_view unproven_;
};

}  // namespace

Totals find_totals(const table::Table& table, std::size_t first_block, std::size_t end_block,
                   std::span<const LabelledRow> labelled) {
  Sheet sheet(table);
  if (sheet.types.empty() || first_block == end_block) return {};
  sheet.load(end_block - 1);
  const std::size_t last = sheet.rows - 1;
  const bool has_cause = !labelled.empty() || sheet.is_half_of_table(last) || (sheet.has_gap(last) && !sheet.has_own_name(last));

  Search search(sheet.types);
  std::uint64_t row = 0;
  for (std::size_t block = first_block; block < end_block; ++block) {
    // Subtotals without labels would have shown by now.
    if (row >= rows_always_searched && !has_cause && !search.has_found()) return {};
    if (end_block - first_block > 1) sheet.load(block);
    for (std::size_t i = 0; i < sheet.rows; ++i, ++row) {
      Candidate candidate{.row = row, .has_gap = sheet.has_gap(i), .is_last = block + 1 == end_block && i == last};
      for (; !labelled.empty() && labelled[0].row == row; labelled = labelled.subspan(1)) {
        if (labelled[0].label <= candidate.label) continue;
        candidate.label = labelled[0].label;
        candidate.text = labelled[0].text;
      }
      const bool is_unnamed = candidate.has_gap && !sheet.has_own_name(i);
      if (candidate.label == Label::none && !is_unnamed && !candidate.is_last) {
        search.add_data(sheet.figures(i));
        continue;
      }
      candidate.has_own_name = !is_unnamed;
      candidate.has_date = sheet.has_date(i);
      search.add(candidate, sheet.figures(i));
    }
  }
  return search.finish();
}

}  // namespace sleuth::read::layout
