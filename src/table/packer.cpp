#include "table/packer.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <type_traits>

namespace sleuth::table {
namespace {

using format::Packing;

/// A text of up to `Count` words, which can be compared with no branch on its size.
template <std::size_t Count>
struct ShortText {
  ShortText() = default;
  explicit ShortText(std::string_view text) : size(text.size()) {
    static constexpr auto ones_then_zeros = [] {
      std::array<char, 16 * Count> bytes{};
      std::fill_n(bytes.begin(), 8 * Count, -1);
      return bytes;
    }();
    const char* mask = &ones_then_zeros[8 * Count - size];
    for (std::size_t i = 0; i < Count; ++i) words[i] = word_at(text.begin() + 8 * i) & word_at(mask + 8 * i);
  }

  bool operator==(const ShortText& other) const {
    std::uint64_t difference = size ^ other.size;
    for (std::size_t i = 0; i < Count; ++i) difference |= words[i] ^ other.words[i];
    return difference == 0;
  }

  std::array<std::uint64_t, Count> words;
  std::uint64_t size;
};

std::uint64_t mix(std::uint64_t left, std::uint64_t right) {
  const auto product = static_cast<unsigned __int128>(left ^ 0x9E3779B97F4A7C15) * (right ^ 0xC2B2AE3D27D4EB4F);
  return static_cast<std::uint64_t>(product) ^ static_cast<std::uint64_t>(product >> 64);
}

/// One to one, so that counts of distinct numbers are exact.
std::uint64_t hash_of(std::int64_t number) {
  auto bits = static_cast<std::uint64_t>(number);
  bits = (bits ^ bits >> 32) * 0x9E3779B97F4A7C15;
  bits = (bits ^ bits >> 29) * 0xC2B2AE3D27D4EB4F;
  return bits ^ bits >> 32;
}

std::uint64_t hash_of(std::string_view text) {
  std::uint64_t hash = text.size() * 0x165667B19E3779F9;
  for (; text.size() > 32; text.remove_prefix(32)) {
    const char* at = text.begin();
    hash = mix(word_at(at), word_at(at + 8) ^ hash) ^ mix(word_at(at + 16) ^ hash, ~word_at(at + 24));
  }
  for (; text.size() > 16; text.remove_prefix(16)) hash = mix(word_at(text.begin()), word_at(text.begin() + 8) ^ hash);
  const ShortText<2> rest(text);
  return mix(mix(rest.words[0], rest.words[1] ^ hash), 0);
}

/// Its top bits are good enough to pick a slot by.
template <std::size_t Count>
std::uint64_t hash_of(const ShortText<Count>& text) {
  std::uint64_t hash = 0;
  for (const std::uint64_t word : text.words) hash = (std::rotl(hash, 29) ^ word) * 0x9E3779B97F4A7C15;
  return hash;
}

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
  std::int64_t least = numbers[0];
  std::int64_t greatest = least;
  std::uint64_t wrapped_sum = 0;
  for (const std::int64_t number : numbers) {
    least = std::min(least, number);
    greatest = std::max(greatest, number);
    wrapped_sum += static_cast<std::uint64_t>(number);
  }
  // What the numbers have above the least nearly always sums to 64 bits, which is quicker to add up.
  const std::uint64_t range = static_cast<std::uint64_t>(greatest) - static_cast<std::uint64_t>(least);
  const __int128 floor = static_cast<__int128>(least) * numbers.size();
  const __int128 sum = range <= ~0ULL / numbers.size() ? floor + (wrapped_sum - static_cast<std::uint64_t>(floor))
                                                       : std::ranges::fold_left(numbers, __int128{0}, std::plus());
  digest.least = least;
  digest.greatest = greatest;
  digest.sum = static_cast<long double>(sum);
}

}  // namespace

template <class Item>
Item* Packer::extend(std::size_t count) {
  const std::size_t start = size_;
  size_ += format::aligned(count * sizeof(Item));
  if (bytes_.size() < size_ + text_padding) bytes_.resize(size_ + text_padding);
  return reinterpret_cast<Item*>(bytes_.data() + start);
}

void Packer::start_chunk(const Values& values, format::ChunkHeader header) {
  header.present = static_cast<std::uint32_t>(values.present);
  *extend<format::ChunkHeader>(1) = header;
  if (values.present == values.rows || values.present == 0) return;
  const std::size_t words = format::validity_words(values.rows);
  std::copy_n(values.validity.begin(), words, extend<std::uint64_t>(words));
}

Digest Packer::pack(const Values& values) {
  const std::size_t seal = size_;
  extend<format::Seal>(1);
  const std::size_t start = size_;
  Digest digest;
  if (values.present == 0) {
    start_chunk(values, {});
  } else {
    digest = values.holds_text() ? pack_texts(values) : pack_numbers(values);
  }
  *reinterpret_cast<format::Seal*>(bytes_.data() + seal) = {static_cast<std::uint32_t>(size_ - start),
                                                            format::checksum(bytes().substr(start))};
  return digest;
}

