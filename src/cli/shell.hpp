#pragma once

#include "cli/command.hpp"

namespace sleuth::cli {

[[nodiscard]] Command shell_command();

}  // namespace sleuth::cli
