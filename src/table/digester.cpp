#include "table/digester.hpp"

#include <algorithm>
#include <bit>
#include <type_traits>

#include "table/hash.hpp"
#include "table/numbers.hpp"

namespace sleuth::table {
namespace {

void measure_reals(std::span<const std::int64_t> bits, Digest& digest) {
  auto least = std::bit_cast<double>(bits[0]);
  double greatest = least;
  long double sum = 0;
  for (const std::int64_t number : bits) {
    const auto real = std::bit_cast<double>(number);
    least = std::min(least, real);
    greatest = std::max(greatest, real);
    sum += real;
  }
  digest.least = std::bit_cast<std::int64_t>(least);
  digest.greatest = std::bit_cast<std::int64_t>(greatest);
  digest.sum = sum;
}

void measure_integers(std::span<const std::int64_t> numbers, Digest& digest) {
  const auto [least, greatest, wrapped_sum] = extent_of(numbers);
  // What the numbers have above the least nearly always sums to 64 bits, which is quicker to add up.
  const std::uint64_t range = static_cast<std::uint64_t>(greatest) - static_cast<std::uint64_t>(least);
  const __int128 floor = static_cast<__int128>(least) * numbers.size();
  const __int128 sum = range <= ~0ULL / numbers.size() ? floor + (wrapped_sum - static_cast<std::uint64_t>(floor))
                                                       : std::ranges::fold_left(numbers, __int128{0}, std::plus());
  digest.least = least;
  digest.greatest = greatest;
  digest.sum = static_cast<long double>(sum);
}

/// Texts of which the first few dozen all differ will hardly make a short list.
bool start_differently(std::span<const std::string_view> texts) {
  std::array<std::uint64_t, 48> hashes{};
  if (texts.size() <= most_listed_values) return false;
  for (std::size_t i = 0; i < hashes.size(); ++i) {
    hashes[i] = hash_of(texts[i]);
    if (std::count(hashes.begin(), hashes.begin() + i, hashes[i]) != 0) return false;
  }
  return true;
}

}  // namespace

/// Fills in the digest's hashes and, unless there are too many distinct values, its entries and `codes_`. Values are
/// compared as `Key`s.
template <class Key, class Value>
void Digester::list_distinct(std::span<const Value> values, Digest& digest) {
  const auto hashes = room_for(hashes_, values.size());
  std::uint8_t* codes = room_for(codes_, values.size()).data();
  const std::size_t slot_count = std::min(slots_.size(), std::bit_ceil(16 * values.size()));
  const int spare_bits = std::countl_zero(slot_count - 1);
  std::fill_n(slots_.begin(), slot_count, 0);
  std::array<Key, most_listed_values> keys;
  std::uint16_t listed = 0;
  for (const Value& value : values) {
    const Key key(value);
    std::size_t slot = hash_of(key) >> spare_bits;
    while (slots_[slot] != 0 && keys[slots_[slot] - 1] != key) [[unlikely]]
      slot = (slot + 1) & (slot_count - 1);
    if (slots_[slot] == 0) [[unlikely]] {
      if (listed == most_listed_values) return hash_each(values, digest);
      if constexpr (std::is_integral_v<Value>) {
        entries_[listed] = {.number = value};
      } else {
        entries_[listed] = {.text = value};
      }
      keys[listed] = key;
      hashes[listed] = hash_of(value);
      slots_[slot] = ++listed;
    }
    const std::size_t code = slots_[slot] - 1;
    ++entries_[code].count;
    *codes++ = static_cast<std::uint8_t>(code);
  }
  digest.hashes = hashes.first(listed);
  digest.entries = std::span(entries_).first(listed);
}

template <class Value>
void Digester::hash_each(std::span<const Value> values, Digest& digest) {
  const auto hashes = room_for(hashes_, values.size());
  if constexpr (std::is_integral_v<Value>) {
    hash_numbers(values, hashes.data());
  } else {
    std::ranges::transform(values, hashes.begin(), [](const Value& value) { return hash_of(value); });
  }
  digest.hashes = hashes;
}

/// As `list_distinct`, for numbers so close together that each can have a counter.
void Digester::count_in_range(std::span<const std::int64_t> numbers, std::int64_t least, std::size_t range,
                              Digest& digest) {
  counts_.assign(range + 1, 0);
  for (const std::int64_t number : numbers) ++counts_[static_cast<std::size_t>(number - least)];
  const auto hashes = room_for(hashes_, range + 1);
  std::size_t distinct = 0;
  for (std::size_t i = 0; i <= range; ++i) {
    hashes[distinct] = hash_of(least + static_cast<std::int64_t>(i));
    distinct += counts_[i] != 0 ? 1 : 0;
  }
  digest.hashes = hashes.first(distinct);
  if (distinct > most_listed_values) return;
  for (std::size_t i = 0, next = 0; next < distinct; ++i) {
    entries_[next] = {.number = least + static_cast<std::int64_t>(i), .count = counts_[i]};
    next += counts_[i] != 0 ? 1 : 0;
  }
  digest.entries = std::span(entries_).first(distinct);
}

void Digester::digest_numbers(const Values& values, Digest& digest) {
  const std::span<const std::int64_t> numbers(values.numbers.data(), values.present);
  (values.kind == Kind::real ? measure_reals : measure_integers)(numbers, digest);
  const std::uint64_t range = range_of(digest, values.kind);
  // Numbers that are not listed are counted only to spare hashing their repeats.
  if (range <= numbers.size() / (values.may_be_few ? 1 : 2)) {
    count_in_range(numbers, digest.least, range, digest);
  } else if (values.may_be_few) {
    list_distinct<std::int64_t>(numbers, digest);
  } else {
    hash_each(numbers, digest);
  }
}

void Digester::digest_texts(std::span<const std::string_view> texts, bool may_be_few, Digest& digest) {
  if (!may_be_few && start_differently(texts)) return hash_each(texts, digest);
  std::size_t rounded_sizes = 0;
  for (const std::string_view text : texts) rounded_sizes |= text.size() - 1;
  if (rounded_sizes < 8) return list_distinct<ShortText<1>>(texts, digest);
  if (rounded_sizes < 16) return list_distinct<ShortText<2>>(texts, digest);
  if (rounded_sizes < text_padding) return list_distinct<ShortText<text_padding / 8>>(texts, digest);
  list_distinct<std::string_view>(texts, digest);
}

Digest Digester::digest(const Values& values) {
  Digest digest{.present = values.present};
  if (values.present == 0) return digest;
  if (values.holds_text()) {
    digest_texts({values.texts.data(), values.present}, values.may_be_few, digest);
  } else {
    digest_numbers(values, digest);
  }
  return digest;
}

}  // namespace sleuth::table
