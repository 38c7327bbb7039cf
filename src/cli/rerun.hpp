#pragma once

#include "cli/command.hpp"

namespace sleuth::cli {

[[nodiscard]] Command rerun_command();

}  // namespace sleuth::cli
