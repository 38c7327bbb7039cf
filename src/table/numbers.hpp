// The loops that touch every number of a chunk, in the widest vectors that the processor has.
#pragma once

#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>

namespace sleuth::table {

struct Extent {
  std::int64_t least = 0;
  std::int64_t greatest = 0;
  std::uint64_t wrapped_sum = 0;
};

/// There must be one at least.
[[nodiscard]] Extent extent_of(std::span<const std::int64_t> numbers);
void hash_numbers(std::span<const std::int64_t> numbers, std::uint64_t* hashes);
/// Writes what each has above `base`, in `width` bytes: 1, 2, 4 or 8.
void narrow_numbers(std::span<const std::int64_t> numbers, std::int64_t base, std::size_t width, void* out);

/// Undoes `rank_of_real`.
[[nodiscard]] constexpr std::int64_t real_of_rank(std::int64_t rank) { return rank ^ (rank >> 63 & INT64_MAX); }

/// A real's bits as a number that sorts as the engine sorts reals: both zeros are one, and any NaN comes last.
[[nodiscard]] constexpr std::int64_t rank_of_real(std::int64_t bits) {
  const auto real = std::bit_cast<double>(bits);
  return std::isnan(real) ? INT64_MAX : real_of_rank(std::bit_cast<std::int64_t>(real + 0.0));
}

}  // namespace sleuth::table
