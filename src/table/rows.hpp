#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "table/table.hpp"

namespace sleuth::table {

/// The rows at `positions`, which ascend, of a table that has blocks. Values are spelled as the engine prints them, but
/// a list is as it was written.
[[nodiscard]] std::vector<std::vector<std::optional<std::string>>> rows_at(const Table& table,
                                                                           std::span<const std::uint64_t> positions);

}  // namespace sleuth::table
