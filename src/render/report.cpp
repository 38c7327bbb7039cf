#include "render/report.hpp"

#include <format>

#include "base/text.hpp"
#include "render/answer.hpp"
#include "render/chart.hpp"

namespace sleuth::render {
namespace {

constexpr std::string_view signature =
    "<!-- Written by sleuth, which replaces this file when it saves under the same name. -->\n";

std::string escaped(const std::string& text) {
  std::string safe;
  for (const char c : base::printable(text)) {
    if (std::string_view("\\`*_[]<>|&~#$").contains(c)) safe += '\\';
    safe += c;
  }
  return safe;
}

std::string fenced(const std::string& text, std::string_view language) {
  std::string fence = "```";
  while (text.contains(fence)) fence += '`';
  return std::format("{0}{1}\n{2}{0}\n", fence, language, text);
}

std::string bullets(const std::vector<std::string>& lines) {
  std::string text;
  for (const std::string& line : lines) text += "- " + escaped(line) + "\n";
  return text;
}

std::string table_of(const ask::Step& step) {
  const Grid grid = grid_of(step);
  std::string head = "|";
  std::string rule = "|";
  for (const Grid::Heading& heading : grid.headings) {
    head += " " + escaped(heading.text) + " |";
    rule += heading.is_number ? "---:|" : "---|";
  }
  std::string text = head + "\n" + rule + "\n";
  for (const auto& row : grid.rows) {
    text += "|";
    for (const std::string& cell : row) text += " " + escaped(cell) + " |";
    text += "\n";
  }
  return step.result.truncated() ? text + "\n" + cut_notice(step.result) + "\n" : text;
}

std::string section(const ask::Answer& answer) {
  std::vector<std::string> blocks{"# " + escaped(answer.question) + "\n",
                                  "**" + escaped(std::string(base::trim(answer.sentence))) + "**\n",
                                  bullets(answer.findings)};
  if (answer.answer_step) blocks.push_back(table_of(*answer.answering()));
  if (answer.chart) blocks.push_back(fenced(draw(*answer.chart, {}), "text"));
  if (const auto notes = answer.all_notes(); !notes.empty()) blocks.push_back("## Notes\n\n" + bullets(notes));
  blocks.push_back(std::format("## How it was answered\n\nAnswered by {}. {}\n", escaped(answer.answered_by),
                               escaped(answer.explanation)));
  if (const std::string sql = draw_sql(answer, {}); !sql.empty()) blocks.push_back(fenced(sql, "sql"));
  std::erase(blocks, "");
  return base::join(blocks, "\n");
}

}  // namespace

std::string report(std::span<const ask::Answer> answers) {
  std::string text(signature);
  for (const ask::Answer& answer : answers) text += "\n" + section(answer);
  return text;
}

bool is_report(std::string_view text) { return text.starts_with(signature); }

}  // namespace sleuth::render
