#include <gmock/gmock.h>

#include <chrono>
#include <format>

#include "serve/client.hpp"
#include "support/model_server.hpp"
#include "support/processes.hpp"

namespace sleuth::test {
namespace {

using namespace std::chrono_literals;

class NotebookAsking : public testing::Test {
 protected:
  NotebookClient start(const std::string& model) {
    std::string rows = "amount\n";
    for (int amount = 1; amount <= 100; ++amount) rows += std::format("{}\n", amount);
    dir.write("orders.csv", rows);
    return NotebookClient(dir, {"orders.csv", "--port", "0", "--no-open", "--model", model});
  }

  Workdir dir;
};

TEST_F(NotebookAsking, LeavingEndsTheModelsRequestWithinASecond) {
  const ModelServer model({{.end = Turn::End::hang}, {.text = R"({"sql": "SELECT count(*) AS n FROM orders"})"}});
  model.serve_as_ollama(dir);
  const NotebookClient client = start("ollama:any");
  base::Fd asking = client.begin("ask", {{"question", "anything odd?"}});
  ASSERT_TRUE(model.wait_until_hanging());

  const auto left = std::chrono::steady_clock::now();
  asking = {};
  ASSERT_TRUE(model.wait_for_disconnect());
  EXPECT_LT(std::chrono::steady_clock::now() - left, 1s);
  EXPECT_EQ(client.call("ask", {{"question", "how many orders?"}}).event("result")["cells"][0][0], "100");
  EXPECT_EQ(client.call("state").json()["entries"][0].back()["fault"], "cancelled");
}

TEST_F(NotebookAsking, LeavingEndsTheQueryWithinASecond) {
  const NotebookClient client = start("builtin");
  base::Fd asking = client.begin("ask", {{"sql", "SELECT sum(hash(i)) FROM range(1000000000000000) r(i)"}});
  const pid_t engine = engine_of(client.server->process().id());
  ASSERT_TRUE(eventually([&] { return client.call("state").body.contains(R"("type":"step")"); }));

  const auto left = std::chrono::steady_clock::now();
  asking = {};
  EXPECT_TRUE(eventually([&] { return !is_running(engine); }));
  EXPECT_LT(std::chrono::steady_clock::now() - left, 1s);
  EXPECT_EQ(client.call("ask", {{"question", "how many orders?"}}).event("result")["cells"][0][0], "100");
}

TEST_F(NotebookAsking, TwentyAtOnceGetTheirOwnAnswersBesideOnesThatFail) {
  const NotebookClient client = start("builtin");
  std::vector<base::Fd> good;
  std::vector<base::Fd> bad;
  for (int least = 0; least < 20; ++least) {
    good.push_back(client.begin("ask", {{"question", std::format("how many orders have an amount over {}?", least)}}));
    if (least % 5 != 0) continue;
    bad.push_back(client.begin("ask", {{"sql", "SELECT nothing FROM orders"}}));
    bad.push_back(client.begin("ask", {{"question", "wherefore art thou?"}}));
  }
  for (std::size_t least = 0; least < good.size(); ++least) {
    const Reply reply = reply_on(good[least]);
    EXPECT_THAT(reply.event("text").dump(), testing::HasSubstr(std::format(" {}", 100 - least))) << reply.body;
    EXPECT_FALSE(reply.event("done").is_null());
  }
  for (const base::Fd& failing : bad) EXPECT_FALSE(reply_on(failing).event("error").is_null());
  EXPECT_EQ(client.call("state").json()["entries"].size(), good.size() + bad.size());
}

TEST_F(NotebookAsking, OneThatWaitsOnTheModelHoldsUpNoOther) {
  const ModelServer model({{.end = Turn::End::hang}, {.text = R"({"sql": "SELECT max(amount) AS most FROM orders"})"}});
  model.serve_as_ollama(dir);
  const NotebookClient client = start("ollama:any");
  const base::Fd waiting = client.begin("ask", {{"question", "anything odd?"}});
  ASSERT_TRUE(model.wait_until_hanging());
  EXPECT_EQ(client.call("ask", {{"question", "the highest amount"}}).event("result")["cells"][0][0], "100");
}

TEST_F(NotebookAsking, TheShareLevelOutlastsAChangeOfFiles) {
  const ModelServer model({{.text = R"({"status": "cannot_answer"})"}});
  model.serve_as_ollama(dir);
  const NotebookClient client = start("ollama:any");
  EXPECT_EQ(client.call("share", {{"level", "everything"}}).status, 400);
  EXPECT_EQ(client.call("share", {{"level", "schema"}}).json()["model"]["share"], "schema");
  client.add("pay.csv", "salary\n71234\n98765\n");
  client.call("ask", {{"question", "anything odd in salary?"}});
  EXPECT_TRUE(model.everything_received().contains("salary"));
  EXPECT_FALSE(model.everything_received().contains("98765"));
}

}  // namespace
}  // namespace sleuth::test
