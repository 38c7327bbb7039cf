#pragma once

#include <vector>

#include "cli/command.hpp"

namespace sleuth::cli {

/// One command for each operation.
[[nodiscard]] std::vector<Command> data_tool_commands();

}  // namespace sleuth::cli
