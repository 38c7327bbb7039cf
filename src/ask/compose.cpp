#include "ask/compose.hpp"

#include <algorithm>
#include <format>

#include "ask/breakdown.hpp"
#include "ask/overview.hpp"
#include "ask/steps.hpp"
#include "ask/wording/chart.hpp"
#include "ask/wording/prose.hpp"
#include "ask/wording/summary.hpp"
#include "base/error.hpp"
#include "base/text.hpp"

namespace sleuth::ask {
namespace {

constexpr std::size_t most_findings = 4;
constexpr std::string_view do_not_say = "These files do not say.";

void add_once(std::vector<std::string>& lines, const std::string& line) {
  if (!std::ranges::contains(lines, line)) lines.push_back(line);
}

void add_steps(Answer& answer, const Inquiry& inquiry, const std::vector<Worked>& steps) {
  for (const Worked& worked : steps) {
    answer.steps.push_back(worked.step.cut_to(inquiry.settings.rows_shown));
    for (const std::string& note : worked.notes) {
      if (!answer.sentence.contains(note)) add_once(answer.notes, note);
    }
    for (const engine::TableUse& use : worked.outline.tables) answer.tables_used.insert(use.table);
    answer.columns_used.insert_range(worked.outline.columns);
    answer.columns_used.insert_range(worked.outline.any_output.columns);
  }
}

void add_reading_notes(Answer& answer, const card::Dataset& dataset) {
  for (const std::size_t index : answer.tables_used) {
    const table::Table& table = dataset.tables()[index];
    for (const table::Note& note : table.notes) {
      const auto column = std::ranges::find(table.columns, note.column, &table::Column::name);
      const card::ColumnId origin{index, static_cast<std::size_t>(column - table.columns.begin())};
      if (column != table.columns.end() && !answer.columns_used.contains(origin)) continue;
      add_once(note.assumed ? answer.assumptions : answer.reading_notes,
               dataset.tables().size() > 1 ? table.name + ": " + note.text : note.text);
    }
  }
}

std::optional<Chart> described_chart(const reply::Reply& reply, const std::vector<Worked>& steps, const Prose& prose) {
  if (!reply.chart || reply.chart->step >= steps.size()) return std::nullopt;
  reply::Chart described = *reply.chart;
  // A highlight is shown only if it names a bar or a series, so it needs no check but for being a guess.
  described.highlight = prose.claim(described.highlight).value_or("");
  for (reply::Marker& marker : described.markers) {
    if (marker.x.contains('{')) marker.x = prose.method(marker.x).value_or("");
    marker.label = base::clip(prose.claim(marker.label).value_or(""), 40);
  }
  return build_chart(described, steps[described.step].step);
}

// The answer's own result if it makes a chart, else the last other one that does.
std::optional<Chart> fitting_chart(const std::vector<Worked>& steps, std::size_t answer_step) {
  std::vector<std::size_t> candidates{answer_step};
  for (std::size_t i = steps.size(); i-- > 0 && steps[answer_step].step.result.total == 1;) candidates.push_back(i);
  for (const std::size_t index : candidates) {
    const auto described = chart_for(steps[index].step, index);
    if (auto chart = described ? build_chart(*described, steps[index].step) : std::nullopt) return chart;
  }
  return std::nullopt;
}

void add_words(Answer& answer, const Inquiry& inquiry, const reply::Reply& reply, const Worked& answering,
               const Prose& prose) {
  answer.explanation = prose.method(reply.explanation).value_or(explain(answering.outline, inquiry.dataset));
  for (const std::string& assumption : reply.assumptions) {
    if (const auto checked = prose.method(assumption)) answer.assumptions.push_back(*checked);
  }
  if (!answering.no_such_value.empty()) {
    answer.sentence = answering.no_such_value;
    return;
  }
  const bool is_tied = answering.step.result.total > 1 && !reply.sentence_if_several.empty();
  const std::string& written = is_tied ? reply.sentence_if_several : reply.sentence;
  const auto sentence = answering.step.result.total == 0 ? std::nullopt : prose.claim(written);
  answer.sentence = sentence.value_or(caption(answering.step));
  if (!sentence && !written.empty() && answering.step.result.total > 0 && inquiry.by_model()) {
    answer.notes.emplace_back("The model's sentence was left out, since it says something that no query computed.");
  }
  for (const std::string& finding : reply.findings) {
    const auto checked = prose.claim(finding);
    if (checked && answer.findings.size() < most_findings) answer.findings.push_back(*checked);
  }
}

// Sentences and markers belong to the data that they were written for; the queries and their description do not.
reply::Reply recipe_of(const reply::Reply& reply, const std::vector<Worked>& steps, const Answer& answer,
                       bool saw_results) {
  reply::Reply recipe{.answer_step = reply.answer_step, .chart = reply.chart, .formats = reply.formats};
  for (const Worked& worked : steps) recipe.steps.push_back({worked.step.sql, saw_results ? "" : worked.step.purpose});
  if (!saw_results && answer.explanation == reply.explanation) recipe.explanation = reply.explanation;
  if (recipe.chart) {
    recipe.chart->markers.clear();
    if (!recipe.chart->highlight.starts_with('{')) recipe.chart->highlight.clear();
  }
  return recipe;
}

}  // namespace

Answer compose(const Inquiry& inquiry, const reply::Reply& reply, std::vector<Worked> steps, bool saw_results) {
  // The reply that words the answer may be later than the one that ran the step.
  for (Worked& worked : steps) {
    if (saw_results && !reply.formats.empty())
      worked.step.styles = styles_of(worked.step.result, worked.outline, reply.formats, inquiry.dataset);
  }
  Answer answer{.question = inquiry.question.text, .answer_step = reply.answer_step};
  const Prose prose(inquiry, steps, reply.answer_step, saw_results);
  add_words(answer, inquiry, reply, steps[reply.answer_step], prose);
  answer.recipe = recipe_of(reply, steps, answer, saw_results);

  if (steps[reply.answer_step].no_such_value.empty()) {
    answer.chart =
        described_chart(reply, steps, prose).or_else([&] { return fitting_chart(steps, reply.answer_step); });
    if (auto parts = answer.chart ? std::nullopt : breakdown(inquiry, steps[reply.answer_step], reply.formats)) {
      steps.push_back(std::move(*parts));
      inquiry.emit(event::Step{steps.size(), steps.back().step.sql});
      inquiry.emit(event::Result{steps.size(), steps.back().step.cut_to(inquiry.settings.rows_shown)});
      answer.chart = fitting_chart(steps, reply.answer_step);
    }
  }
  if (answer.chart && answer.findings.empty() && inquiry.author != Author::user)
    answer.findings = findings_in(*answer.chart, steps[answer.chart->step], answer);
  add_steps(answer, inquiry, steps);
  add_reading_notes(answer, inquiry.dataset);
  return answer;
}

Answer answer_from(const Inquiry& inquiry, const reply::Reply& reply) {
  if (reply.status == reply::Reply::Status::describe) return overview(inquiry);
  if (reply.status == reply::Reply::Status::cannot_answer || reply.steps.empty())
    return cannot_answer(inquiry, reply.sentence, {});
  std::vector<Worked> steps;
  if (const auto problem = run_steps(inquiry, reply, false, steps)) {
    throw base::Error("the answer is withheld: " + problem->for_user, "ask the question again");
  }
  return compose(inquiry, reply, std::move(steps), false);
}

Answer cannot_answer(const Inquiry& inquiry, const std::string& missing, const std::vector<Worked>& steps) {
  Answer answer{.question = inquiry.question.text, .sentence = std::string(do_not_say)};
  if (const auto reason = Prose(inquiry, steps, 0, false).method(missing)) {
    answer.sentence = base::lower(*reason).contains("do not say") ? *reason : std::format("{} {}", do_not_say, *reason);
  }
  add_steps(answer, inquiry, steps);
  return answer;
}

}  // namespace sleuth::ask
