// Compressed bytes as a stream.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "read/input/bytes.hpp"
#include "read/limits.hpp"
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

  /// What an archive says of one of its parts.
  struct Expectation {
    std::string part;
    std::uint64_t size = 0;
    std::uint32_t checksum = 0;
  };
  void expect(Expectation expectation) { expected_ = std::move(expectation); }
  [[nodiscard]] std::uint64_t expected_size() const { return expected_ ? expected_->size : limits::most_bytes; }

 protected:
  enum class Step { more, member_ended, damaged };

  explicit Inflater(Bytes packed) : packed_(std::move(packed)) {}
  /// Moves both spans past what it has used.
  virtual Step step(std::span<char>& in, std::span<char>& out) = 0;

 private:
  [[nodiscard]] base::Error damaged(std::string_view how) const;
  void check(std::span<const char> produced, bool has_ended);

  Bytes packed_;
  std::optional<Expectation> expected_;
  std::uint32_t checksum_ = 0;
  std::vector<char> buffer_;
  std::span<char> input_;
  std::uint64_t offset_ = 0;
  std::uint64_t produced_ = 0;
  bool is_between_members_ = false;
};

/// Gzip, zstd or none, by a file's first bytes.
[[nodiscard]] Compression compression_of(const Bytes& file);

/// A copy of all that `stream`, which reads `file`, holds.
[[nodiscard]] Bytes inflated(Inflater& stream, const Bytes& file, const Watch& watch);

}  // namespace sleuth::read
