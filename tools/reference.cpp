// Prints docs/reference.md from the commands' own declarations.
#include <format>
#include <iostream>

#include "base/text.hpp"
#include "cli/command.hpp"
#include "cli/parser.hpp"
#include "ops/sources.hpp"

namespace {

using namespace sleuth;

void print_options(const std::vector<ops::Parameter>& parameters) {
  if (parameters.empty()) return;
  std::cout << "\n| Option | Meaning |\n|---|---|\n";
  for (const ops::Parameter& parameter : parameters) {
    const auto [term, meaning] = cli::option_help(parameter);
    std::cout << std::format("| `{}` | {} |\n", base::replace_all(term, "|", "\\|"),
                             base::replace_all(meaning, "|", "\\|"));
  }
}

}  // namespace

int main() {
  std::cout << "# Command reference\n\n"
               "`make docs` generates this page from the definitions that `--help` and the MCP schemas come from.\n"
               "A default stands in brackets. The exit status is 0 when done, 1 on a failure or a decline, and 2 on "
               "wrong usage.\n";
  for (const cli::Command& command : cli::commands()) {
    std::cout << std::format("\n## `{}`\n\n{}.\n", cli::usage_of(command), command.summary);
    print_options(command.parameters);
  }
  std::cout << "\n## Reading options\n\nEvery command that reads files takes these. [Reading files](reading.md) says "
               "when they are needed.\n";
  print_options(ops::reading_parameters());
}
