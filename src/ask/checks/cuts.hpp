// What a LIMIT hides: rows that the question did not ask to leave out, and rows that tie with the last one kept.
#pragma once

#include <string>
#include <vector>

#include "ask/inquiry.hpp"

namespace sleuth::ask {

[[nodiscard]] std::vector<std::string> notes_on_cuts(const Inquiry& inquiry, const Worked& worked);

/// Whether the question's words ask for `count` rows: by that number, or for one by asking for the top or bottom.
[[nodiscard]] bool asks_for_rows(const Question& question, std::uint64_t count);

}  // namespace sleuth::ask
