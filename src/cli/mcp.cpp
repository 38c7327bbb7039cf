#include "cli/mcp.hpp"

#include "base/error.hpp"
#include "mcp/server.hpp"

namespace sleuth::cli {

Command mcp_command() {
  return {.name = "mcp",
          .summary = "Serve the data tools to an agent, over MCP on standard input and output",
          .parameters = {{.name = "root",
                          .kind = ops::Parameter::Kind::list,
                          .help = "A folder to read under, or a Trino address; may be repeated (the working folder)",
                          .placeholder = "DIR",
                          .one_at_a_time = true}},
          .run = [](const Call& call) {
            if (!call.operands.empty())
              throw base::Error(base::Fault::usage, "mcp takes no files", "name their folder with --root");
            mcp::serve(mcp::Roots(call.arguments.list("root")), call.stop);
          }};
}

}  // namespace sleuth::cli
