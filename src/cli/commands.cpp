#include "cli/command.hpp"
#include "cli/data_tools.hpp"
#include "cli/mcp.hpp"

namespace sleuth::cli {

std::vector<Command> commands() {
  std::vector<Command> all;
  all.append_range(data_tool_commands());
  all.push_back(mcp_command());
  return all;
}

}  // namespace sleuth::cli
