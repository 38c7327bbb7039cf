#include "cli/model.hpp"

#include <format>

#include "base/text.hpp"
#include "cli/console.hpp"
#include "model/choose.hpp"

namespace sleuth::cli {
namespace {

using base::Json;

void report(const Call& call, const Json& facts, const std::vector<std::string>& lines) {
  if (call.json) return print(base::dump(facts) + "\n");
  for (const std::string& line : lines) print(base::printable(line) + "\n");
}

Json facts_of(const model::LocalModel& local) {
  return {{"name", local.name}, {"bytes", local.bytes}, {"downloaded", local.is_downloaded}};
}

std::string who_answers(const model::Choice& choice) {
  if (!choice.model) return "the built-in planner";
  if (!choice.planner_first) return choice.model->name();
  return std::format("the built-in planner, then {} for what it declines", choice.model->name());
}

void show(const Call& call) {
  const model::Choice choice =
      model::choose({.model = call.arguments.text("model"), .base_url = call.arguments.text("base_url")});
  const model::LocalModel local = model::find_local_model();
  const bool is_running = model::is_local_server_running();
  report(call,
         {{"planner_first", choice.planner_first},
          {"model", choice.model ? Json(choice.model->name()) : Json()},
          {"why", choice.why},
          {"local_model", facts_of(local)},
          {"local_server_running", is_running}},
         {"Answers:       " + who_answers(choice), "Why:           " + choice.why,
          "Local model:   " + local.label() + (local.is_downloaded ? "" : "; `sleuth model pull` downloads it"),
          std::format("Local server:  {}", is_running ? "running; `sleuth model stop` ends it" : "not running")});
}

void pull(const Call& call) {
  std::string name = call.operands.size() > 1 ? call.operands[1] : call.arguments.text("model");
  if (name == "local") name.clear();
  if (name.starts_with("local:")) name.erase(0, name.find(':') + 1);
  download_local_model(model::find_local_model(name), call.stop);

  const model::LocalModel pulled = model::find_local_model(name);
  const bool is_default = pulled.name == model::find_local_model().name;
  report(call, facts_of(pulled),
         {std::format("Downloaded {}. {}", pulled.label(),
                      is_default ? "With no key set, it answers what the planner declines."
                                 : "Use it with --model local:" + pulled.name)});
}

void stop(const Call& call) {
  const bool stopped = model::stop_local_server(call.stop);
  report(call, {{"stopped", stopped}}, {stopped ? "Stopped the local server." : "The local server is not running."});
}

void run_model(const Call& call) {
  const std::vector<std::string>& words = call.operands;
  if (words.empty()) return show(call);
  if (words[0] == "pull" && words.size() <= 2) return pull(call);
  if (words[0] == "stop" && words.size() == 1) return stop(call);
  throw base::Error(base::Fault::usage, std::format("there is no `sleuth model {}`", base::join(words, " ")),
                    "use `sleuth model`, `sleuth model pull [NAME]` or `sleuth model stop`");
}

}  // namespace

Command model_command() {
  return {.name = "model",
          .operands = "[pull [NAME] | stop]",
          .summary = "Say what would answer, and why; download the local model; stop its server",
          .parameters = {{.name = "model", .help = "A model, named as for a question", .placeholder = "ID"},
                         {.name = "base_url", .help = "Its OpenAI-compatible server", .placeholder = "URL"},
                         {.name = "json", .kind = ops::Parameter::Kind::flag, .help = "Print one line of JSON"}},
          .run = run_model};
}

void download_local_model(const model::LocalModel& wanted, const std::stop_token& stop) {
  print_note(std::format("Downloading {}. After Ctrl-C it can go on from where it ended.", wanted.label()));
  ProgressBar bar;
  model::pull_local_model(
      wanted,
      [&](std::string_view stage, std::uint64_t done, std::uint64_t in_all) { bar.update(stage, done, in_all); }, stop);
}

}  // namespace sleuth::cli
