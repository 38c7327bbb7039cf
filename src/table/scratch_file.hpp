#pragma once

#include <atomic>
#include <cstdint>
#include <string_view>

#include "base/file.hpp"

namespace sleuth::table {

/// A private file with no name, which many threads may append to at once.
class ScratchFile {
 public:
  /// One that is expected to stay small lives in memory; any other in the temporary folder.
  explicit ScratchFile(std::uint64_t expected_size);

  /// Returns where the bytes went. Throws an Error if the disk is full.
  std::uint64_t append(std::string_view bytes);

  [[nodiscard]] int descriptor() const { return file_.get(); }
  [[nodiscard]] std::uint64_t size() const { return size_; }
  [[nodiscard]] base::Fd release() { return std::move(file_); }

 private:
  base::Fd file_;
  std::atomic<std::uint64_t> size_ = 0;
};

}  // namespace sleuth::table
