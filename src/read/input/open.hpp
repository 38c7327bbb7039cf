#pragma once

#include "read/input/bytes.hpp"
#include "read/input/paths.hpp"

namespace sleuth::read {

/// A pipe is copied first, as its bytes may be needed twice.
[[nodiscard]] Bytes open_file(const FileName& file, const Watch& watch);

}  // namespace sleuth::read
