#include "cli/serve.hpp"

#include <algorithm>
#include <format>

#include "base/process.hpp"
#include "cli/console.hpp"
#include "ops/sources.hpp"
#include "serve/server.hpp"

namespace sleuth::cli {
namespace {

void open_in_browser(const std::string& address) {
  try {
    base::Process({.command = {"xdg-open", address}, .environment = base::current_environment(), .own_session = true})
        .release();
  } catch (const base::Error&) {
    print_note("No browser could be started, so open that address yourself.");
  }
}

std::optional<int> port_of(const ops::Arguments& arguments) {
  if (!arguments.has("port")) return std::nullopt;
  if (arguments.count("port") > 65535) throw base::Error(base::Fault::usage, "--port is over 65535", "give 0 for any");
  return static_cast<int>(arguments.count("port"));
}

void run_serve(const Call& call) {
  if (std::ranges::contains(call.operands, "-")) {
    throw base::Error(base::Fault::usage, "the notebook cannot read standard input",
                      "name a file, or drop one on the page");
  }
  const std::optional<int> port = port_of(call.arguments);
  const ask::Settings settings = ask::settings_from(call.arguments);
  const card::Sources sources = ops::sources_from(call.operands, call.arguments);
  serve::Notebook notebook(
      sources, open_dataset(sources.inputs.empty() ? card::Sources{.will_query = false} : sources, call.stop),
      settings);
  const auto announce = [&](const serve::Addresses& addresses) {
    print(addresses.to_print + "\n");
    print_note("The notebook is at that address, which holds its key. Ctrl-C ends it.");
    if (!call.arguments.flag("no_open")) open_in_browser(addresses.to_launch);
  };
  serve::serve(notebook, port, announce, call.stop);
  base::throw_if_cancelled(call.stop);
}

}  // namespace

Command serve_command() {
  using Kind = ops::Parameter::Kind;
  std::vector<ops::Parameter> parameters{
      {.name = "port",
       .kind = Kind::count,
       .help = std::format("The port on 127.0.0.1, or 0 for any ({} if it is free)", serve::usual_port),
       .placeholder = "N"},
      {.name = "no_open", .kind = Kind::flag, .help = "Print the address, and start no browser"}};
  parameters.append_range(ask::settings_parameters());
  return {.name = "serve",
          .operands = "[FILE...]",
          .summary = "Open the notebook: drop files on a page in your browser, and ask",
          .parameters = parameters,
          .reads_files = true,
          .run = run_serve};
}

}  // namespace sleuth::cli
