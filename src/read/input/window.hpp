#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "read/input/bytes.hpp"
#include "read/input/mapping.hpp"

namespace sleuth::read {

/// One thread's view of a text, a block at a time. A large file is mapped, as copying it takes a sixth of a whole read.
class Window {
 public:
  /// This many bytes after a view can be read too.
  static constexpr std::size_t padding = 128;

  explicit Window(Bytes text) : text_(std::move(text)) {}

  /// Up to `size` bytes of the text and of a line feed after it. They last until the next call.
  [[nodiscard]] std::string_view view(std::uint64_t offset, std::size_t size);

 private:
  [[nodiscard]] const char* mapped(std::uint64_t first, std::uint64_t end);

  Bytes text_;
  std::vector<char> copy_;
  std::optional<Mapping> mapping_;
  std::uint64_t mapped_first_ = 0;
  std::uint64_t mapped_end_ = 0;
};

}  // namespace sleuth::read
