#include "read/layout/totals.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>
#include <tuple>
#include <utility>

#include "read/layout/ledger.hpp"
#include "read/layout/sums.hpp"

namespace sleuth::read::layout {
namespace {

constexpr std::size_t most_groups_tried = 48;
constexpr std::uint64_t rows_always_searched = 10'000;

bool is_without_figures(std::span<const double> figures) {
  return std::ranges::all_of(figures, [](double figure) { return std::isnan(figure); });
}

/// A row that may be a total.
struct Candidate {
  std::uint64_t row = 0;
  Label label = Label::none;
  std::string_view text;
  bool has_gap = false;
  bool has_own_name = false;
  bool has_date = false;
  bool names_its_group = false;  // "North Total" under rows of North.
  bool is_last = false;

  /// The less a row says that it is a total, the more its figures must.
  [[nodiscard]] bool is_proven_by(const Agreement& found) const {
    if (found.equal == 0) return false;
    if (found.rows == 1)
      return found.unequal == 0 &&
             (label == Label::total || (label == Label::partial && (has_gap || names_its_group || found.odds >= 10)));
    if (label == Label::total) return found.unequal == 0 || has_gap || is_last || found.odds >= 20;
    if (label != Label::none) return found.unequal == 0 || found.odds >= (has_gap || names_its_group ? 10 : 200);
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

  /// `group` is for a subtotal whose group follows one that has none.
  void add(const Candidate& candidate, std::span<const double> figures, const Sums& group) {
    if (candidate.label != Label::none) close_leader();
    if (!candidate.is_last || candidate.label != Label::none) ++labels_[candidate.text].seen;
    if (const auto start = start_summed_by(candidate, figures)) {
      accept(candidate);
      starts_.resize(*start + 1);
    } else if (is_total_by_itself(candidate, figures, group)) {
      accept(candidate);
    } else if (candidate.label == Label::none) {
      return add_data(figures);
    } else {
      if (candidate.is_last && candidate.label == Label::total) unproven_ = candidate.text;
      now_.doubtful.add(figures);
      leader_ = {candidate, {figures.begin(), figures.end()}, now_.data};
      if (candidate.row == 0) top_ = leader_;
    }
    starts_.push_back(now_);
    if (starts_.size() > 4 * most_groups_tried)
      starts_.erase(starts_.begin() + 1, starts_.end() - 2 * most_groups_tried);
  }

  [[nodiscard]] bool has_found() const { return !found_.empty(); }

  Totals finish() {
    close_leader();
    if (top_ && !std::ranges::contains(found_, 0U, &Candidate::row))
      std::tie(leader_, top_) = std::pair(top_, std::nullopt);
    close_leader();
    // A label that mostly does not add up is a name, and the rows where it does are chance. So too for having none.
    std::erase_if(found_, [&](const Candidate& total) {
      const Record& record = labels_[total.text];
      return !total.is_last && (2 * record.proven < record.seen || (total.label == Label::none && record.proven < 2));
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

  [[nodiscard]] std::optional<std::size_t> start_summed_by(const Candidate& candidate,
                                                           std::span<const double> figures) const {
    if (candidate.label == Label::average) return is_mean(candidate, figures) ? std::optional(0UZ) : std::nullopt;
    for (std::size_t tried = 0; tried < std::min(starts_.size(), most_groups_tried); ++tried) {
      const std::size_t start = tried + 1 == most_groups_tried ? 0 : starts_.size() - 1 - tried;
      const Sums data = now_.data - starts_[start].data;

      if (candidate.is_proven_by(compare(figures, data, types_))) return start;
      if (now_.doubtful.rows == starts_[start].doubtful.rows) continue;
      if (candidate.is_proven_by(compare(figures, data + (now_.doubtful - starts_[start].doubtful), types_)))
        return start;
    }
    return std::nullopt;
  }

  /// It sums just the rows of its group; or it has no figures, as its formulas were saved without their results.
  [[nodiscard]] bool is_total_by_itself(const Candidate& candidate, std::span<const double> figures,
                                        const Sums& group) const {
    if (candidate.label <= Label::average || !candidate.has_gap) return false;
    if (!is_without_figures(figures)) return group.rows > 1 && candidate.is_proven_by(compare(figures, group, types_));
    return !candidate.has_date && (candidate.label == Label::total || candidate.names_its_group);
  }

  /// "Average" is also a rating, and a value near the mean is no rarity.
  [[nodiscard]] bool is_mean(const Candidate& candidate, std::span<const double> figures) const {
    const Agreement found = compare(figures, now_.data, types_, Summary::mean);
    const bool follows_total = !found_.empty() && found_.back().row + 1 == candidate.row;
    return found.rows > 1 && found.equal > found.unequal && !candidate.has_date &&
           (follows_total || candidate.has_gap || found.odds >= 100);
  }

  void close_leader() {
    if (!leader_) return;
    const Agreement found = compare(leader_->figures, now_.data - leader_->before, types_);
    const Candidate& candidate = leader_->candidate;
    const bool is_likely = candidate.label == Label::total || (candidate.label == Label::partial && found.odds >= 100);
    if (is_likely && found.rows > 1 && candidate.is_proven_by(found)) accept(candidate);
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

/// The rows just above `row`, from `first` on, that name the same group or leave it blank after the first.
Sums group_above(const Ledger& ledger, std::size_t first, std::size_t row) {
  Sums sums{.columns = std::vector<long double>(ledger.types().size())};
  const std::string_view name = row > first ? ledger.group(row - 1) : "";
  for (; row > first && (name.empty() || ledger.group(row - 1) == name); --row) {
    sums.add(ledger.figures(row - 1));
    if (name.empty() && !ledger.group(row - 1).empty()) break;
  }
  return sums;
}

/// `first_row` is the block's in the table. It takes the block's rows off `labelled`.
void search_block(const Ledger& ledger, std::uint64_t first_row, bool is_last, std::span<const LabelledRow>& labelled,
                  Search& search) {
  for (std::size_t i = 0, after_label = 0; i < ledger.rows(); ++i) {
    Candidate candidate{
        .row = first_row + i, .has_gap = ledger.has_gap(i), .is_last = is_last && i + 1 == ledger.rows()};
    for (; !labelled.empty() && labelled[0].row == candidate.row; labelled = labelled.subspan(1)) {
      if (labelled[0].label <= candidate.label) continue;
      candidate.label = labelled[0].label;
      candidate.text = labelled[0].text;
    }
    const bool is_unnamed = ledger.is_unnamed(i);
    if (candidate.label == Label::none && !is_unnamed && !candidate.is_last) {
      search.add_data(ledger.figures(i));
      continue;
    }
    candidate.has_own_name = !is_unnamed;
    candidate.has_date = ledger.has_date(i);
    Sums group;
    if (candidate.label != Label::none) {
      candidate.has_gap |= ledger.lacks_name_of_row_above(i);
      candidate.names_its_group = i > 0 && !ledger.group(i - 1).empty() && candidate.text.contains(ledger.group(i - 1));
      group = group_above(ledger, std::exchange(after_label, i + 1), i);
    }
    search.add(candidate, ledger.figures(i), group);
  }
}

}  // namespace

Totals find_totals(const table::Table& table, std::size_t first_block, std::size_t end_block,
                   std::span<const LabelledRow> labelled) {
  Ledger ledger(table, std::ranges::contains(labelled, Label::total, &LabelledRow::label));
  if (ledger.types().empty() || first_block == end_block) return {};
  ledger.load(end_block - 1);
  const std::size_t last = ledger.rows() - 1;
  const bool has_cause = !labelled.empty() || ledger.is_half_of_table(last) || ledger.is_unnamed(last);

  Search search(ledger.types());
  std::uint64_t row = 0;
  for (std::size_t block = first_block; block < end_block; ++block, row += ledger.rows()) {
    // Subtotals without labels would have shown by now.
    if (row >= rows_always_searched && !has_cause && !search.has_found()) return {};
    ledger.load(block);
    search_block(ledger, row, block + 1 == end_block, labelled, search);
  }
  return search.finish();
}

bool has_sign_of_totals(const table::Table& ends) {
  if (ends.row_count == 0) return true;
  Ledger ledger(ends, false);
  if (ledger.types().empty()) return false;
  Search search(ledger.types());
  std::span<const LabelledRow> none;
  std::uint64_t row = 0;
  for (std::size_t block = 0; block < ends.blocks->block_count(); ++block, row += ledger.rows()) {
    ledger.load(block);
    search_block(ledger, row, false, none, search);
  }
  const std::size_t last = ledger.rows() - 1;
  return search.has_found() || ledger.is_unnamed(last) || ledger.stands_out(last);
}

}  // namespace sleuth::read::layout
