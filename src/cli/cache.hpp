#pragma once

#include "cli/command.hpp"

namespace sleuth::cli {

[[nodiscard]] Command cache_command();

/// Leaves `sleuth cache complete` running on `input`, with the reading options of `arguments`.
void complete_in_background(const std::string& input, const ops::Arguments& arguments);

}  // namespace sleuth::cli
