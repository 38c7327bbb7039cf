#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "table/tally.hpp"
#include "table/values.hpp"

namespace sleuth::table {

/// Works out what a chunk's values add to their column's statistics. One for each thread.
class Digester {
 public:
  [[nodiscard]] Digest digest(const Values& values);
  /// For texts whose digest has entries: which of those each one is.
  [[nodiscard]] const std::uint8_t* codes() const { return codes_.data(); }

 private:
  void digest_numbers(const Values& values, Digest& digest);
  void digest_texts(std::span<const std::string_view> texts, bool may_be_few, Digest& digest);
  void count_in_range(std::span<const std::int64_t> numbers, std::int64_t least, std::size_t range, Digest& digest);
  template <class Key, class Value>
  void list_distinct(std::span<const Value> values, Digest& digest);
  template <class Value>
  void hash_each(std::span<const Value> values, Digest& digest);

  std::vector<std::uint64_t> hashes_;
  std::vector<std::uint32_t> counts_;
  std::vector<std::uint8_t> codes_;
  std::array<Digest::Entry, most_listed_values> entries_;
  std::array<std::uint16_t, 16 * most_listed_values> slots_{};  // An entry's index plus one. Sparse, to spare probes.
};

/// How far apart the stored numbers are; for reals, as far as can be.
[[nodiscard]] inline std::uint64_t range_of(const Digest& digest, Kind kind) {
  return kind == Kind::real ? ~0ULL
                            : static_cast<std::uint64_t>(digest.greatest) - static_cast<std::uint64_t>(digest.least);
}

}  // namespace sleuth::table
