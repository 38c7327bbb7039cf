#pragma once

#include <string>

#include "base/json.hpp"
#include "render/style.hpp"

namespace sleuth::render {

/// A data tool's envelope for a person: its facts, then its tables. The notes are left to the caller.
[[nodiscard]] std::string draw_envelope(const base::Json& envelope, const Style& style);

}  // namespace sleuth::render
