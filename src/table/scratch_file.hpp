#pragma once

#include <atomic>
#include <cstdint>
#include <string_view>

#include "base/error.hpp"
#include "base/file.hpp"

namespace sleuth::table {

/// A scratch file's folder is full, or is not the user's to write to.
struct CannotWrite : base::Error {
  explicit CannotWrite(const Error& error) : Error(error) {}
};

/// A private file with no name, which many threads may append to at once.
class ScratchFile {
 public:
  /// One that is expected to stay small lives in memory, and any other in the temporary folder. One that is given a
  /// `folder` lives there, and can be linked into it later.
  explicit ScratchFile(std::uint64_t expected_size, const std::filesystem::path& folder = {});

  /// Returns where the bytes went.
  std::uint64_t append(std::string_view bytes);

  [[nodiscard]] int descriptor() const { return file_.get(); }
  [[nodiscard]] std::uint64_t size() const { return size_; }
  [[nodiscard]] base::Fd release() { return std::move(file_); }

 private:
  base::Fd file_;
  std::atomic<std::uint64_t> size_ = 0;
};

}  // namespace sleuth::table
