#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>

namespace sleuth::read {

/// A stretch of a file that another program may cut short meanwhile. Pages that have gone then read as zeros and set
/// `has_lost_pages`, where the process would otherwise crash.
class Mapping {
 public:
  /// `offset` is a multiple of the page size. `has_lost_pages` must outlive it.
  Mapping(int file, std::uint64_t offset, std::size_t size, std::atomic<bool>& has_lost_pages);
  Mapping(const Mapping&) = delete;
  Mapping& operator=(const Mapping&) = delete;
  ~Mapping();

  /// Null if the file cannot be mapped.
  [[nodiscard]] const char* data() const { return data_; }

 private:
  char* data_ = nullptr;
  std::size_t size_;
  std::size_t guard_ = 0;
};

}  // namespace sleuth::read
