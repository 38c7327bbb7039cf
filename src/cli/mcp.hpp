#pragma once

#include "cli/command.hpp"

namespace sleuth::cli {

[[nodiscard]] Command mcp_command();

}  // namespace sleuth::cli
