#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace sleuth::render {

enum class Ink { bold = 1, dim = 2, red = 31, green = 32, yellow = 33, blue = 34, magenta = 35, cyan = 36 };

struct Style {
  std::size_t width = 100;
  bool colour = false;
  bool wraps = false;  // Lines beyond the width are broken, as on a terminal.

  [[nodiscard]] std::string paint(Ink ink, std::string_view text) const {
    if (!colour) return std::string(text);
    return "\x1b[" + std::to_string(static_cast<int>(ink)) + "m" + std::string(text) + "\x1b[0m";
  }
};

}  // namespace sleuth::render
