#include <gmock/gmock.h>

#include <format>

#include "base/text.hpp"
#include "cluster.hpp"

namespace sleuth::test {
namespace {

using base::Json;

const std::string& odd_values() {
  static const std::string file = publish("oddities", {source_path("examples/customers.csv")}, {{"odd", R"(
      SELECT big::BIGINT AS big, price::DECIMAL(18, 2) AS price, wide::DECIMAL(38, 10) AS wide, ratio::DOUBLE AS ratio,
        moment::TIMESTAMP AS moment, word, flag, tags, 0 AS zero, 1 AS "order"
      FROM (VALUES
        (9007199254740993, 1.10, '1234567890123456789012.0123456789', 0.1, '2024-12-29 23:59:59.123456', 'Köln', true, ['a', 'b']),
        (-9223372036854775807, 1.21, '0.5', 1e300, '2024-12-30 00:00:00', 'Köln', false, []),
        (3, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
        (4, 0.01, '-1', 2, '1969-03-31 01:30:00.5', '=1+"2",3', true, [NULL, 'c'])
      ) AS t(big, price, wide, ratio, moment, word, flag, tags))"}})[0];
  return file;
}

class Tools : public testing::Test {
 protected:
  std::map<std::string, std::pair<std::string, std::string>> tables{{"sales", {at("lake/shop/sales"), shop()[0]}},
                                                                    {"odd", {at("lake/oddities/odd"), odd_values()}}};
  Workdir dir;
};

TEST_F(Tools, GiveTheSameEnvelopesOnBothEngines) {
  for (const std::string& line : base::split(base::read_file(source_path("tests/trino/tools.txt")), '\n')) {
    if (line.empty() || line.starts_with('#')) continue;
    SCOPED_TRACE(line);
    Words words = base::split(base::replace_all(line, " | ", "\n"), '\n');
    const auto [address, file] = tables.at(words[1]);
    const auto envelope_on = [&](const std::string& input) {
      words[1] = input;
      Json envelope = dir.run(words).json();
      EXPECT_FALSE(envelope.contains("error")) << envelope;
      envelope.erase("~tokens");
      envelope.erase("type");
      return envelope;
    };
    expect_alike(envelope_on(address), envelope_on(file));
  }
}

TEST_F(Tools, ExportTheSameFilesWithEveryDigit) {
  const auto& [address, file] = tables.at("odd");
  for (const std::string format : {"csv", "jsonl", "parquet"}) {
    const Outcome ours = dir.run({"query", address, "SELECT * FROM odd ORDER BY big", "--export", "trino." + format});
    EXPECT_THAT(ours.out, testing::HasSubstr("[9007199254740993,1.10,1234567890123456789012.0123456789,0.1,"));
    dir.run({"query", file, "SELECT * FROM odd ORDER BY big", "--export", "embedded." + format});
    EXPECT_EQ(dir.read("trino." + format), dir.read("embedded." + format)) << format;
  }
}

TEST_F(Tools, CountAndExportALongResultWhole) {
  static_cast<void>(long_tables());
  const Json envelope = dir.run({"filter", at("lake/long/events"), "--limit", "2", "--export", "all.csv"}).json();
  EXPECT_EQ(envelope["total"], 50'000);
  EXPECT_EQ(envelope["truncated"], true);
  EXPECT_EQ(dir.run({"count", "all.csv"}).json()["count"], 50'000);
  EXPECT_EQ(dir.run({"query", at("lake/long/events"), "SELECT * FROM events LIMIT 49000"}).json()["total"], 49'000);
}

TEST_F(Tools, MarkEstimatesAndScanNoLongTableForThem) {
  publish("sizes", {long_tables()[0]}, {{"plain", "FROM events"}, {"analysed", "FROM events"}});
  administer("ANALYZE lake.sizes.analysed");
  const Json described = dir.run({"describe", at("lake/sizes")}).json()["tables"];
  EXPECT_EQ(described[0]["row_count"], 50'000);
  EXPECT_EQ(described[0]["row_count_is_estimate"], true);
  EXPECT_EQ(described[1]["row_count_is_lower_bound"], true);
  const Json day = dir.run({"profile", at("lake/sizes/analysed")}).json()["columns"][1];
  EXPECT_EQ(day["from_sample"], true);
  EXPECT_EQ(day["max"], "2025-04-13");
  EXPECT_THAT(dir.run({at("lake/sizes/plain"), "why Nigeria?", "--dry-run"}).out,
              testing::AllOf(testing::HasSubstr("Trino SQL"), testing::HasSubstr("over 20,000 rows"),
                             testing::HasSubstr("estimates from a sample")));
  const std::string unbounded =
      "SELECT query FROM system.runtime.queries WHERE source = 'sleuth' AND regexp_like(query, 'FROM "
      "(plain|analysed)') "
      "AND query NOT LIKE '% LIMIT 20001%'";
  EXPECT_EQ(administer(unbounded), Json::array());

  EXPECT_EQ(dir.run({"count", at("lake/sizes/plain")}).json()["count"], 50'000);
  const Json status = dir.run({"profile", at("lake/sizes/plain"), "--column", "status"}).json();
  EXPECT_EQ(status["total_rows"], 50'000);
  EXPECT_EQ(status["null_count"], 5000);
}

TEST_F(Tools, TakeTimeZonesAsUtcAndStructuresAsJson) {
  administer(R"(CREATE TABLE IF NOT EXISTS memory.default.kinds AS SELECT
      TIMESTAMP '2024-03-01 00:30:00.5 Europe/Paris' AS "Seen At", TIMESTAMP '2024-03-01 00:30:00 -03:30' AS west,
      CAST(ROW(1.50, 'x') AS ROW("from" DECIMAL(4, 2), b VARCHAR)) AS pair, MAP(ARRAY['k'], ARRAY[nan()]) AS m,
      TIME '08:00:00.000' AS t, CAST('ab' AS CHAR(4)) AS c, UUID '12151fd2-7586-11e9-8f9e-2a86e4085a59' AS u)");
  const std::string kinds = at("memory/default/kinds");
  EXPECT_THAT(dir.run({"sample", kinds}).out,
              testing::HasSubstr(R"([["2024-02-29 23:30:00.5","2024-03-01 04:00:00",{"from":1.50,"b":"x"},{"k":"nan"},)"
                                 R"("08:00:00","ab","12151fd2-7586-11e9-8f9e-2a86e4085a59"]])"));
  EXPECT_EQ(dir.run({"aggregate", kinds, "--group-by", "seen_at:month"}).json()["rows"][0][0], "2024-02-01");
  EXPECT_EQ(dir.run({"profile", kinds}).json()["columns"].size(), 7);
  EXPECT_EQ(dir.run({kinds, "count by month of seen at", "--json"}).json()["result"]["rows"][0][0], "2024-02");
}

TEST_F(Tools, NameWhatIsWrongInAnAddress) {
  for (const auto& [rest, hint] : std::map<std::string, std::string>{
           {"lakke/shop", "lake"}, {"lake/shpo", "shop"}, {"lake/shop/slaes", "sales"}}) {
    EXPECT_THAT(dir.run({"describe", at(rest)}).json().value("hint", ""), testing::HasSubstr(hint));
  }
  EXPECT_THAT(dir.run({"count", at("LAKE/Shop/Sales"), "--where", "revnue > 1"}).json().value("hint", ""),
              testing::HasSubstr("revenue"));
}

}  // namespace
}  // namespace sleuth::test
