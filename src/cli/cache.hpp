#pragma once

#include "cli/command.hpp"

namespace sleuth::cli {

[[nodiscard]] Command cache_command();

}  // namespace sleuth::cli
