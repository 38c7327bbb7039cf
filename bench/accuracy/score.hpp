#pragma once

#include "base/json.hpp"
#include "questions.hpp"

namespace sleuth::accuracy {

enum class Verdict { right, wrong, declined };

/// Judges what `sleuth --json` printed. Its `result` is right when it has as many rows as the answer and some choice
/// of its columns equals it. Text is compared trimmed and without case, a month matches its first day, yes and no
/// match true and false, and numbers match within 0.01 or one part in a million. One row may stand for one column.
[[nodiscard]] Verdict score(const Question& question, const base::Json& printed);

}  // namespace sleuth::accuracy
