#pragma once

#include <cstddef>
#include <string_view>

#include "infer/cell.hpp"

namespace sleuth::infer {

inline constexpr Unit percent = 1;   // 12.5 is 12.5%.
inline constexpr Unit fraction = 2;  // 0.125 is 12.5%.

/// As `table::Column::unit` has it. There are fewer than 64 units.
[[nodiscard]] std::string_view unit_name(Unit unit);

/// The unit that `spelling` stands for, such as "Rs." or "INR" for the rupee; or zero.
[[nodiscard]] Unit unit_spelled(std::string_view spelling);

}  // namespace sleuth::infer
