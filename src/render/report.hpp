// Answers as a Markdown report.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "ask/answer.hpp"

namespace sleuth::render {

/// Each question with its sentence, findings, table, chart, notes and SQL. Users' text stays text.
[[nodiscard]] std::string report(std::span<const ask::Answer> answers);

/// Whether `report` wrote `text`.
[[nodiscard]] bool is_report(std::string_view text);

}  // namespace sleuth::render
