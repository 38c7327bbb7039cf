#include <gtest/gtest.h>

#include <format>

#include "base/text.hpp"
#include "support/workdir.hpp"

namespace sleuth::test {
namespace {

class Envelope : public testing::Test {
 protected:
  Envelope() {
    dir.write(
        "shop.csv",
        "id,Order Date,client_id,region,Amount,paid\n1,2025-01-05,11,North,10.10,true\n2,2025-01-20,12,South,30,false\n"
        "3,2025-02-02,11,North,20.20,true\n4,2025-03-09,13,South,,false\n5,2025-04-01,12,North,10.10,true\n6,2025-05-"
        "30,13,West,5,true\n");
    dir.write("clients.csv", "id,name\n11,Ada\n12,Bo\n13,Cy\n");
  }

  Workdir dir;
};

TEST_F(Envelope, Cases) {
  auto lines = base::split(base::read_file(source_path("tests/ops/cases.txt")), '\n');
  std::erase_if(lines, [](const std::string& line) { return line.empty() || line.starts_with('#'); });
  ASSERT_FALSE(lines.empty());
  for (std::size_t i = 0; i < lines.size(); i += 2) {
    const Outcome outcome = dir.run(base::split(base::replace_all(lines[i], " | ", "\n"), '\n'));
    base::Json envelope = outcome.json();
    EXPECT_EQ(envelope.begin().key(), "op");
    EXPECT_EQ(std::prev(envelope.end()).key(), outcome.status == 0 ? "~tokens" : "hint") << lines[i];
    const auto expected = base::Json::parse(lines.at(i + 1));
    for (const auto& [key, value] : expected.items())
      EXPECT_EQ(envelope[key], value) << lines[i] << "\n" << outcome.out;
  }
}

TEST_F(Envelope, ProfileOfOneColumnIsExactHoweverManyValuesItHas) {
  std::string csv = "code\n";
  for (int i = 0; i < 60'000; ++i) csv += std::format("code-{}\n", i % 50'021);
  dir.write("codes.csv", csv);
  const auto one = dir.run({"profile", "codes.csv", "--column", "code", "--top-k", "1"}).json();
  EXPECT_EQ(one["distinct_count"], 50'021);
  EXPECT_EQ(one["top_values"], base::Json::parse(R"([{"value":"code-0","count":2}])"));
  const auto all = dir.run({"profile", "codes.csv"}).json()["columns"][0];
  EXPECT_TRUE(all["distinct_count"] == 50'021 || all.contains("distinct_count_is_estimate"));
}

TEST_F(Envelope, LongCellsAreCutAndMarkedButExportedWhole) {
  dir.write("long.csv", "id,text\n1," + std::string(2000, 'x') + "\n");
  const auto envelope = dir.run({"sample", "long.csv", "--export", "out.csv"}).json();
  EXPECT_EQ(envelope["rows"][0][1], std::string(500, 'x') + "…[+1500 chars]");
  EXPECT_EQ(dir.read("out.csv"), dir.read("long.csv"));
}

TEST_F(Envelope, AnErrorNamesTheStrayWordThatMadeAColumnText) {
  dir.write("t.csv", "id,amount\n1,10\n2,pending\n3,30\n4,40\n5,50\n6,60\n");
  for (const Words& call :
       {Words{"query", "t.csv", "SELECT sum(amount) FROM t"}, Words{"count", "t.csv", "--where", "amount > 5"},
        Words{"aggregate", "t.csv", "--metrics", "amount:sum"}}) {
    const Outcome outcome = dir.run(call);
    EXPECT_TRUE(outcome.json().value("hint", "").contains("pending")) << outcome.out;
  }
}

TEST_F(Envelope, ItsSizeIsBounded) {
  const Outcome outcome =
      dir.run({"query", "shop.csv", "SELECT repeat('x', 900) a, a b, a c, a d FROM range(1000)", "--limit", "1000"});
  EXPECT_LT(outcome.out.size(), 510'000);
  EXPECT_EQ(outcome.json()["truncated"], true);
  EXPECT_EQ(outcome.json()["total"], 1000);
}

TEST_F(Envelope, NumbersThatOverlapByChanceAreNoJoin) {
  dir.write("a.csv", "id,age,size\n1,30,2\n2,31,3\n3,32,1\n");
  dir.write("b.csv", "id,age\n1,30\n2,31\n3,32\n");
  EXPECT_EQ(dir.run({"describe", "a.csv", "b.csv"}).json()["joins"], base::Json::array());
}

TEST_F(Envelope, AnIdPointsAtTheTableThatItNamesInWholeWords) {
  dir.write("baker.csv", "baker_id,first_name,bakery_id\n1,Ada,2.0\n2,Bo,2.0\n3,Cy,1.0\n");
  dir.write("bakery.csv", "bakery_id,first_name\n1,Ada\n2,Cy\n");
  EXPECT_EQ(
      dir.run({"describe", "baker.csv", "bakery.csv"}).json()["joins"],
      base::Json::parse(R"([{"from":"baker.bakery_id","to":"bakery.bakery_id","kind":"many-to-one","overlap":1.0}])"));
}

TEST_F(Envelope, TextJoinsOnItsValuesWhateverTheNames) {
  std::string sales = "buyer,n\n";
  std::string people = "email,age\n";
  for (int i = 0; i < 1000; ++i) {
    sales += std::format("p{}@example.org,1\n", i % 400);
    people += std::format("p{}@example.org,{}\n", i, i % 70);
  }
  dir.write("sales.csv", sales);
  dir.write("people.csv", people);
  EXPECT_EQ(dir.run({"describe", "sales.csv", "people.csv"}).json()["joins"],
            base::Json::parse(R"([{"from":"sales.buyer","to":"people.email","kind":"many-to-one","overlap":1.0}])"));
}

}  // namespace
}  // namespace sleuth::test
