#include <format>

#include "base/environment.hpp"
#include "base/text.hpp"
#include "cli/parser.hpp"
#include "embedded/man_frame.hpp"
#include "ops/sources.hpp"
#include "pages.hpp"

namespace sleuth::reference {
namespace {

/// Text that roff prints as it stands, so that an option can be searched for and copied.
std::string roff(std::string_view text) {
  std::string escaped = text.starts_with('.') ? "\\&" : "";
  for (const char32_t point : base::code_points(text)) {
    if (point == '-') {
      escaped += "\\-";
    } else if (point > 127 || std::u32string_view(U"\\'`\"~^").contains(point)) {
      escaped += std::format("\\[u{:04X}]", static_cast<std::uint32_t>(point));
    } else {
      escaped += static_cast<char>(point);
    }
  }
  return escaped;
}

std::string options_list(const std::vector<ops::Parameter>& parameters) {
  std::string list;
  for (const ops::Parameter& parameter : parameters) {
    const auto [term, meaning] = cli::option_help(parameter);
    const std::string flag = ops::flag_of(parameter);
    list += std::format(".TP\n\\fB{}\\fI{}\\fR\n{}\n", roff(flag), roff(term.substr(flag.size())), roff(meaning));
  }
  return list;
}

}  // namespace

std::string man_page(const Commands& commands) {
  std::string synopsis;
  std::string sections;
  for (const cli::Command& command : commands) {
    const std::string usage = roff(cli::usage_of(command));
    synopsis += std::format("\\fB{}\\fR [OPTIONS]\n", usage);
    sections += std::format(".SS \"{}\"\n{}.{}\n{}", usage, roff(command.summary),
                            command.reads_files ? "\nIt also takes the reading options." : "",
                            options_list(command.parameters));
  }
  std::string page = base::replace_all(embedded::man_frame, "@VERSION@", base::version());
  page = base::replace_all(page, "@SYNOPSIS@\n", synopsis);
  page = base::replace_all(page, "@COMMANDS@\n", sections);
  return base::replace_all(page, "@READING@\n", options_list(ops::reading_parameters()));
}

}  // namespace sleuth::reference
