// What a model or the planner hands to the question loop: queries, and words that refer to their results.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace sleuth::reply {

struct Step {
  std::string sql;
  std::string purpose;  // A few words.
};

enum class Format { number, money, percent /* 12.5 */, fraction /* 0.125, shown as 12.5% */ };

struct Marker {
  std::string x;
  std::string label;
};

/// Columns are those of one step's result.
struct Chart {
  enum class Kind { bar, line, scatter };

  Kind kind = Kind::bar;
  std::size_t step = 0;
  std::string x;
  std::vector<std::string> y;  // Several make several series.
  std::string series;          // A column whose values split one `y` into series, if any.
  Format format = Format::number;
  std::string highlight;  // The series or bar that answers, if any. May be a cell reference.
  std::vector<Marker> markers;
};

/// How to print a result column in sentences, tables and charts.
struct ColumnFormat {
  std::string column;
  Format format = Format::number;
  std::string unit;  // "$", "₹".
};

/// A figure never stands in `sentence` or `findings` itself, only a reference to a result cell:
///
///   {revenue}        the first row of the step that answers
///   {revenue[2]}     its second row; `[last]` is its last
///   {s1.revenue}     the first step's result instead
struct Reply {
  enum class Status {
    answer,
    look,           // Run the steps and show their results to the model; only where it may see rows.
    cannot_answer,  // `sentence` says what the files lack.
    describe,       // The question is about the files themselves.
  };

  Status status = Status::answer;
  std::vector<Step> steps;
  std::size_t answer_step = 0;  // The step whose result is the answer.
  std::string sentence;
  std::string sentence_if_several;    // If set, stands for `sentence` when the answer has several rows: a tie.
  std::vector<std::string> findings;  // If empty, the loop computes some from the result.
  std::string explanation;            // What the query does, in plain words; the planner's reading.
  std::vector<std::string> assumptions;
  std::optional<Chart> chart;  // If absent, the loop picks one from the result's shape.
  std::vector<ColumnFormat> formats;
};

}  // namespace sleuth::reply
