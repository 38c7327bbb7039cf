// One column of one block, converted but not yet packed.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <string_view>
#include <vector>

#include "table/table.hpp"

namespace sleuth::table {

/// Text is read a word at a time, so this many readable bytes must follow each piece.
inline constexpr std::size_t text_padding = 32;

[[nodiscard]] inline std::uint64_t word_at(const char* text) {
  std::uint64_t word = 0;
  std::memcpy(&word, text, sizeof word);
  return word;
}

/// A stretch of a file that stays where it is, so that long texts in it need not be copied.
struct Passage {
  std::string_view text;     // Empty if there is none.
  std::uint64_t offset = 0;  // In the file.
  /// A value that had doubled quotes stands here with single ones, as far in as it starts in `text`.
  const char* rewritten = nullptr;
  char quote = '"';
};

/// Only the values that are present are listed. It is meant to be reused, so its vectors may be longer than they need.
struct Values {
  Kind kind = Kind::text;
  std::size_t rows = 0;
  std::size_t present = 0;
  bool may_be_few = true;               // The column has not yet had too many distinct values to list.
  std::vector<std::uint64_t> validity;  // A bit for each row.
  std::vector<std::int64_t> numbers;    // As `Chunk::read` gives them. A real is its bits.
  std::vector<std::string_view> texts;
  Passage passage;  // That the texts are from.

  [[nodiscard]] bool holds_text() const { return kind == Kind::text || kind == Kind::list; }
};

/// The first `size` items of a buffer that only ever grows, which spares clearing it for each use.
template <class Item>
std::span<Item> room_for(std::vector<Item>& buffer, std::size_t size) {
  if (buffer.size() < size) buffer.resize(size);
  return {buffer.data(), size};
}

}  // namespace sleuth::table
