#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <format>

#include "base/environment.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "cli/command.hpp"
#include "cli/console.hpp"
#include "cli/interrupt.hpp"
#include "cli/parser.hpp"
#include "ops/operation.hpp"

namespace sleuth::cli {
namespace {

using Words = std::vector<std::string>;

/// The command that the first word names, which is then removed; otherwise the question.
const Command& choose_command(const std::vector<Command>& all, Words& words) {
  Words names;
  for (const Command& command : all) names.push_back(command.name);
  const std::string first = base::replace_all(words.front(), "_", "-");
  if (const auto named = std::ranges::find(all, first, &Command::name); named != all.end()) {
    words.erase(words.begin());
    return *named;
  }
  std::error_code unreadable;
  const bool could_be_a_file = first.find_first_not_of("abcdefghijklmnopqrstuvwxyz-") != std::string::npos ||
                               first.starts_with('-') || std::filesystem::exists(words.front(), unreadable);
  if (const auto near = base::nearest(first, names, 1); !could_be_a_file && !near.empty()) {
    throw base::Error(base::Fault::usage, std::format("there is no command or file \"{}\"", words.front()),
                      std::format("did you mean {}?", near[0]));
  }
  return all.front();
}

// Settled before parsing, so that a mistake in the words is reported in the form that the caller reads.
bool wants_json(const Command& command, const Words& words) {
  if (std::ranges::contains(words, "--json")) return true;
  return command.is_data_tool && (std::ranges::contains(words, "--pretty") || !is_terminal(STDOUT_FILENO));
}

int report(const base::Error& error, const Command* command, bool json) {
  if (error.fault == base::Fault::cancelled) return 130;
  if (json) {
    print(base::dump(command->is_data_tool ? ops::failure(base::replace_all(command->name, "-", "_"), error)
                                           : to_json(error)) +
          "\n");
  }
  // A person who pipes the JSON elsewhere would otherwise see no error.
  if (!json || (is_terminal(STDERR_FILENO) && !is_terminal(STDOUT_FILENO))) print_error(error);
  return error.fault == base::Fault::usage ? 2 : 1;
}

int run(Words words) {
  const std::stop_token stop = watch_signals();
  const std::vector<Command> all = commands();
  const Command* command = nullptr;
  bool json = false;
  try {
    if (words.empty())
      throw base::Error(base::Fault::usage, "give a file and a question",
                        "for example: sleuth sales.csv \"revenue by region\" (--help has more)");
    if (words.front() == "--version") {
      print(std::format("sleuth {}\n", base::version()));
      return 0;
    }
    command = &choose_command(all, words);
    json = wants_json(*command, words);
    std::optional<Call> call = parse(*command, std::move(words));
    if (!call) {
      print(help_of(*command, all));
      return 0;
    }
    call->stop = stop;
    call->json = json;
    command->run(*call);
    return 0;
  } catch (const base::Error& error) {
    return report(error, command, json);
  } catch (const std::bad_alloc&) {
    return report(base::Error("out of memory", "close other programs, or use a smaller file"), command, json);
  } catch (const std::exception& error) {
    return report(base::Error(error.what()), command, json);
  }
}

}  // namespace
}  // namespace sleuth::cli

int main(int argc, char** argv) {
  try {
    return sleuth::cli::run({argv + 1, argv + argc});
  } catch (const sleuth::cli::ClosedPipe&) {
    return 0;
  } catch (const sleuth::base::Error&) {
    return 1;  // Not even the error could be written.
  }
}
