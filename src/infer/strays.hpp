#pragma once

#include <cstddef>
#include <optional>

#include "table/table.hpp"

namespace sleuth::infer {

/// For a column of `table` that became text although nearly all of it is numbers or dates: the note that says why.
[[nodiscard]] std::optional<table::Note> explain_text(const table::Table& table, std::size_t column);

}  // namespace sleuth::infer
