#pragma once

#include "plan/know/catalog.hpp"

namespace sleuth::plan {

/// Given a table's columns, fills in the rest: its names, key, label, main measure and dates.
/// The order of the columns decides nothing.
void find_landmarks(TableFacts& table);

}  // namespace sleuth::plan
