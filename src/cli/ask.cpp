#include "cli/ask.hpp"

#include <filesystem>

#include "cli/answering.hpp"
#include "cli/console.hpp"
#include "ops/sources.hpp"

namespace sleuth::cli {
namespace {

void run_ask(const Call& call) {
  std::vector<std::string> files = call.operands;
  std::error_code too_long_for_a_path;
  if (files.size() < 2 || std::filesystem::is_regular_file(files.back(), too_long_for_a_path)) {
    throw base::Error(base::Fault::usage, "give one or more files, then a question in quotes",
                      "try: sleuth sales.csv \"total revenue by region\"");
  }
  const std::string question = std::move(files.back());
  files.pop_back();
  const ask::Settings settings = ask::settings_from(call.arguments);
  const card::Sources sources = ops::sources_from(std::move(files), call.arguments);

  Presenter presenter(call);
  const auto dataset = open_dataset(sources, call.stop);
  presenter.time("Reading");
  ask::Conversation conversation(*dataset, settings);
  if (settings.model.dry_run) {
    const std::string preview = conversation.preview(question, call.stop);
    return print(call.json ? base::dump({{"question", question}, {"dry_run", preview}}) + "\n"
                           : render::printable_lines(preview));
  }
  deliver(call, *dataset, sources, settings.definitions, presenter,
          [&] { return ask_or_offer(conversation, question, presenter, call, call.stop); });
}

}  // namespace

Command ask_command() {
  std::vector<ops::Parameter> parameters = showing_parameters();
  parameters.append_range(keeping_parameters());
  parameters.append_range(ask::settings_parameters());
  parameters.push_back({.name = "dry_run",
                        .kind = ops::Parameter::Kind::flag,
                        .help = "Print the exact prompt and its size, and call nothing"});
  return {.operands = "FILE... QUESTION",
          .summary = "Answer a plain-English question about CSV, Excel, JSON or Parquet files",
          .parameters = parameters,
          .reads_files = true,
          .run = run_ask};
}

}  // namespace sleuth::cli
