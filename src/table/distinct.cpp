#include "table/distinct.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace sleuth::table {

void DistinctCounter::add(std::span<const std::uint64_t> hashes) {
  const std::size_t needed = 2 * std::min(size_ + hashes.size(), limit_);
  if (slots_.size() < needed) rebuild(std::bit_ceil(needed));
  std::uint64_t threshold = ~0ULL >> halvings_;
  for (const std::uint64_t hash : hashes) {
    if (hash > threshold) continue;
    insert(hash);
    while (size_ > limit_) {
      threshold = ~0ULL >> ++halvings_;
      rebuild(slots_.size());
    }
  }
}

void DistinctCounter::insert(std::uint64_t hash) {
  const std::size_t mask = slots_.size() - 1;
  std::size_t slot = hash & mask;
  while (slots_[slot] != hash && slots_[slot] != 0) slot = (slot + 1) & mask;
  size_ += slots_[slot] != hash ? 1 : 0;
  has_zero_ |= hash == 0;
  slots_[slot] = hash;
}

void DistinctCounter::rebuild(std::size_t slot_count) {
  size_ = 0;
  for (const std::uint64_t hash : std::exchange(slots_, std::vector<std::uint64_t>(slot_count))) {
    if (hash != 0 && hash <= ~0ULL >> halvings_) insert(hash);
  }
}

}  // namespace sleuth::table
