// The vectorised scanner against a plain one, and blocks of any size against a single block.
#include <gtest/gtest.h>

#include <atomic>
#include <format>
#include <random>
#include <string>

#include "base/parallel.hpp"
#include "contents.hpp"
#include "instruction_sets.hpp"
#include "read/csv/source.hpp"
#include "read/json/source.hpp"
#include "reference_scanner.hpp"
#include "saving.hpp"

namespace sleuth::test {
namespace {

std::string random_text(std::mt19937& random, const std::vector<std::string>& pieces, std::size_t most) {
  std::string text;
  for (std::size_t count = random() % most; count > 0; --count) text += pieces[random() % pieces.size()];
  return text;
}

const std::vector<std::string> hostile = {"\"", "\"", ",", ",", "\n", "\r", " ", "=", "\\", "a", "word", "é"};
const std::vector<std::string> sound = {"a,",       "\"b\",", "\"c,\n\"\"d\"\"\",", "12\n",
                                        "\"\"\r\n", ",",      "3/4\" pipe,",        "\"1,2\n3,4\n\"\n"};

TEST(Scanner, AgreesWithThePlainOneOnEveryInstructionSet) {
  on_every_instruction_set([] {
    std::mt19937 random(1);
    for (int round = 0; round < 3000; ++round) {
      const std::string text =
          random_text(random, sound, 40) + random_text(random, round % 2 == 0 ? hostile : sound, 80);
      const read::csv::Dialect dialect{.backslash_escapes = round % 5 == 0, .cr_ends_lines = round % 7 == 0};
      const std::size_t stop = round % 3 == 0 ? random() % (text.size() + 1) : text.size();
      ASSERT_TRUE(scan_quickly(text, stop, dialect) == scan_plainly(text, stop, dialect)) << round << ": " << text;
    }
  });
}

TEST(Blocks, OfAnySizeHoldTheSameCells) {
  std::mt19937 random(2);
  for (int round = 0; round < 300; ++round) {
    const read::Bytes text = bytes_of(random_text(random, sound, 150) + random_text(random, hostile, 4));
    ASSERT_EQ(cells_of(*read::csv::open(text, ',', 1 + random() % 130)), cells_of(*read::csv::open(text, ',')))
        << round;
  }
}

TEST(Blocks, ThatMustGuessTheirStartsFindTheSameRows) {
  std::mt19937 random(3);
  for (int round = 0; round < 40; ++round) {
    const std::string text = random_text(random, sound, 3000) + "end\n";
    const auto source = read::csv::open(bytes_of(text), ',', 20 + random() % 300);
    std::atomic<std::size_t> rows = 0;
    base::in_parallel(source->block_count(), {}, [&](std::size_t block, std::size_t) {
      const auto batch = source->batch();
      batch->load(block);
      rows += batch->rows();
    });
    ASSERT_EQ(rows, scan_plainly(text, text.size(), {}).rows.size()) << round;
  }
}

TEST(Blocks, OfJsonHoldTheSameCells) {
  const auto record = [](int i) {
    return std::format(R"({{"id": {}, "k{}": {{"text": "}}],\"{}"}}, "list": [{}]}})", i, i % 7, i, i);
  };
  const std::string lines = repeated(50, [&](int i) { return record(i) + (i % 3 == 0 ? "\r\n\n" : "\n"); });
  const std::string list = "[" + repeated(50, [&](int i) { return (i > 0 ? ",\n " : "") + record(i); }) + "]";
  for (const std::string& text : {lines, list}) {
    const auto whole = cells_of(*read::json::open(bytes_of(text), {}).at(0));
    ASSERT_EQ(whole.size(), 150U);
    for (std::size_t size = 1; size < 200; size += 9)
      ASSERT_EQ(cells_of(*read::json::open(bytes_of(text), {}, size).at(0)), whole) << size;
  }
}

}  // namespace
}  // namespace sleuth::test
