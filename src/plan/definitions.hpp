#pragma once

#include <string>

#include "plan/link/link.hpp"

namespace sleuth::plan {

/// Reads the user's notes. A line `word = column, formula or condition` gives the word that meaning. The words that
/// any other line is about become opaque.
[[nodiscard]] Definitions read_definitions(const std::string& notes, const Catalog& catalog);

}  // namespace sleuth::plan
