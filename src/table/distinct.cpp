#include "table/distinct.hpp"

#include <algorithm>
#include <array>
#include <bit>

namespace sleuth::table {
namespace {

void drop_repeats(std::vector<std::uint64_t>& hashes) {
  thread_local std::vector<std::uint32_t> slots;  // A hash's position plus one. Sparse, to spare probes.
  slots.assign(std::bit_ceil(4 * hashes.size()), 0);
  const std::size_t mask = slots.size() - 1;
  std::uint32_t count = 0;
  for (const std::uint64_t hash : hashes) {
    std::size_t slot = hash & mask;
    while (slots[slot] != 0 && hashes[slots[slot] - 1] != hash) slot = (slot + 1) & mask;
    if (slots[slot] != 0) continue;
    hashes[count] = hash;
    slots[slot] = ++count;
  }
  hashes.resize(count);
}

}  // namespace

void DistinctCounter::add(std::span<const std::uint64_t> hashes) {
  std::array<std::uint64_t, 512> wanted;
  for (std::size_t first = 0; first < hashes.size(); first += wanted.size()) {
    const std::uint64_t greatest = threshold();
    std::size_t count = 0;
    for (const std::uint64_t hash : hashes.subspan(first, std::min(wanted.size(), hashes.size() - first))) {
      wanted[count] = hash;
      count += hash <= greatest ? 1 : 0;
    }
    kept_.insert(kept_.end(), wanted.begin(), wanted.begin() + count);
    if (kept_.size() > 3 * limit_) settle();
  }
}

void DistinctCounter::settle() {
  drop_repeats(kept_);
  while (kept_.size() > limit_) {
    ++halvings_;
    std::erase_if(kept_, [&](std::uint64_t hash) { return hash > threshold(); });
  }
}

DistinctCounter::Count DistinctCounter::count() const {
  DistinctCounter settled = *this;
  settled.settle();
  return {settled.kept_.size() << settled.halvings_, settled.halvings_ == 0};
}

}  // namespace sleuth::table
