// Highway includes this file once for each instruction set, and picks one at run time.
#include "infer/plain_decimals.hpp"

#include <algorithm>
#include <array>
#include <cstring>

#include "infer/quick.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "infer/plain_decimals.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace sleuth::infer::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

// Each lane holds eight characters of one cell, as `quick::digits_at` gives them, or a figure about that cell.
constexpr hn::ScalableTag<std::uint64_t> lanes;
constexpr hn::Repartition<std::uint8_t, decltype(lanes)> bytes;
constexpr hn::Repartition<std::int8_t, decltype(lanes)> signed_bytes;
constexpr hn::Repartition<std::int16_t, decltype(lanes)> pairs;
constexpr hn::Repartition<std::int32_t, decltype(lanes)> fours;
constexpr hn::Repartition<std::uint32_t, decltype(lanes)> halves;
constexpr hn::Repartition<std::int64_t, decltype(lanes)> signed_lanes;
using Lanes = hn::Vec<decltype(lanes)>;
using Mask = hn::Mask<decltype(lanes)>;
using Words = std::array<std::uint64_t, cells_at_once>;

HWY_INLINE Lanes all(std::uint64_t value) { return hn::Set(lanes, value); }
HWY_INLINE Lanes character(char c) { return all(static_cast<unsigned char>(c ^ '0')); }
HWY_INLINE Mask is_less(Lanes left, Lanes right) {
  return hn::RebindMask(lanes, hn::Lt(hn::BitCast(signed_lanes, left), hn::BitCast(signed_lanes, right)));
}
/// Of values below 2^32.
HWY_INLINE Lanes product(Lanes left, Lanes right) {
  return hn::MulEven(hn::BitCast(halves, left), hn::BitCast(halves, right));
}
/// The first `count` characters, 1 to 8, with zeros before them.
HWY_INLINE Lanes first_characters(Lanes word, Lanes count) {
  return hn::Shl(word, hn::And(hn::Sub(all(0), hn::ShiftLeft<3>(count)), all(63)));
}

struct Eight {
  Lanes digits;  // As one number.
  Lanes places;  // After the mark.
  Lanes faults;  // Zero if there are only digits and one mark at most.
  Mask lacks_mark;
};

