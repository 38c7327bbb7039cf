// What a person sees.
#include "desk.hpp"
#include "render/chart.hpp"

namespace sleuth::test {
namespace {

TEST(Table, GroupsAmountsButNotYearsOrIds) {
  const Outcome outcome = Desk().replay(
      "orders",
      {answer_with("SELECT order_id, year(day) AS year, date_trunc('month', day) AS month, freight * 1000 AS scaled, "
                   "freight / sum(freight) OVER () AS share, paid FROM orders ORDER BY 1")},
      {"--limit", "2"});
  EXPECT_THAT(outcome.out, HasSubstr("order_id  year  month           scaled  share  paid\n"
                                     "────────  ────  ───────  ─────────────  ─────  ────\n"
                                     "1001      2024  2024-01  $1,200,500.00  52.2%  yes\n"
                                     "1002      2024  2024-02    $300,000.00  13.0%  yes\n"));
}

TEST(Answer, HasFindingsAnExplanationAndItsSource) {
  const Outcome outcome = Desk().replay(
      "freight by country",
      {answer_with("SELECT country, sum(freight) FROM orders WHERE freight > 0 GROUP BY 1 ORDER BY 2 DESC")}, {});
  EXPECT_THAT(outcome.out, testing::EndsWith("• Australia is highest, at $1,200.50 (52.2% of the total).\n"
                                             "• France is lowest, at $100.00.\n\n"
                                             "How: Total of freight from orders, where freight is over 0, for each "
                                             "country, sorted by total of freight, highest first.\n"
                                             "Answered by replay of replies.json.\n"));
}

TEST(Answer, NeverPassesAControlCharacterToTheTerminal) {
  const Desk desk;
  desk.write("items.csv", "product,quantity\n\x1b[2Ja,1\nb,2\nc,3\n");
  const Outcome outcome =
      desk.replay("items", {answer_with("SELECT product, quantity FROM items -- \x1b[2J", "\x1b[2J{product}")},
                  {"--chart", "--sql", "--verbose"});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.out + outcome.err, Not(HasSubstr("\x1b")));
}

ask::Chart chart_of(reply::Chart::Kind kind, std::vector<ask::Chart::Series> series) {
  return {.kind = kind,
          .title = "Title",
          .y_style = {.kind = ask::ColumnStyle::Kind::quantity},
          .x = {"a", "b", "c"},
          .x_values = {1, 2, 3},
          .series = std::move(series)};
}

TEST(Chart, DrawsBarsOnBothSidesOfZero) {
  ask::Chart chart = chart_of(reply::Chart::Kind::bar, {{"n", {6, -2, 0.5}}});
  chart.highlight = "a";
  EXPECT_EQ(render::draw(chart, {.width = 10}), "Title\na    6    │██████ ◀\nb   -2  ██│\nc  0.5    │▌\n");
}

TEST(Chart, NamesItsLinesAndMarksEvents) {
  ask::Chart chart = chart_of(reply::Chart::Kind::line, {{"up", {0, 1, 2}}, {"flat", {1, std::nullopt, 1}}});
  chart.highlight = "up";
  chart.markers = {{1, "Event"}};
  const std::string drawn = render::draw(chart, {.width = 60});
  for (const std::string text : {"2.0 ┤", " up ◀\n", " flat\n", "┊", "▲ Event"}) EXPECT_THAT(drawn, HasSubstr(text));
}

TEST(Chart, SurvivesFlatTinyAndHugeValuesAtAnyWidth) {
  using enum reply::Chart::Kind;
  for (const auto kind : {bar, line, scatter}) {
    for (const double value : {0.0, -5.0, 1e-300, 1e300}) {
      for (const std::size_t width : {1UZ, 200UZ}) {
        EXPECT_THAT(render::draw(chart_of(kind, {{"n", {value, value, std::nullopt}}}), {.width = width}),
                    testing::StartsWith("Title\n"));
      }
    }
  }
}

}  // namespace
}  // namespace sleuth::test
