#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "table/digester.hpp"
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
  void append_texts(std::span<const std::string_view> texts);

  void pack_numbers(const Values& values, const Digest& digest);
  void pack_texts(const Values& values, const Digest& digest);
  void pack_excerpts(const Values& values, const Digest& digest);

  std::vector<char> bytes_;
  std::size_t size_ = 0;
  Digester digester_;
};

}  // namespace sleuth::table
