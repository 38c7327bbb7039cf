// The checks that only a small model's query goes through. The replies are scripted.
#include <array>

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

const std::vector<Case> mendable = {
    {"total freight for germany", "SELECT sum(freight) FROM orders", "ignores \"germany\"",
     "SELECT sum(freight) FROM orders WHERE country = 'Germany'"},
    {"total freight excluding germany", "SELECT sum(freight) FROM orders WHERE country = 'Germany'", "wrong way round",
     "SELECT sum(freight) FROM orders WHERE country <> 'Germany'"},
    {"total freight", "SELECT sum(freight) FROM orders WHERE country = 'Iraq'", "filter on country",
     "SELECT sum(freight) FROM orders"},
    {"total freight in march", "SELECT sum(freight) FROM orders WHERE month(day) = 6", "period",
     "SELECT sum(freight) FROM orders WHERE month(day) = 3"},
    {"total freight on 7 march", "SELECT sum(freight) FROM orders", "period",
     "SELECT sum(freight) FROM orders WHERE month(day) = 3 AND day(day) = 7"},
    {"how many orders with freight of 300 or more", "SELECT count(*) FROM orders WHERE freight > 300", "freight >= 300",
     "SELECT count(*) FROM orders WHERE freight >= 300"},
    {"median freight", "SELECT avg(freight) FROM orders", "median", "SELECT median(freight) FROM orders"},
    {"how many countries are there", "SELECT count(*) FROM orders", "different things",
     "SELECT count(DISTINCT country) FROM orders"},
    {"how much freight for germany", "SELECT count(*) FROM orders WHERE country = 'Germany'", "amount",
     "SELECT sum(freight) FROM orders WHERE country = 'Germany'"},
    {"which country has the lowest freight",
     "SELECT country, sum(freight) AS f FROM orders o GROUP BY o.country ORDER BY f DESC LIMIT 1", "lowest",
     "SELECT country, sum(freight) FROM orders GROUP BY 1 ORDER BY 2 LIMIT 1"},
    {"which country has the most freight", "SELECT sum(freight) FROM orders", "group by country",
     "SELECT country, sum(freight) FROM orders GROUP BY 1 ORDER BY 2 DESC LIMIT 1"},
    {"which country has the most freight", "SELECT country, sum(freight) FROM orders ORDER BY 2 DESC LIMIT 1",
     "does not run", "SELECT country, sum(freight) FROM orders GROUP BY 1 ORDER BY 2 DESC LIMIT 1"},
    {"freight by month", "SELECT sum(freight) FROM orders", "group by month",
     "SELECT date_trunc('month', day), sum(freight) FROM orders GROUP BY 1 ORDER BY 1"},
    {"how many orders were not paid", "SELECT count(*) FROM orders WHERE paid", "wrong way round",
     "SELECT count(*) FROM orders WHERE NOT paid"},
    {"what percent of germany orders are paid", "SELECT count(*) FROM orders WHERE country = 'Germany' AND paid",
     "no share", "SELECT 100.0 * count_if(paid) / count(*) FROM orders WHERE country = 'Germany'"},
};

TEST(SmallModel, AFaultWithOneCorrectionIsCorrectedHereAndSaid) {
  for (const Case& one : mendable) {
    const ModelServer server({writes(one.right), writes(one.wrong)});
    const Json right = put_to(server, one.question);
    const Json corrected = put_to(server, one.question);
    ASSERT_TRUE(right.contains("result") && corrected.contains("result")) << right << corrected;
    EXPECT_THAT(corrected["result"]["rows"], testing::UnorderedElementsAreArray(right["result"]["rows"]))
        << one.question;
    EXPECT_THAT(notes_of(right), Not(HasSubstr("corrected"))) << one.question;
    EXPECT_THAT(notes_of(corrected), testing::AllOf(HasSubstr("sleuth corrected"), HasSubstr(one.reason)));
    EXPECT_EQ(server.requests().size(), 2) << one.question;
  }
}

TEST(SmallModel, AnyOtherFaultIsWithheld) {
  const std::vector<Case> cases = {
      {"how many countries have more than 1 order in total", "SELECT count(*) FROM orders WHERE freight > 1", "groups"},
      {"how many orders were fragile", "SELECT count(*) FROM orders WHERE country = 'Iraq'", "filter on country"},
      {"total freight for germany", "SELECT (SELECT sum(freight) FROM orders)", "ignores \"germany\""}};
  for (const Case& one : cases) {
    EXPECT_THAT(rows_of(put_to(ModelServer({writes(one.wrong)}), one.question)), HasSubstr(one.reason)) << one.question;
  }
}

