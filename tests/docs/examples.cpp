#include "examples.hpp"

#include <fnmatch.h>

#include <format>

#include "base/error.hpp"
#include "base/text.hpp"

namespace sleuth::test {
namespace {

struct Block {
  int line = 0;
  std::string language;
  bool is_run = true;
  std::vector<std::string> lines;
};

std::vector<Block> blocks_in(std::string_view page) {
  std::vector<Block> blocks;
  std::optional<std::size_t> indent;  // Set inside a block.
  std::string before;
  int number = 0;
  for (const std::string& line : base::split(page, '\n')) {
    ++number;
    const std::string_view text = base::trim(line);
    if (!text.starts_with("```")) {
      if (indent) blocks.back().lines.push_back(line.substr(std::min(*indent, line.size())));
    } else if (indent) {
      indent.reset();
    } else {
      indent = line.find('`');
      blocks.push_back({number, std::string(text.substr(3)), !before.starts_with("<!-- not run: ")});
    }
    if (!text.empty()) before = text;
  }
  return blocks;
}

std::vector<Example> commands_in(const Block& session) {
  std::vector<Example> commands;
  int number = session.line;
  for (const std::string& line : session.lines) {
    ++number;
    if (line.starts_with("$ ")) {
      commands.push_back({number, line.substr(2), "", session.is_run});
    } else if (commands.empty()) {
      if (session.is_run) throw base::Error(std::format("line {} is output with no \"$ command\" above it", number));
    } else if (commands.back().script.ends_with('\\')) {
      commands.back().script += "\n" + line;
    } else {
      *commands.back().shown += line + "\n";
    }
  }
  return commands;
}

std::string without_trailing_space(std::string_view text) {
  std::vector<std::string> lines = base::split(base::trim(text), '\n');
  for (std::string& line : lines) line.erase(line.find_last_not_of(' ') + 1);
  return base::join(lines, "\n");
}

}  // namespace

std::vector<Example> examples_in(std::string_view page) {
  std::vector<Example> examples;
  for (const Block& block : blocks_in(page)) {
    if (block.language.empty() || block.language == "bash" || block.language == "shell")
      throw base::Error(std::format("the block on line {} needs a language: sh, console, text, json…", block.line));
    if (block.language == "sh") examples.push_back({block.line, base::join(block.lines, "\n"), {}, block.is_run});
    if (block.language != "console") continue;
    for (Example& command : commands_in(block)) examples.push_back(std::move(command));
  }
  return examples;
}

bool is_shown_by(std::string_view output, std::string_view shown) {
  std::string pattern = without_trailing_space(shown);
  for (const std::string special : {"\\", "*", "?", "["}) pattern = base::replace_all(pattern, special, "\\" + special);
  return ::fnmatch(base::replace_all(pattern, "…", "*").c_str(), without_trailing_space(output).c_str(), 0) == 0;
}

}  // namespace sleuth::test
