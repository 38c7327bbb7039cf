// Highway includes this file once for each instruction set, and picks one at run time.
#include "read/csv/scan.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "read/csv/scan.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "read/byte_masks.inc"

HWY_BEFORE_NAMESPACE();
namespace sleuth::read::HWY_NAMESPACE {
namespace {

using csv::Dialect;
using csv::ScanEnd;

constexpr auto places_of_bits = [] {
  std::array<std::array<std::uint8_t, 8>, 256> places{};
  for (unsigned byte = 0; byte < places.size(); ++byte) {
    for (unsigned bits = byte, count = 0; bits != 0; bits &= bits - 1)
      places[byte][count++] = static_cast<std::uint8_t>(std::countr_zero(bits));
  }
  return places;
}();

/// Works through the text 64 bytes at a time; in each mask, bit i stands for byte i of those.
class Scanner {
 public:
  Scanner(std::string_view text, const Dialect& dialect, csv::Index& index)
      : text_(text), dialect_(dialect), index_(index), start_(index.end()), cells_(index.row_starts[index.rows]) {}

  ScanEnd run(std::size_t stop) {
    index_.starts[cells_] = static_cast<std::uint32_t>(start_);
    for (at_ = start_; at_ < text_.size(); at_ += 64) {
      if (recent_quotes_ != 0 && has_long_cells()) skip_quoted_text();
      __builtin_prefetch(text_.data() + std::min(at_ + 2048, text_.size()));
      const ByteMasks bytes(text_.data() + at_, text_.size() - at_);
      const std::uint64_t quotes = bytes.equal_to(dialect_.quote);
      const std::uint64_t returns = bytes.equal_to('\r');
      std::uint64_t line_ends = bytes.equal_to('\n') | (dialect_.cr_ends_lines ? returns : 0);
      std::uint64_t separators = line_ends | bytes.equal_to(dialect_.delimiter);

      // Where quotes are common, looking for them everywhere costs less than a branch that cannot be foreseen.
      recent_quotes_ = static_cast<std::uint8_t>(recent_quotes_ << 1 | (quotes != 0 ? 1 : 0));
      const std::uint64_t quoted =
          recent_quotes_ == 0 ? pass_without_quotes(separators) : pass_quotes(quotes, separators, returns);
      separators &= ~quoted;
      make_room();
      std::uint32_t* open_cell = index_.starts.data() + cells_;
      add(separators, line_ends & ~quoted);
      mark_dressed(open_cell, separators, (bytes.less_than('!') | quotes) & ~separators, is_regular_ ? quotes : 0);
      if (at_ + 64 >= stop && index_.end() >= stop) {
        while (index_.rows > 0 && index_.start_of_row(index_.rows - 1) >= stop) --index_.rows;
        return {};
      }
      if (is_broken_) return unfinished(ScanEnd::Cause::quote_is_broken);
    }
    return unfinished(inside_ != 0 ? ScanEnd::Cause::quote_is_open : ScanEnd::Cause::text_ran_out);
  }

 private:
  [[nodiscard]] std::size_t cell_start() const { return index_.start_of_cell(cells_); }
  [[nodiscard]] ScanEnd unfinished(ScanEnd::Cause cause) const {
    return {cause, cell_start(), cells_ - index_.row_starts[index_.rows]};
  }

  [[nodiscard]] bool has_long_cells() const { return 16 * cells_ < at_ - start_; }

  /// Nothing ends within quotes, so it moves on to the next 64 bytes that have one. It looks for those well ahead,
  /// which takes no branch that could be mispredicted.
  void skip_quoted_text() {
    constexpr std::size_t steps_ahead = 32;
    if (at_ >= looked_up_to_) {
      const std::size_t steps = std::min(steps_ahead, (text_.size() - at_ + 63) / 64);
      looked_up_to_ = at_ + 64 * steps;
      steps_with_quotes_ = 0;
      for (std::size_t at = at_; at < looked_up_to_; at += 64) {
        __builtin_prefetch(text_.data() + std::min(at + 64 * steps_ahead, text_.size()));
        const bool has_quote = ByteMasks(text_.data() + at, 64).equal_to(dialect_.quote) != 0;
        steps_with_quotes_ = steps_with_quotes_ << 1 | std::uint64_t{has_quote};
      }
    }
    const std::uint64_t ahead = (steps_with_quotes_ | 1) << (64 - (looked_up_to_ - at_) / 64);
    at_ += 64 * static_cast<std::size_t>(std::countl_zero(ahead)) & inside_;
  }

