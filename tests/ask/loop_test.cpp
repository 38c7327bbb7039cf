// The question loop: repairs, looks, nonsense, stopping, and its events.
#include <csignal>
#include <future>

#include "ask/conversation.hpp"
#include "base/text.hpp"
#include "desk.hpp"
#include "support/in_process.hpp"
#include "support/model_server.hpp"
#include "support/processes.hpp"

namespace sleuth::test {
namespace {

const Json counts_orders = answer_with("SELECT count(*) AS n FROM orders", "There are {n} orders.");

TEST(Asking, PrintsTheAgreedKeysAfterOneRequestAndThenUsesTheCache) {
  const ModelServer server({{.text = base::dump(counts_orders)}});
  Desk desk;
  server.serve_as_anthropic(desk);
  const Json answer = desk.run({"orders.csv", "how many orders?", "--json"}).json();
  Words keys;
  for (const auto& entry : answer.items()) keys.push_back(entry.key());
  EXPECT_EQ(base::join(keys, " "), "question answered_by answer findings explanation result steps chart notes usage");
  EXPECT_EQ(answer["answer"], "There are 6 orders.");
  EXPECT_EQ(answer["answered_by"], "claude-haiku-5-5");
  EXPECT_EQ(answer["usage"]["output_tokens"], scripted_output_tokens);
  EXPECT_EQ(answer["chart"]["title"], "N by country") << "a single number comes with a breakdown";

  EXPECT_THAT(desk.run({"orders.csv", "how many orders?", "--verbose"}).err, HasSubstr("came from the cache"));
  EXPECT_EQ(server.requests().size(), 1);
  EXPECT_THAT(desk.run({"orders.csv", "how many orders?", "--no-cache", "--verbose"}).err, HasSubstr("50 out, $0.0"));
  EXPECT_EQ(server.requests().size(), 2);
}

TEST(Asking, NeedsNoModelForAPlainQuestionOrAnOverview) {
  const Desk desk;
  const Json total = desk.run({"orders.csv", "total freight", "--json"}).json();
  EXPECT_EQ(total["answered_by"], "builtin");
  EXPECT_EQ(rows_of(total), "[[2300.5]]");
  EXPECT_EQ(desk.run({"orders.csv", "What's in here?", "--json"}).json()["answer"],
            "The table orders has 6 rows and 6 columns.");
  EXPECT_THAT(desk.run({"orders.csv", "total freight", "--dry-run", "--model", "builtin"}).out,
              HasSubstr("sum(freight)"));
}

TEST(Asking, ADeclineGivesAScriptTheRemedyAndSuggestions) {
  const Outcome outcome = Desk().run({"orders.csv", "why is freight so gloomy?", "--json"});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_FALSE(outcome.json().contains("result"));
  EXPECT_THAT(outcome.json()["hint"].get<std::string>(), HasSubstr("sleuth model pull"));
  EXPECT_THAT(outcome.json()["suggestions"], Not(IsEmpty()));
}

TEST(Asking, RefusesWrongUsageBeforeCallingAModel) {
  const Desk desk;
  EXPECT_EQ(desk.run({"orders.csv"}).status, 2);
  EXPECT_EQ(desk.run({"orders.csv", "items.csv"}).status, 2);
  EXPECT_EQ(desk.run({"orders.csv", " "}).status, 2);
  EXPECT_EQ(desk.run({"orders.csv", "total freight", "--export", "out.docx"}).status, 2);
  EXPECT_EQ(desk.run({"orders.csv", "total freight", "--export", "orders.csv"}).status, 1);
}

TEST(Repair, HappensOnceAndIsMentioned) {
  const Outcome outcome =
      Desk().replay("how many?", {answer_with("SELECT count(nothing) FROM orders"), counts_orders}, {});
  EXPECT_THAT(outcome.out, HasSubstr("There are 6 orders."));
  EXPECT_THAT(outcome.err, HasSubstr("first try was repaired"));
}

TEST(Nonsense, EndsInOneLineAfterTwoRequests) {
  for (const std::string text :
       {"I am a teapot", "[]", "{}", R"({"steps": 7})", R"({"status": "answer", "sentence": "It is 42."})",
        R"({"sql": "DROP TABLE orders"})", R"({"sql": "SELECT * FROM read_csv('items.csv') t"})",
        R"({"status": "look", "sql": "SELECT * FROM orders"})"}) {
    const ModelServer server({{.text = text}});
    Desk desk;
    server.serve_as_anthropic(desk);
    const Outcome outcome = desk.run({"orders.csv", "how many?"});
    EXPECT_EQ(outcome.status, 1) << text;
    EXPECT_EQ(outcome.out, "") << text;
    EXPECT_EQ(std::ranges::count(outcome.err, '\n'), 1) << outcome.err;
    EXPECT_THAT(outcome.err, HasSubstr("--model")) << text;
    EXPECT_EQ(server.requests().size(), 2) << text;
  }
}

TEST(Looking, IsBounded) {
  const ModelServer server({{.text = R"({"status": "look", "sql": "SELECT * FROM orders"})"}});
  Desk desk;
  server.serve_as_anthropic(desk);
  EXPECT_EQ(desk.run({"orders.csv", "why?", "--share", "rows"}).status, 1);
  EXPECT_EQ(server.requests().size(), 5);
}

// The replies are scripted: this tests the loop, and is no evidence of what a model would say.
TEST(Looking, FindsAnEventAndThenWordsTheAnswer) {
  const Json answer =
      Workdir()
          .run({source_path("examples/subscriptions.csv"), "Which plan's churn got worse after the price change?",
                "--fixtures", source_path("examples/replies.json"), "--share", "rows", "--json"})
          .json();
  EXPECT_EQ(answer["answered_by"], "replay of replies.json");
  EXPECT_THAT(answer["answer"].get<std::string>(),
              testing::StartsWith("Plus got worse: its monthly churn rose from 3."));
  EXPECT_EQ(answer["findings"][0], "Plus had the steepest price rise, from 19 to 27.");
  EXPECT_EQ(answer["chart"]["series"].size(), 3);
  EXPECT_EQ(answer["chart"]["highlight"], "Plus");
  EXPECT_EQ(answer["chart"]["markers"].dump(), R"([{"x":"2026-04","label":"Price change"}])");
}

TEST(Definitions, GoIntoThePrompt) {
  const Desk desk;
  desk.write("notes.txt", "heavy = freight over 250\n");
  EXPECT_THAT(desk.run({"orders.csv", "how many heavy?", "--notes", "notes.txt", "--dry-run"}).out,
              HasSubstr("heavy = freight over 250"));
}

TEST(Interrupt, StopsTheRequestAndLeavesNoProcess) {
  const ModelServer server({{.end = Turn::End::hang}});
  Desk desk;
  server.serve_as_anthropic(desk);
  const auto running = desk.start({"orders.csv", "how many?"});
  ASSERT_TRUE(server.wait_until_hanging());
  const std::vector<pid_t> children = children_of(running->process().id());
  running->process().signal(SIGINT);
  EXPECT_EQ(running->finish().status, 130);
  EXPECT_TRUE(server.wait_for_disconnect());
  for (const pid_t child : children) EXPECT_TRUE(eventually([&] { return !is_running(child); }));
}

TEST(Timeout, StopsAQueryWithoutARepair) {
  const Outcome outcome = Desk().replay(
      "how many?",
      {answer_with("SELECT count(DISTINCT a.range * b.range) FROM orders, range(1000000) a, range(1000000) b"),
       counts_orders},
      {"--timeout", "0.2"});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, HasSubstr("--timeout"));
}

TEST(Events, TellTheWholeStoryInOrder) {
  const ModelServer server({{.text = base::dump(counts_orders), .thinking = "Counting."}});
  Desk desk;
  server.serve_as_anthropic(desk);
  const Inside inside(desk);
  const card::Dataset dataset({.inputs = {"orders.csv"}});
  ask::Conversation conversation(dataset, {});
  Words types;
  const auto listener = [&](const ask::Event& event) {
    const std::string type = ask::to_json(event)["type"];
    if (types.empty() || types.back() != type) types.push_back(type);
  };
  conversation.ask("how many orders?", listener, {});
  EXPECT_EQ(base::join(types, " "), "request thinking usage step result step result text chart");
}

TEST(Conversation, AnswersManyQuestionsAtOnceAndForgetsAStoppedOne) {
  const Desk desk;
  const Inside inside(desk);
  const card::Dataset dataset({.inputs = {"orders.csv"}});
  ask::Conversation conversation(dataset, {});
  std::vector<std::future<ask::Answer>> answers;
  answers.reserve(6);
  for (int i = 0; i < 6; ++i) {
    answers.push_back(std::async(
        [&, i] { return conversation.ask("total freight where order id is " + std::to_string(1001 + i), {}, {}); }));
  }
  Words totals;
  for (auto& answer : answers) totals.push_back(answer.get().answering()->result.rows[0][0].value());
  EXPECT_EQ(base::join(totals, " "), "1200.50 300.00 200.00 500.00 40.00 60.00");

  std::stop_source stopped;
  stopped.request_stop();
  EXPECT_THROW(conversation.ask("total freight", {}, stopped.get_token()), base::Error);
  EXPECT_TRUE(conversation.topic().turn);
}

}  // namespace
}  // namespace sleuth::test
