// A model's SQL on Trino, from scripted replies; and the fronts.
#include <gmock/gmock.h>

#include "cluster.hpp"
#include "mcp/client.hpp"
#include "serve/client.hpp"

namespace sleuth::test {
namespace {

using base::Json;
using testing::HasSubstr;

class OnTrino : public Published {
 protected:
  /// The answer when a model replies with each of `queries` in turn, and then repeats the last.
  Json replayed(const std::string& input, const std::string& question, Words queries) const {
    queries.push_back(queries.back());
    Json replies = Json::array();
    for (const std::string& sql : queries)
      replies.push_back({{"status", "answer"}, {"steps", Json::array({{{"sql", sql}, {"purpose", "Answer"}}})}});
    dir.write("replies.json", base::dump(Json::array({{{"question", question}, {"replies", replies}}})));
    return dir.run({input, question, "--fixtures", "replies.json", "--json"}).json();
  }
};

TEST_F(OnTrino, AModelsDivisionsAndAveragesKeepTheirFractions) {
  const std::string sql =
      "SELECT sum(quantity) / count(*) AS each, avg(revenue) AS mean, "
      "AVG( DISTINCT unit_price) AS price, 100.0 * count_if(quantity > 2)/count(*) AS percent FROM sales";
  expect_alike(replayed(sales, "figures in percent", {sql})["result"],
               replayed(shop()[0], "figures in percent", {sql})["result"]);
  EXPECT_THAT(replayed(sales, "ratio", {"SELECT sum(quantity) / count_if(quantity < 0) AS r FROM sales"}).dump(),
              HasSubstr("divides by zero"));
}

TEST_F(OnTrino, AModelsNumberMustComeFromATable) {
  for (const char* sql :
       {"SELECT 42.7 AS revenue", "SELECT 42.7 AS revenue FROM sales LIMIT 1",
        "SELECT CAST(ARRAY[42.7] AS ARRAY(DOUBLE))[1] AS revenue FROM sales TABLESAMPLE BERNOULLI (100)"}) {
    EXPECT_TRUE(replayed(sales, "revenue?", {sql}).contains("error")) << sql;
  }
}

TEST_F(OnTrino, AJoinThatRepeatsSummedRowsIsCaught) {
  for (const char* sql :
       {"SELECT sum(e.amount) AS total FROM events e JOIN accounts a ON a.account_id = e.account_id",
        "SELECT sum(amount) AS total FROM events JOIN accounts USING (account_id)",
        "SELECT sum(amount) AS total FROM (SELECT e.amount FROM events e JOIN accounts a USING (account_id)) j"})
    EXPECT_THAT(replayed(at("lake/long"), "total amount", {sql}).dump(), HasSubstr("repeats rows")) << sql;
}

TEST_F(OnTrino, AValueBeyondTheSampleIsNeitherMissedNorSwapped) {
  const auto count_in = [&](const std::string& country) {
    return replayed(at("lake/long/events"), "events in " + country,
                    {"SELECT count(*) AS events FROM events WHERE country = '" + country + "'"});
  };
  EXPECT_EQ(count_in("Nigeria")["result"]["rows"][0][0], 3333);
  EXPECT_EQ(count_in("chad")["result"]["rows"][0][0], 16'667);
  EXPECT_THAT(count_in("Atlantis").value("answer", ""), HasSubstr("No row has"));
}

TEST_F(OnTrino, ALimitThatWasNotAskedForIsNamed) {
  EXPECT_THAT(replayed(sales, "list the orders", {"SELECT order_id FROM sales LIMIT 7"})["notes"].dump(),
              HasSubstr("stops at 7 of 1,891 rows"));
}

TEST_F(OnTrino, AnAnswerIsSavedAndRunAgain) {
  const Json first = dir.run({at("lake/shop"), "median revenue by segment", "--save", "kept", "--json"}).json();
  const Json embedded = dir.run({shop()[0], shop()[1], "median revenue by segment", "--json"}).json();
  expect_alike(first["result"], embedded["result"]);
  EXPECT_EQ(first["answer"], embedded["answer"]);
  expect_alike(dir.run({"rerun", "kept", "--json"}).json()["result"], first["result"]);
}

TEST_F(OnTrino, TheShellTakesQuestionsAndSql) {
  const Outcome outcome =
      dir.run({"shell", sales}, "total quantity by category\nonly Furniture\nSELECT version() AS v;\n.export v.csv\n");
  EXPECT_THAT(outcome.out, HasSubstr("Furniture")) << outcome.err;
  EXPECT_THAT(dir.read("v.csv"), testing::StartsWith("v\n4")) << outcome.err;
}

TEST_F(OnTrino, TheNotebookPreviewsAndAnswers) {
  const NotebookClient notebook(dir, {at("lake/long/events"), "--port", "0", "--no-open"});
  EXPECT_EQ(notebook.call("state").json()["tables"][0]["size"], "over 20,000 rows");
  const Json amount = notebook.call("preview", {{"table", "events"}}).json()["columns"][5];
  EXPECT_EQ(amount["is_histogram"], true);
  EXPECT_THAT(amount.value("summary", ""), HasSubstr("in a sample"));
  EXPECT_THAT(notebook.call("ask", {{"question", "how many events in Nigeria"}}).body, HasSubstr("3,333"));
}

TEST_F(OnTrino, McpServesTheSchemaThatItWasGiven) {
  McpClient client(dir, {"mcp", "--root", at("lake/shop")});
  client.initialize();
  EXPECT_EQ(client.call("count", {{"path", sales}})["structuredContent"]["count"], 1891);
  EXPECT_EQ(client.call("count", {{"path", at("lake/long/events")}})["isError"], true);
}

}  // namespace
}  // namespace sleuth::test
