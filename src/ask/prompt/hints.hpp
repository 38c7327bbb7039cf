// Pieces of SQL that go to a small model with the question.
#pragma once

#include <string>

#include "ask/terms.hpp"

namespace sleuth::ask {

/// The tables, the values, the period and the kind of figure that the question names.
[[nodiscard]] Words hints_for(const Reading& reading);

/// The tables that the question's words can only mean, joined; or nothing.
[[nodiscard]] std::string from_clause(const Reading& reading, const std::vector<Term>& terms);

[[nodiscard]] std::string with_hints(const std::string& question, const Words& hints);

}  // namespace sleuth::ask
