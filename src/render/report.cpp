#include "render/report.hpp"

#include <format>

#include "ask/saved.hpp"
#include "base/error.hpp"
#include "base/file.hpp"
#include "base/text.hpp"
#include "render/answer.hpp"
#include "render/chart.hpp"

namespace sleuth::render {
namespace {

namespace fs = std::filesystem;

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

bool is_report(const fs::path& file) {
  return fs::is_regular_file(file) && base::read_file(file).starts_with(signature);
}

}  // namespace

std::string report(std::span<const ask::Answer> answers) {
  std::string text(signature);
  for (const ask::Answer& answer : answers) text += "\n" + section(answer);
  return text;
}

SaveTarget::SaveTarget(const std::string& name, const card::Dataset& dataset) : dataset_(dataset) {
  fs::path stem = name;
  if (stem.extension() == ".json" || stem.extension() == ".md") stem.replace_extension();
  if (!stem.has_filename())
    throw base::Error(base::Fault::usage, "saving needs a name", "give one such as reports/march");
  json_ = stem.string() + ".json";
  markdown_ = stem.string() + ".md";
  if (stem.has_parent_path() && !fs::is_directory(stem.parent_path())) {
    throw base::Error(stem.parent_path().string() + " is not a folder", "make it first, or choose another name");
  }
  for (const auto& [file, is_ours] : {std::pair(json_, &ask::is_saved_answer), std::pair(markdown_, &is_report)}) {
    dataset.require_not_an_input(file);
    if (fs::exists(file) && !is_ours(file))
      throw base::Error(file.string() + " exists and is not a saved answer", "choose another name, or move that file");
  }
}

std::string SaveTarget::write(const ask::Answer& answer, const card::Sources& sources,
                              const std::string& definitions) const {
  base::AtomicFile json(json_);
  base::AtomicFile markdown(markdown_);
  json.write(base::dump(ask::saved_json(answer, dataset_, sources, definitions, json_.parent_path()), true) + "\n");
  markdown.write(report({&answer, 1}));
  json.commit();
  markdown.commit();
  return std::format("Saved {} and {}.", json_.string(), markdown_.string());
}

}  // namespace sleuth::render
