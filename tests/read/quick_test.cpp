// The quick conversions against the general ones, which a space in front of a cell forces.
#include <gtest/gtest.h>

#include <deque>
#include <format>
#include <random>
#include <string>

#include "infer/convert.hpp"
#include "instruction_sets.hpp"

namespace sleuth::test {
namespace {

class Column {
 public:
  void add(const std::string& text, const std::string& after) {
    const std::string& padded = storage_.emplace_back(text + after + std::string(table::text_padding, '7'));
    cells.push_back({padded.data(), static_cast<std::uint32_t>(text.size())});
  }

  std::vector<infer::Cell> cells;

 private:
  std::deque<std::string> storage_;
};

std::string digits(std::mt19937& random, std::size_t least, std::size_t most) {
  std::string text(least + random() % (most - least + 1), '0');
  for (char& digit : text) digit = static_cast<char>('0' + random() % 10);
  return text;
}

std::string number(std::mt19937& random, char mark, std::size_t most_digits) {
  std::string text = (random() % 4 == 0 ? "-" : "") + digits(random, 1, most_digits);
  for (std::size_t groups = random() % 6; groups > 3; --groups)
    text += (mark == '.' ? "," : ".") + digits(random, 3, 3);
  return random() % 3 == 0 ? text : text + mark + digits(random, 1, most_digits);
}

std::string moment(std::mt19937& random, int style) {
  const auto month = random() % 14;
  const auto day = random() % 33;
  std::string date = style == 0 ? std::format("202{}-{:02}-{:02}", random() % 5, month, day)
                                : std::format("{:02}/{:02}/202{}", month, day, random() % 5);
  if (random() % 2 == 0) return date;
  return std::format("{} {:02}:{:02}:{:02}{}", date, random() % 25, random() % 61, random() % 60,
                     random() % 2 == 0 ? "" : "." + digits(random, 1, 6));
}

/// Each cell's value, where the reading gives it one.
std::vector<std::optional<std::int64_t>> values_of(const Column& column, const infer::Reading& reading) {
  table::Values values;
  EXPECT_EQ(infer::convert(column.cells, reading, {}, values).done, column.cells.size());
  std::vector<std::optional<std::int64_t>> all(column.cells.size());
  for (std::size_t row = 0, next = 0; row < all.size(); ++row) {
    if ((values.validity[row / 64] >> (row % 64) & 1) != 0) all[row] = values.numbers[next++];
  }
  return all;
}

template <class Make>
void expect_agreement(std::mt19937& random, const infer::Reading& reading, Make make) {
  constexpr std::string_view strays = "-.,0:/ x";
  Column quick;
  Column general;
  for (std::size_t rows = 1 + random() % 300; rows > 0; --rows) {
    std::string text = random() % 10 == 0 ? "" : make();
    if (!text.empty() && random() % 8 == 0) text[random() % text.size()] = strays[random() % strays.size()];
    quick.add(text, random() % 2 == 0 ? ",123" : "-");
    general.add(text.empty() ? "" : " " + text, "");
  }
  const auto found = values_of(quick, reading);
  const auto expected = values_of(general, reading);
  for (std::size_t row = 0; row < found.size(); ++row) ASSERT_EQ(found[row], expected[row]) << quick.cells[row].text();
}

TEST(Quick, NumbersAgreeOnEveryInstructionSet) {
  on_every_instruction_set([] {
    std::mt19937 random(1);
    for (int round = 0; round < 200; ++round) {
      infer::Reading reading;
      reading.is_forced = true;
      reading.scale = round % 9;
      reading.kind = reading.scale == 0 ? table::Kind::integer : table::Kind::decimal;
      reading.mark = round % 2 == 0 ? '.' : ',';
      const std::size_t most_digits = 1 + random() % 9;
      expect_agreement(random, reading, [&] { return number(random, reading.mark, most_digits); });
    }
  });
}

TEST(Quick, DatesAndTimesAgree) {
  std::mt19937 random(2);
  for (int round = 0; round < 200; ++round) {
    infer::Reading reading;
    reading.is_forced = true;
    reading.kind = round % 2 == 0 ? table::Kind::date : table::Kind::timestamp;
    reading.order = static_cast<infer::DateOrder>(round % 3);
    expect_agreement(random, reading, [&] { return moment(random, round % 5 % 2); });
  }
}

}  // namespace
}  // namespace sleuth::test
