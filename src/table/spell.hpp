#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include "table/table.hpp"

namespace sleuth::table {

inline constexpr std::int64_t microseconds_per_second = 1'000'000;
inline constexpr std::int64_t microseconds_per_day = 86'400 * microseconds_per_second;

/// A stored value of any type but text and lists, as the engine prints it. A real is given as its bits.
[[nodiscard]] std::string spell(std::int64_t value, const Type& type);
inline constexpr std::size_t longest_spelling = 48;
/// The same, written where there is room for `longest_spelling`. Returns its end.
[[nodiscard]] char* spell_into(char* out, std::int64_t value, const Type& type);

/// A stored integer, decimal or real as the number that it stands for.
[[nodiscard]] double to_double(std::int64_t value, const Type& type);

}  // namespace sleuth::table
