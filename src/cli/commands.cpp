#include "cli/ask.hpp"
#include "cli/cache.hpp"
#include "cli/command.hpp"
#include "cli/data_tools.hpp"
#include "cli/mcp.hpp"
#include "cli/model.hpp"
#include "cli/rerun.hpp"
#include "cli/serve.hpp"
#include "cli/shell.hpp"

namespace sleuth::cli {

std::vector<Command> commands() {
  std::vector<Command> all{ask_command(), shell_command(), serve_command(), rerun_command()};
  all.append_range(data_tool_commands());
  all.push_back(mcp_command());
  all.push_back(model_command());
  all.push_back(cache_command());
  return all;
}

}  // namespace sleuth::cli
