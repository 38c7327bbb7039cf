#pragma once

#include "cli/command.hpp"

namespace sleuth::cli {

[[nodiscard]] Command ask_command();

}  // namespace sleuth::cli
