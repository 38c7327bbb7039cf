// The checks that every model's query goes through.
#include "desk.hpp"

namespace sleuth::test {
namespace {

std::string counting(const std::string& filter) { return "SELECT count(*) AS n FROM orders WHERE " + filter; }

TEST(Literals, AreCorrectedForCaseAccentsAndSlips) {
  const Desk desk;
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"country = 'germany'", "[[2]]"},
      {"country = 'Germny'", "[[2]]"},
      {"city = 'Koln'", "[[1]]"},
      {"city = 'paris'", "[[2]]"},
      {"city <> 'paris'", "[[4]]"},
      {"NOT city = 'paris'", "[[4]]"},
      {"city IN ('paris', 'koln')", "[[3]]"},
      {"lower(country) = 'Germany'", "[[2]]"},
      {"country LIKE 'germ%'", "[[2]]"},
      {"city <> 'é' AND 'iraq' = country", "[[1]]"},
      {"order_id IN (SELECT order_id FROM items WHERE product = 'bolt')", "[[3]]"}};
  for (const auto& [filter, rows] : cases) {
    const Json answer = desk.answer("how many?", counting(filter));
    EXPECT_EQ(rows_of(answer), rows) << filter;
    EXPECT_THAT(notes_of(answer), HasSubstr("so it was read")) << filter;
  }
}

TEST(Literals, ThatNameSomethingElseAreReportedWithTheNearest) {
  const Desk desk;
  for (const auto& [asked, nearest] : {std::pair<std::string, std::string>("Austria", "Australia"), {"Iran", "Iraq"}}) {
    const Json answer =
        desk.answer("how many from " + asked + "?", counting("country = '" + asked + "'"), "There are {n}.");
    EXPECT_EQ(answer["answer"], "No row has country \"" + asked + "\". The nearest value is \"" + nearest + "\".");
    EXPECT_EQ(rows_of(answer), "[[0]]");
  }
}

TEST(Literals, ThatAModelSwappedForANeighbourArePointedOut) {
  const Json answer = Desk().answer("how many from Austria?", counting("country = 'Australia'"));
  EXPECT_THAT(notes_of(answer), HasSubstr("The question says \"austria\", but the query uses \"Australia\"."));
}

TEST(Literals, AmongOthersLeaveTheAnswerStanding) {
  const Json answer = Desk().answer("from Spain or Iraq?", counting("country IN ('Spain', 'Iraq')"), "There is {n}.");
  EXPECT_EQ(answer["answer"], "There is 1.");
  EXPECT_THAT(notes_of(answer), HasSubstr("No row has country \"Spain\"."));
}

TEST(Literals, InTheWrongColumnGoBackForRepair) {
  const Json answer = Desk()
                          .replay("how many to Berlin?", {answer_with(counting("country = 'Berlin'")),
                                                          answer_with(counting("city = 'Berlin'"))})
                          .json();
  EXPECT_EQ(rows_of(answer), "[[1]]");
  EXPECT_THAT(notes_of(answer), HasSubstr("first try was repaired"));
}

TEST(Literals, WithASecondSpellingSaySo) {
  EXPECT_THAT(notes_of(Desk().answer("to Paris?", counting("city = 'Paris'"))),
              HasSubstr("also has the spelling \"PARIS\" in 1 row"));
}

TEST(Joins, ThatInflateASumAreRepairedOrWithheld) {
  const Desk desk;
  for (const std::string sql :
       {"SELECT sum(freight) FROM orders JOIN items USING (order_id)",
        "SELECT o.country, round(SUM(o.freight)) FROM items i, orders o WHERE i.order_id = o.order_id GROUP BY 1",
        "WITH o AS (FROM orders) SELECT sum(o.freight), sum(quantity) FROM o LEFT JOIN items ON items.order_id = "
        "o.order_id",
        "WITH j AS (SELECT o.*, product FROM orders o JOIN items USING (order_id)) SELECT sum(freight) FROM j"}) {
    EXPECT_THAT(rows_of(desk.answer("total freight?", sql)), HasSubstr("more than once")) << sql;
  }
  const Json repaired =
      desk.replay("total freight?", {answer_with("SELECT sum(freight) FROM orders JOIN items USING (order_id)"),
                                     answer_with("SELECT sum(freight) FROM orders")})
          .json();
  EXPECT_EQ(rows_of(repaired), "[[2300.5]]");
}

TEST(Joins, ThatInflateAnAverageOrACountAreCaughtToo) {
  const Desk desk;
  for (const std::string sql :
       {"SELECT avg(freight) FROM orders JOIN items USING (order_id)",
        "SELECT count(*) FROM orders JOIN items USING (order_id) WHERE quantity < 4",
        "SELECT country, count(o.order_id) FROM items i, orders o WHERE i.order_id = o.order_id GROUP BY 1",
        "WITH j AS (SELECT o.*, product FROM orders o JOIN items USING (order_id)) SELECT count(*) FROM j"}) {
    EXPECT_THAT(rows_of(desk.answer("how many orders, and their freight?", sql)), HasSubstr("more than once")) << sql;
  }
  const std::string counting_lines = "SELECT count(*) FROM orders JOIN items USING (order_id)";
  for (const std::string question : {"how many items?", "how many order items?", "how big is it?"})
    EXPECT_EQ(rows_of(desk.answer(question, counting_lines)), "[[7]]") << question;
}

