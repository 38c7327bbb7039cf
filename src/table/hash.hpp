// Hashes of values. A text must have `text_padding` after it.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "table/values.hpp"

namespace sleuth::table {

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

inline std::uint64_t mix(std::uint64_t left, std::uint64_t right) {
  const auto product = static_cast<unsigned __int128>(left ^ 0x9E3779B97F4A7C15) * (right ^ 0xC2B2AE3D27D4EB4F);
  return static_cast<std::uint64_t>(product) ^ static_cast<std::uint64_t>(product >> 64);
}

/// One to one, so that counts of distinct numbers are exact.
inline std::uint64_t hash_of(std::int64_t number) {
  auto bits = static_cast<std::uint64_t>(number);
  bits = (bits ^ bits >> 32) * 0x9E3779B97F4A7C15;
  bits = (bits ^ bits >> 29) * 0xC2B2AE3D27D4EB4F;
  return bits ^ bits >> 32;
}

inline std::uint64_t hash_of(std::string_view text) {
  std::uint64_t hash = text.size() * 0x165667B19E3779F9;
  const auto add = [&](const char* at) {
    hash = mix(word_at(at), word_at(at + 8) ^ hash) ^ mix(word_at(at + 16) ^ hash, ~word_at(at + 24));
  };
  if (text.size() <= 32) {
    add(reinterpret_cast<const char*>(ShortText<4>(text).words.data()));
  } else {
    for (const char* at = text.begin(); at < text.end() - 32; at += 32) add(at);
    add(text.end() - 32);
  }
  return mix(hash, 0);
}

/// Its top bits are good enough to pick a slot by.
template <std::size_t Count>
std::uint64_t hash_of(const ShortText<Count>& text) {
  std::uint64_t hash = 0;
  for (const std::uint64_t word : text.words) hash = (std::rotl(hash, 29) ^ word) * 0x9E3779B97F4A7C15;
  return hash;
}

}  // namespace sleuth::table
