// The directory of a zip archive. libzip would do, but loading it and its cryptography costs every call of the program
// more than reading a small file does.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "read/input/bytes.hpp"
#include "read/input/inflate.hpp"

namespace sleuth::read {

/// Safe to read from many threads.
class Zip {
 public:
  struct Entry {
    std::string name;  // In lower case.
    std::uint64_t offset = 0;
    std::uint64_t packed_size = 0;
    std::uint64_t size = 0;
    std::uint32_t checksum = 0;
    std::uint16_t method = 0;
    bool is_encrypted = false;
  };

  [[nodiscard]] static bool is_zip(const Bytes& file) { return file.read(0, 4) == "PK\3\4"; }

  /// Throws an Error if the archive is damaged or cut off, or would unpack to more than the limit.
  explicit Zip(Bytes file);

  [[nodiscard]] const std::vector<Entry>& entries() const { return entries_; }
  /// Ignores case. Null if there is none.
  [[nodiscard]] const Entry* find(std::string_view name) const;
  /// The stream fails unless it has the entry's size and checksum.
  [[nodiscard]] std::unique_ptr<Inflater> open(const Entry& entry) const;

 private:
  [[nodiscard]] Bytes directory() const;

  Bytes file_;
  std::vector<Entry> entries_;
};

}  // namespace sleuth::read
