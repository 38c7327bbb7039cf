#include "cli/parser.hpp"

#include <CLI/CLI.hpp>
#include <algorithm>
#include <format>

#include "base/error.hpp"
#include "base/text.hpp"
#include "ops/sources.hpp"

namespace sleuth::cli {
namespace {

using Kind = ops::Parameter::Kind;
using Lines = std::vector<std::pair<std::string, std::string>>;

std::string section(std::string_view heading, const Lines& lines) {
  if (lines.empty()) return "";
  std::size_t width = 0;
  for (const auto& line : lines) width = std::max(width, line.first.size());
  std::string text = std::format("\n{}:\n", heading);
  for (const auto& [term, meaning] : lines) text += std::format("  {:{}}  {}\n", term, width, meaning);
  return text;
}

std::string options_section(std::string_view heading, const std::vector<ops::Parameter>& parameters) {
  Lines lines;
  for (const ops::Parameter& parameter : parameters) lines.push_back(option_help(parameter));
  return section(heading, lines);
}

CLI::Option* declare(CLI::App& app, const ops::Parameter& parameter) {
  if (parameter.kind == Kind::flag) return app.add_flag(ops::flag_of(parameter));
  CLI::Option* option = app.add_option(ops::flag_of(parameter));
  if (parameter.kind != Kind::list) return option->take_last();
  return parameter.one_at_a_time ? option->take_all() : option->expected(1, -1)->allow_extra_args();
}

base::Error unknown_option(const std::string& word, const std::vector<ops::Parameter>& parameters) {
  std::vector<std::string> flags;
  flags.reserve(parameters.size());
  for (const ops::Parameter& parameter : parameters) flags.push_back(ops::flag_of(parameter));
  const auto near = base::nearest(word, flags, 1);
  return {base::Fault::usage, "there is no option " + word,
          near.empty() ? "see --help" : std::format("did you mean {}?", near[0])};
}

}  // namespace

std::vector<ops::Parameter> parameters_of(const Command& command) {
  std::vector<ops::Parameter> parameters = command.parameters;
  if (command.reads_files) parameters.append_range(ops::reading_parameters());
  return parameters;
}

std::string usage_of(const Command& command) {
  std::vector<std::string> words{"sleuth", command.name, command.operands};
  std::erase(words, "");
  return base::join(words, " ");
}

std::pair<std::string, std::string> option_help(const ops::Parameter& parameter) {
  std::string term = ops::flag_of(parameter);
  if (parameter.kind != Kind::flag) term += " " + parameter.placeholder;
  if (parameter.kind == Kind::list && !parameter.one_at_a_time) term += "...";
  std::string meaning = parameter.help;
  if (!parameter.choices.empty()) meaning += ": " + base::join(parameter.choices, ", ");
  if (parameter.required) meaning += " (required)";
  if (!parameter.fallback.is_null()) {
    meaning += std::format(" ({})", parameter.fallback.is_string() ? parameter.fallback.get<std::string>()
                                                                   : base::dump(parameter.fallback));
  }
  return {term, meaning};
}

std::string help_of(const Command& command, const std::vector<Command>& all) {
  std::string text = std::format("{}\n\nUsage: {} [OPTIONS]\n", command.summary, usage_of(command));
  if (command.name.empty()) {
    Lines others;
    for (const Command& other : all) {
      if (!other.name.empty()) others.emplace_back(other.name, other.summary);
    }
    text += "       sleuth COMMAND --help\n       sleuth --version\n" + section("Commands", others);
  }
  text += options_section("Options", command.parameters);
  if (command.reads_files) text += options_section("Reading", ops::reading_parameters());
  return text;
}

std::optional<Call> parse(const Command& command, std::vector<std::string> words) {
  const std::vector<ops::Parameter> parameters = parameters_of(command);
  CLI::App app;
  app.allow_extras();
  std::vector<std::string> operands;
  app.add_option("operands", operands);
  std::vector<CLI::Option*> options;
  options.reserve(parameters.size());
  for (const ops::Parameter& parameter : parameters) options.push_back(declare(app, parameter));
  try {
    std::ranges::reverse(words);
    app.parse(words);
  } catch (const CLI::CallForHelp&) {
    return std::nullopt;
  } catch (const CLI::ParseError& error) {
    throw base::Error(base::Fault::usage, error.what(), "see --help");
  }
  for (const std::string& word : app.remaining()) {
    if (word != "--") throw unknown_option(word, parameters);
  }

  base::Json given = base::Json::object();
  for (std::size_t i = 0; i < parameters.size(); ++i) {
    if (options[i]->count() == 0) continue;
    const auto& values = options[i]->results();
    const Kind kind = parameters[i].kind;
    given[parameters[i].name] = kind == Kind::flag   ? base::Json(values.back() != "false")
                                : kind == Kind::list ? base::Json(values)
                                                     : base::Json(values.back());
  }
  return Call{.operands = std::move(operands), .arguments = ops::Arguments(parameters, given)};
}

}  // namespace sleuth::cli
