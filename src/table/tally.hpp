// A column's statistics, gathered block by block.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "table/distinct.hpp"
#include "table/table.hpp"

namespace sleuth::table {

/// What one chunk adds to its column's statistics. Its views last until the Packer that made it is used again.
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

class Tally {
 public:
  Tally(Type type, std::size_t exact_distinct_up_to) : type_(std::move(type)), distinct_(exact_distinct_up_to) {}

  void add(const Digest& digest);
  [[nodiscard]] bool lists_values() const { return !too_many_to_list_; }
  /// All but the samples, for a table of `row_count` rows.
  [[nodiscard]] Stats stats(std::uint64_t row_count) const;

 private:
  struct Listed {
    std::uint64_t hash = 0;
    std::uint64_t count = 0;
    std::int64_t number = 0;  // Or the position of its text.
  };

  void list(const Digest& digest);
  [[nodiscard]] bool is_less(std::int64_t left, std::int64_t right) const;
  [[nodiscard]] std::vector<ValueCount> listed_values() const;

  Type type_;
  std::uint64_t present_ = 0;
  std::int64_t least_ = 0;
  std::int64_t greatest_ = 0;
  long double sum_ = 0;
  DistinctCounter distinct_;
  std::vector<Listed> listed_;
  std::vector<std::string> texts_;
  std::array<std::uint16_t, 2 * most_listed_values> slots_{};  // By hash: a listed value's position plus one.
  bool too_many_to_list_ = false;
};

/// The first few distinct values of a column whose other statistics are known.
[[nodiscard]] std::vector<std::string> first_values(const Blocks& blocks, std::size_t index, const Column& column);

}  // namespace sleuth::table
