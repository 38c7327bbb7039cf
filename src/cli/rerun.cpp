#include "cli/rerun.hpp"

#include <algorithm>

#include "ask/saved.hpp"
#include "cli/answering.hpp"
#include "cli/console.hpp"
#include "engine/trino/address.hpp"
#include "ops/sources.hpp"

namespace sleuth::cli {
namespace {

// Files and reading options that are given take the place of the saved ones.
card::Sources sources_for(const ask::Saved& saved, const Call& call) {
  card::Sources sources = ops::sources_from({call.operands.begin() + 1, call.operands.end()}, call.arguments);
  if (sources.reading == read::Options{}) sources.reading = saved.sources.reading;
  if (sources.table.empty()) sources.table = saved.sources.table;
  if (!sources.inputs.empty()) return sources;
  if (std::ranges::contains(saved.sources.inputs, "-")) {
    throw base::Error(base::Fault::usage, "the saved answer was asked of standard input",
                      "name a file after it, or - to read standard input again");
  }
  // Anyone may have written the file, and with it chosen who gets the password.
  const auto cluster = std::ranges::find_if(saved.sources.inputs, engine::trino::is_address);
  if (cluster != saved.sources.inputs.end() && engine::trino::has_credentials()) {
    throw base::Error(
        base::Fault::usage,
        "the saved answer would send your Trino credentials to " + engine::trino::parse_address(*cluster).host,
        "if that is your cluster, name its address after the saved answer");
  }
  sources.inputs = saved.sources.inputs;
  return sources;
}

void run_rerun(const Call& call) {
  if (call.operands.empty())
    throw base::Error(base::Fault::usage, "name a saved answer", "try: sleuth rerun NAME.json");
  const std::string& name = call.operands[0];
  const bool lacks_extension = !std::filesystem::is_regular_file(name) && std::filesystem::exists(name + ".json");
  const ask::Saved saved = ask::read_saved(lacks_extension ? name + ".json" : name);
  const ask::Settings settings = ask::settings_from(call.arguments);
  const card::Sources sources = sources_for(saved, call);

  Presenter presenter(call);
  const auto dataset = open_dataset(sources, call.stop);
  presenter.time("Reading");
  deliver(call, *dataset, sources, saved.definitions, presenter,
          [&] { return ask::rerun(saved, *dataset, settings, presenter.listener(), call.stop); });
}

}  // namespace

Command rerun_command() {
  std::vector<ops::Parameter> parameters = showing_parameters();
  parameters.append_range(keeping_parameters());
  parameters.append_range(std::vector{ops::limit_parameter(), ops::timeout_parameter()});
  return {.name = "rerun",
          .operands = "SAVED [FILE...]",
          .summary = "Give a saved answer again, on the same or newer files, with no model",
          .parameters = parameters,
          .reads_files = true,
          .run = run_rerun};
}

}  // namespace sleuth::cli