  // Each of the next three returns the bytes that are within quotes.

  std::uint64_t pass_without_quotes(std::uint64_t separators) {
    after_separator_ = separators >> 63;
    after_close_ = 0;
    return inside_;
  }

  /// Takes every quote as one that opens or closes, and checks that each stands where such a one may.
  std::uint64_t pass_quotes(std::uint64_t quotes, std::uint64_t separators, std::uint64_t returns) {
    std::uint64_t quoted = running_parity(quotes) ^ inside_;
    const std::uint64_t opens = quotes & quoted;
    const std::uint64_t closes = quotes & ~quoted;
    const std::uint64_t doubled = opens & (closes << 1 | after_close_);
    const std::uint64_t may_open = separators << 1 | after_separator_ | doubled;
    std::uint64_t may_close = (separators | quotes | (returns & separators >> 1)) >> 1;
    if (closes >> 63 != 0) [[unlikely]] {
      const char next = text_.data()[at_ + 64];
      may_close |= std::uint64_t{next == dialect_.delimiter || next == '\n' || next == dialect_.quote} << 63;
    }
    if (((opens & ~may_open) | (closes & ~may_close)) != 0 || dialect_.backslash_escapes) [[unlikely]] {
      quoted = pass_quotes_one_by_one(quotes, separators);
      is_regular_ = false;
    } else {
      doubled_ = doubled;
      inside_ = 0 - (quoted >> 63);
      after_close_ = closes >> 63;
    }
    after_separator_ = separators >> 63;
    return quoted;
  }

  HWY_NOINLINE std::uint64_t pass_quotes_one_by_one(std::uint64_t quotes, std::uint64_t separators) {
    std::uint64_t quoted = inside_;
    std::uint64_t closes = 0;
    for (; quotes != 0; quotes &= quotes - 1) {
      const int bit = std::countr_zero(quotes);
      const std::size_t at = at_ + static_cast<std::size_t>(bit);
      const bool is_doubled = ((closes << 1 | after_close_) >> bit & 1) != 0;
      const bool is_literal = inside_ != 0 ? is_escaped(at) : !is_doubled && !starts_cell(at);
      index_.has_odd_quotes |= is_literal || is_doubled || dialect_.backslash_escapes;
      if (is_literal) continue;
      if (inside_ != 0) {
        const std::uint64_t before = separators & ~quoted;
        const std::size_t start =
            before == 0 ? cell_start() : at_ + 64 - static_cast<std::size_t>(std::countl_zero(before));
        is_broken_ = !ends_cell(at) && spans_lines(start, at);
        if (is_broken_) return quoted;
        closes |= 1ULL << bit;
      }
      inside_ = ~inside_;
      quoted ^= ~0ULL << bit;
    }
    after_close_ = closes >> 63;
    return quoted;
  }

  [[nodiscard]] bool starts_cell(std::size_t at) const {
    if (at > start_ && text_[at - 1] == '=' && dialect_.delimiter != '=') --at;
    while (at > start_ && dialect_.is_padding(text_[at - 1])) --at;
    return at == start_ || dialect_.ends_cell(text_[at - 1]);
  }

  [[nodiscard]] bool ends_cell(std::size_t at) const {
    ++at;
    if (at < text_.size() && text_[at] == dialect_.quote) return true;
    while (at < text_.size() && dialect_.is_padding(text_[at])) ++at;
    return at == text_.size() || dialect_.ends_cell(text_[at]);
  }

  [[nodiscard]] bool is_escaped(std::size_t at) const {
    std::size_t backslashes = 0;
    while (dialect_.backslash_escapes && at - backslashes > start_ && text_[at - backslashes - 1] == '\\')
      ++backslashes;
    return backslashes % 2 == 1;
  }

  [[nodiscard]] bool spans_lines(std::size_t from, std::size_t to) const {
    return std::ranges::any_of(text_.substr(from, to - from), [&](char c) { return dialect_.ends_line(c); });
  }

  void make_room() {
    if (index_.starts.size() < cells_ + 80) index_.starts.resize(cells_ + 4096);
    if (index_.row_starts.size() < index_.rows + 66) index_.row_starts.resize(index_.rows + 1024);
  }

