#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>

#include "base/file.hpp"
#include "table/scratch_file.hpp"

namespace sleuth::read {

/// A stretch of an open file. One that shrinks meanwhile is an Error. Copies share the file, and are safe to read from
/// many threads.
class Bytes {
 public:
  /// The whole of a regular file. `name` is for messages.
  Bytes(base::Fd file, std::string name);
  Bytes(table::ScratchFile& copy, std::string name) : Bytes(copy.release(), std::move(name)) { is_copy_ = true; }

  [[nodiscard]] const std::string& name() const { return file_->name; }
  [[nodiscard]] std::uint64_t size() const { return size_; }
  [[nodiscard]] Bytes part(std::uint64_t offset, std::uint64_t size = ~0ULL) const;

  /// Whether they are in a scratch file, and not in the user's own.
  [[nodiscard]] bool is_copy() const { return is_copy_; }
  [[nodiscard]] std::uint64_t offset_in_file() const { return offset_; }
  [[nodiscard]] base::Fd reopened() const;

  /// Fills as much of `out` as there are bytes from `offset`, and returns how many that is.
  std::size_t read(std::uint64_t offset, std::span<char> out) const;
  [[nodiscard]] std::string read(std::uint64_t offset, std::size_t most) const;

  /// The line that `offset` is on, from 1.
  [[nodiscard]] std::uint64_t line_at(std::uint64_t offset, char line_end = '\n') const;
  /// "sales.csv, line 12".
  [[nodiscard]] std::string place(std::uint64_t offset, char line_end = '\n') const;

  /// Throws an Error if the file has been rewritten since it was opened. One that has only grown has not.
  void check_unchanged() const;

 private:
  friend class Window;

  struct File {
    base::Fd descriptor;
    std::string name;
    std::uint64_t size = 0;
    std::int64_t modified = 0;
    mutable std::atomic<bool> has_lost_pages = false;
  };

  std::shared_ptr<const File> file_;
  std::uint64_t offset_ = 0;
  std::uint64_t size_ = 0;
  bool is_copy_ = false;
};

}  // namespace sleuth::read
