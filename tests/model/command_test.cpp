// `sleuth model`, as the real program.
#include <csignal>

#include "support/asking.hpp"
#include "support/processes.hpp"

namespace sleuth::test {
namespace {

using ModelCommand = Asking;

TEST_F(ModelCommand, SaysWhatWouldAnswerAndWhy) {
  EXPECT_THAT(workdir.run({"model"}).out, AllOf(HasSubstr("the built-in planner\n"), HasSubstr("no key is set"),
                                                HasSubstr("(2.5 GB); `sleuth model pull`")));
  workdir.environment["XAI_API_KEY"] = "not-to-be-shown";
  const Outcome outcome = workdir.run({"model", "--json"});
  EXPECT_EQ(outcome.json()["model"], "grok-4.7");
  EXPECT_EQ(outcome.json()["why"], "sleuth found XAI_API_KEY");
  EXPECT_THAT(outcome.out + outcome.err, Not(HasSubstr("not-to-be-shown")));
  EXPECT_EQ(workdir.run({"model", "--model", "gpt-5.6-luna"}).status, 1);
  EXPECT_EQ(workdir.run({"model", "start"}).status, 2);
}

TEST_F(ModelCommand, PullsANamedModelAndStopsTheServer) {
  const ModelServer server({{.raw = Served{.pieces = {R"({"status": "success"})"}}}});
  server.serve_as_local(workdir);
  workdir.environment["SLEUTH_LOCAL_IDLE"] = "30";
  workdir.environment["SLEUTH_LOCAL_MODEL"] = "another";
  EXPECT_THAT(workdir.run({"model", "pull", "scripted"}).out, HasSubstr("Use it with --model local:scripted"));
  EXPECT_EQ(server.requests().at(0).json()["model"], "scripted");
  EXPECT_EQ(workdir.run({"model", "--json"}).json()["local_server_running"], true);
  EXPECT_EQ(workdir.run({"model", "stop"}).out, "Stopped the local server.\n");
  EXPECT_EQ(workdir.run({"model", "stop"}).out, "The local server is not running.\n");
}

TEST_F(ModelCommand, AnInterruptedOrKilledSleuthLetsGoOfTheServer) {
  for (const int signal : {SIGINT, SIGKILL}) {
    const ModelServer server({{.raw = Served{.pieces = {"{}\n"}, .then = Served::Then::hang}}});
    server.serve_as_local(workdir);
    const auto pulling = workdir.start({"model", "pull"});
    ASSERT_TRUE(server.wait_until_hanging());
    pulling->process().signal(signal);
    EXPECT_EQ(pulling->finish().status, 128 + signal);
    EXPECT_TRUE(server.wait_for_disconnect());
    const pid_t supervisor = std::stoi(base::read_file(home() / "ollama.ids"));
    EXPECT_TRUE(eventually([&] { return !is_running(supervisor); }));
    std::filesystem::remove(home() / "ollama.ids");
  }
}

}  // namespace
}  // namespace sleuth::test
