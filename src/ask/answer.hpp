// A finished answer. Its prose is filled in and checked, so a front only has to lay it out.
#pragma once

#include <cstddef>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "ask/wording/cells.hpp"
#include "engine/outline.hpp"
#include "engine/result.hpp"
#include "model/model.hpp"
#include "reply/reply.hpp"

namespace sleuth::ask {

struct Step {
  std::string sql;  // As it ran. Empty for the overview of the files, which needs no query.
  std::string purpose;
  engine::Result result;
  std::vector<ColumnStyle> styles;  // One for each of the result's columns.
  double seconds = 0;

  /// With no more than `rows` of its result.
  [[nodiscard]] Step cut_to(std::size_t rows) const;
};

/// A chart with its numbers.
struct Chart {
  struct Series {
    std::string name;
    std::vector<std::optional<double>> values;  // One for each of `x`.
  };
  struct Marker {
    std::size_t position = 0;  // In `x`.
    std::string label;
  };

  reply::Chart::Kind kind = reply::Chart::Kind::bar;
  std::size_t step = 0;
  std::string title;
  ColumnStyle x_style;
  ColumnStyle y_style;
  std::vector<std::string> x;    // As a person reads them.
  std::vector<double> x_values;  // For a scatter.
  std::vector<Series> series;
  std::string highlight;  // The name of a series, or one of `x`; or empty.
  std::vector<Marker> markers;
  bool is_partial = false;  // The result has rows that the chart lacks.
};

/// `answered_by` for SQL that the user typed.
inline constexpr std::string_view typed_sql = "your SQL";

struct Answer {
  std::string question;
  std::string answered_by;
  std::string written_by;  // Of a rerun: what first answered.
  std::string sentence;
  std::vector<std::string> findings;
  std::string explanation;
  std::vector<Step> steps;
  std::optional<std::size_t> answer_step;  // None when the files cannot answer.
  std::optional<Chart> chart;

  std::vector<std::string> assumptions;
  std::vector<std::string> notes;          // What the checks found or changed.
  std::vector<std::string> reading_notes;  // How the columns that it uses were read, where that was not an assumption.
  model::Usage usage;

  /// What answering again needs: the SQL as it ran, and only such words as hold for any data.
  reply::Reply recipe;
  std::set<std::size_t> tables_used;
  std::set<card::ColumnId> columns_used;

  /// The step whose result answers, or null.
  [[nodiscard]] const Step* answering() const { return answer_step ? &steps[*answer_step] : nullptr; }
  /// Assumptions, notes and reading notes as one list of lines.
  [[nodiscard]] std::vector<std::string> all_notes() const;
};

/// `{question, answered_by, answer, findings, explanation, result, steps, chart, notes, usage}`.
[[nodiscard]] base::Json to_json(const Answer& answer);
/// `{kind, title, x_label, y_label, format, unit, x, series[{name, values}], highlight, markers[{x, label}],
/// truncated}`.
[[nodiscard]] base::Json to_json(const Chart& chart);
/// `{input_tokens, cached_tokens, output_tokens, dollars}`.
[[nodiscard]] base::Json to_json(const model::Usage& usage);

}  // namespace sleuth::ask
