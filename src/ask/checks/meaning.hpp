// A query that runs, but does not do what the question says: the usual failure of a small model.
#pragma once

#include <optional>

#include "ask/inquiry.hpp"

namespace sleuth::ask {

/// Compares the query with the question's own words. A right query can fail this, when it rests on knowledge that
/// the words do not show, so only a small model is held to it.
[[nodiscard]] std::optional<Problem> find_doubt(const Inquiry& inquiry, const Worked& worked);

/// The word of the question, meaning nothing in the tables, that `error` says was used as a column; or none.
[[nodiscard]] std::string lacking_word(const Inquiry& inquiry, const std::string& error);

}  // namespace sleuth::ask
