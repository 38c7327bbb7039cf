#include "base/text.hpp"

#include <gtest/gtest.h>

#include "base/json.hpp"
#include "base/names.hpp"

namespace sleuth::base {
namespace {

using Names = std::vector<std::string>;

TEST(Text, SnakeCaseKeepsLettersOfAnyScript) {
  EXPECT_EQ(snake_case(" Café, name "), "café_name");
  EXPECT_EQ(snake_case("Cafe\u0301"), "café");
  EXPECT_EQ(snake_case("Open rate (%)"), "open_rate");
  EXPECT_EQ(snake_case("कुल राशि"), "कुल_राशि");
}

TEST(Text, FoldIgnoresCaseAccentsAndOuterSpaces) { EXPECT_EQ(fold(" São PAULO "), "sao paulo"); }

TEST(Text, NearestOffersOnlyWhatResembles) {
  const Names known{"region", "revenue", "order_date"};
  EXPECT_EQ(nearest("reveune", known), Names{"revenue"});
  EXPECT_EQ(nearest("date", known), Names{"order_date"});
  EXPECT_EQ(nearest("colour", known), Names{});
}

TEST(Text, ControlCharactersAreSpelledOut) {
  EXPECT_EQ(printable("a\x1b[2J\n\xc2\x9b\xff"), "a\\x1b[2J\\n\\x9b\uFFFD");
}

TEST(Text, ClipCountsTerminalCells) {
  EXPECT_EQ(clip("抹茶抹茶", 5), "抹茶…");
  EXPECT_EQ(clip("abcde", 5), "abcde");
}

TEST(Text, DigitsAreGroupedBeforeThePoint) { EXPECT_EQ(group_digits("-1234567.8912"), "-1,234,567.8912"); }

TEST(Names, ARepeatNeverTakesAnotherName) { EXPECT_EQ(made_unique({"a", "a", "a_2"}), (Names{"a", "a_3", "a_2"})); }

TEST(Json, DumpKeepsEveryDigitAndEscapesControls) {
  EXPECT_EQ(dump({{"n", verbatim("12345678901234567890.12")}, {"s", "\x7f\xc2\x9b"}}),
            R"({"n":12345678901234567890.12,"s":"\u007f\u009b"})");
}

}  // namespace
}  // namespace sleuth::base
