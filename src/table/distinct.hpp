#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace sleuth::table {

/// Counts distinct hashes in bounded memory: exactly up to a limit, and beyond it from those below a threshold, which
/// halves each time the limit is passed. The count does not depend on the order in which hashes arrive.
class DistinctCounter {
 public:
  struct Count {
    std::uint64_t value = 0;
    bool is_exact = true;
  };

  explicit DistinctCounter(std::size_t exact_up_to) : limit_(exact_up_to) {}

  void add(std::span<const std::uint64_t> hashes);
  [[nodiscard]] Count count() const;

 private:
  [[nodiscard]] std::uint64_t threshold() const { return ~0ULL >> halvings_; }
  void settle();

  std::size_t limit_;
  // Repeats are taken out only now and then: a hash table for each of hundreds of columns would not stay in the cache.
  std::vector<std::uint64_t> kept_;
  int halvings_ = 0;
};

}  // namespace sleuth::table
