// Mess that first shows many blocks into a file.
#include <gtest/gtest.h>

#include <format>
#include <string>

#include "saving.hpp"

namespace sleuth::test {
namespace {

constexpr int many = 12'000;
const std::string filler(40, 'x');

struct Late {
  std::string name;
  std::string early;
  std::string late;
  std::string type;
  std::string early_value;
  std::string late_value;
};

class LateValue : public testing::TestWithParam<Late> {};

TEST_P(LateValue, ChangesHowTheEarlyOnesAreRead) {
  const Late& late = GetParam();
  const std::string rows = repeated(many, [&](int i) { return std::format("{}\t{}\t{}\n", i, late.early, filler); });
  const table::Table table = read_back(std::format("id\tv\ttext\n{}{}\t{}\t{}\n", rows, many, late.late, filler));
  EXPECT_EQ(schema_of(table), std::format("id BIGINT, v {}, text VARCHAR", late.type));
  const Rows read = rows_of(table);
  ASSERT_EQ(read.size(), many + 1U);
  EXPECT_EQ(read.front()[1].value_or("missing"), late.early_value);
  EXPECT_EQ(read.back()[1].value_or("missing"), late.late_value);
  EXPECT_EQ(broken_promise(table), "");
}

INSTANTIATE_TEST_SUITE_P(
    Reading, LateValue,
    testing::ValuesIn(std::vector<Late>{
        {"month_first", "03/04/2024", "12/25/2024", "DATE", "2024-03-04", "2024-12-25"},
        {"time", "2024-03-04", "2024-03-05 08:00", "TIMESTAMP", "2024-03-04 00:00:00", "2024-03-05 08:00:00"},
        {"decimal_comma", "1.200", "0,5", "DECIMAL(18,1)", "1200.0", "0.5"},
        {"exponent", "1.50", "2e-3", "DOUBLE", "1.5", "0.002"},
        {"leading_zero", "120", "007", "VARCHAR", "120", "007"},
        {"word_among_markers", "NA", "EU", "VARCHAR", "NA", "EU"},
        {"number_among_markers", "NA", "4", "BIGINT", "missing", "4"},
        {"first_value", "", "yes", "BOOLEAN", "missing", "true"},
        {"other_currency", "$1.50", "€2", "VARCHAR", "$1.50", "€2"},
        {"too_large_for_places", "0.125", "1234567890123456", "DOUBLE", "0.125", "1234567890123456.0"},
        {"no_month", "March 2024", "March", "VARCHAR", "March 2024", "March"},
        {"windows_1252", "plain", "caf\xE9", "VARCHAR", "plain", "café"},
        {"unclosed_quote", "plain", "\"open", "VARCHAR", "plain", "\"open"},
    }),
    [](const auto& info) { return info.param.name; });

std::string long_table() {
  return "id,n,text\n" + repeated(many, [](int i) { return std::format("{},2,{}\n", i, filler); });
}

TEST(LateRows, AboveBlocksOfBlankOnesAreStillTheTotalAndTheFooter) {
  const table::Table table = read_back(std::format("{}id,n,text\nTotal,{},\n,,\nAsk the depot,,\n{}", long_table(),
                                                   2 * many, repeated(150'000, [](int) { return ",,\n"; })));
  EXPECT_EQ(schema_of(table), "id BIGINT, n BIGINT, text VARCHAR");
  EXPECT_EQ(table.row_count, many);
  EXPECT_EQ(table.columns[1].stats.max, "2");
}

TEST(LateRows, WithoutALabelAreATotalIfTheySumTheRest) {
  EXPECT_EQ(read_back(std::format("{},{},\n", long_table(), 2 * many)).row_count, many);
}

TEST(LateRows, ThatAreShiftedAreNamedByLine) {
  EXPECT_TRUE(
      error_reading(long_table() + "7,1,200,x\n7,2,x\n").starts_with(std::format("data, line {}: 4 cells", many + 2)));
}

TEST(LateRows, ThatAreCutOffAreNamedByLine) {
  const table::Table table = read_back(long_table() + "7,2");
  ASSERT_EQ(table.notes.size(), 1U);
  EXPECT_TRUE(table.notes[0].assumed && table.notes[0].text.starts_with(std::format("line {} stops", many + 2)));
}

/// Each table's columns and rows.
std::string tables_in(std::string_view content) {
  const Workdir workdir;
  const Inside inside(workdir);
  workdir.write("data", content);
  std::string text;
  for (const table::Table& table : read::load({"data"}, {}))
    text += std::format("{}: {}; ", schema_of(table), table.row_count);
  return text;
}

std::string staff(int count) {
  return "\nStaff\nname,born,grade,pay\n" +
         repeated(count, [](int i) { return std::format("Jo,1980-01-05,{},2.5\n", i); });
}

TEST(LateTables, AreTablesOfTheirOwn) {
  const std::string first = "id BIGINT, n BIGINT, text VARCHAR: 12000; ";
  const std::string second = "name VARCHAR, born DATE, grade BIGINT, pay DECIMAL(18,1): ";
  EXPECT_EQ(tables_in(long_table() + staff(3)), first + second + "3; ");
  EXPECT_EQ(tables_in("a,b\n" + repeated(80'000, [](int) { return "x,1\n"; }) + "\na,2025\ny,2\nz,3\n"),
            "a VARCHAR, b BIGINT: 80000; a VARCHAR, 2025 BIGINT: 2; ");
  EXPECT_EQ(tables_in(staff(5) + "\n" + long_table() + staff(many)), second + "5; " + first + second + "12000; ");
}

TEST(LateTables, AreFoundWhereverABlockEnds) {
  constexpr int block = 128 << 10;  // Of short rows.
  for (int before = 0; before < 72; before += 4) {
    const int rows = (block - before - 4) / 4;
    EXPECT_EQ(
        tables_in("a,b\n" + repeated(rows, [](int i) { return std::format("x,{}\n", i % 10); }) + staff(4000)),
        std::format("a VARCHAR, b BIGINT: {}; name VARCHAR, born DATE, grade BIGINT, pay DECIMAL(18,1): 4000; ", rows));
  }
}

TEST(Statistics, CoverEveryBlock) {
  const table::Table table = read_back(long_table());
  const table::Stats& ids = table.columns[0].stats;
  EXPECT_EQ(ids.min, "0");
  EXPECT_EQ(ids.max, std::to_string(many - 1));
  EXPECT_EQ(ids.mean, (many - 1) / 2.0);
  EXPECT_TRUE(ids.distinct_is_exact && ids.distinct_count == many);
  EXPECT_EQ(ids.samples, (std::vector<std::string>{"0", "1", "2", "3", "4", "5", "6", "7"}));
}

TEST(Statistics, EstimateVeryManyDistinctValues) {
  constexpr int count = 400'000;
  const table::Stats stats =
      read_back("n\n" + repeated(count, [](int i) { return std::to_string(i) + "\n"; })).columns[0].stats;
  EXPECT_FALSE(stats.distinct_is_exact);
  EXPECT_NEAR(static_cast<double>(stats.distinct_count), count, count * 0.05);
}

}  // namespace
}  // namespace sleuth::test
