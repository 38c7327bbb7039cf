// An answer for the terminal.
#pragma once

#include <string>

#include "ask/answer.hpp"
#include "render/grid.hpp"
#include "render/style.hpp"

namespace sleuth::render {

struct Parts {
  bool sql = false;
  bool chart = false;
};

/// The sentence, the table, the chart, the findings, the SQL, and how it was answered. Notes are left to the caller.
[[nodiscard]] std::string draw(const ask::Answer& answer, Parts parts, const Style& style);

/// The step's result, with a line that says so if it is cut.
[[nodiscard]] std::string draw(const ask::Step& step, const Style& style);
[[nodiscard]] std::string draw_sql(const ask::Answer& answer, const Style& style);

[[nodiscard]] Grid grid_of(const ask::Step& step);
/// "The first 50 of 1,200 rows."; empty if nothing is cut.
[[nodiscard]] std::string cut_notice(const engine::Result& result);
/// Keeps the lines of `text`, and spells out its other control characters.
[[nodiscard]] std::string printable_lines(const std::string& text);

}  // namespace sleuth::render
