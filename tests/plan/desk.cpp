#include "desk.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <format>

#include "reply/references.hpp"

namespace sleuth::test {
namespace {

plan::Context context_after(const Answer* previous) {
  return {.today = std::chrono::year(2027) / 1 / 2,
          .previous = previous != nullptr ? previous->planned->plan : nullptr};
}

bool has_column(const engine::Result& result, const std::string& name) {
  return std::ranges::contains(result.schema, name, &engine::Field::name);
}

void check_references(const std::string& prose, const engine::Result& result) {
  const auto pieces = reply::pieces(prose);
  ASSERT_TRUE(pieces) << prose;
  for (const auto& [reference, text] : pieces->rest) EXPECT_TRUE(has_column(result, reference.column)) << prose;
}

void check_chart(const reply::Chart& chart, const engine::Result& result) {
  std::vector<std::string> names = chart.y;
  names.push_back(chart.x);
  if (!chart.series.empty()) names.push_back(chart.series);
  for (const std::string& name : names) EXPECT_TRUE(has_column(result, name)) << name;
}

Rows rows_of(const engine::Result& result) {
  Rows rows;
  for (const engine::Row& row : result.rows) {
    rows.emplace_back();
    for (const engine::Cell& one : row)
      rows.back().push_back(engine::to_number(one).transform(cell).value_or(one.value_or("null")));
  }
  return rows;
}

}  // namespace

std::string Answer::words() const { return planned ? planned->reply.explanation : planned.error().reason; }

Desk::Desk(const std::vector<std::filesystem::path>& files, const std::string& notes)
    : dataset_({.inputs = {files.begin(), files.end()}}), planner_(dataset_, notes) {}

Answer Desk::ask(const std::string& question, const Answer* previous) const {
  Answer answer{planner_.plan(question, context_after(previous))};
  if (!answer.planned) return answer;
  const reply::Reply& reply = answer.planned->reply;
  std::vector<engine::Result> results;
  results.reserve(reply.steps.size());
  for (const reply::Step& step : reply.steps) results.push_back(dataset_.engine().run(step.sql, {.rows = 5000}));
  check_references(reply.sentence + reply.sentence_if_several, results[reply.answer_step]);
  if (reply.chart) check_chart(*reply.chart, results.at(reply.chart->step));
  answer.rows = rows_of(results[reply.answer_step]);
  return answer;
}

std::vector<std::string> Desk::suggest(std::size_t count, const Answer* previous) const {
  return planner_.suggest(count, context_after(previous));
}

Rows Desk::run(const std::string& sql) const { return rows_of(dataset_.engine().run(sql, {.rows = 5000})); }

Rows sorted(Rows rows) {
  std::ranges::sort(rows);
  return rows;
}

std::string cell(double number) { return std::format("{:.9g}", number + 0.0); }

}  // namespace sleuth::test
