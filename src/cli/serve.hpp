#pragma once

#include "cli/command.hpp"

namespace sleuth::cli {

/// `sleuth serve [FILE...]`.
[[nodiscard]] Command serve_command();

}  // namespace sleuth::cli
