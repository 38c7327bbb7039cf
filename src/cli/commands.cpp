#include "cli/command.hpp"
#include "cli/data_tools.hpp"

namespace sleuth::cli {

std::vector<Command> commands() {
  std::vector<Command> all;
  all.append_range(data_tool_commands());
  return all;
}

}  // namespace sleuth::cli
