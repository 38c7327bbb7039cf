#include "render/answer.hpp"

#include <algorithm>
#include <format>

#include "base/text.hpp"
#include "render/chart.hpp"

namespace sleuth::render {
namespace {

constexpr std::size_t widest_prose = 100;

// Piped text stays one line for each paragraph, for grep.
std::string wrapped(const std::string& text, const Style& style, std::string_view indent = "") {
  if (!style.wraps) return base::printable(text);
  std::string lines;
  std::size_t used = indent.size();
  for (const std::string& word : base::split(base::printable(text), ' ')) {
    const std::size_t width = base::display_width(word);
    const bool breaks = used + width >= std::min(style.width, widest_prose);
    if (!lines.empty()) lines += breaks ? std::format("\n{}", indent) : " ";
    lines += word;
    used = (breaks ? indent.size() : used) + width + 1;
  }
  return lines;
}

// A table of one cell adds nothing to a sentence that holds it.
bool says_it_all(const ask::Answer& answer, const ask::Step& step) {
  if (step.result.total == 0) return true;
  if (step.result.total > 1 || step.result.rows.empty() || step.styles.size() > 1) return false;
  const std::string cell = ask::spell(step.result.rows[0][0], step.styles[0]);
  return cell.size() > 1 && answer.answered_by != ask::typed_sql && answer.sentence.contains(cell);
}

}  // namespace

Grid grid_of(const ask::Step& step) {
  Grid grid{.rows = ask::spell(step.result.rows, step.styles)};
  for (std::size_t i = 0; i < step.styles.size(); ++i) {
    const engine::Field& field = step.result.schema[i];
    grid.headings.push_back(
        {field.name == "count_star()" ? "count" : field.name, step.styles[i].kind == ask::ColumnStyle::Kind::quantity});
  }
  return grid;
}

std::string cut_notice(const engine::Result& result) {
  if (!result.truncated()) return {};
  return std::format("The first {} of {}.", base::group_digits(std::to_string(result.rows.size())),
                     base::counted(result.total, "row"));
}

std::string printable_lines(const std::string& text) {
  auto lines = base::split(text, '\n');
  for (std::string& line : lines) line = base::printable(base::replace_all(line, "\t", "  "));
  return base::join(lines, "\n");
}

std::string draw(const ask::Step& step, const Style& style) {
  std::string table = draw(grid_of(step), style);
  if (!step.result.truncated()) return table;
  return table + style.paint(Ink::yellow, cut_notice(step.result) + " Raise --limit, or export them all.") + "\n";
}

std::string draw_sql(const ask::Answer& answer, const Style& style) {
  std::vector<std::string> statements;
  for (const ask::Step& step : answer.steps) {
    if (step.sql.empty()) continue;
    const bool is_titled = answer.steps.size() > 1 && !step.purpose.empty();
    const std::string title = is_titled ? style.paint(Ink::dim, "-- " + base::printable(step.purpose)) + "\n" : "";
    statements.push_back(title + style.paint(Ink::green, printable_lines(step.sql) + ";") + "\n");
  }
  return base::join(statements, "\n");
}

std::string draw(const ask::Answer& answer, Parts parts, const Style& style) {
  std::vector<std::string> blocks{style.paint(Ink::bold, wrapped(answer.sentence, style)) + "\n"};
  if (const ask::Step* step = answer.answering(); step != nullptr && !says_it_all(answer, *step))
    blocks.push_back(draw(*step, style));
  if (parts.chart && answer.chart) blocks.push_back(draw(*answer.chart, style));
  std::string findings;
  for (const std::string& finding : answer.findings)
    findings += style.paint(Ink::cyan, "• ") + wrapped(finding, style, "  ") + "\n";
  blocks.push_back(findings);
  if (parts.sql) blocks.push_back(draw_sql(answer, style));
  const std::string how = answer.explanation.empty() ? "" : wrapped("How: " + answer.explanation, style) + "\n";
  blocks.push_back(style.paint(Ink::dim, how + base::printable(std::format("Answered by {}.", answer.answered_by))) +
                   "\n");
  std::erase(blocks, "");
  return base::join(blocks, "\n");
}

}  // namespace sleuth::render
