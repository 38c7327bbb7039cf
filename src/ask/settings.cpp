#include "ask/settings.hpp"

#include <algorithm>
#include <array>
#include <ctime>
#include <format>

#include "base/error.hpp"
#include "base/file.hpp"
#include "base/text.hpp"
#include "ops/sources.hpp"

namespace sleuth::ask {
namespace {

constexpr std::array<std::string_view, 3> share_names = {"schema", "card", "rows"};
constexpr std::size_t most_definition_bytes = 64 * 1024;

std::string read_definitions(const std::string& path) {
  std::error_code not_a_plain_file;
  if (std::filesystem::file_size(path, not_a_plain_file) > most_definition_bytes && !not_a_plain_file) {
    throw base::Error(path + " is too long for --notes", "keep the definitions under 64 KB: they go into every prompt");
  }
  return base::read_file(path);
}

}  // namespace

std::string_view name_of(Share share) { return share_names.at(static_cast<std::size_t>(share)); }

Share share_named(std::string_view name) {
  const auto found = std::ranges::find(share_names, name);
  if (found == share_names.end()) {
    throw base::Error(base::Fault::usage, std::format("there is no share level \"{}\"", name),
                      "use schema, card or rows");
  }
  return static_cast<Share>(found - share_names.begin());
}

std::chrono::year_month_day local_date() {
  const std::time_t now = std::time(nullptr);
  std::tm parts{};
  ::localtime_r(&now, &parts);
  return std::chrono::year(parts.tm_year + 1900) / (parts.tm_mon + 1) / parts.tm_mday;
}

std::vector<ops::Parameter> settings_parameters() {
  return {
      {.name = "model",
       .help = "auto, builtin, claude-…, gpt-…, grok-…, ollama:NAME, local or local:NAME_OR_PATH; also SLEUTH_MODEL",
       .placeholder = "ID"},
      {.name = "base_url", .help = "An OpenAI-compatible server, which gets SLEUTH_API_KEY", .placeholder = "URL"},
      {.name = "fixtures", .help = "Replay recorded model replies instead of calling a model", .placeholder = "FILE"},
      {.name = "share",
       .help = "What a model may see: names and types, also a summary of each column (the default), or also rows "
               "(the default for the local model)",
       .placeholder = "LEVEL",
       .choices = {share_names.begin(), share_names.end()}},
      {.name = "notes", .help = "Your own definitions, such as `active = status is Open`", .placeholder = "FILE"},
      {.name = "effort",
       .help = "Reasoning effort, for models that have one",
       .placeholder = "LEVEL",
       .fallback = "low"},
      {.name = "no_cache", .kind = ops::Parameter::Kind::flag, .help = "Neither use nor write any cache"},
      ops::limit_parameter(),
      ops::timeout_parameter(),
  };
}

Settings settings_from(const ops::Arguments& arguments) {
  const engine::Limits limits = ops::limits_from(arguments, {});
  Settings settings{.model = {.model = arguments.text("model"),
                              .base_url = arguments.text("base_url"),
                              .fixtures = arguments.text("fixtures"),
                              .effort = arguments.text("effort"),
                              .use_cache = !arguments.flag("no_cache"),
                              .dry_run = arguments.flag("dry_run")},
                    .rows_shown = limits.rows,
                    .timeout = limits.timeout};
  if (arguments.has("share")) settings.share = share_named(arguments.text("share"));
  if (arguments.has("notes")) settings.definitions = read_definitions(arguments.text("notes"));
  return settings;
}

}  // namespace sleuth::ask
