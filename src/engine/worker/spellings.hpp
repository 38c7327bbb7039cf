#pragma once

#include "engine/worker/database.hpp"

namespace sleuth::engine::worker {

/// Adds `folds_to(text, ['a', 'b'])`, which tells whether `base::fold` turns the text into one of a constant list.
void register_folds_to(const Database& database);

}  // namespace sleuth::engine::worker
