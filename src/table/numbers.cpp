// Highway includes this file once for each instruction set, and picks one at run time. The compiler vectorises it.
#include "table/numbers.hpp"

#include <algorithm>

#include "table/hash.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "table/numbers.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace sleuth::table::HWY_NAMESPACE {
namespace {

template <class Packed>
void narrow_to(std::span<const std::int64_t> numbers, std::int64_t base, void* out) {
  auto* HWY_RESTRICT packed = static_cast<Packed*>(out);
  for (const std::int64_t number : numbers) *packed++ = static_cast<Packed>(number - base);
}

}  // namespace

Extent find_extent(std::span<const std::int64_t> numbers) {
  std::int64_t least = numbers[0];
  std::int64_t greatest = least;
  std::uint64_t sum = 0;
  for (const std::int64_t number : numbers) {
    least = std::min(least, number);
    greatest = std::max(greatest, number);
    sum += static_cast<std::uint64_t>(number);
  }
  return {least, greatest, sum};
}

void hash_all(std::span<const std::int64_t> numbers, std::uint64_t* HWY_RESTRICT hashes) {
  for (const std::int64_t number : numbers) *hashes++ = hash_of(number);
}

void narrow_all(std::span<const std::int64_t> numbers, std::int64_t base, std::size_t width, void* out) {
  if (width == 1) narrow_to<std::uint8_t>(numbers, base, out);
  if (width == 2) narrow_to<std::uint16_t>(numbers, base, out);
  if (width == 4) narrow_to<std::uint32_t>(numbers, base, out);
  if (width == 8) narrow_to<std::uint64_t>(numbers, base, out);
}

}  // namespace sleuth::table::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sleuth::table {

HWY_EXPORT(find_extent);
HWY_EXPORT(hash_all);
HWY_EXPORT(narrow_all);

Extent extent_of(std::span<const std::int64_t> numbers) { return HWY_DYNAMIC_DISPATCH(find_extent)(numbers); }

void hash_numbers(std::span<const std::int64_t> numbers, std::uint64_t* hashes) {
  HWY_DYNAMIC_DISPATCH(hash_all)(numbers, hashes);
}

void narrow_numbers(std::span<const std::int64_t> numbers, std::int64_t base, std::size_t width, void* out) {
  HWY_DYNAMIC_DISPATCH(narrow_all)(numbers, base, width, out);
}

}  // namespace sleuth::table
#endif
