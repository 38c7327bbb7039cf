// A sum, an average or a count that a join takes some rows into more than once.
#pragma once

#include <optional>

#include "ask/inquiry.hpp"

namespace sleuth::ask {

/// Judged on the rows that the query really reads. An average that may be meant as weighted only adds a note.
[[nodiscard]] std::optional<Problem> find_inflation(const Inquiry& inquiry, Worked& worked);

}  // namespace sleuth::ask
