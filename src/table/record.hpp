// A table's description as bytes, for the cache. Only the program that wrote them can read them.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "table/table.hpp"

namespace sleuth::table {

/// All but the values.
[[nodiscard]] std::string to_record(std::span<const Table> tables);
/// Throws an Error if the record is damaged.
[[nodiscard]] std::vector<Table> from_record(std::string_view record);

}  // namespace sleuth::table
