#include "table/packer.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <functional>

#include "table/numbers.hpp"

namespace sleuth::table {
namespace {

using format::Packing;

bool lies_in(std::string_view whole, std::string_view text) {
  return std::less_equal()(whole.begin(), text.begin()) && std::less_equal()(text.end(), whole.end());
}

/// To read an excerpt is to read all of its passage, so the texts must be long and a fair share of that.
bool is_worth_excerpting(const Values& values, const Digest& digest) {
  constexpr std::size_t least_usual_size = 48;
  constexpr std::size_t least_share = 16;
  if (values.passage.text.empty() || values.kind != Kind::text) return false;
  std::size_t copied = 0;
  for (const Digest::Entry& entry : digest.entries) copied += entry.text.size();
  for (std::size_t i = 0; digest.entries.empty() && i < values.present; ++i) copied += values.texts[i].size();
  return copied >= least_usual_size * values.present && least_share * copied >= values.passage.text.size();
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
  const Digest digest = digester_.digest(values);
  if (values.present == 0) {
    start_chunk(values, {});
  } else if (is_worth_excerpting(values, digest)) {
    pack_excerpts(values, digest);
  } else if (values.holds_text()) {
    pack_texts(values, digest);
  } else {
    pack_numbers(values, digest);
  }
  *reinterpret_cast<format::Seal*>(bytes_.data() + seal) = {static_cast<std::uint32_t>(size_ - start),
                                                            format::checksum(bytes().substr(start))};
  return digest;
}

void Packer::pack_numbers(const Values& values, const Digest& digest) {
  const std::span<const std::int64_t> numbers(values.numbers.data(), values.present);
  const std::uint64_t range = range_of(digest, values.kind);
  const auto width = static_cast<std::uint8_t>(std::bit_ceil((static_cast<unsigned>(std::bit_width(range)) + 7) / 8));
  const std::int64_t base = width == 8 ? 0 : digest.least;
  start_chunk(values, {.packing = Packing::numbers, .width = width, .base = base});
  narrow_numbers(numbers, base, width, extend<char>(numbers.size() * width));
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

void Packer::pack_texts(const Values& values, const Digest& digest) {
  const std::size_t listed = digest.entries.size();
  if (listed == 0) {
    start_chunk(values, {.packing = Packing::texts});
    return append_texts({values.texts.data(), values.present});
  }
  start_chunk(values, {.packing = Packing::dictionary, .entries = static_cast<std::uint16_t>(listed)});
  std::copy_n(digester_.codes(), values.present, extend<std::uint8_t>(values.present));
  std::array<std::string_view, most_listed_values> dictionary;
  std::ranges::transform(digest.entries, dictionary.begin(), &Digest::Entry::text);
  append_texts(std::span(dictionary).first(listed));
}

void Packer::pack_excerpts(const Values& values, const Digest& digest) {
  const Passage& passage = values.passage;
  start_chunk(values, {.packing = Packing::excerpts, .base = static_cast<std::int64_t>(passage.offset)});
  format::Excerpts all{.size = static_cast<std::uint32_t>(passage.text.size()), .quote = passage.quote};
  for (std::size_t i = 0; i < values.present; ++i)
    all.checksum = format::with_hash(all.checksum, digest.hashes[digest.entries.empty() ? i : digester_.codes()[i]]);
  *extend<format::Excerpts>(1) = all;
  auto* excerpts = extend<format::Excerpt>(values.present);
  for (const std::string_view text : std::span(values.texts).first(values.present)) {
    const bool is_as_written = lies_in(passage.text, text);
    const char* origin = is_as_written ? passage.text.begin() : passage.rewritten;
    *excerpts++ = {.start = static_cast<std::uint32_t>(text.begin() - origin),
                   .size = static_cast<std::uint32_t>(text.size()),
                   .doubles_quotes = is_as_written ? 0U : 1U};
  }
}

}  // namespace sleuth::table