/// Without `MayHaveMark`, a mark is a fault like any other, and the compiler drops most of the work.
template <bool MayHaveMark>
HWY_INLINE Eight read_eight(Lanes word, char mark) {
  const auto characters = hn::BitCast(bytes, word);
  const auto is_mark = hn::Eq(characters, hn::Set(bytes, static_cast<std::uint8_t>(mark ^ '0')));
  const Lanes marks = MayHaveMark ? hn::BitCast(lanes, hn::VecFromMask(bytes, is_mark)) : all(0);
  const Lanes non_digits = hn::BitCast(lanes, hn::SaturatedSub(characters, hn::Set(bytes, 9)));
  const Lanes mark_bits = hn::And(marks, all(quick::in_each_byte(1)));
  const Lanes before = hn::Sub(mark_bits, all(1));
  const Lanes after = hn::Not(hn::Or(before, marks));
  const Mask lacks_mark = hn::Eq(marks, all(0));
  const Lanes closed =
      hn::IfThenElse(lacks_mark, word, hn::Or(hn::ShiftLeft<8>(hn::And(word, before)), hn::And(word, after)));
  const auto twos = hn::SatWidenMulPairwiseAdd(pairs, hn::BitCast(bytes, closed),
                                               hn::BitCast(signed_bytes, hn::Set(pairs, 1 << 8 | 10)));
  const Lanes both =
      hn::BitCast(lanes, hn::WidenMulPairwiseAdd(fours, twos, hn::BitCast(pairs, hn::Set(fours, 1 << 16 | 100))));
  return {.digits = hn::Add(product(both, all(10'000)), hn::ShiftRight<32>(both)),
          .places = hn::SumsOf8(hn::BitCast(bytes, hn::And(after, all(quick::in_each_byte(1))))),
          .faults = hn::Or(hn::AndNot(marks, non_digits), hn::And(mark_bits, before)),
          .lacks_mark = lacks_mark};
}

/// Cells, turned so that lanes can be loaded from them.
struct Turned {
  Words heads;  // Their first eight characters.
  Words tails;  // Their last eight, if they are longer.
  Words kinds;  // The size, and above it the origin and the unit.
};

template <bool AreLong, bool MayHaveMark>
HWY_INLINE std::uint64_t read_turned(const Turned& cells, std::size_t count, const PlainNumbers& plain, int scale,
                                     std::int64_t* values) {
  const auto longest = static_cast<std::uint64_t>(std::clamp(most_decimal_digits - scale, 0, 16));
  const Lanes wanted_kind = all(static_cast<std::uint64_t>(plain.origin) << 32);
  const Mask may_have_mark = hn::Eq(all(plain.may_have_mark ? 0 : 1), all(0));
  const Mask may_lack_mark = hn::Eq(all(plain.may_lack_mark ? 0 : 1), all(0));
  const char mark = plain.mark;
  Words lacking;  // The places that each value is short of.
  Lanes any_lacking = all(0);
  std::uint64_t taken = 0;
  for (std::size_t at = 0; at < count; at += hn::Lanes(lanes)) {
    // A cell of another origin, or with a unit, comes out as too long.
    const Lanes whole_size = hn::Xor(hn::And(hn::LoadU(lanes, &cells.kinds[at]), all((1ULL << 48) - 1)), wanted_kind);
    Lanes head = hn::Xor(hn::LoadU(lanes, &cells.heads[at]), all(quick::in_each_byte('0')));
    const Mask is_negative = hn::Eq(hn::And(head, all(0xFF)), character('-'));
    const Lanes minus = hn::VecFromMask(lanes, is_negative);
    head = hn::IfThenElse(is_negative, hn::ShiftRight<8>(head), head);
    const Lanes size = hn::Add(whole_size, minus);
    const Mask starts_with_zero = hn::And(hn::Eq(hn::And(head, all(0xFF)), all(0)), is_less(all(1), size));
    const Mask is_code =
        hn::AndNot(hn::Eq(hn::And(head, all(0xFFFF)), hn::ShiftLeft<8>(character(mark))), starts_with_zero);

    Lanes last = first_characters(head, size);
    if constexpr (AreLong) {
      const Lanes tail = hn::Xor(hn::LoadU(lanes, &cells.tails[at]), all(quick::in_each_byte('0')));
      last = hn::IfThenElse(is_less(all(8), whole_size), tail, last);
    }
    Eight number = read_eight<MayHaveMark>(last, mark);
    if constexpr (AreLong) {
      const Eight high =
          read_eight<MayHaveMark>(hn::IfThenElseZero(is_less(all(8), size), first_characters(head, size)), mark);
      number.digits = hn::Add(
          number.digits, product(high.digits, hn::IfThenElse(number.lacks_mark, all(100'000'000), all(10'000'000))));
      number.places = hn::IfThenElse(high.lacks_mark, number.places, hn::Add(high.places, all(8)));
      number.faults =
          hn::Or3(number.faults, high.faults, hn::IfThenZeroElse(hn::Or(number.lacks_mark, high.lacks_mark), all(1)));
      number.lacks_mark = hn::And(number.lacks_mark, high.lacks_mark);
    }
    const Lanes short_of = hn::Sub(all(static_cast<std::uint64_t>(scale)), number.places);
    const Mask has_places = hn::And(may_have_mark, is_less(all(0), number.places));
    const Mask is_sound =
        hn::And(hn::Eq(number.faults, all(0)), hn::Or(has_places, hn::And(may_lack_mark, number.lacks_mark)));
    const Mask does_not_fit =
        hn::Or(is_less(all(longest), whole_size), is_less(hn::Or(short_of, hn::Sub(size, all(1))), all(0)));
    const Mask is_taken = hn::AndNot(hn::Or(is_code, does_not_fit), is_sound);

    hn::StoreU(hn::BitCast(signed_lanes, hn::Sub(hn::Xor(number.digits, minus), minus)), signed_lanes, values + at);
    hn::StoreU(hn::IfThenElseZero(is_taken, short_of), lanes, &lacking[at]);
    any_lacking = hn::Or(any_lacking, hn::IfThenElseZero(is_taken, short_of));
    taken |= hn::BitsFromMask(lanes, is_taken) << at;
  }
  if (!hn::AllTrue(lanes, hn::Eq(any_lacking, all(0)))) {
    for (std::size_t i = 0; i < count; ++i) values[i] *= quick::powers_of_ten[lacking[i]];
  }
  return taken;
}

}  // namespace

std::uint64_t read_decimal_lanes(std::span<const Cell> cells, const PlainNumbers& plain, int scale,
                                 std::int64_t* values) {
  static_assert(sizeof(Cell) == 16 && offsetof(Cell, origin) == 12 && offsetof(Cell, unit) == 13);
  Turned turned;
  if (cells.size() < cells_at_once) turned = {};
  std::uint32_t rounded_sizes = 0;
  for (std::size_t i = 0; i < cells.size(); ++i) {
    std::memcpy(&turned.heads[i], cells[i].data, 8);
    std::memcpy(&turned.kinds[i], reinterpret_cast<const char*>(&cells[i]) + offsetof(Cell, size), 8);
    rounded_sizes |= cells[i].size + 7;
  }
  if (rounded_sizes < 16 && scale == 0) return read_turned<false, false>(turned, cells.size(), plain, 0, values);
  if (rounded_sizes < 16) return read_turned<false, true>(turned, cells.size(), plain, scale, values);
  for (std::size_t i = 0; i < cells.size(); ++i)
    std::memcpy(&turned.tails[i], cells[i].data + (std::max(cells[i].size, 8U) - 8), 8);
  return read_turned<true, true>(turned, cells.size(), plain, scale, values);
}

}  // namespace sleuth::infer::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sleuth::infer {

HWY_EXPORT(read_decimal_lanes);

std::uint64_t read_plain_decimals(std::span<const Cell> cells, const PlainNumbers& plain, int scale,
                                  std::int64_t* values) {
  return HWY_DYNAMIC_DISPATCH(read_decimal_lanes)(cells, plain, scale, values);
}

}  // namespace sleuth::infer
#endif
