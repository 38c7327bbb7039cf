#include <gtest/gtest.h>

#include <format>

#include "base/text.hpp"
#include "support/workdir.hpp"

namespace sleuth::test {
namespace {

class Values : public testing::Test {
 protected:
  /// The envelope's rows, with every digit as printed.
  std::string rows(const std::string& file, const std::string& sql, const Words& more = {}) {
    Words arguments{"query", file, sql};
    arguments.append_range(more);
    const std::string out = dir.run(arguments).out;
    const auto start = out.find("\"rows\":");
    return start == std::string::npos ? out : out.substr(start + 7, out.find(",\"shown\"") - start - 7);
  }

  void export_to(const std::string& name, const std::string& sql) {
    dir.write("seed.csv", "a\n1\n");
    const Outcome outcome = dir.run({"query", "seed.csv", sql, "--export", name});
    ASSERT_EQ(outcome.status, 0) << outcome.out;
  }

  Workdir dir;
};

TEST_F(Values, SumsOfMoneyAreExact) {
  dir.write("t.csv", "amount\n0.10\n0.20\n9007199254740993.01\n");
  EXPECT_EQ(rows("t.csv", "SELECT sum(amount) FROM t"), "[[9007199254740993.31]]");
}

TEST_F(Values, AMedianIsNotCutToTheColumnsScale) {
  dir.write("t.csv", "x,day\n1.5,2025-01-01\n2.0,2025-01-03\n");
  EXPECT_EQ(rows("t.csv",
                 "SELECT median(x), quantile_cont(x, 0.5), percentile_cont(0.5) WITHIN GROUP (ORDER BY x), "
                 "median(day)::DATE FROM t"),
            R"([[1.75,1.75,1.75,"2025-01-02"]])");
  EXPECT_EQ(rows("t.csv", "SELECT DISTINCT median(x) OVER () FROM t"), "[[1.75]]");
  EXPECT_EQ(dir.run({"query", "t.csv", "SELECT median(x) FROM t"}).json()["schema"][0], "median(x)");
}

TEST_F(Values, ProductsOfDecimalsDoNotOverflow) {
  dir.write("t.csv", "x,fine\n1234567.12,0.12345678901234\n");
  EXPECT_EQ(rows("t.csv", "SELECT x * x * x FROM t"), "[[1881672850986659492.336128]]");
  EXPECT_EQ(rows("t.csv", "SELECT round(fine * fine * fine, 5) FROM t"), "[[0.00188]]");
}

TEST_F(Values, DivisionByZeroIsMissing) {
  dir.write("t.csv", "a,b\n1,0\n");
  EXPECT_EQ(rows("t.csv", "SELECT a / b FROM t"), "[[null]]");
}

TEST_F(Values, AHeaderAsWrittenNamesItsColumn) {
  dir.write("t.csv", "Unit Price ($),Order\n4,7\n");
  EXPECT_EQ(rows("t.csv", R"sql(SELECT "Unit Price ($)" * t."Order" FROM t)sql"), "[[28]]");
}

TEST_F(Values, RowsKeepTheFilesOrderAcrossBlocks) {
  std::string csv = "n,label\n";
  for (int i = 0; i < 400'000; ++i) csv += std::format("{},label number {}\n", i, i);
  dir.write("t.csv", csv);
  EXPECT_EQ(rows("t.csv", "FROM t OFFSET 399999"), R"([[399999,"label number 399999"]])");
  ASSERT_EQ(dir.run({"filter", "t.csv", "--export", "copy.csv"}).status, 0);
  EXPECT_TRUE(dir.read("copy.csv") == csv);
}

TEST_F(Values, ParquetGetsTheSameNamesAndFlatColumns) {
  export_to(
      "odd [1].parquet",
      R"(SELECT 1 AS "Unit Price", {'City': 'Leeds'} AS ship, [1, 2] AS tags, TIMESTAMPTZ '2024-03-30 23:15:00+01' AS at_)");
  dir.environment["TZ"] = "Asia/Kolkata";
  EXPECT_EQ(rows("odd [1].parquet", "SELECT unit_price, ship_city, tags, \"at\" FROM {file}"),
            R"([[1,"Leeds",[1,2],"2024-03-30 22:15:00"]])");
  const auto profile = dir.run({"profile", "odd [1].parquet"}).json();
  EXPECT_EQ(profile["columns"][0]["max"], 1);
  EXPECT_EQ(profile["columns"][1]["top_values"][0]["value"], "Leeds");
}

TEST_F(Values, AreFoundAmongManyWhereverTheirAccentsAre) {
  std::string text =
      "customer,amount\nÉmile,1\nZoë,2\nBjörn,3\nWilhelmíne,4\nO'Néill,5\nStraße,6\nОльга,7\nAnn-Marie@Example.org,8\n";
  for (int row = 0; row < 300; ++row) text += std::format("Zoëy {},9\n", row);
  dir.write("sales.csv", text);
  dir.run({"filter", "sales.csv", "--export", "sales.parquet"});
  for (const char* file : {"sales.csv", "sales.parquet"}) {
    for (int amount = 1; const std::string name : {"emile", "ZOE", "bjorn", "wilhelmine", "o'neill", "strasse", "ольга",
                                                   "ann-marie@example.org"}) {
      const Outcome outcome = dir.run({file, "total amount for " + name, "--model", "builtin", "--json"});
      EXPECT_EQ(outcome.json()["result"]["rows"][0][0], amount++) << outcome.out;
    }
  }
}

// One column's profile comes from SQL, and that of all columns from sleuth's own tally.
TEST_F(Values, ParquetIsProfiledAsSqlWouldDoIt) {
  export_to(
      "kinds.parquet",
      "SELECT (i % 7 - 3)::TINYINT AS tiny, nullif(i, 5)::UINTEGER AS unsigned, i::UBIGINT + "
      "9223372036854775807::UBIGINT AS huge, "
      "(i % 10 / 8)::FLOAT AS single, if(i = 9, 'nan'::DOUBLE, i) AS odd, if(i % 2 = 0, 0, -0e0) AS zero, "
      "(i / 4)::DECIMAL(8, 2) AS money, i::DECIMAL(30, 1) AS fortune, i % 3 = 0 AS flag, "
      "if(i = 1, 'infinity'::DATE, DATE '0001-01-01' - (i % 5)::INT) AS day, make_timestamp_ns(i % 9) AS instant, "
      "make_timestamp(i % 4 * 1500) AS moment, TIME '08:00' + INTERVAL (i % 6) MINUTE AS clock, NULL::VARCHAR AS "
      "nothing, "
      "if(i % 11 = 0, NULL, repeat('é', i % 30)) AS word, [i % 2] AS list FROM range(5001) AS t(i)");
  const base::Json columns = dir.run({"profile", "kinds.parquet"}).json().at("columns");
  ASSERT_EQ(columns.size(), 16);
  for (const base::Json& tallied : columns) {
    const base::Json exact = dir.run({"profile", "kinds.parquet", "--column", tallied.at("column")}).json();
    for (const auto& [key, value] : tallied.items()) {
      if (key == "mean" && value.is_number()) {
        EXPECT_DOUBLE_EQ(value, exact.at(key)) << tallied;
      } else if (key != "examples") {
        EXPECT_EQ(value, exact.value(key, base::Json())) << key << tallied;
      }
    }
  }
}

TEST_F(Values, ParquetFilesAreMatchedByColumnName) {
  export_to("part1.parquet", "SELECT 1 AS a, 2 AS b");
  export_to("part2.parquet", "SELECT 4 AS b, 3 AS a");
  EXPECT_EQ(rows("part*.parquet", "FROM {file}", {"--source-column"}),
            R"([[1,2,"part1.parquet"],[3,4,"part2.parquet"]])");
}

TEST_F(Values, DamagedParquetIsNamed) {
  export_to("whole.parquet", "FROM range(1000)");
  dir.write("cut.parquet", dir.read("whole.parquet").substr(0, 200));
  const Outcome outcome = dir.run({"describe", "cut.parquet"});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_TRUE(outcome.json()["error"].get<std::string>().contains("cut.parquet")) << outcome.out;
}

TEST_F(Values, ExportedCsvRunsNoFormula) {
  export_to("out.csv", R"(SELECT unnest(['=1+1', '+x', '@y', '-2+3', '-5', 'plain']) AS "=name", -4.5 AS n)");
  EXPECT_EQ(dir.read("out.csv"), "'=name,n\n'=1+1,-4.5\n'+x,-4.5\n'@y,-4.5\n'-2+3,-4.5\n-5,-4.5\nplain,-4.5\n");
}

TEST_F(Values, ExportedCsvSaysThatItIsUtf8WhereThatMatters) {
  export_to("out.csv", "SELECT 'Crème' AS a");
  EXPECT_EQ(dir.read("out.csv"), "\uFEFFa\nCrème\n");
}

TEST_F(Values, ExportedJsonIsUnchanged) {
  export_to("out.jsonl", "SELECT '=1+1' AS a, 1.50 AS b");
  EXPECT_EQ(base::Json::parse(dir.read("out.jsonl")), base::Json::parse(R"({"a":"=1+1","b":1.5})"));
}

TEST_F(Values, ExportedCsvQuotesWhatWouldBeMisread) {
  export_to("out.csv",
            R"(SELECT unnest(['a,b', '"', 'say ""', e'x\ny', '', NULL, '#1', ' =1', e'\t5', '=', '-1,5', '=a,b']) )"
            R"(AS "a,b", [1, 2] AS list)");
  EXPECT_EQ(base::replace_all(dir.read("out.csv"), ",\"[1,2]\"\n", "|"),
            "\"a,b\",list\n\"a,b\"|\"\"\"\"|\"say \"\"\"\"\"|\"x\ny\"|\"\"||\"#1\"|' =1|'\t5|=|\"-1,5\"|\"'=a,b\"|");
}

TEST_F(Values, AnExportHasTheValuesThatAnEnvelopeShows) {
  const std::string sql =
      R"(SELECT -9223372036854775807 - 1, 7::TINYINT, 170141183460469231731687303715884105727, -0.05, 12.50::DECIMAL(30, 2),
         1e300, 0.1::FLOAT, 3::DOUBLE, 1e-7, 'nan'::DOUBLE, '-inf'::FLOAT, true, DATE '0001-01-01', DATE '12000-01-01',
         DATE '0044-03-15 (BC)', 'infinity'::DATE, TIMESTAMP '1969-12-31 23:59:59.25', '-infinity'::TIMESTAMP,
         TIMESTAMP_NS '2025-01-01 00:00:00.123456789', TIME '24:00:00', INTERVAL 3 DAY, e'a"\\\n\té', {'a': [1, NULL]},
         NULL::DATE, NULL, -0.5::DECIMAL(2, 2), 0.5::DECIMAL(20, 20), ['nan'::DOUBLE])";
  export_to("out.jsonl", sql);
  const base::Json shown = dir.run({"query", "seed.csv", sql}).json();
  const base::Json line = base::Json::parse(dir.read("out.jsonl"));
  ASSERT_EQ(line.size(), shown.at("schema").size());
  for (std::size_t i = 0; i < line.size(); ++i)
    EXPECT_EQ(line.at(shown["schema"][i].get<std::string>()), shown["rows"][0][i]);
}

TEST_F(Values, ExportedJsonKeepsEveryDigitAndOneLineForARow) {
  export_to("out.jsonl", R"(SELECT [12345678901234567.1] AS a, e'{"b":\n1}'::JSON AS j, .5 AS c)");
  EXPECT_EQ(dir.read("out.jsonl"), "{\"a\":[12345678901234567.1],\"j\":{\"b\":1},\"c\":0.5}\n");
}

TEST_F(Values, ALongExportKeepsItsOrderAndIsMarkedForALateAccent) {
  std::string csv = "n,day,name\n";
  for (int n = 0; n < 200'000; ++n)
    csv += std::format("{},2025-01-{},{}\n", n, 10 + n % 19, n == 190'000 ? "Zoë" : "Al");
  dir.write("t.csv", csv);
  EXPECT_EQ(dir.run({"filter", "t.csv", "--export", "out.csv"}).json()["exported"]["rows"], 200'000);
  EXPECT_TRUE(dir.read("out.csv") == "\uFEFF" + csv);
}

TEST_F(Values, AnExportOfLongTextsNeedsRoomForOnlyAFewOfThem) {
  dir.environment["SLEUTH_MEMORY_MB"] = "100";
  export_to("out.jsonl", "SELECT repeat('x', 10000) || range AS text FROM range(60000)");
  EXPECT_GT(std::filesystem::file_size(dir.path() / "out.jsonl"), 600'000'000);
}

TEST_F(Values, ASortOfLongTextsSpills) {
  std::string csv = "n,text\n";
  for (int n = 0; n < 100'000; ++n) csv += std::format("{0},{0:x<3000}\n", n);
  dir.write("t.csv", csv);
  dir.environment["SLEUTH_MEMORY_MB"] = "200";
  for (const char* path : {"out.csv", "out.parquet"}) {
    const Outcome sorted = dir.run({"query", "t.csv", "FROM t ORDER BY n DESC", "--export", path, "--limit", "1"});
    ASSERT_EQ(sorted.status, 0) << sorted.out;
    EXPECT_EQ(rows(path, "SELECT first(n), count(*) FROM (SELECT n FROM out LIMIT 200000)"), "[[99999,100000]]");
  }
}

TEST_F(Values, TheRowsShownAreTheOnesExported) {
  dir.write("t.csv", "a\n1\n");
  const std::string shown = rows("t.csv", "SELECT uuid()::VARCHAR AS id FROM range(9000)", {"--export", "out.csv"});
  EXPECT_EQ(shown, rows("out.csv", "FROM out"));
}

TEST_F(Values, AnOffsetCanTakeAMomentPastTheYear9999) {
  dir.write("t.csv", "id,until\n1,2025-01-01T00:00:00+01:00\n2,9999-12-31T23:00:00-05:00\n");
  EXPECT_EQ(dir.run({"sample", "t.csv"}).json()["rows"], base::Json::parse(rows("t.csv", "FROM t")));
}

TEST_F(Values, AnExportThatGoesWrongLateStartsAgainOrFails) {
  std::string csv = "n,price\n";
  for (int n = 0; n < 400'000; ++n) csv += std::format("{},{}.5\n", n, n == 399'000 ? 900'000'000'000 : 1);
  dir.write("t.csv", csv);
  EXPECT_EQ(dir.run({"query", "t.csv", "SELECT n, price * price FROM t", "--export", "out.csv"}).status, 0);
  EXPECT_EQ(std::ranges::count(dir.read("out.csv"), '\n'), 400'001);
  const Outcome failed =
      dir.run({"query", "t.csv", "SELECT if(n = 399000, error('late'), n) FROM t", "--export", "no.csv"});
  EXPECT_TRUE(failed.json().value("error", "").contains("late")) << failed.out;
  EXPECT_FALSE(std::filesystem::exists(dir.path() / "no.csv"));
}

TEST_F(Values, AnExportReplacesNoInputAndNothingOnFailure) {
  dir.write("t.csv", "a\n1\n");
  dir.write("old.csv", "kept");
  std::filesystem::create_symlink("t.csv", dir.path() / "alias.csv");
  EXPECT_EQ(dir.run({"filter", "t.csv", "--export", "alias.csv"}).status, 1);
  EXPECT_EQ(dir.run({"query", "t.csv", "SELECT error('no') FROM t", "--export", "old.csv"}).status, 1);
  EXPECT_EQ(dir.read("alias.csv"), "a\n1\n");
  EXPECT_EQ(dir.read("old.csv"), "kept");
}

TEST_F(Values, ACutResultHasItsFirstRowsAndItsFullCount) {
  std::string csv = "n,name\n";
  for (int n = 0; n < 9000; ++n) csv += std::format("{},{}\n", n, n % 5 == 0 ? "" : std::format("name {}", n % 3));
  dir.write("t.csv", csv);
  const std::vector<std::tuple<std::string, std::string, int>> cases{
      {"SELECT n FROM t GROUP BY n ORDER BY n DESC", "[[8999],[8998]]", 9000},
      {"SELECT DISTINCT n // 2 FROM t ORDER BY 1", "[[0],[1]]", 4500},
      {"SELECT name, count(*) FROM t GROUP BY ALL ORDER BY 1 NULLS FIRST", R"([[null,1800],["name 0",2400]])", 4},
      {"SELECT n FROM t WHERE n < 0 GROUP BY n", "[]", 0},
      {"SELECT n FROM t WHERE name = 'name 1' ORDER BY n DESC", "[[8998],[8992]]", 2400},
      {"SELECT n FROM t ORDER BY n LIMIT 7", "[[0],[1]]", 7},
      {"SELECT 1 FROM t ORDER BY count(*)", "[[1]]", 1}};
  for (const auto& [sql, first, total] : cases) {
    EXPECT_EQ(rows("t.csv", sql, {"--limit", "2"}), first) << sql;
    EXPECT_EQ(dir.run({"query", "t.csv", sql, "--limit", "0"}).json().at("total"), total) << sql;
  }
}

}  // namespace
}  // namespace sleuth::test
