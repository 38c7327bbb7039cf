// The test that a number in a question stands for: "over 50 kg", "priority 1".
#pragma once

#include <optional>

#include "ask/reading.hpp"
#include "plan/words/vocabulary.hpp"

namespace sleuth::ask {

/// The unit that a column's name gives.
[[nodiscard]] std::optional<plan::Unit> unit_of(const Reading& reading, card::ColumnId column);

/// `weight_kg > 50`, in the column's unit. Nothing unless the question has one number besides years, and a column's
/// name or unit stands beside it.
[[nodiscard]] std::optional<engine::Piece> bound_in(const Reading& reading);

}  // namespace sleuth::ask
