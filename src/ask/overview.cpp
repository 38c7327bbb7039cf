#include "ask/overview.hpp"

#include <algorithm>
#include <format>

#include "base/text.hpp"

namespace sleuth::ask {
namespace {

constexpr std::string_view subjects =
    "here data dataset datasets file files table tables sheet sheets spreadsheet workbook csv columns fields headers "
    "schema overview";
constexpr std::string_view asking =
    "what whats which describe summarize summarise summary explain contain contains contained inside look looks like "
    "kind sort type types names available structure got see this these is are s in of the a an me my tell about give "
    "show list do does i we have has there it all please";

std::string values_of(const table::Column& column) {
  const table::Stats& stats = column.stats;
  if (stats.min && stats.max) return *stats.min + " to " + *stats.max;
  constexpr std::size_t most_examples = 4;
  Words examples;
  for (const table::ValueCount& entry : stats.values) examples.push_back(entry.value);
  if (examples.empty()) examples = stats.samples;
  examples.resize(std::min(examples.size(), most_examples));
  for (std::string& example : examples) example = base::clip(example, 30);
  return base::join(examples, ", ") + (stats.distinct_count > examples.size() ? ", …" : "");
}

}  // namespace

bool asks_for_overview(const Question& question, const card::Dataset& dataset) {
  const auto names_a_column = [&](const std::string& word) {
    return std::ranges::any_of(dataset.tables(), [&](const table::Table& table) {
      return std::ranges::contains(table.columns, word, &table::Column::name);
    });
  };
  const auto fits = [&](const std::string& word) {
    return (among(subjects, word) || among(asking, word)) && !names_a_column(word);
  };
  const bool wants_rows = any_among("show list give", question.words) &&
                          !any_among("columns fields headers schema overview summary tables sheets", question.words);
  return std::ranges::all_of(question.words, fits) && !wants_rows &&
         (any_among(subjects, question.words) ||
          any_among("describe summarize summarise is_this in_this", question.words));
}

Answer overview(const Inquiry& inquiry) {
  const table::Type text;
  const table::Type count{.kind = table::Kind::integer};
  Step step{.result = {.schema = {{"table", text},
                                  {"column", text},
                                  {"type", text},
                                  {"filled", count},
                                  {"distinct", count},
                                  {"values", text}}}};
  Answer answer{.question = inquiry.question.text,
                .explanation = "The columns and their statistics, as they were read.",
                .answer_step = 0};
  answer.recipe.status = reply::Reply::Status::describe;
  Words sizes;
  Words sampled;
  for (const table::Table& table : inquiry.dataset.profiled_tables()) {
    sizes.push_back(std::format("{} has {} and {}", table.name, table::size_in_words(table),
                                base::counted(table.columns.size(), "column")));
    for (const table::Column& column : table.columns) {
      step.result.rows.push_back({table.name, column.name, table::type_name(column.type),
                                  std::to_string(table.row_count - column.stats.null_count),
                                  std::to_string(column.stats.distinct_count), values_of(column)});
      if (!column.stats.distinct_is_exact) answer.notes = {"Large counts of distinct values are estimates."};
    }
    if (std::ranges::any_of(table.columns, [](const table::Column& column) { return column.stats.from_sample; }))
      sampled.push_back(table.name);
    for (const table::Note& note : table.notes) answer.reading_notes.push_back(table.name + ": " + note.text);
  }
  if (!sampled.empty())
    answer.notes = {std::format("The figures for {} are estimates from the first rows.", listed(sampled))};
  constexpr std::size_t most_sizes = 6;
  answer.sentence = sizes.size() > most_sizes ? std::format("There are {}.", base::counted(sizes.size(), "table"))
                                              : "The table " + base::join(sizes, "; ") + ".";
  step.result.total = step.result.rows.size();
  for (const engine::Field& field : step.result.schema) {
    step.styles.push_back({field.name, field.type.is_number() ? ColumnStyle::Kind::quantity : ColumnStyle::Kind::text});
  }
  answer.steps.push_back(step.cut_to(inquiry.settings.rows_shown));
  inquiry.emit(event::Result{1, answer.steps[0]});
  return answer;
}

}  // namespace sleuth::ask
