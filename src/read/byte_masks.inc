// Compiled once for each instruction set, so it has no include guard. Include it after hwy/highway.h.

HWY_BEFORE_NAMESPACE();
namespace sleuth::read::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// Compares 64 bytes at once; bit i of a mask stands for byte i. All 64 must be readable, though only `size` count.
class ByteMasks {
 public:
  ByteMasks(const char* bytes, std::size_t size)
      : bytes_(reinterpret_cast<const std::int8_t*>(bytes)), counted_(size >= 64 ? ~0ULL : (1ULL << size) - 1) {}

  [[nodiscard]] std::uint64_t equal_to(char wanted) const {
    return mask_of([&](auto bytes) HWY_ATTR { return hn::Eq(bytes, hn::Set(Tag(), static_cast<std::int8_t>(wanted))); });
  }
  /// Bytes beyond ASCII count as less than any other.
  [[nodiscard]] std::uint64_t less_than(char bound) const {
    return mask_of([&](auto bytes) HWY_ATTR { return hn::Lt(bytes, hn::Set(Tag(), static_cast<std::int8_t>(bound))); });
  }

 private:
  using Tag = hn::CappedTag<std::int8_t, 64>;

  template <class Test>
  [[nodiscard]] HWY_INLINE std::uint64_t mask_of(Test test) const {
    std::uint64_t mask = 0;
    for (std::size_t at = 0; at < 64; at += hn::Lanes(Tag()))
      mask |= hn::BitsFromMask(Tag(), test(hn::LoadU(Tag(), bytes_ + at))) << at;
    return mask & counted_;
  }

  const std::int8_t* bytes_;
  std::uint64_t counted_;
};

/// Bit i is set if an odd number of bits 0 to i are.
inline std::uint64_t running_parity(std::uint64_t bits) {
#if HWY_TARGET == HWY_AVX2  // Elsewhere the multiplication may be emulated.
  const hn::Full128<std::uint64_t> tag;
  return hn::GetLane(hn::CLMulLower(hn::Set(tag, bits), hn::Set(tag, ~0ULL)));
#else
  for (int shift = 1; shift < 64; shift *= 2) bits ^= bits << shift;
  return bits;
#endif
}

}  // namespace sleuth::read::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
