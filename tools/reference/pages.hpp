// What is generated from the commands' own declarations.
#pragma once

#include <string>
#include <vector>

#include "cli/command.hpp"

namespace sleuth::reference {

using Commands = std::vector<cli::Command>;

[[nodiscard]] std::string markdown(const Commands& commands);
[[nodiscard]] std::string man_page(const Commands& commands);

[[nodiscard]] std::string bash_completions(const Commands& commands);
[[nodiscard]] std::string zsh_completions(const Commands& commands);
[[nodiscard]] std::string fish_completions(const Commands& commands);

}  // namespace sleuth::reference
