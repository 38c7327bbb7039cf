#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace sleuth::table {

/// Counts distinct hashes in bounded memory: exactly up to a limit, and beyond it from those below a threshold, which
/// halves each time the limit is reached. The count does not depend on the order in which hashes arrive.
class DistinctCounter {
 public:
  explicit DistinctCounter(std::size_t exact_up_to) : limit_(exact_up_to) {}

  void add(std::span<const std::uint64_t> hashes);

  [[nodiscard]] std::uint64_t count() const { return (size_ + (has_zero_ ? 1 : 0)) << halvings_; }
  [[nodiscard]] bool is_exact() const { return halvings_ == 0; }

 private:
  [[nodiscard]] std::uint64_t threshold() const { return ~0ULL >> halvings_; }
  void insert(std::uint64_t hash);
  void rebuild(std::size_t slot_count);

  std::size_t limit_;
  std::vector<std::uint64_t> slots_;  // Open addressing; zero marks a free slot.
  std::uint64_t size_ = 0;
  int halvings_ = 0;
  bool has_zero_ = false;
};

}  // namespace sleuth::table