TEST(SmallModel, ACorrectionKeepsTheRestOfTheQuery) {
  const std::string figure =
      "sum(CASE WHEN freight BETWEEN 0 AND 0 OR NOT (freight > 0) THEN 0 "
      "ELSE (freight - (freight - 1)) / (1 + 1) * -1 END)";
  const Json answer = put_to(ModelServer({writes("SELECT " + figure + " FROM orders")}), "freight for germany, 0 or 1");
  EXPECT_EQ(rows_of(answer), "[[-1.0]]");
}

TEST(SmallModel, IsHeldToWhatTheTablesMean) {
  Workdir dir;
  dir.write("counts.csv",
            "counted_on,item,on_hand\n2024-01-31,Nut,5\n2024-01-31,Bolt,6\n2024-02-29,Nut,7\n2024-02-29,Bolt,1\n");
  dir.write("lines.csv", "item,qty,unitPrice\nNut,2,1.5\nNut,4,1.5\nBolt,1,3.0\n");
  dir.write("jobs.csv",
            "opened_on,closed_on,status\n2024-02-01,2024-03-01,Closed\n2024-03-05,2024-04-01,Rejected\n"
            "2024-03-09,2024-03-10,Closed\n2024-01-09,2024-03-11,Closed\n");
  const std::vector<std::array<std::string, 4>> cases = {
      {"counts.csv", "total on hand", "SELECT sum(on_hand) FROM counts", "[[8]]"},
      {"lines.csv", "total revenue", "SELECT sum(unitprice) FROM lines", "[[12.0]]"},
      {"lines.csv", "how many nuts did we sell", "SELECT count(*) FROM lines WHERE item = 'Nut'", "[[6]]"},
      {"lines.csv", "units sold", "SELECT sum(qty) FROM lines", "[[7]]"},
      {"jobs.csv", "how many jobs closed in march", "SELECT count(*) FROM jobs WHERE month(opened_on) = 3", "[[3]]"}};
  for (const auto& [file, question, sql, rows] : cases) {
    const ModelServer server({writes(sql)});
    server.serve_as_ollama(dir);
    const Json answer = dir.run({file, question, "--model", "ollama:small", "--json"}).json();
    ASSERT_TRUE(answer.contains("result")) << answer;
    EXPECT_EQ(answer["result"]["rows"], Json::parse(rows)) << question;
  }
}

TEST(SmallModel, GetsTheJoinThatItLeftOut) {
  Desk desk;
  const ModelServer server({writes("SELECT sum(quantity) FROM items WHERE orders.country = 'Germany'")});
  server.serve_as_ollama(desk);
  const Words asking{"orders.csv", "items.csv", "total quantity for germany", "--model", "ollama:small", "--json"};
  EXPECT_EQ(rows_of(desk.run(asking).json()), "[[12]]");
  EXPECT_EQ(server.requests().size(), 1);
}

TEST(SmallModel, IsShownTheShapeOfAHarderQuestion) {
  const Desk desk;
  for (const auto& [question, shown] :
       {std::pair("how many countries have more than 1 order", "HAVING COUNT(*) > 7"),
        {"percent change in freight from january to february", "FILTER (WHERE month(day) = 4)"},
        {"how many orders have freight above average", "(SELECT AVG(freight) FROM orders)"},
        {"share of freight by country", "SUM(SUM(freight)) OVER ()"},
        {"average freight per month", "SUM(freight) / COUNT(DISTINCT DATE_TRUNC('month', day))"}}) {
    EXPECT_THAT(desk.run({"orders.csv", question, "--model", "ollama:small", "--dry-run"}).out, HasSubstr(shown));
  }
}

TEST(SmallModel, IsCorrectedWithValuesThatItNeverSees) {
  Desk desk;
  const ModelServer server({writes("SELECT sum(freight) FROM orders")});
  server.serve_as_ollama(desk);
  const Words asking{"orders.csv", "total freight for koln", "--model", "ollama:small", "--share", "schema", "--json"};
  EXPECT_EQ(desk.run(asking).json()["result"]["rows"][0][0], 300);
  EXPECT_THAT(server.everything_received(), Not(HasSubstr("Köln")));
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
      {writes("SELECT (SELECT avg(freight) FROM orders)"), writes("SELECT median(freight) FROM orders")});
  EXPECT_EQ(put_to(server, "median freight")["result"]["rows"][0][0], 250);
  EXPECT_EQ(server.requests().at(1).json()["messages"].back()["content"], "median freight\nUse: MEDIAN(freight)");
}

TEST(SmallModel, SaysWhatTheFilesLack) {
  for (const std::string sql :
       {"SELECT avg(humidity) FROM orders", "SELECT avg(freight) FROM orders", "MISSING: humidity"}) {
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
