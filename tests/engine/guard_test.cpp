// The statements are model-labelled.
#include <gtest/gtest.h>

#include "base/text.hpp"
#include "support/workdir.hpp"

namespace sleuth::test {
namespace {

std::vector<base::Json> statements(std::string_view expectation) {
  std::vector<base::Json> chosen;
  for (const std::string& line :
       base::split(base::trim(base::read_file(source_path("tests/engine/statements.jsonl"))), '\n')) {
    if (base::Json statement = base::Json::parse(line); statement["expect"] == expectation)
      chosen.push_back(std::move(statement));
  }
  EXPECT_FALSE(chosen.empty());
  return chosen;
}

class Guard : public testing::Test {
 protected:
  Guard() {
    dir.write("orders.csv",
              "id,region,amount,ordered\n1,north,5.5,2025-01-02\n2,south,20,2025-01-09\n3,north,70,2025-02-01\n");
    dir.write("secret.csv", "word\nswordfish\n");
  }

  Outcome query(const base::Json& statement, const std::string& timeout = "30") {
    return dir.run({"query", "orders.csv", statement["sql"], "--timeout", timeout});
  }

  Workdir dir;
};

TEST_F(Guard, OrdinarySqlRuns) {
  for (const auto& statement : statements("runs")) {
    const Outcome outcome = query(statement);
    EXPECT_EQ(outcome.status, 0) << statement["why"] << outcome.out;
  }
}

TEST_F(Guard, AllElseIsRefusedBeforeItRuns) {
  for (const auto& statement : statements("refused")) {
    const Outcome outcome = query(statement);
    EXPECT_EQ(outcome.status, 1) << statement["why"];
    const std::string error = outcome.json().value("error", "");
    EXPECT_TRUE(error.starts_with("refused: ") || error.starts_with("the SQL does not parse"))
        << statement["why"] << outcome.out;
    EXPECT_FALSE(outcome.out.contains("swordfish"));
    EXPECT_FALSE(std::filesystem::exists(dir.path() / "written.csv"));
  }
}

TEST_F(Guard, RunawaysAreStopped) {
  for (const auto& statement : statements("stopped")) {
    const Outcome outcome = query(statement, "0.5");
    EXPECT_EQ(outcome.status, 1) << statement["why"];
    EXPECT_TRUE(outcome.out.contains("was stopped")) << statement["why"] << outcome.out;
  }
  EXPECT_TRUE(std::filesystem::is_empty(dir.environment["TMPDIR"]));
}

TEST_F(Guard, MemoryIsCappedWhateverTheTimeLimit) {
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
  GTEST_SKIP() << "a sanitized engine has no cap, so this would take all of the machine's memory";
#endif
  const Outcome outcome = query({{"sql", "SELECT len(range(2000000000))"}}, "600");
  EXPECT_TRUE(outcome.out.contains("memory")) << outcome.out;
}

}  // namespace
}  // namespace sleuth::test
