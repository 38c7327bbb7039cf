// A column's statistics, gathered block by block.
#pragma once

#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "table/distinct.hpp"
#include "table/table.hpp"

namespace sleuth::table {

/// What one chunk adds to its column's statistics. Its views last until the Digester that made it is used again.
struct Digest {
  struct Entry {
    std::int64_t number = 0;
    std::string_view text;
    std::uint32_t count = 0;
  };

  std::size_t present = 0;
  std::int64_t least = 0;
  std::int64_t greatest = 0;
  long double sum = 0;                    // Of the stored values.
  std::span<const std::uint64_t> hashes;  // Each distinct value's, at least once.
  std::span<const Entry> entries;         // In step with `hashes`; or none, if there are too many to list.
};

/// Exact counts cost little in a small table. In a large one the counters must stay small enough for the cache.
[[nodiscard]] constexpr std::size_t exact_distinct_up_to(bool is_small, std::size_t columns) {
  if (is_small) return 1 << 18;
  return columns <= 1024 ? 1 << 12 : 1 << 10;
}

class Tally {
 public:
  using Speller = std::function<std::string(std::int64_t stored)>;

  Tally(Type type, std::size_t exact_up_to) : type_(std::move(type)), distinct_(exact_up_to) {}

  void add(const Digest& digest);
  [[nodiscard]] bool lists_values() const { return !too_many_to_list_; }
  /// False if a real was infinite or not a number, which leaves the statistics meaningless.
  [[nodiscard]] bool is_finite() const { return std::isfinite(sum_); }
  /// All but the samples, for a table of `row_count` rows.
  [[nodiscard]] Stats stats(std::uint64_t row_count) const;
  /// The same, for values that `table::spell` does not know.
  [[nodiscard]] Stats stats(std::uint64_t row_count, const Speller& spelled) const;

 private:
  struct Listed {
    std::uint64_t hash = 0;
    std::uint64_t count = 0;
    std::int64_t number = 0;  // Or the position of its text.
  };

  /// False if there are now too many values to list.
  bool list(const Digest& digest);
  [[nodiscard]] bool is_less(std::int64_t left, std::int64_t right) const;
  [[nodiscard]] std::vector<ValueCount> listed_values(const Speller& spelled) const;

  Type type_;
  std::uint64_t present_ = 0;
  std::int64_t least_ = 0;
  std::int64_t greatest_ = 0;
  long double sum_ = 0;
  DistinctCounter distinct_;  // Empty for as long as the values are listed.
  std::vector<Listed> listed_;
  std::vector<std::string> texts_;
  std::array<std::uint16_t, 2 * most_listed_values> slots_{};  // By hash: a listed value's position plus one.
  bool too_many_to_list_ = false;
};

/// The first few distinct values of a column whose other statistics are known.
[[nodiscard]] std::vector<std::string> first_values(const Blocks& blocks, std::size_t index, const Column& column);

}  // namespace sleuth::table
