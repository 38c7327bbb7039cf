// The checks that only a small model's query goes through. The replies are scripted.
#include "ask/prompt/prompt.hpp"
#include "desk.hpp"
#include "support/model_server.hpp"

namespace sleuth::test {
namespace {

Turn writes(const std::string& sql) { return {.text = base::dump({{"sql", sql}})}; }

Json put_to(const ModelServer& server, const std::string& question, const std::string& model = "ollama:small") {
  Desk desk;
  server.serve_as_ollama(desk);
  return desk.run({"orders.csv", question, "--model", model, "--json"}).json();
}

TEST(SmallModel, IsToldByItsName) {
  for (const std::string name : {"ollama:smollm2", "local:qwen3:4b-instruct", "llama-3.2-1b", "tiny-135m"})
    EXPECT_TRUE(ask::is_small_model(name, "low")) << name;
  for (const std::string name : {"claude-haiku-5-5", "gpt-5.6-luna", "ollama:qwen3:32b", "replay of replies.json"})
    EXPECT_FALSE(ask::is_small_model(name, "low")) << name;
  EXPECT_FALSE(ask::is_small_model("ollama:smollm2", "high"));
}

struct Case {
  std::string question;
  std::string wrong;
  std::string reason;
  std::string right;
};

const std::vector<Case> cases = {
    {"total freight for germany", "SELECT sum(freight) FROM orders", "ignores \"germany\"",
     "SELECT sum(freight) FROM orders WHERE country = 'Germany'"},
    {"total freight", "SELECT sum(freight) FROM orders WHERE country = 'Iraq'", "filter on country",
     "SELECT sum(freight) FROM orders"},
    {"how many orders in march", "SELECT count(*) FROM orders WHERE month(day) = 6", "period",
     "SELECT count(*) FROM orders WHERE month(day) = 3"},
    {"how many orders with freight over 250", "SELECT count(*) FROM orders WHERE freight < 250", "more",
     "SELECT count(*) FROM orders WHERE freight > 250"},
    {"median freight", "SELECT avg(freight) FROM orders", "median", "SELECT median(freight) FROM orders"},
    {"how many countries are there", "SELECT count(*) FROM orders", "different things",
     "SELECT count(DISTINCT country) FROM orders"},
    {"freight by country", "SELECT sum(freight) FROM orders", "group by country",
     "SELECT country, sum(freight) FROM orders GROUP BY 1"},
    {"which country has the lowest freight",
     "SELECT country, sum(freight) FROM orders GROUP BY 1 ORDER BY 2 DESC LIMIT 1", "lowest",
     "SELECT country, sum(freight) FROM orders GROUP BY 1 ORDER BY 2 LIMIT 1"},
    {"how many orders were not paid", "SELECT count(*) FROM orders WHERE paid", "negation",
     "SELECT count(*) FROM orders WHERE NOT paid"},
};

TEST(SmallModel, AQueryThatStraysFromTheQuestionIsWithheld) {
  for (const Case& one : cases) {
    EXPECT_THAT(rows_of(put_to(ModelServer({writes(one.wrong)}), one.question)), HasSubstr(one.reason)) << one.question;
  }
}

TEST(SmallModel, ARightQueryTakesOneRequest) {
  for (const Case& one : cases) {
    const ModelServer server({writes(one.right)});
    const Json answer = put_to(server, one.question);
    EXPECT_TRUE(answer.contains("result")) << answer.dump();
    EXPECT_EQ(server.requests().size(), 1) << one.question;
  }
}

TEST(SmallModel, MayCountThingsThatAMeasureIsNamedAfter) {
  const ModelServer server({writes("SELECT count(DISTINCT guest_id) FROM stays")});
  Workdir dir;
  dir.write("stays.csv", "guest_id,guest_age\nG1,30\nG1,30\nG2,41\n");
  server.serve_as_ollama(dir);
  EXPECT_EQ(rows_of(dir.run({"stays.csv", "how many guests", "--model", "ollama:small", "--json"}).json()), "[[2]]");
}

TEST(SmallModel, IsAskedAfreshWithAHint) {
  const ModelServer server(
      {writes("SELECT count(*) FROM orders"), writes("SELECT count(DISTINCT country) FROM orders")});
  EXPECT_EQ(rows_of(put_to(server, "how many countries are there")), "[[4]]");
  EXPECT_EQ(server.requests().at(1).json()["messages"].back()["content"],
            "how many countries are there\nUse: COUNT(DISTINCT country)");
}

TEST(SmallModel, SaysWhatTheFilesLack) {
  for (const std::string sql : {"SELECT avg(humidity) FROM orders", "MISSING: humidity"}) {
    const Json answer = put_to(ModelServer({writes(sql)}), "average humidity");
    EXPECT_TRUE(answer.at("result").is_null()) << sql;
    EXPECT_THAT(answer["answer"].get<std::string>(), testing::AllOf(HasSubstr("do not say"), HasSubstr("humidity")));
  }
}

TEST(LargeModel, IsNotHeldToTheQuestionsWords) {
  const Json answer =
      put_to(ModelServer({writes("SELECT count(*) FROM orders WHERE country IN ('France', 'Germany')")}),
             "how many orders from Europe", "ollama:large:70b");
  EXPECT_EQ(rows_of(answer), "[[4]]");
}

}  // namespace
}  // namespace sleuth::test
