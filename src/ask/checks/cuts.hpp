// What a LIMIT hides: rows that the question did not ask to leave out, and rows that tie with the last one kept.
#pragma once

#include <string>
#include <vector>

#include "ask/inquiry.hpp"

namespace sleuth::ask {

/// Gives the step its result, of which `rows` are kept. A ranking runs a little past its LIMIT, so that finding ties
/// takes no second query.
void run_past_cut(const Inquiry& inquiry, Worked& worked, std::size_t rows);

[[nodiscard]] std::vector<std::string> notes_on_cuts(const Inquiry& inquiry, const Worked& worked);

/// Whether the question's words ask for `count` rows: by that number, or for one by asking for the top or bottom.
[[nodiscard]] bool asks_for_rows(const Question& question, std::uint64_t count);

}  // namespace sleuth::ask
