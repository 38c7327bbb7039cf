// Questions about the files themselves, which the columns' statistics answer.
#pragma once

#include "ask/inquiry.hpp"

namespace sleuth::ask {

/// "What is in here?", "describe this file", "which columns are there?"
[[nodiscard]] bool asks_for_overview(const Question& question, const card::Dataset& dataset);

/// A row for each column: its type, how many cells are filled and distinct, and its range or commonest values.
[[nodiscard]] Answer overview(const Inquiry& inquiry);

}  // namespace sleuth::ask