TEST(Joins, ThatOnlyFilterAreCorrectedWithNoSecondRequest) {
  const Desk desk;
  for (const auto& [figure, rows] : {std::pair<std::string, std::string>("sum(o.freight)", "[[1700.5]]"),
                                     {"avg(freight)", "[[850.25]]"},
                                     {"count(*)", "[[2]]"}}) {
    const Json answer = desk.answer(
        "how many orders have small lines?",
        "SELECT " + figure + " FROM items i JOIN orders o ON o.order_id = i.order_id WHERE quantity < 4 AND paid");
    EXPECT_EQ(rows_of(answer), rows);
    EXPECT_THAT(notes_of(answer), testing::AllOf(HasSubstr("sleuth corrected"), Not(HasSubstr("first try"))));
  }
}

TEST(Joins, MayWeighAPriceButNotThePeopleAskedAbout) {
  const Desk desk;
  desk.write("orders.csv", "order_id,age,price\n1001,20,1\n1002,50,4\n");
  const std::string joined = " FROM orders JOIN items ON orders.order_id = items.order_id";
  EXPECT_EQ(rows_of(desk.answer("average age of orders?", "SELECT avg(age)" + joined)), "[[35.0]]");
  const Json weighted = desk.answer("average price of orders?", "SELECT avg(price)" + joined);
  EXPECT_EQ(rows_of(weighted), "[[2.0]]");
  EXPECT_THAT(notes_of(weighted), HasSubstr("is weighted"));
}

TEST(Joins, ThatRepeatNoSummedRowAreLeftAlone) {
  const Desk desk;
  for (const std::string sql :
       {"SELECT country, sum(quantity) FROM orders JOIN items USING (order_id) GROUP BY 1",
        "SELECT product, sum(freight) FROM orders JOIN items USING (order_id) GROUP BY 1",
        "SELECT sum(freight) FROM orders JOIN items USING (order_id) WHERE product = 'Bolt'",
        "SELECT sum(freight * quantity) FROM orders JOIN items USING (order_id)",
        "SELECT sum(freight) FROM orders SEMI JOIN items USING (order_id)",
        "SELECT sum(freight), sum(n) FROM orders JOIN (SELECT order_id, sum(quantity) n FROM items GROUP BY 1) USING "
        "(order_id)",
        "WITH j AS (SELECT DISTINCT order_id, freight FROM orders JOIN items USING (order_id)) SELECT sum(freight) "
        "FROM j",
        "WITH j AS (SELECT country, quantity FROM orders JOIN items USING (order_id)) SELECT sum(quantity) FROM j"}) {
    EXPECT_FALSE(desk.answer("total?", sql).contains("error")) << sql;
  }
}

TEST(Cuts, AreVisible) {
  const Desk desk;
  const std::string ranked =
      "SELECT country, sum(freight) AS freight FROM orders GROUP BY 1 ORDER BY freight DESC, country LIMIT ";
  EXPECT_THAT(notes_of(desk.answer("freight by country", ranked + "3")),
              HasSubstr("stops at 3 of 4 rows, which the question did not ask for"));
  EXPECT_EQ(notes_of(desk.answer("top two countries", ranked + "2")),
            "There is a tie at the cut: 1 more row has the same freight (Iraq).");
  EXPECT_THAT(
      notes_of(desk.answer("top 2", "SELECT country FROM orders GROUP BY 1 ORDER BY sum(freight) DESC LIMIT 2")),
      HasSubstr("tie at the cut"));
  EXPECT_THAT(notes_of(desk.answer("average?", "SELECT avg(freight) FROM (FROM orders LIMIT 5)")),
              HasSubstr("Part of the query stops at 5 rows"));
  for (const auto& [question, limit] :
       {std::pair("top 3 countries", "3"), {"which country pays most?", "1"}, {"freight by country", "100"}}) {
    EXPECT_EQ(notes_of(desk.answer(question, ranked + limit)), "") << question;
  }
}

TEST(Cuts, OfTheRowsShownKeepTheCountAndSpareTheExport) {
  const Desk desk;
  const Outcome outcome =
      desk.replay("all orders", {answer_with("SELECT order_id FROM orders")}, {"--limit", "2", "--export", "all.csv"});
  EXPECT_THAT(outcome.out, HasSubstr("The first 2 of 6 rows."));
  EXPECT_EQ(desk.read("all.csv"), "order_id\n1001\n1002\n1003\n1004\n1005\n1006\n");
}

}  // namespace
}  // namespace sleuth::test
