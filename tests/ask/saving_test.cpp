#include "base/text.hpp"
#include "desk.hpp"

namespace sleuth::test {
namespace {

const Json leader = answer_with("SELECT orders.country, sum(freight) AS freight FROM orders GROUP BY 1 ORDER BY 2 DESC",
                                "{country} is the clear favourite.");
constexpr std::string_view next_month =
    "order_id,day,country,city,freight,paid\n1,2024-07-01,Peru,Lima,$7.00,yes\n2,2024-07-02,Chile,Arica,$9.00,no\n";

TEST(Rerun, AnswersOnANewerFileInFreshWords) {
  const Desk desk;
  ASSERT_EQ(desk.replay("who pays most?", {leader}, {"--save", "kept"}).status, 0);
  EXPECT_THAT(desk.read("kept.md"), HasSubstr("**Australia is the clear favourite.**"));
  EXPECT_EQ(desk.run({"rerun", "kept", "--json"}).json()["result"]["total"], 4);

  desk.write("July 2024.csv", next_month);
  const Outcome outcome = desk.run({"rerun", "kept.json", "July 2024.csv", "--json", "--save", "kept"});
  EXPECT_EQ(rows_of(outcome.json()), R"([["Chile",9.0],["Peru",7.0]])");
  EXPECT_EQ(outcome.json()["answered_by"], "a saved query from replay of replies.json");
  EXPECT_THAT(outcome.out + desk.read("kept.md"), Not(HasSubstr("favourite")));
  EXPECT_EQ(rows_of(desk.run({"rerun", "kept", "--json"}).json()), rows_of(outcome.json()));
}

TEST(Rerun, NamesEachColumnThatHasGone) {
  const Desk desk;
  ASSERT_EQ(desk.replay("who pays most?", {leader}, {"--save", "kept"}).status, 0);
  desk.write("later.csv", "order_id,nation,cost\n1,Peru,7\n");
  const Outcome outcome = desk.run({"rerun", "kept", "later.csv"});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, HasSubstr("later.csv no longer has the columns country and freight"));
}

TEST(Rerun, KeepsTheReadingOptionsAndFindsItsFilesFromAnywhere) {
  const Workdir dir;
  dir.write("data/days.csv", "day,amount\n01/02/2024,5\n01/03/2024,7\n");
  dir.write("reports/.keep", "");
  ASSERT_EQ(
      dir.run({"data/days.csv", "total amount in february", "--date-order", "dmy", "--save", "reports/feb"}).status, 0);
  EXPECT_EQ(Json::parse(dir.read("reports/feb.json"))["inputs"][0], "../data/days.csv");
  EXPECT_EQ(rows_of(Workdir().run({"rerun", dir.path() / "reports/feb.json", "--json"}).json()), "[[5]]");
}

// Never regenerate this file: it stands for those that users have saved.
TEST(Rerun, OpensVersionOne) {
  const Desk desk;
  const Json answer = desk.run({"rerun", source_path("tests/ask/saved_version_1.json"), "orders.csv", "--json"}).json();
  EXPECT_EQ(answer["result"]["rows"][0].dump(), R"(["Australia",1200.5])");
  EXPECT_EQ(answer["chart"]["highlight"], "Australia");
}

TEST(Rerun, TrustsNothingInTheFile) {
  const Desk desk;
  const Json saved = Json::parse(base::read_file(source_path("tests/ask/saved_version_1.json")));
  const std::vector<std::tuple<std::string, Json, std::string>> cases = {
      {"/version", 2, "newer sleuth"},
      {"/format", "other", "not a saved answer"},
      {"/tables", 7, "damaged"},
      {"/recipe/steps/0/sql", "SELECT 42.7 FROM orders", "withheld"},
      {"/recipe/steps/0/sql", "SELECT * FROM read_csv('items.csv')", "refused"}};
  for (const auto& [place, value, message] : cases) {
    Json edited = saved;
    edited[Json::json_pointer(place)] = value;
    desk.write("edited.json", edited.dump());
    const Outcome outcome = desk.run({"rerun", "edited.json", "orders.csv"});
    EXPECT_EQ(outcome.status, 1) << place;
    EXPECT_THAT(outcome.err, HasSubstr(message)) << place;
  }
}

TEST(Save, OverwritesNothingButAnEarlierAnswer) {
  const Desk desk;
  desk.write("README.md", "mine");
  desk.write("package.json", "{}");
  for (const std::string name : {"README", "package", "no/folder"})
    EXPECT_EQ(desk.run({"orders.csv", "total freight", "--save", name}).status, 1) << name;
  EXPECT_EQ(desk.read("README.md"), "mine");
  EXPECT_FALSE(std::filesystem::exists(desk.path() / "README.json"));
  EXPECT_EQ(desk.read("package.json"), "{}");
}

TEST(Report, KeepsCellsAsText) {
  const Desk desk;
  desk.write("items.csv", "product,quantity\n<img src=x>|[a](b),1\n```,2\n");
  ASSERT_EQ(desk.replay("items", {answer_with("SELECT * FROM items")}, {"--save", "kept"}).status, 0);
  EXPECT_THAT(desk.read("kept.md"), HasSubstr(R"(| \<img src=x\>\|\[a\](b) | 1 |)"));
  EXPECT_THAT(desk.read("kept.md"), HasSubstr("````text"));
}

}  // namespace
}  // namespace sleuth::test
