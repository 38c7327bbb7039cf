// Compressed bytes as a stream.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

#include "read/input/bytes.hpp"
#include "read/options.hpp"

namespace sleuth::read {

enum class Compression { none, deflate, gzip, zstd };

class Inflater {
 public:
  /// A gzip or zstd file may have many members, one after another.
  static std::unique_ptr<Inflater> open(const Bytes& packed, Compression compression);
  virtual ~Inflater() = default;

  /// Fills `out` unless the data ends first, and returns how much it filled.
  /// Throws an Error if the data is damaged or cut off, or grows past the limit.
  std::size_t read(std::span<char> out);
  [[nodiscard]] std::uint64_t consumed() const { return offset_ - input_.size(); }

 protected:
  enum class Step { more, member_ended, damaged };

  explicit Inflater(Bytes packed) : packed_(std::move(packed)) {}
  /// Moves both spans past what it has used.
  virtual Step step(std::span<char>& in, std::span<char>& out) = 0;

 private:
  Bytes packed_;
  std::vector<char> buffer_;
  std::span<char> input_;
  std::uint64_t offset_ = 0;
  std::uint64_t produced_ = 0;
  bool is_between_members_ = false;
};

/// A copy of `file` without its gzip or zstd compression; or the file itself, if it has none.
[[nodiscard]] Bytes unpacked(const Bytes& file, const Watch& watch);

}  // namespace sleuth::read
