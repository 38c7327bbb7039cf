// The planner reads each question the same way on both engines, and gets the same rows.
#include <gtest/gtest.h>

#include <optional>

#include "base/error.hpp"
#include "cluster.hpp"
#include "plan/cases.hpp"
#include "plan/desk.hpp"

namespace sleuth::test {
namespace {

Words first_cells(const Rows& rows) {
  Words cells;
  for (const auto& row : rows) cells.push_back(row.at(0));
  return cells;
}

void compare(const Answer& ours, const Answer& theirs) {
  ASSERT_EQ(ours.words(), theirs.words());
  if (!ours.planned) return;
  const std::string sql = ours.planned->reply.steps[0].sql;
  // Which of a table's rows come first is the engine's choice, unless the question says.
  if (sql.contains("LIMIT") && !sql.contains("ORDER BY")) {
    EXPECT_EQ(ours.rows.size(), theirs.rows.size()) << sql;
    return;
  }
  EXPECT_EQ(sorted(ours.rows), sorted(theirs.rows)) << sql;
  if (sql.contains("\nGROUP BY") && sql.contains("\nLIMIT"))
    EXPECT_EQ(first_cells(ours.rows), first_cells(theirs.rows));
}

void compare(const Desk& trino, const Desk& embedded, const std::vector<Case>& cases) {
  std::optional<Answer> ours;
  std::optional<Answer> theirs;
  for (const Case& one : cases) {
    SCOPED_TRACE(one.question);
    try {
      Answer next_theirs = embedded.ask(one.question, one.follows ? &theirs.value() : nullptr);
      Answer next_ours = trino.ask(one.question, one.follows ? &ours.value() : nullptr);
      compare(next_ours, next_theirs);
      if (!next_ours.planned || !next_theirs.planned) continue;
      ours = std::move(next_ours);
      theirs = std::move(next_theirs);
    } catch (const base::Error& error) {
      ADD_FAILURE() << error.what();
    }
  }
}

class BothEngines : public testing::TestWithParam<std::string> {};

TEST_P(BothEngines, AnswerThePlannersCasesAlike) {
  const CaseFile file = read_cases(GetParam());
  const std::string schema = "cases_" + GetParam();
  const Words files = publish(schema, {file.tables.begin(), file.tables.end()});
  compare(Desk({at("lake/" + schema)}, file.notes), Desk({files.begin(), files.end()}, file.notes), file.cases);
}

INSTANTIATE_TEST_SUITE_P(Files, BothEngines, testing::ValuesIn(case_file_names()),
                         [](const auto& info) { return info.param; });

// Each has a desk of its own, so that none profits from what an earlier one measured.
TEST(LongTables, AreNotAnsweredFromTheirSample) {
  const Desk embedded({long_tables()[0]});
  for (const char* question :
       {"total amount in Nigeria", "total amount in chad", "how many events are not paid", "total amount in Q1",
        "how many events have no status", "total amount last month", "how many accounts", "total amount in Atlantis"}) {
    compare(Desk({at("lake/long/events")}), embedded, {{.question = question}});
  }
}

TEST(LongTables, AreNotJoinedOnAKeyThatRepeatsBeyondTheSample) {
  const Desk embedded({long_tables().begin(), long_tables().end()});
  EXPECT_FALSE(embedded.ask("total amount by tier").planned);
  EXPECT_FALSE(Desk({at("lake/long")}).ask("total amount by tier").planned);
}

}  // namespace
}  // namespace sleuth::test
