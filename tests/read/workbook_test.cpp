#include <gtest/gtest.h>

#include <array>
#include <format>
#include <string>
#include <vector>

#include "archives.hpp"
#include "read/xlsx/workbook.hpp"
#include "saving.hpp"

namespace sleuth::test {
namespace {

std::string text_cell(std::string_view text) { return std::format(R"(<c t="inlineStr"><is><t>{}</t></is></c>)", text); }
std::string number_cell(std::string_view number, int style = 0) {
  return std::format(R"(<c s="{}"><v>{}</v></c>)", style, number);
}
std::string row(const std::string& cells) { return "<row>" + cells + "</row>"; }

std::string styles_of(const std::vector<std::string>& codes) {
  const auto count = static_cast<int>(codes.size());
  return repeated(count,
                  [&](int i) { return std::format("<numFmt numFmtId='{}' formatCode='{}'/>", 164 + i, codes[i]); }) +
         "<cellXfs><xf/>" + repeated(count, [](int i) { return std::format("<xf numFmtId='{}'/>", 164 + i); }) +
         "</cellXfs>";
}

TEST(Workbook, ReadsNumbersAsTheirFormatsShowThem) {
  const std::vector<std::array<std::string, 4>> cases = {
      {"General", "0.30000000000000004", "DECIMAL(18,1)", "0.3"},
      {"General", "19.989999999999998", "DECIMAL(18,2)", "19.99"},
      {"General", "0.33333333333333331", "DOUBLE", "0.3333333333333333"},
      {"General", "7.0000000000000007E-2", "DECIMAL(18,2)", "0.07"},
      {"General", "1.2345678901234E+15", "BIGINT", "1234567890123400"},
      {"00000", "2481", "VARCHAR", "02481"},
      {"0.0%", "0.125", "DECIMAL(18,3) fraction", "0.125"},
      {"[$€-407]\\ #,##0.00", "-4.5", "DECIMAL(18,1) €", "-4.5"},
      {R"(_("$"* #,##0_);_("$"* \(#,##0\))", "1200", "BIGINT $", "1200"},
      {R"(0 "days")", "45000", "BIGINT", "45000"},
      {"[$-F800]dddd\\,\\ mmmm\\ dd\\,\\ yyyy", "45000", "DATE", "2023-03-15"},
      {"mmm-yy", "59", "DATE", "1900-02-28"},
      {"dd/mm/yyyy", "45000.5", "TIMESTAMP", "2023-03-15 12:00:00"},
      {"h:mm AM/PM", "0.333333", "TIME", "08:00:00"},
      {"mm:ss.000", "1.4467592592592593E-5", "TIME", "00:00:01.25"},
      {"[h]:mm", "1.5", "VARCHAR", "36:00:00"},
  };
  for (const auto& [code, stored, type, value] : cases) {
    const table::Table table = read_back(
        workbook(row(text_cell("v")) + row(number_cell(stored, 1)), "", styles_of({code})), {.header_row = 1});
    EXPECT_EQ(schema_of(table), "v " + type) << code;
    EXPECT_EQ(rows_of(table), Rows{{value}}) << code;
  }
}

TEST(Workbook, KeepsTheCurrenciesOfAColumnThatMixesThem) {
  const std::string sheet = row(text_cell("v")) + row(number_cell("4", 1)) + row(number_cell("5", 2));
  EXPECT_EQ(rows_of(read_back(workbook(sheet, "", styles_of({"$0", "[$€]0"})))), (Rows{{"$ 4"}, {"€ 5"}}));
}

TEST(Workbook, ReadsStoredNumbersWithAPointBesideTextWithAComma) {
  const std::string sheet = row(text_cell("v")) + row(number_cell("1.125")) + row(text_cell("2,5"));
  EXPECT_EQ(rows_of(read_back(workbook(sheet))), (Rows{{"1.125"}, {"2.500"}}));
}

TEST(Workbook, DecodesText) {
  const std::string strings =
      "<si><t>v</t></si><x:si><x:r><x:t>a "
      "&lt;&#233;&#x4E2D;</x:t></x:r><r><t><![CDATA[<b>]]>_x000A__x005F_x0041_</t></r><rPh><t>no</t></rPh></x:si>";
  const std::string sheet =
      R"(<row><c t="s"><v>0</v></c></row><!-- <row> --><x:row><x:c t = 's'><x:v>1</x:v></x:c></x:row>)";
  EXPECT_EQ(rows_of(read_back(workbook(sheet, strings))), Rows{{"a <é中<b>\n_x0041_"}});
}

TEST(Workbook, SaysWhenFormulasWereNeverCalculated) {
  const table::Table table =
      read_back(workbook(row(text_cell("a") + text_cell("b")) + row(number_cell("1") + "<c><f>A2*2</f><v/></c>")));
  EXPECT_EQ(rows_of(table), (Rows{{"1", std::nullopt}}));
  EXPECT_TRUE(table.notes.at(0).assumed && table.notes[0].text.contains("no saved result"));
}

TEST(Workbook, RepeatsMergedLabelsButNotMergedAmounts) {
  const std::string sheet = row(text_cell("order") + text_cell("item") + text_cell("postage")) +
                            row(number_cell("7") + text_cell("pen") + number_cell("3")) +
                            row("<c/>" + text_cell("ink")) + R"(<mergeCell ref="A2:A3"/><mergeCell ref="C2:C3"/>)";
  EXPECT_EQ(rows_of(read_back(workbook(sheet))), (Rows{{"7", "pen", "3"}, {"7", "ink", std::nullopt}}));
}

TEST(Workbook, HoldsTheSameCellsInBlocksOfAnySize) {
  const std::string rows = repeated(60, [](int i) {
    return row((i % 20 == 0 ? text_cell(std::format("group {}", i)) : "<c/>") + number_cell(std::to_string(i)));
  });
  const read::Zip zip(bytes_of(
      workbook("<sheetData>" + rows +
               R"(</sheetData><mergeCell ref="A1:A20"/><mergeCell ref="A21:A40"/><mergeCell ref="A41:A60"/>)")));
  const auto whole = cells_of(*read::xlsx::open(zip, "data", {}).at(0));
  ASSERT_EQ(whole.size(), 120U);
  for (std::size_t size = 30; size < 900; size += 37)
    ASSERT_EQ(cells_of(*read::xlsx::open(zip, "data", {}, size).at(0)), whole) << size;
}

TEST(Workbook, NamesTheRowOfACellThatIsDamaged) {
  EXPECT_TRUE(error_reading(workbook(R"(<row r="4"><c t="s"><v>9</v></c></row>)"))
                  .starts_with(R"(data, sheet "Data", row 4: a cell's text is missing)"));
}

}  // namespace
}  // namespace sleuth::test
