#pragma once

#include <algorithm>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.hpp"

namespace sleuth::base {

[[nodiscard]] inline bool is_one_of(std::string_view name, std::initializer_list<std::string_view> names) {
  return std::ranges::contains(names, name);
}

/// `names` with `_2`, `_3`… after each repeat. A name that stood once is never taken by a repeat of another.
[[nodiscard]] std::vector<std::string> made_unique(std::vector<std::string> names);

/// The Error for a `noun` ("column", "table") that is not among `known`: it offers the nearest, or lists them.
[[nodiscard]] Error unknown_name(std::string_view noun, std::string_view name, std::span<const std::string> known);

}  // namespace sleuth::base
