#include "cli/data_tools.hpp"

#include <unistd.h>

#include <algorithm>

#include "base/text.hpp"
#include "cli/cache.hpp"
#include "cli/console.hpp"
#include "ops/operation.hpp"
#include "ops/sources.hpp"
#include "render/envelope.hpp"

namespace sleuth::cli {
namespace {

// The one parameter that the command line takes as its last operand.
bool is_sql(const ops::Parameter& parameter) { return parameter.name == "sql"; }

base::Json envelope_of(const ops::Operation& operation, card::Sources sources, const ops::Arguments& arguments,
                       const std::stop_token& stop) {
  const auto dataset = open_dataset(sources, stop);
  const bool is_whole =
      std::ranges::all_of(dataset->tables(), [](const table::Table& table) { return table.unread.empty(); });
  try {
    base::Json envelope = ops::perform(operation, *dataset, arguments, stop);
    if (!is_whole && sources.caching == read::Caching::on) complete_in_background(sources.inputs[0], arguments);
    return envelope;
  } catch (const base::Error& error) {
    // To offer the right name for a wrong one takes every column.
    if (is_whole || error.fault == base::Fault::stopped || error.fault == base::Fault::cancelled) throw;
  }
  sources.wanted = {};
  return envelope_of(operation, sources, arguments, stop);
}

void run_tool(const ops::Operation& operation, const Call& call) {
  std::vector<std::string> inputs = call.operands;
  ops::Arguments arguments = call.arguments;
  if (std::ranges::any_of(operation.parameters, is_sql)) {
    if (inputs.size() < 2)
      throw base::Error(base::Fault::usage, "query takes a file and then the SQL", "sleuth query FILE \"SELECT …\"");
    arguments.set("sql", inputs.back());
    inputs.pop_back();
  }
  if (inputs.empty()) throw base::Error(base::Fault::usage, "no file was given", "put the file before the options");
  if (arguments.has("export")) card::export_format(arguments.text("export"));

  card::Sources sources = ops::sources_from(std::move(inputs), arguments);
  sources.will_query = operation.runs_sql;
  // The inputs may be opened twice, which a pipe beside a large file would not bear.
  if (sources.inputs.size() == 1) sources.wanted = ops::columns_wanted(operation, arguments);
  const base::Json envelope = envelope_of(operation, sources, arguments, call.stop);
  if (call.json) return print(base::dump(envelope, arguments.flag("pretty")) + "\n");
  print(render::draw_envelope(envelope, style_of(STDOUT_FILENO)));
  for (const base::Json& note : envelope.value("notes", base::Json::array()))
    print_note("note: " + note.get<std::string>());
}

Command command_for(const ops::Operation& operation) {
  using enum ops::Parameter::Kind;
  std::vector<ops::Parameter> parameters = operation.parameters;
  const bool takes_sql = std::erase_if(parameters, is_sql) > 0;
  if (operation.gives_rows)
    parameters.push_back({"export", text, "Write the whole result to a .csv, .jsonl or .parquet file", "PATH"});
  parameters.push_back(ops::timeout_parameter());
  parameters.push_back({"no_cache", flag, "Neither use nor write any cache"});
  parameters.push_back({"json", flag, "Print one line of JSON, as when piped"});
  parameters.push_back({"pretty", flag, "Print indented JSON"});
  return {.name = base::replace_all(operation.name, "_", "-"),
          .operands = takes_sql ? "FILE... SQL" : "FILE...",
          .summary = operation.summary,
          .parameters = std::move(parameters),
          .reads_files = true,
          .is_data_tool = true,
          .run = [&operation](const Call& call) { run_tool(operation, call); }};
}

}  // namespace

std::vector<Command> data_tool_commands() {
  std::vector<Command> tools;
  for (const ops::Operation& operation : ops::operations()) tools.push_back(command_for(operation));
  return tools;
}

}  // namespace sleuth::cli
