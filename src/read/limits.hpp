// What is refused. docs/reading.md states the same figures.
#pragma once

#include <cstddef>
#include <cstdint>

#include "base/error.hpp"

namespace sleuth::read::limits {

inline constexpr std::size_t columns = 16'384;
inline constexpr std::size_t row_bytes = 32 << 20;  // And so a cell's, or a JSON record's.
inline constexpr std::size_t nesting = 64;
inline constexpr std::size_t workbook_text_bytes = 512 << 20;  // Its shared strings, which are held in memory.

/// Compressed data may always grow to `inflated_bytes`, and beyond that by `inflation` times, up to `most_bytes`.
inline constexpr std::uint64_t inflated_bytes = 256 << 20;
inline constexpr std::uint64_t inflation = 200;
inline constexpr std::uint64_t most_bytes = 256ULL << 30;

/// `place` is where the excess was found, such as "sales.csv, line 3".
[[nodiscard]] base::Error too_many_columns(std::string_view place);
[[nodiscard]] base::Error row_too_long(std::string_view place);

/// Throws an Error if `consumed` compressed bytes may not make `produced`.
void check_inflation(std::string_view name, std::uint64_t consumed, std::uint64_t produced);

}  // namespace sleuth::read::limits
