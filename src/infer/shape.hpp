// What one cell looks like by itself, for finding headers, footers and stray words.
#pragma once

#include <string_view>

namespace sleuth::infer {

enum class Shape { empty, marker, number, moment, boolean, text };

/// Codes of digits alone, such as 007, count as numbers here.
[[nodiscard]] Shape shape_of(std::string_view text);

}  // namespace sleuth::infer
