#include <format>

#include "base/text.hpp"
#include "cli/parser.hpp"
#include "ops/sources.hpp"
#include "pages.hpp"

namespace sleuth::reference {
namespace {

std::string options_table(const std::vector<ops::Parameter>& parameters) {
  if (parameters.empty()) return "";
  std::string table = "\n| Option | Meaning |\n|---|---|\n";
  for (const ops::Parameter& parameter : parameters) {
    const auto [term, meaning] = cli::option_help(parameter);
    table +=
        std::format("| `{}` | {} |\n", base::replace_all(term, "|", "\\|"), base::replace_all(meaning, "|", "\\|"));
  }
  return table;
}

}  // namespace

std::string markdown(const Commands& commands) {
  std::string page =
      "# Command reference\n\n"
      "`make docs` generates this page from the definitions that `--help` and the MCP schemas come from.\n"
      "A default stands in brackets. The exit status is 0 when done, 1 on a failure or a decline, and 2 on "
      "wrong usage.\n";
  for (const cli::Command& command : commands) {
    page += std::format("\n## `{}`\n\n{}.\n", cli::usage_of(command), command.summary);
    page += options_table(command.parameters);
  }
  return page +
         "\n## Reading options\n\nEvery command that reads files takes these. [Reading files](reading.md) says "
         "when they are needed.\n" +
         options_table(ops::reading_parameters());
}

}  // namespace sleuth::reference
