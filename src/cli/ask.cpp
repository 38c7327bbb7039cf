#include "cli/ask.hpp"

#include <algorithm>
#include <filesystem>

#include "base/text.hpp"
#include "cli/answering.hpp"
#include "cli/console.hpp"
#include "cli/offer.hpp"
#include "ops/sources.hpp"

namespace sleuth::cli {
namespace {

bool exists(const std::string& operand) {
  std::error_code too_long_for_a_path;
  return std::filesystem::exists(operand, too_long_for_a_path);
}

/// Leaves the files. The question may also come first, or lack its quotes.
std::string take_question(std::vector<std::string>& operands) {
  const auto is_word = [](const std::string& operand) {
    return operand.find_first_of(" /.*") == std::string::npos && operand != "-" && !exists(operand);
  };
  std::error_code too_long_for_a_path;
  const auto ends_with_file = [&] { return std::filesystem::is_regular_file(operands.back(), too_long_for_a_path); };
  if (operands.size() >= 2 && ends_with_file() && operands[0].contains(' ') && !exists(operands[0]))
    std::ranges::rotate(operands, operands.begin() + 1);
  if (operands.size() < 2 || ends_with_file()) {
    throw base::Error(base::Fault::usage, "give one or more files, then a question in quotes",
                      "try: sleuth sales.csv \"total revenue by region\", or explore with: sleuth shell sales.csv");
  }
  auto start = operands.end() - 1;
  while (!operands.back().contains(' ') && start - 1 != operands.begin() && is_word(start[-1])) --start;
  const std::string question = base::join({start, operands.end()}, " ");
  operands.erase(start, operands.end());
  return question;
}

void run_ask(const Call& call) {
  std::vector<std::string> files = call.operands;
  const std::string question = take_question(files);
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
          [&] { return Offer(call).ask(conversation, question, presenter.listener(), call.stop); });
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
