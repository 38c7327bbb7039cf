#include "table/distinct.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

namespace sleuth::table {

void DistinctCounter::add(std::span<const std::uint64_t> hashes) {
  constexpr std::size_t step = 128;
  const std::size_t needed = 2 * std::max(std::min(size_ + hashes.size(), limit_), step + 1);
  if (slots_.size() < needed) rebuild(std::bit_ceil(needed));
  // Sifting a few at a time needs no branch, and lets their slots be fetched together.
  std::array<std::uint64_t, step> wanted;
  for (std::size_t first = 0; first < hashes.size(); first += wanted.size()) {
    std::size_t count = 0;
    for (const std::uint64_t hash : hashes.subspan(first, std::min(wanted.size(), hashes.size() - first))) {
      wanted[count] = hash;
      count += hash <= threshold() ? 1 : 0;
    }
    for (std::size_t i = 0; i < count; ++i) __builtin_prefetch(&slots_[wanted[i] & (slots_.size() - 1)]);
    for (std::size_t i = 0; i < count; ++i) insert(wanted[i]);
    while (size_ > limit_) {
      ++halvings_;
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
    if (hash != 0 && hash <= threshold()) insert(hash);
  }
}

}  // namespace sleuth::table
