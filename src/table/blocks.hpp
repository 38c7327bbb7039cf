// A table's values: runs of rows, each column stored on its own, in one file that is mapped to be read.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>

#include "base/file.hpp"
#include "table/format.hpp"

namespace sleuth::table {

/// One column of one block, viewed in the mapping. It hides how values are packed. Reads take rows
/// [first, first + out.size()) of the block; a missing value reads as zero or as empty text. For one thread.
class Chunk {
 public:
  [[nodiscard]] std::size_t rows() const { return rows_; }
  [[nodiscard]] bool has_nulls() const;
  /// The same values, as a chunk of just the rows that have one.
  [[nodiscard]] Chunk without_nulls() const;
  /// Bit i of `out` is set if row first + i has a value. `first` is a multiple of 64.
  void read_validity(std::size_t first, std::span<std::uint64_t> out) const;
  /// Integers; decimals in units of the column's scale; timestamps (from 1970) and times in microseconds.
  void read(std::size_t first, std::span<std::int64_t> out) const;
  /// Dates, in days from 1970.
  void read(std::size_t first, std::span<std::int32_t> out) const;
  void read(std::size_t first, std::span<double> out) const;
  void read(std::size_t first, std::span<bool> out) const;
  /// Valid UTF-8 that lives as long as the Chunk and its Blocks. A list is its JSON text. Throws an Error if the texts
  /// were left in a file that no longer holds them.
  void read(std::size_t first, std::span<std::string_view> out) const;

  [[nodiscard]] bool is_left_in_source() const { return header_->packing == format::Packing::excerpts; }

  /// How many distinct texts it has, if it keeps a list of them; otherwise zero.
  [[nodiscard]] std::size_t listed_count() const { return header_->entries; }
  [[nodiscard]] std::string_view listed(std::size_t position) const;
  /// Each row's position in that list, counted from 1.
  void read_positions(std::size_t first, std::span<std::uint32_t> out) const;

 private:
  friend class Blocks;
  Chunk(const char* bytes, std::size_t rows, int source);

  template <class Value, class Fetch>
  void spread(std::size_t first, std::span<Value> out, Fetch fetch) const;
  template <class Value>
  void read_numbers(std::size_t first, std::span<Value> out) const;
  void read_excerpts(std::size_t first, std::span<std::string_view> out) const;

  const format::ChunkHeader* header_;
  const std::uint64_t* validity_;
  const char* values_;
  std::size_t rows_;
  int source_;
  mutable std::shared_ptr<const char[]> passage_;  // Of excerpts, once they have been read.
};

/// Immutable, and safe to read from many threads. The file describes itself, so its descriptor and that of the
/// source are all that another process needs.
class Blocks {
 public:
  /// Maps a finished block file read-only. `source` is the file in which long texts were left, if any were.
  explicit Blocks(base::Fd file, base::Fd source = {});

  [[nodiscard]] int descriptor() const;
  [[nodiscard]] int source() const { return source_.get(); }
  [[nodiscard]] std::size_t block_count() const;
  [[nodiscard]] std::size_t rows_in(std::size_t block) const;
  [[nodiscard]] Chunk chunk(std::size_t block, std::size_t column) const;
  /// The same, for a file that this process did not write. Throws an Error if the chunk is damaged.
  [[nodiscard]] Chunk checked_chunk(std::size_t block, std::size_t column) const;

 private:
  [[nodiscard]] const char* seal_of(std::size_t block, std::size_t column) const;

  base::Fd file_;
  base::Fd source_;
  std::shared_ptr<const char> mapping_;
  format::Trailer trailer_;
  const std::uint64_t* directory_ = nullptr;
};

}  // namespace sleuth::table
