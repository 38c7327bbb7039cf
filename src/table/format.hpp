// The bytes of a block file: chunks in any order, then the directory, then the trailer. Everything is 8-byte aligned.
//
// The directory has a line for each block: its row count, then the offset of each column's chunk.
// A chunk is its seal, its header, a validity bitmap if some values are missing, and the values that are present.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace sleuth::table::format {

enum class Packing : std::uint8_t {
  missing,     // No values. The file starts with such a chunk, so offset 0 stands for one.
  numbers,     // Each value is `base` plus an unsigned number of `width` bytes. A real is its bits.
  texts,       // `entries` + 1 offsets of 32 bits, then the bytes.
  dictionary,  // As `texts`, after a byte for each value that picks one of them.
  excerpts,    // Texts that were left in the source file, from byte `base` on: `Excerpts`, then an `Excerpt` for each.
};

struct ChunkHeader {
  Packing packing = Packing::missing;
  std::uint8_t width = 0;
  std::uint16_t entries = 0;  // Of a dictionary.
  std::uint32_t present = 0;
  std::int64_t base = 0;
};

struct Excerpts {
  std::uint64_t checksum = 0;  // Of the values' hashes, by `with_hash`. It tells whether the file still holds them.
  std::uint32_t size = 0;      // Of the passage that they are in.
  char quote = '"';
};

struct Excerpt {
  std::uint32_t start = 0;
  std::uint32_t size : 31 = 0;  // Of the value, which has single quotes.
  std::uint32_t doubles_quotes : 1 = 0;
};

constexpr std::uint64_t with_hash(std::uint64_t checksum, std::uint64_t hash) {
  return (checksum ^ checksum >> 32) * 0x9E3779B97F4A7C15 + hash;
}

/// Stands before each chunk's header. A cached file is not synced, so a power cut can leave any part of it unwritten.
struct Seal {
  std::uint32_t size = 0;
  std::uint32_t checksum = 0;
};

struct Trailer {
  static constexpr std::uint64_t expected_magic = 0x31'68'74'75'65'6C'73'00;

  std::uint64_t block_count = 0;
  std::uint64_t column_count = 0;
  std::uint64_t checksum = 0;  // Of the directory.
  std::uint64_t magic = expected_magic;
};

[[nodiscard]] std::uint32_t checksum(std::string_view bytes);

constexpr std::size_t aligned(std::size_t size) { return (size + 7) / 8 * 8; }
constexpr std::size_t validity_words(std::size_t rows) { return (rows + 63) / 64; }

}  // namespace sleuth::table::format
