#pragma once

#include <cstddef>
#include <optional>

#include "infer/reading.hpp"
#include "table/table.hpp"

namespace sleuth::infer {

/// For a column of `table` that became text although nearly all of it is numbers or dates: the note that says why.
[[nodiscard]] std::optional<table::Note> explain_text(const table::Table& table, std::size_t column,
                                                      const Context& context);

}  // namespace sleuth::infer
