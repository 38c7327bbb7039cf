#pragma once

#include <string>
#include <vector>

#include "render/style.hpp"

namespace sleuth::render {

/// Cells that are already worded.
struct Grid {
  struct Heading {
    std::string text;
    bool is_number = false;  // Aligned to the right, and never cut.
  };

  std::vector<Heading> headings;
  std::vector<std::vector<std::string>> rows;
};

/// Aligned columns under a rule. Control characters are spelled out, and long text is cut to fit the width.
/// If that is not enough for a terminal, the columns are shown in several parts.
[[nodiscard]] std::string draw(const Grid& grid, const Style& style);

}  // namespace sleuth::render
