#pragma once

#include <span>
#include <string>
#include <vector>

#include "read/layout/row.hpp"

namespace sleuth::read::layout {

/// Each column's header, from all the `rows` of it: "Q1 Units", "Weight kg".
[[nodiscard]] std::vector<std::string> join_header(Rows rows, std::span<const Merge> merges);

}  // namespace sleuth::read::layout