/// Fills in the digest's hashes and, unless there are too many distinct values, its entries and `codes_`. Values are
/// compared as `Key`s.
template <class Key, class Value>
bool Packer::list_distinct(std::span<const Value> values, Digest& digest) {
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
      if (listed == most_listed_values) {
        hash_each(values, digest);
        return false;
      }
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
  return true;
}

template <class Value>
void Packer::hash_each(std::span<const Value> values, Digest& digest) {
  const auto hashes = room_for(hashes_, values.size());
  std::ranges::transform(values, hashes.begin(), [](const Value& value) { return hash_of(value); });
  digest.hashes = hashes;
}

/// As `list_distinct`, for numbers so close together that each can have a counter.
void Packer::count_in_range(std::span<const std::int64_t> numbers, std::int64_t least, std::size_t range,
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

template <class Packed>
void Packer::append_numbers(std::span<const std::int64_t> numbers, std::int64_t base) {
  auto* packed = extend<Packed>(numbers.size());
  for (const std::int64_t number : numbers) *packed++ = static_cast<Packed>(number - base);
}

Digest Packer::pack_numbers(const Values& values) {
  const std::span<const std::int64_t> numbers(values.numbers.data(), values.present);
  Digest digest{.present = values.present};
  std::uint64_t range = ~0ULL;
  if (values.kind == Kind::real) {
    measure_reals(numbers, digest);
  } else {
    measure_integers(numbers, digest);
    range = static_cast<std::uint64_t>(digest.greatest) - static_cast<std::uint64_t>(digest.least);
  }
  if (range <= numbers.size()) {
    count_in_range(numbers, digest.least, range, digest);
  } else if (values.may_be_few) {
    list_distinct<std::int64_t>(numbers, digest);
  } else {
    hash_each(numbers, digest);
  }

  const auto width = static_cast<std::uint8_t>(std::bit_ceil((static_cast<unsigned>(std::bit_width(range)) + 7) / 8));
  const std::int64_t base = width == 8 ? 0 : digest.least;
  start_chunk(values, {.packing = Packing::numbers, .width = width, .base = base});
  if (width == 1) append_numbers<std::uint8_t>(numbers, base);
  if (width == 2) append_numbers<std::uint16_t>(numbers, base);
  if (width == 4) append_numbers<std::uint32_t>(numbers, base);
  if (width == 8) append_numbers<std::uint64_t>(numbers, base);
  return digest;
}

void Packer::append_texts(std::span<const std::string_view> texts) {
  std::size_t total = 0;
  for (const std::string_view text : texts) total += text.size();
  const std::size_t offsets_size = sizeof(std::uint32_t) * (texts.size() + 1);
  auto* offsets = reinterpret_cast<std::uint32_t*>(extend<char>(offsets_size + total));
  char* bytes = reinterpret_cast<char*>(offsets) + offsets_size;
  std::uint32_t end = 0;
  *offsets++ = 0;
  for (const std::string_view text : texts) {
    // A copy of fixed size needs no call and no branch; what it copies in excess is overwritten or never read.
    std::memcpy(bytes + end, text.data(), text_padding);
    if (text.size() > text_padding) std::memcpy(bytes + end, text.data(), text.size());
    *offsets++ = end += static_cast<std::uint32_t>(text.size());
  }
}

Digest Packer::pack_texts(const Values& values) {
  const std::span<const std::string_view> texts(values.texts.data(), values.present);
  Digest digest{.present = values.present};
  std::size_t rounded_sizes = 0;
  for (const std::string_view text : texts) rounded_sizes |= text.size() - 1;
  const bool is_listed = rounded_sizes < 8              ? list_distinct<ShortText<1>>(texts, digest)
                         : rounded_sizes < 16           ? list_distinct<ShortText<2>>(texts, digest)
                         : rounded_sizes < text_padding ? list_distinct<ShortText<text_padding / 8>>(texts, digest)
                                                        : list_distinct<std::string_view>(texts, digest);
  if (!is_listed) {
    start_chunk(values, {.packing = Packing::texts});
    append_texts(texts);
    return digest;
  }
  const std::size_t listed = digest.entries.size();
  start_chunk(values, {.packing = Packing::dictionary, .entries = static_cast<std::uint16_t>(listed)});
  std::copy_n(codes_.begin(), texts.size(), extend<std::uint8_t>(texts.size()));
  std::array<std::string_view, most_listed_values> dictionary;
  std::ranges::transform(digest.entries, dictionary.begin(), &Digest::Entry::text);
  append_texts(std::span(dictionary).first(listed));
  return digest;
}

}  // namespace sleuth::table
