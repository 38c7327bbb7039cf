#include "cases.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <format>
#include <optional>

#include "base/text.hpp"
#include "desk.hpp"

namespace sleuth::test {
namespace {

// Whether some choice of the columns of `rows`, after those already `chosen`, gives `wanted`.
bool has_columns(const Rows& rows, const Rows& wanted, Rows chosen = {}) {
  if (rows.size() != wanted.size() || rows.empty()) return rows.size() == wanted.size();
  chosen.resize(rows.size());
  const std::size_t width = chosen[0].size();
  Rows start = wanted;
  for (auto& row : start) row.resize(width);
  if (sorted(chosen) != sorted(start)) return false;
  if (width == wanted[0].size()) return true;
  for (std::size_t column = 0; column < rows[0].size(); ++column) {
    Rows wider = chosen;
    for (std::size_t row = 0; row < rows.size(); ++row) wider[row].push_back(rows[row][column]);
    if (has_columns(rows, wanted, wider)) return true;
  }
  return false;
}

std::string chart_words(const reply::Reply& reply) {
  constexpr std::array kinds{"bar", "line", "scatter"};
  if (!reply.chart) return "none";
  const reply::Chart& chart = *reply.chart;
  return std::string(
      base::trim(std::format("{} {} {}", kinds.at(static_cast<std::size_t>(chart.kind)), chart.x, chart.series)));
}

void check(const Desk& desk, const Case& wanted, const Answer& answer) {
  ASSERT_EQ(answer.planned.has_value(), wanted.decline.empty()) << answer.words();
  if (!answer.planned) {
    EXPECT_TRUE(answer.words().contains(wanted.decline)) << answer.words();
    return;
  }
  const reply::Reply& reply = answer.planned->reply;
  EXPECT_EQ(reply.explanation, wanted.reading);
  EXPECT_TRUE(wanted.sql.empty() || has_columns(answer.rows, desk.run(wanted.sql))) << reply.steps[0].sql;
  const std::string said = reply.sentence + " " + base::join(reply.assumptions, " ");
  EXPECT_TRUE(said.contains(wanted.said)) << said;
  EXPECT_TRUE(wanted.chart.empty() || chart_words(reply) == wanted.chart) << chart_words(reply);
}

class PlannerCases : public testing::TestWithParam<std::string> {
 protected:
  CaseFile file = read_cases(GetParam());
  Desk desk{file.tables, file.notes};
};

TEST_P(PlannerCases, AreReadOrDeclinedAsWritten) {
  std::optional<Answer> previous;
  for (const Case& one : file.cases) {
    SCOPED_TRACE(one.question);
    Answer answer = desk.ask(one.question, one.follows ? &previous.value() : nullptr);
    check(desk, one, answer);
    if (answer.planned) previous = std::move(answer);
  }
}

TEST_P(PlannerCases, AreDeclinedOnceAnUnknownWordIsAdded) {
  constexpr std::array additions{"excluding giveaways", "seasonally adjusted", "for wholesalers", "net of chargebacks",
                                 "that were audited",   "per capita",          "forecast"};
  std::size_t turn = 0;
  for (const Case& one : file.cases) {
    if (one.follows || !one.decline.empty()) continue;
    const std::string question = one.question.substr(0, one.question.find_last_not_of("?.") + 1);
    const std::string addition = additions.at(turn++ % additions.size());
    const std::string changed = turn % 3 == 0 ? addition + ", " + question : question + " " + addition;
    const Answer answer = desk.ask(changed);
    EXPECT_FALSE(answer.planned) << changed << " was read as " << answer.words();
  }
}

// Stages that each work alone can leave a query that does not run when they meet.
TEST_P(PlannerCases, AreDeclinedOrRunOnceAKnownPhraseIsAdded) {
  constexpr std::array phrases{"over time",  "per week",        "in percent",          "distribution",
                               "on average", "ascending order", "chronological order", "by how much"};
  std::size_t turn = 0;
  for (const Case& one : file.cases) {
    std::vector<std::string> words = base::split(one.question, ' ');
    const auto place = static_cast<std::ptrdiff_t>(turn * 5 % (words.size() + 1));
    words.insert(words.begin() + place, phrases.at(turn++ % phrases.size()));
    EXPECT_NO_THROW((void)desk.ask(base::join(words, " "))) << base::join(words, " ");
  }
}

TEST_P(PlannerCases, HaveSuggestionsThatAreAllAnswered) {
  const std::vector<std::string> opening = desk.suggest(6);
  ASSERT_GE(opening.size(), 3);
  for (const std::string& question : opening) EXPECT_FALSE(desk.ask(question).rows.empty()) << question;
  const Answer first = desk.ask(opening.front());
  for (const std::string& question : desk.suggest(4, &first))
    EXPECT_FALSE(desk.ask(question, &first).rows.empty()) << question;
  const Answer declined = desk.ask("why is the sky blue");
  ASSERT_EQ(declined.planned.error().suggestions.size(), 3);
  for (const std::string& question : declined.planned.error().suggestions)
    EXPECT_TRUE(desk.ask(question).planned) << question;
}

INSTANTIATE_TEST_SUITE_P(Files, PlannerCases, testing::ValuesIn(case_file_names()),
                         [](const auto& info) { return info.param; });

}  // namespace
}  // namespace sleuth::test
