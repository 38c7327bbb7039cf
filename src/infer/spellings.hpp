#pragma once

#include <optional>

#include "table/table.hpp"

namespace sleuth::infer {

/// For a text column whose values are all listed: the note that one of them is spelled in two ways, which would split
/// its group. They are not merged, since "MB" and "Mb" may be meant to differ.
[[nodiscard]] std::optional<table::Note> note_spellings(const table::Column& column);

}  // namespace sleuth::infer