  /// `dress` has at least the bytes that may be padding, a quote or a byte order mark. A cell that ends in one of
  /// `closes` has been marked at its start.
  void mark_dressed(std::uint32_t* marks, std::uint64_t separators, std::uint64_t dress, std::uint64_t closes) {
    const std::uint64_t endings = dress & ~closes;
    std::uint64_t edges = (dress & (separators << 1 | cell_starts_)) | (separators & (endings << 1 | after_dress_));
    const std::uint64_t doubled = std::exchange(doubled_, 0);
    for (edges |= doubled; edges != 0; edges &= edges - 1) {
      const bool is_doubled = (doubled & edges & (0 - edges)) != 0;
      marks[std::popcount(separators & ~edges & (edges - 1))] |=
          is_doubled ? csv::dress::doubled_quotes : csv::dress::some;
    }
    cell_starts_ = separators >> 63;
    after_dress_ = endings >> 63;
  }

  // These write more than is wanted, which spares branches that would be mispredicted.

  void add(std::uint64_t separators, std::uint64_t line_ends) {
    std::uint32_t* rows = index_.row_starts.data() + index_.rows + 1;
    index_.rows += static_cast<std::size_t>(std::popcount(line_ends));
    do {
      for (int i = 0; i < 2; ++i, line_ends &= line_ends - 1)
        *rows++ = static_cast<std::uint32_t>(cells_ + std::popcount(separators & (line_ends ^ (line_ends - 1))));
    } while (line_ends != 0);
    std::uint32_t* starts = index_.starts.data() + cells_ + 1;
    cells_ += static_cast<std::size_t>(std::popcount(separators));
    has_long_cells() ? write_few_starts(separators, starts) : write_many_starts(separators, starts);
  }

  void write_few_starts(std::uint64_t separators, std::uint32_t* out) const {
    do {
      for (int i = 0; i < 4; ++i, separators &= separators - 1)
        *out++ = static_cast<std::uint32_t>(at_ + 1 + std::countr_zero(separators));
    } while (separators != 0);
  }

  void write_many_starts(std::uint64_t separators, std::uint32_t* out) const {
    const hn::CappedTag<std::uint32_t, 8> tag;
    auto first = hn::Set(tag, static_cast<std::uint32_t>(at_ + 1));
    for (int byte = 0; byte < 8; ++byte, separators >>= 8, first = hn::Add(first, hn::Set(tag, 8))) {
      const auto bits = static_cast<std::uint8_t>(separators);
      for (std::size_t i = 0; i < 8; i += hn::Lanes(tag)) {
        const auto places = hn::LoadU(hn::Rebind<std::uint8_t, decltype(tag)>(), &places_of_bits[bits][i]);
        hn::StoreU(hn::Add(first, hn::PromoteTo(tag, places)), tag, out + i);
      }
      out += std::popcount(bits);
    }
  }

  std::string_view text_;
  Dialect dialect_;
  csv::Index& index_;
  std::size_t start_;
  std::size_t cells_;
  std::size_t at_ = 0;
  std::size_t looked_up_to_ = 0;
  std::uint64_t steps_with_quotes_ = 0;  // The lowest bit is for the 64 bytes before `looked_up_to_`.
  std::uint64_t inside_ = 0;             // All ones within quotes.
  std::uint64_t after_separator_ = 1;
  std::uint64_t after_close_ = 0;
  std::uint64_t doubled_ = 0;  // The second quote of each pair, until its cell is marked.
  std::uint64_t cell_starts_ = 1;
  std::uint64_t after_dress_ = 0;
  std::uint8_t recent_quotes_ = 0;
  bool is_regular_ = true;  // So far, each cell that ends in a quote has started with one.
  bool is_broken_ = false;
};

}  // namespace

ScanEnd scan_csv(std::string_view text, std::size_t stop, const Dialect& dialect, csv::Index& index) {
  return Scanner(text, dialect, index).run(stop);
}

}  // namespace sleuth::read::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sleuth::read {

HWY_EXPORT(scan_csv);

void csv::Index::reset(std::size_t start) {
  if (starts.empty()) starts = row_starts = {0};
  starts[0] = static_cast<std::uint32_t>(start);
  rows = 0;
  has_odd_quotes = false;
}

csv::ScanEnd csv::scan(std::string_view text, std::size_t stop, const Dialect& dialect, Index& index) {
  return index.end() >= stop ? ScanEnd{} : HWY_DYNAMIC_DISPATCH(scan_csv)(text, stop, dialect, index);
}

}  // namespace sleuth::read
#endif
