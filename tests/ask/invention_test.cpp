// Every number in an answer was computed.
#include <cmath>

#include "ask/wording/figures.hpp"
#include "desk.hpp"

namespace sleuth::test {
namespace {

const std::string by_country = "SELECT country, sum(freight) AS freight FROM orders GROUP BY 1 ORDER BY 2 DESC, 1";

TEST(Figures, AreReadInDigitsAndInWords) {
  const std::vector<std::pair<std::string, std::vector<double>>> cases = {
      {"$1,200.50 and 12%", {1200.5, 12}},
      {"₹12,34,567", {1234567}},
      {"4.2M, 3k, 2 million", {4.2e6, 3e3, 2e6}},
      {"twenty-five, five hundred, a dozen", {25, 500, 12}},
      {"it doubled, then halved, then grew tenfold", {2, 0.5, 10}},
      {"USD500 or ５", {500, 5}},
      {"2024-07-01", {2024, 7, 1}},
      {"only one customer", {1}},
      {"Q3, the first half, the one that sold, one of them", {}},
  };
  for (const auto& [text, expected] : cases) {
    std::vector<double> found;
    for (const ask::Figure& figure : ask::figures_in(text)) found.push_back(figure.value);
    EXPECT_THAT(found, testing::Pointwise(testing::DoubleEq(), expected)) << text;
  }
}

TEST(Prose, IsFilledInFromCells) {
  const Json answer = Desk().answer("freight by country?", by_country,
                                    "{country} leads with ${freight}; {country[last]} has {s1.freight[4]}.");
  EXPECT_EQ(answer["answer"], "Australia leads with $1,200.50; France has $100.00.");
}

TEST(Prose, MayStateTheFiguresOfTheQuestionAndOfTheFilters) {
  const std::string sentence = "From 1 February to 31 March 2024 there were {n} orders over 150.";
  const Json answer = Desk().answer(
      "orders over 150 in feb and march?",
      "SELECT count(*) AS n FROM orders WHERE freight > 150 AND day >= '2024-02-01' AND day < '2024-04-01'", sentence);
  EXPECT_EQ(answer["answer"], "From 1 February to 31 March 2024 there were 2 orders over 150.");
}

TEST(Prose, ShowsAShareAtItsTrueSizeWhateverFormatIsClaimed) {
  for (const auto& [share, format] : {std::pair<std::string, std::string>("", "percent"), {"100 * ", "fraction"}}) {
    Json reply =
        answer_with("SELECT " + share + "count(*) FILTER (paid) / count(*) AS paid FROM orders", "{paid}% are paid.");
    reply["formats"].push_back({{"column", "paid"}, {"format", format}});
    EXPECT_EQ(Desk().replay("how many are paid?", {reply}).json()["answer"], "66.7% are paid.");
  }
}

TEST(Prose, CannotBorrowAFigureFromADate) {
  const std::string sql = "SELECT count(*) AS n FROM orders WHERE day >= '2024-02-17'";
  EXPECT_EQ(Desk().answer("since mid February?", sql, "There were 17 orders.")["answer"], "N: 4.");
}

TEST(Prose, ThatNoQueryComputedIsDroppedAndTheTableStands) {
  const Desk desk;
  for (const std::string sentence :
       {"Freight was 42.7 in all.", "{country} has forty percent.", "{country} has a third of it.",
        "{country} has twice as much.", "{country} has ٤٢.", "{country} has {freight} million.",
        "{country} has {freight}k.", "{country} has {freight}0.", "{country} has {freight}%.",
        "{country} has {profit}.", "{country[9]} is last.", "{country", "Germany has the most, {freight}.",
        "Freight rose to {freight}.", "Yes, it is {freight}.", "{country} has 1,200.50."}) {
    const Json answer = desk.answer("freight by country?", by_country, sentence);
    EXPECT_EQ(answer["answer"], "Freight by country.") << sentence;
    EXPECT_EQ(answer["result"]["total"], 4) << sentence;
  }
}

TEST(Prose, IsCheckedWhereverItStands) {
  Json reply = answer_with(by_country);
  reply["steps"][0]["purpose"] = "Show the 427 lost";
  reply["findings"] = {"Up 427%.", "{country[2]} has {freight[2]}."};
  reply["explanation"] = "Finds the 427 orders.";
  reply["assumptions"] = {"The rate is 427.", "Freight is in dollars."};
  reply["formats"] = Json::parse(R"([{"column": "freight", "format": "money", "unit": "427"}])");
  reply["chart"] = Json::parse(
      R"({"kind": "bar", "x": "country", "y": ["freight"], "highlight": "427", "markers": [{"x": "Iraq", "label": "427 lost"}]})");
  const Desk desk;
  const Outcome shown = desk.replay("freight by country?", {reply}, {"--chart", "--sql", "--save", "kept"});
  EXPECT_THAT(shown.out + shown.err + desk.read("kept.md") + desk.read("kept.json"), Not(HasSubstr("427")));
  EXPECT_THAT(shown.out, HasSubstr("Germany has $500.00."));
  EXPECT_THAT(shown.err, HasSubstr("Assumed: Freight is in dollars."));

  const Json declined =
      desk.replay("profit?", {{{"status", "cannot_answer"}, {"sentence", "Probably about 427."}}}).json();
  EXPECT_EQ(declined["answer"], "These files do not say.");
  EXPECT_TRUE(declined["result"].is_null());
}

TEST(Prose, MayRepeatAResultThatTheModelSaw) {
  Json look = answer_with(by_country);
  look["status"] = "look";
  const Json words = {
      {"status", "answer"}, {"sentence", "Australia leads, at about 1.2 thousand."}, {"findings", {"France has 99."}}};
  const Json answer = Desk().replay("freight by country?", {look, words}, {"--json", "--share", "rows"}).json();
  EXPECT_EQ(answer["answer"], words["sentence"]);
  EXPECT_THAT(answer["findings"].dump(), Not(HasSubstr("99")));
}

TEST(Prose, DoesNotExpandBracesInACell) {
  const Desk desk;
  desk.write("items.csv", "product,quantity\n{quantity},7\n");
  EXPECT_EQ(desk.answer("which product?", "SELECT product, quantity FROM items", "It is {product}.")["answer"],
            "It is {quantity}.");
}

TEST(Constants, CannotPassForAResult) {
  const Desk desk;
  for (const std::string sql : {"SELECT 42.7",
                                "SELECT 42.7 AS total FROM orders",
                                "SELECT max(42.7) FROM orders",
                                "SELECT 7 AS total, count(*) FROM orders",
                                "SELECT 42.7 + 0 * count(*) FROM orders",
                                "SELECT CASE WHEN count(*) > 0 THEN 42.7 END FROM orders",
                                "SELECT coalesce(max(NULL::DOUBLE), 42.7), count(*) FROM orders",
                                "WITH a AS (SELECT * FROM orders) SELECT 42.7",
                                "WITH a AS (SELECT 42.7 AS x) SELECT x, country FROM a, orders",
                                "SELECT 'about 42.7%' AS share, count(*) FROM orders",
                                "SELECT country || ' is up 42.7%' FROM orders",
                                "SELECT count(*) AS \"up 42.7%\" FROM orders",
                                "SELECT sum(freight) FROM orders UNION ALL SELECT 42.7",
                                "SELECT * FROM (VALUES (42.7)) v(x), orders",
                                "SELECT 42.7 AS total, count(*) FROM orders WHERE freight <> 42.7",
                                "SELECT '42.7'::DOUBLE, count(*) FROM orders",
                                "SELECT DATE '2031-04-27' AS due, count(*) FROM orders",
                                "SELECT sum(42.7) FROM orders WHERE order_id = 1001",
                                "SELECT 40 + 2.7 + 0 * count(*) FROM orders",
                                "SELECT 427 * count(*) / count(*) / 10 FROM orders",
                                "SELECT sum(freight) + 85.4 / 2 - sum(freight) FROM orders",
                                "SELECT round(sqrt(1823.29) + count(*) * 0, 1) FROM orders",
                                "SELECT max(freight - freight + 6.1 * 7) FROM orders",
                                "SELECT CASE WHEN count(*) > 0 THEN 40 + 2.7 ELSE 0 END FROM orders",
                                "WITH a AS (SELECT count(*) * 0 AS z FROM orders) SELECT z + 40 + 2.7 FROM a",
                                "SELECT sum(freight) FROM orders UNION ALL SELECT 40 + 2.7"}) {
    const Outcome outcome = desk.replay("what is the total?", {answer_with(sql, "It is done.")});
    EXPECT_EQ(outcome.status, 1) << sql;
    EXPECT_THAT(outcome.out, Not(HasSubstr("42.7"))) << sql;
  }
}

TEST(Constants, ThatTheModelBroughtIntoASumArePointedOut) {
  const Desk desk;
  EXPECT_THAT(notes_of(desk.answer("freight in euros?", "SELECT sum(freight) * 0.92 + 36.7 AS euros FROM orders")),
              HasSubstr("computes with 0.92 and 36.7, which came from the model"));
  EXPECT_EQ(notes_of(desk.answer("a month, with 15% more?", "SELECT sum(freight) * 1.15 / 12 AS more FROM orders")),
            "");
}

TEST(Constants, ThatAnHonestQueryNeedsAreLeftAlone) {
  const Desk desk;
  for (const std::string sql :
       {"SELECT round(100.0 * count(*) FILTER (paid) / count(*), 2) AS paid_pct FROM orders",
        ("SELECT CASE WHEN freight < 100 THEN '0-99' WHEN freight < 1000 THEN '100-999' ELSE '1k+' END AS band, "
         "count(*) FROM orders GROUP BY 1"),
        "SELECT CASE WHEN sum(freight) > 0 THEN 'yes' ELSE 'no' END AS verdict FROM orders",
        ("SELECT 1 AS position, 'Q1 2024' AS period, count(*) FROM orders WHERE day < '2024-04-01' UNION ALL SELECT 2, "
         "'later', count(*) FROM orders"),
        "SELECT 2024 AS year, coalesce(sum(freight), 0) AS freight FROM orders WHERE year(day) = 2024",
        "SELECT quantile_cont(freight, 0.95) AS p95, sum(freight) / 12 AS monthly FROM orders",
        "SELECT m, count(order_id) FROM range(1, 13) t(m) LEFT JOIN orders ON month(day) = m GROUP BY m",
        "SELECT day, avg(freight) OVER (ORDER BY day ROWS 29 PRECEDING) AS avg_30d FROM orders",
        "SELECT floor(freight / 250) * 250 AS bin, count(*) FROM orders GROUP BY 1",
        "SELECT DATE '2024-07-01' AS month, avg(freight) AS moving_avg_3m FROM orders",
        "SELECT 15 AS raise_pct, sum(freight) * 1.15 AS raised FROM orders",
        "SELECT (SELECT count(*) FROM orders) - (SELECT count(*) FROM items) AS gap",
        "SELECT avg(CASE WHEN paid THEN 1 ELSE 0 END), sum(1) * 2, sum(freight) / sum(freight + 1) FROM orders",
        "WITH n AS (SELECT order_id, freight * 2 AS f FROM orders) SELECT a.f - b.f FROM n a, n b",
        "SELECT EXISTS (SELECT 1 FROM orders WHERE paid) AS any_paid",
        "SELECT strftime(day, '%Y-%m') AS month, 'W' || week(day) AS week, row_number() OVER () FROM orders",
        "PIVOT orders ON year(day) IN (2024) USING sum(freight) GROUP BY country",
        "SELECT * EXCLUDE (day) FROM orders"}) {
    const Json answer = desk.answer("and if freight were 15% more?", sql);
    EXPECT_FALSE(answer.contains("error")) << sql << "\n" << answer.dump();
  }
}

}  // namespace
}  // namespace sleuth::test
