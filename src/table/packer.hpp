#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "table/format.hpp"
#include "table/tally.hpp"
#include "table/values.hpp"

namespace sleuth::table {

/// Packs values into chunks, one after another, and digests them while they are in the cache. One for each thread.
class Packer {
 public:
  /// Adds a chunk at the end of `bytes()`.
  Digest pack(const Values& values);

  [[nodiscard]] std::string_view bytes() const { return {bytes_.data(), size_}; }
  void clear() { size_ = 0; }

 private:
  /// Room for `count` items at the end of the bytes, valid until the next call.
  template <class Item>
  Item* extend(std::size_t count);
  void start_chunk(const Values& values, format::ChunkHeader header);
  template <class Packed>
  void append_numbers(std::span<const std::int64_t> numbers, std::int64_t base);
  void append_texts(std::span<const std::string_view> texts);

  Digest pack_numbers(const Values& values);
  Digest pack_texts(const Values& values);
  void count_in_range(std::span<const std::int64_t> numbers, std::int64_t least, std::size_t range, Digest& digest);
  template <class Key, class Value>
  bool list_distinct(std::span<const Value> values, Digest& digest);
  template <class Value>
  void hash_each(std::span<const Value> values, Digest& digest);

  std::vector<char> bytes_;
  std::size_t size_ = 0;
  std::vector<std::uint64_t> hashes_;
  std::vector<std::uint32_t> counts_;
  std::vector<std::uint8_t> codes_;
  std::array<Digest::Entry, most_listed_values> entries_;
  std::array<std::uint16_t, 16 * most_listed_values> slots_{};  // An entry's index plus one. Sparse, to spare probes.
};

}  // namespace sleuth::table
