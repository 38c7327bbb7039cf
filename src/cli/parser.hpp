// The command line to a Call, and a Command to its help.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/command.hpp"

namespace sleuth::cli {

/// Its own, then the reading options if it takes them.
[[nodiscard]] std::vector<ops::Parameter> parameters_of(const Command& command);
/// "sleuth describe FILE...".
[[nodiscard]] std::string usage_of(const Command& command);
/// "--limit N", and its help with its choices and default.
[[nodiscard]] std::pair<std::string, std::string> option_help(const ops::Parameter& parameter);
[[nodiscard]] std::string help_of(const Command& command, const std::vector<Command>& all);

/// `words` come after the command's name. Nothing if they ask for help. Throws a usage Error.
[[nodiscard]] std::optional<Call> parse(const Command& command, std::vector<std::string> words);

}  // namespace sleuth::cli
