// On a CSV file some tools work from the blocks, or give the engine less to do. On Parquet none can, so the same rows
// in both formats must give the same envelopes.
#include <gtest/gtest.h>

#include <chrono>
#include <format>
#include <random>
#include <set>

#include "base/text.hpp"
#include "support/workdir.hpp"

namespace sleuth::test {
namespace {

constexpr int row_count = 30'000;

std::string seeded_rows() {
  using namespace std::chrono;
  std::mt19937 random(7);  // NOLINT(bugprone-random-generator-seed): the rows must be the same on every run.
  const auto below = [&](int end) { return static_cast<int>(random() % static_cast<unsigned>(end)); };
  const auto sometimes = [&](const std::string& text) { return below(9) == 0 ? "" : text; };
  const sys_days start = 1969y / 11 / 20;
  std::string csv = "id,scattered,rising,born,gappy,seen,price,ratio,paid,kind,note,code\n";
  for (int row = 0; row < row_count; ++row) {
    const std::string line = std::format(
        "{},{},{},{},{},{:%F %T},{},{}e-{},{},kind {},{},{}\n", row % 5000 == 77 ? "" : std::to_string(row - 900),
        start + days(below(1500)), start + days(row / 3), start + days(below(row < 9000 ? 14'000 : 40'000)),
        sometimes(std::format("{}", start + days(below(400)))), start + milliseconds(250LL * below(90'000'000)),
        sometimes(std::format("{:.2f}", (below(90'000) - 900) / 100.0)), below(1000), below(30), below(2) == 0,
        below(5), sometimes(std::format("\"{}, said \"\"{}\"\"\"", below(9000), std::string(row % 60, 'x'))),
        std::format("Zoë's [{}\\]", below(40'000'000)));
    for (int copy = 0; copy < (row % 1000 == 77 ? 2 + row % 3 : 1); ++copy) csv += line;
  }
  return csv;
}

class Shortcuts : public testing::Test {
 protected:
  Shortcuts() {
    dir.write("t.csv", seeded_rows());
    dir.run({"filter", "t.csv", "--export", "t.parquet"});
  }

  base::Json envelope(const std::string& call, const std::string& file) const {
    Words words = base::split(call, '|');
    words.insert(words.begin() + 1, file);
    const Outcome outcome = dir.run(words);
    EXPECT_EQ(outcome.status, 0) << call << outcome.out;
    base::Json keys = outcome.json();
    for (const char* key : {"mean", "notes", "~tokens"}) keys.erase(key);
    return keys;
  }

  void expect_same(const std::string& call) const {
    EXPECT_EQ(envelope(call, "t.csv"), envelope(call, "t.parquet")) << call;
  }

  Workdir dir;
};

TEST_F(Shortcuts, ListAndCountTheSameValues) {
  expect_same("sample|--n|1000");
  for (const char* column : {"id", "rising", "gappy", "seen", "price", "ratio", "paid", "note", "code"}) {
    expect_same(std::format("distinct|--column|{}", column));
    expect_same(std::format("profile|--column|{}", column));
  }
}

TEST_F(Shortcuts, FindTheSameDuplicates) {
  EXPECT_EQ(envelope("find-duplicates", "t.csv").at("total"), row_count / 1000);
  for (const char* call : {"find-duplicates", "find-duplicates|--columns|id", "find-duplicates|--columns|kind,id",
                           "find-duplicates|--columns|code,paid", "find-duplicates|--columns|seen,kind",
                           "find-duplicates|--columns|id|--limit|1"}) {
    expect_same(call);
  }
  for (const char* column : {"price", "ratio", "gappy", "seen", "paid", "note", "code"})
    expect_same(std::format("find-duplicates|--columns|{}", column));
}

TEST_F(Shortcuts, CountBothZerosAsOneValue) {
  dir.write("reals.csv", "x\n-0e0\n0e0\n-1e300\n1e-300\n-2.5e0\n");
  EXPECT_EQ(envelope("distinct|--column|x", "reals.csv").at("values"), base::Json::parse("[-1e300, -2.5, 0, 1e-300]"));
}

TEST_F(Shortcuts, GroupDatesTheSame) {
  for (const char* keys : {"scattered:week", "rising:month", "born:quarter,paid", "gappy:year", "born:year"})
    expect_same(std::format("aggregate|--group-by|{}|--metrics|price:sum,*:share|--limit|1000", keys));
  expect_same(
      "query|SELECT strftime(scattered, '%Y-%m'), dayname(rising), count(DISTINCT born), max(gappy - rising) FROM t "
      "WHERE kind <> 'kind 1' AND year(born) > 1970 GROUP BY ALL ORDER BY ALL|--limit|1000");
}

TEST_F(Shortcuts, ARandomSampleIsOfRealRowsFromAllOver) {
  const base::Json rows = envelope("sample|--random|--n|200", "t.csv").at("rows");
  ASSERT_EQ(rows.size(), 200);
  Words ids;
  for (const base::Json& row : rows) ids.push_back(row[0].dump());
  const base::Json real =
      envelope("filter|--limit|1000|--where|id IS NULL OR id IN (" + base::join(ids, ",") + ")", "t.parquet");
  std::set<int> thirds;
  for (const base::Json& row : rows) {
    EXPECT_TRUE(std::ranges::contains(real.at("rows"), row)) << row;
    if (!row[0].is_null()) thirds.insert(row[0].get<int>() / (row_count / 3));
  }
  EXPECT_EQ(thirds.size(), 3);
}

}  // namespace
}  // namespace sleuth::test
