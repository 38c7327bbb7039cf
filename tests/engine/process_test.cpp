#include <gtest/gtest.h>

#include <csignal>
#include <format>

#include "support/processes.hpp"
#include "support/workdir.hpp"

namespace sleuth::test {
namespace {

class EndlessQuery : public testing::Test {
 protected:
  void start(const Words& more = {}) {
    dir.write("t.csv", "a\n1\n");
    dir.environment["ANTHROPIC_API_KEY"] = "not-for-the-engine";
    Words arguments{"query", "t.csv", "SELECT sum(hash(i)) FROM range(1000000000000000) r(i)"};
    arguments.append_range(more);
    running = dir.start(arguments);
    engine = engine_of(running->process().id());
  }

  Workdir dir;
  std::unique_ptr<Running> running;
  pid_t engine = 0;
};

TEST_F(EndlessQuery, TheEngineGetsNoSecrets) {
  start();
  EXPECT_FALSE(base::read_file(std::format("/proc/{}/environ", engine)).contains("not-for-the-engine"));
}

TEST_F(EndlessQuery, CtrlCLeavesNoProcessAndNoFile) {
  start({"--export", "out.csv"});
  running->process().signal(SIGINT);
  EXPECT_EQ(running->finish().status, 130);
  EXPECT_FALSE(is_running(engine));
  EXPECT_TRUE(std::filesystem::is_empty(dir.environment["TMPDIR"]));
  EXPECT_EQ(std::ranges::distance(std::filesystem::directory_iterator(dir.path())), 1);
}

TEST_F(EndlessQuery, TheEngineEndsWhenSleuthIsKilled) {
  start();
  running->process().signal(SIGKILL);
  EXPECT_TRUE(eventually([&] { return !is_running(engine); }));
}

TEST_F(EndlessQuery, ACrashIsAnError) {
  start();
  ::kill(engine, SIGABRT);
  const Outcome outcome = running->finish();
  EXPECT_EQ(outcome.status, 1);
  EXPECT_TRUE(outcome.out.contains("crashed")) << outcome.out;
}

}  // namespace
}  // namespace sleuth::test
