// The engine's shortcuts give what DuckDB gives without them.
#include <gtest/gtest.h>

#include <chrono>
#include <format>
#include <random>
#include <regex>

#include "support/workdir.hpp"

namespace sleuth::test {
namespace {

class Tuning : public testing::Test {
 protected:
  void SetUp() override {
    using namespace std::chrono;
    std::mt19937_64 random(7);
    const auto below = [&](std::int64_t end) { return static_cast<std::int64_t>(random() % end); };
    const auto mostly = [&](const std::string& cell) { return below(20) == 0 ? "" : cell; };
    std::string csv = "n,kind,code,price,vast,day,moment,note\n";
    for (int n = 0; n < 60'000; ++n) {
      // Moments lie on both sides of 1970. Days drift, with a stray one now and then.
      const sys_seconds moment{seconds(below(90'000'000) - 40'000'000)};
      const sys_days day{days(n % 9973 == 9972 ? -60'000 : 19'000 + n / 40 + below(30))};
      csv += std::format(
          "{},{},{},{},{},{},{},{}\n", n, mostly(std::format("kind {}", below(2 + n / 9000))),
          mostly(std::to_string(below(9000) - 4000)), mostly(std::format("{}.{:02}", below(900) - 300, below(100))),
          below(9) == 0 ? static_cast<std::int64_t>(random()) : below(50), mostly(std::format("{:%F}", day)),
          mostly(std::format("{:%F %T}", moment)), mostly(std::format("note {}", below(1 + below(30'000)))));
    }
    dir.write("t.csv", csv);
  }

  /// `sql` has its columns in braces. Behind a random number, no shortcut can tell what they are.
  void expect_the_plain_result(const std::string& sql) {
    const auto exported = [&](const char* column) {
      const Outcome outcome =
          dir.run({"query", "t.csv", std::regex_replace(sql, std::regex(R"(\{(\w+)\})"), column), "--export", "o.csv"});
      EXPECT_EQ(outcome.status, 0) << outcome.out;
      const std::string csv = dir.read("o.csv");
      return csv.substr(csv.find('\n') + 1);
    };
    const std::string quick = exported("$1");
    EXPECT_NE(quick, "") << sql;
    EXPECT_TRUE(quick == exported("if(random() < 2, $1, NULL)")) << sql;
  }

  Workdir dir;
};

TEST_F(Tuning, ConditionsInTheScanKeepTheSameRowsInTheSameOrder) {
  for (const char* condition :
       {"{kind} = 'kind 1'", "{kind} <> 'kind 0' AND {code} BETWEEN -10 AND 900", "{kind} IS NULL", "{kind} > 'kind 5'",
        "{kind} IN ('kind 1', 'kind 4') AND {price} IS NOT NULL", "{note} LIKE 'note 12%'", "{code} = -4000",
        "{code} >= 4999 OR {code} IS NULL", "{moment} < '1969-12-31 12:00' AND {kind} = 'kind 3'", "{n} = 59999",
        "{code} IN (SELECT n FROM t WHERE n % 1000 = 7)"}) {
    expect_the_plain_result(std::format("FROM t WHERE {}{}", condition,
                                        std::string_view(condition).contains("SELECT") ? " ORDER BY n" : ""));
  }
  expect_the_plain_result("FROM t WHERE {code} > 0 UNION ALL FROM t WHERE {code} < 0");
}

TEST_F(Tuning, TheTopFewAreTheSame) {
  for (const char* order : {"{price}, n", "{price} DESC, n", "{code} NULLS FIRST, n", "{kind} DESC, n DESC",
                            "{kind}, {note}, n", "{moment}", "{n} DESC"})
    expect_the_plain_result(std::format("FROM t WHERE n % 3 > 0 ORDER BY {} LIMIT 40", order));
}

TEST_F(Tuning, GroupsAreTheSame) {
  for (const char* keys : {"{code}", "{code} // 100, {kind}", "{day}", "{n} % 7, {code} % 11", "{price}", "{vast}"})
    expect_the_plain_result(
        std::format("SELECT {}, sum({{vast}}), avg({{code}}) FROM t GROUP BY ALL ORDER BY ALL", keys));
}

TEST_F(Tuning, TheFirstOfManySortedGroupsAreTheSame) {
  for (const std::string sql :
       {"SELECT note, sum(price) AS total FROM t GROUP BY 1 ORDER BY TOTAL DESC NULLS FIRST, note DESC",
        "SELECT t.code, count(*) FROM t GROUP BY ALL ORDER BY 2, t.code",
        "SELECT -code AS code, code AS plain FROM t GROUP BY t.code ORDER BY code",
        "SELECT code, -code AS code FROM t GROUP BY t.code ORDER BY code",
        "SELECT -code AS code FROM t GROUP BY t.code ORDER BY t.code",
        "SELECT unnest([code, code + 10000]) AS both_ends FROM t GROUP BY code ORDER BY 1 DESC",
        "SELECT count(*) FROM t GROUP BY code ORDER BY code", "SELECT code FROM t WHERE n < 0 GROUP BY 1 ORDER BY 1"}) {
    EXPECT_EQ(dir.run({"query", "t.csv", sql}).json().at("rows"),
              dir.run({"query", "t.csv", sql + " LIMIT 50"}).json().at("rows"))
        << sql;
    EXPECT_EQ(dir.run({"query", "t.csv", sql}).json().at("total"),
              dir.run({"query", "t.csv", "SELECT count(*) FROM (" + sql + ")"}).json().at("rows")[0][0])
        << sql;
  }
}

TEST_F(Tuning, WhatDependsOnTheDayIsTheSame) {
  for (const std::string column : {"{day}", "{moment}"}) {
    expect_the_plain_result(std::regex_replace(
        "SELECT date_trunc('month', @), date_trunc('hour', @), date_trunc('week', @)::DATE, strftime(@, '%Y-%m'), "
        "strftime(@, '%-d %H'), year(@) || '-Q' || quarter(@), dayname(@), hour(@), @::DATE + 1, epoch(@), "
        "CASE WHEN month(@) IS NULL THEN 'never' ELSE monthname(@) END, concat(year(@), '!'), year(@) + n FROM t",
        std::regex("@"), column));
    expect_the_plain_result(
        std::format("SELECT last_day({0}), count(*) FROM t WHERE isodow({0}) < 6 GROUP BY 1 ORDER BY 1", column));
  }
  // It fails on days that no row has.
  expect_the_plain_result("SELECT make_date(2000, month({moment}) + 1, 1) FROM (FROM t WHERE month(moment) < 12)");
}

TEST_F(Tuning, AMedianIsTheMiddleQuantile) {
  for (const char* key : {"0", "kind", "n % 50", "code", "price IS NULL"}) {
    const Outcome outcome = dir.run(
        {"query", "t.csv",
         std::format(
             "SELECT count(*) FILTER (abs(a - b) > 1e-9 OR abs(c - d) > 1e-9 * abs(d) OR (a IS NULL) <> (b IS NULL)) "
             "FROM (SELECT median(price) AS a, quantile_cont(price, 0.5) AS b, median(vast) AS c, "
             "quantile_cont(vast::DOUBLE, 0.5) AS d FROM t GROUP BY ({}) IS NULL, ({})::VARCHAR)",
             key, key)});
    EXPECT_EQ(outcome.json().at("rows"), base::Json::parse("[[0]]")) << key;
  }
  for (const char* real :
       {"price / 7", "vast / 3", "if(n % 3 = 0, 'nan'::DOUBLE, code / 9)", "code::INTEGER", "-0e0 * n"}) {
    const std::string sql = std::format(
        "SELECT count(*) FILTER (a IS DISTINCT FROM b AND NOT abs(a - b) < 1e-12 * abs(b)) FROM (SELECT median({0}) "
        "AS a, quantile_cont({0}, 0.5) AS b FROM t GROUP BY if(n < 50000, 0, n % 3000))",
        real);
    EXPECT_EQ(dir.run({"query", "t.csv", sql}).json().at("rows"), base::Json::parse("[[0]]")) << real;
  }
  // The two middle values lie far apart.
  EXPECT_EQ(dir.run({"query", "t.csv", "SELECT median(n % 2 * 1000001), median(DISTINCT n // 59999) FROM t"})
                .json()
                .at("rows"),
            base::Json::parse("[[500000.5, 0.5]]"));
}

TEST_F(Tuning, TheCommonestTextsAreTheSame) {
  const base::Json profile = dir.run({"profile", "t.csv", "--column", "note", "--top-k", "300"}).json();
  const base::Json counted =
      dir.run({"query", "t.csv", "SELECT note, count(*) FROM t WHERE note NOTNULL GROUP BY 1 ORDER BY 2 DESC, 1",
               "--limit", "300"})
          .json();
  EXPECT_EQ(profile.at("distinct_count"), counted.at("total"));
  base::Json top = base::Json::array();
  for (const base::Json& entry : profile.at("top_values")) top.push_back({entry.at("value"), entry.at("count")});
  EXPECT_EQ(top, counted.at("rows"));
}

}  // namespace
}  // namespace sleuth::test
