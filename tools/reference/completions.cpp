// Each shell has a frame, which holds the logic, and gets the commands' lines from here.
#include <algorithm>
#include <format>

#include "base/text.hpp"
#include "cli/parser.hpp"
#include "embedded/bash_frame.hpp"
#include "embedded/fish_frame.hpp"
#include "embedded/zsh_frame.hpp"
#include "pages.hpp"

namespace sleuth::reference {
namespace {

using Kind = ops::Parameter::Kind;

bool takes_a_file(const ops::Parameter& option) { return option.placeholder == "FILE" || option.placeholder == "PATH"; }
bool takes_a_folder(const ops::Parameter& option) { return option.placeholder == "DIR"; }

/// The operands that are typed as they stand: "pull stop" of "[pull [NAME] | stop]".
std::string verbs_of(const cli::Command& command) {
  std::string spaced = command.operands;
  std::ranges::replace_if(spaced, [](char c) { return c < 'a' || c > 'z'; }, ' ');
  std::vector<std::string> verbs = base::split(spaced, ' ');
  std::erase(verbs, "");
  return base::join(verbs, " ");
}

/// Where a verb comes first, that is what is offered.
bool takes_files(const cli::Command& command) { return command.operands.contains("FILE") && verbs_of(command).empty(); }

std::vector<ops::Parameter> options_of(const cli::Command& command) {
  std::vector<ops::Parameter> options = cli::parameters_of(command);
  options.push_back({.name = "help", .kind = Kind::flag, .help = "Show the options"});
  if (command.name.empty()) options.push_back({.name = "version", .kind = Kind::flag, .help = "Show the version"});
  return options;
}

/// One word, in all three shells.
std::string quoted_word(std::string_view text) { return "'" + base::replace_all(text, "'", "'\\''") + "'"; }

std::string framed(std::string_view frame, std::string_view names, std::string_view lines) {
  return base::replace_all(base::replace_all(frame, "@NAMES@", base::trim(names)), "@COMMANDS@\n", lines);
}

std::string names_of(const Commands& commands) {
  std::string names;
  for (const cli::Command& command : commands) names += command.name + " ";
  return names;
}

std::string bash_value(const ops::Parameter& option) {
  if (takes_a_file(option)) return "-f";
  if (takes_a_folder(option)) return "-d";
  return quoted_word(base::join(option.choices, " "));
}

std::string zsh_option(const ops::Parameter& option) {
  const std::string help = base::replace_all(option.help, "]", "\\]");
  if (option.kind == Kind::flag) return std::format("{}[{}]", ops::flag_of(option), help);
  std::string action = option.choices.empty() ? " " : "(" + base::join(option.choices, " ") + ")";
  if (takes_a_file(option)) action = "_files";
  if (takes_a_folder(option)) action = "_files -/";
  return std::format("{}{}=[{}]:{}:{}", option.kind == Kind::list ? "*" : "", ops::flag_of(option), help,
                     base::replace_all(option.placeholder, ":", "\\:"), action);
}

std::string fish_value(const ops::Parameter& option) {
  if (option.kind == Kind::flag) return "";
  if (takes_a_file(option)) return " -r -F";
  if (takes_a_folder(option)) return " -x -a '(__fish_complete_directories)'";
  return option.choices.empty() ? " -x" : " -x -a " + quoted_word(base::join(option.choices, " "));
}

}  // namespace

std::string bash_completions(const Commands& commands) {
  std::string cases;
  for (const cli::Command& command : commands) {
    std::string flags;
    std::string values;
    for (const ops::Parameter& option : options_of(command)) {
      flags += " " + ops::flag_of(option);
      if (option.kind != Kind::flag) values += std::format(" [{}]={}", ops::flag_of(option), bash_value(option));
    }
    cases += std::format("    '{}')\n      flags='{}'\n      values=({} )\n      operands={} ;;\n", command.name,
                         base::trim(flags), values, takes_files(command) ? "-f" : quoted_word(verbs_of(command)));
  }
  return framed(embedded::bash_frame, names_of(commands), cases);
}

std::string zsh_completions(const Commands& commands) {
  std::string names;
  std::string cases;
  for (const cli::Command& command : commands) {
    if (!command.name.empty()) names += "  " + quoted_word(command.name + ":" + command.summary) + "\n";
    cases += std::format("  '{}') specs=(\n", command.name);
    for (const ops::Parameter& option : options_of(command)) cases += "    " + quoted_word(zsh_option(option)) + "\n";
    if (takes_files(command)) cases += "    '*:file:_files'\n";
    if (const std::string verbs = verbs_of(command); !verbs.empty()) cases += "    '1:action:(" + verbs + ")'\n";
    cases += "  ) ;;\n";
  }
  return framed(embedded::zsh_frame, names, cases);
}

std::string fish_completions(const Commands& commands) {
  std::string lines;
  for (const cli::Command& command : commands) {
    const std::string start = std::format("complete -c sleuth -n '__sleuth_runs \"{}\"'", command.name);
    if (!command.name.empty()) {
      lines += std::format("\ncomplete -c sleuth -n '__sleuth_at 1' -a {} -d {}\n", command.name,
                           quoted_word(command.summary));
    }
    if (!takes_files(command)) lines += start + " -f\n";
    if (const std::string verbs = verbs_of(command); !verbs.empty())
      lines += std::format("{} -n '__sleuth_at 2' -a '{}'\n", start, verbs);
    for (const ops::Parameter& option : options_of(command)) {
      lines += std::format("{} -l {}{} -d {}\n", start, ops::flag_of(option).substr(2), fish_value(option),
                           quoted_word(option.help));
    }
  }
  return framed(embedded::fish_frame, names_of(commands), lines);
}

}  // namespace sleuth::reference
