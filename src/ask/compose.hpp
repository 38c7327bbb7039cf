// Puts an answer together from a reply and the results of its steps.
#pragma once

#include <vector>

#include "ask/inquiry.hpp"
#include "reply/reply.hpp"

namespace sleuth::ask {

/// Fills in and checks the prose, and supplies whatever the reply lacks: a caption, findings, an explanation, a chart,
/// and a breakdown of a single number. Leaves `answered_by` and `usage` to the caller.
[[nodiscard]] Answer compose(const Inquiry& inquiry, const reply::Reply& reply, std::vector<Worked> steps,
                             bool saw_results);

/// Runs and composes a reply that nobody can be asked to repair. Throws an Error if it fails a check.
[[nodiscard]] Answer answer_from(const Inquiry& inquiry, const reply::Reply& reply);

/// "These files do not say", with what is missing, if `missing` states no figure of its own.
[[nodiscard]] Answer cannot_answer(const Inquiry& inquiry, const std::string& missing,
                                   const std::vector<Worked>& steps);

}  // namespace sleuth::ask
