// Random tables, written in random dialects and dress, must read back as they were.
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <format>
#include <functional>
#include <random>
#include <string>
#include <utility>
#include <vector>

#include "archives.hpp"
#include "saving.hpp"

namespace sleuth::test {
namespace {

struct Written {
  std::string text;
  std::string value;
  long amount = 0;  // What it adds to a total.
};

struct Kind {
  std::string type;
  std::function<Written(bool is_first)> make;  // The first value settles whatever could be open.
  std::function<Written(long)> spell_sum;
};

class Generator {
 public:
  explicit Generator(unsigned seed) : random_(seed) {}

  template <class Item>
  Item one_of(std::initializer_list<Item> items) {
    return items.begin()[random_() % items.size()];
  }
  long between(long least, long greatest) {
    return least + static_cast<long>(random_() % static_cast<unsigned long>(greatest - least + 1));
  }
  bool sometimes(int in = 3) { return between(1, in) == 1; }

  Kind kind() {
    return (this->*one_of({&Generator::integers, &Generator::amounts, &Generator::dates, &Generator::texts,
                           &Generator::codes, &Generator::booleans}))();
  }

  Kind integers() {
    const auto spell = [](long n) { return Written{std::to_string(n), std::to_string(n), n}; };
    return {"BIGINT", [=, this](bool) { return spell(between(-9'999, one_of({99L, 999'999'999L}))); }, spell};
  }

  Kind texts() {
    return {"VARCHAR", [this](bool) {
              const std::string text =
                  std::format("{}{}{}", one_of({"elm", "Süd", "東京", "NA x"}),
                              one_of({" ", ", ", "; ", "\t", "|", "\n", "\" ", "'", "\"\"", "-"}), between(1, 400));
              return Written{text, text};
            }};
  }

 private:
  Kind amounts() {
    const bool has_comma = sometimes();
    const std::string group = one_of<std::string>({"", has_comma ? "." : ",", " ", "'"});
    const std::string unit = one_of<std::string>({"", "$", "€", "₹"});
    const bool has_brackets = sometimes();
    const auto spell = [=](long cents) {
      const std::string whole = std::to_string(std::abs(cents) / 100);
      const std::string text =
          std::format("{}{}{}{:02}", unit, base::replace_all(base::group_digits(whole), ",", group),
                      has_comma ? ',' : '.', std::abs(cents) % 100);
      return Written{cents >= 0     ? text
                     : has_brackets ? "(" + text + ")"
                                    : "-" + text,
                     std::format("{}{}.{:02}", cents < 0 ? "-" : "", whole, std::abs(cents) % 100), cents};
    };
    return {std::string(base::trim("DECIMAL(18,2) " + unit)),
            [=, this](bool) { return spell(between(-50'000, 900'000'000)); }, spell};
  }

  Kind dates() {
    static constexpr std::array months = {"Jan", "Feb", "Mar", "Apr", "May", "Jun",
                                          "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"};
    const std::string pattern = one_of<std::string>(
        {"{0}-{1:02}-{2:02}", "{2:02}/{1:02}/{0}", "{1}/{2}/{0}", "{2:02}.{1:02}.{0}", "{2}-{3}-{0}", "{3} {2}, {0}"});
    const bool has_time = sometimes();
    return {has_time ? "TIMESTAMP" : "DATE", [=, this](bool is_first) {
              const long year = between(1960, 2040);
              const long month = between(1, 12);
              const long day = between(is_first ? 13 : 1, 28);
              const std::string time =
                  has_time ? std::format(" {:02}:{:02}:{:02}", between(0, 23), between(0, 59), between(0, 59)) : "";
              return Written{std::vformat(pattern, std::make_format_args(year, month, day, months[month - 1])) + time,
                             std::format("{}-{:02}-{:02}{}", year, month, day, time)};
            }};
  }

  Kind codes() {
    return {"VARCHAR", [this](bool is_first) {
              const std::string code = std::format("{:05}", between(0, is_first ? 999 : 99'999));
              return Written{code, code};
            }};
  }

  Kind booleans() {
    const auto words = one_of<std::array<std::string, 2>>({{"FALSE", "TRUE"}, {"no", "yes"}, {"False", "True"}});
    return {"BOOLEAN", [=, this](bool is_first) {
              return is_first || sometimes(2) ? Written{words[1], "true"} : Written{words[0], "false"};
            }};
  }

  std::mt19937 random_;
};

using Grid = std::vector<std::vector<std::string>>;

/// A table, and the grid of cells in which a report would show it.
struct Report {
  Report(Generator& random, long row_count) {
    std::vector<Kind> kinds = {random.texts(), random.integers()};
    for (long more = random.between(0, 5); more > 0; --more) kinds.push_back(random.kind());
    if (random.sometimes()) grid = {{"Yearly report, second draft"}, {"Figures as booked"}, {}};
    grid.emplace_back();
    for (const Kind& kind : kinds) {
      grid.back().push_back(std::format("Field {}", static_cast<char>('A' + grid.back().size())));
      schema += std::format("{}{} {}", schema.empty() ? "" : ", ", base::snake_case(grid.back().back()), kind.type);
    }
    const bool has_subtotals = random.sometimes();
    std::vector<long> total(kinds.size());
    std::vector<long> subtotal(kinds.size());
    for (long row = 1; row <= row_count; ++row) {
      add_row(random, kinds, total, subtotal);
      if (has_subtotals && (row % 7 == 0 || row == row_count))
        add_sums("Subtotal", kinds, std::exchange(subtotal, std::vector<long>(kinds.size())));
      if (random.sometimes(40)) grid.emplace_back();
    }
    if (random.sometimes()) add_sums("Total", kinds, total);
    if (random.sometimes()) grid.insert(grid.end(), {{}, {"Source: the ledger; not audited"}});
  }

  void add_row(Generator& random, const std::vector<Kind>& kinds, std::vector<long>& total,
               std::vector<long>& subtotal) {
    auto& cells = grid.emplace_back();
    auto& values = rows.emplace_back();
    for (std::size_t i = 0; i < kinds.size(); ++i) {
      const bool is_missing = i > 1 && rows.size() > 1 && random.sometimes(8);
      const Written written = is_missing ? Written{kinds[i].type == "VARCHAR" ? "" : random.one_of({"", "NA", "#N/A"})}
                                         : kinds[i].make(rows.size() == 1);
      cells.push_back(written.text);
      values.push_back(is_missing ? Value() : written.value);
      total[i] += written.amount;
      subtotal[i] += written.amount;
    }
  }

  void add_sums(const std::string& label, const std::vector<Kind>& kinds, const std::vector<long>& sums) {
    auto& cells = grid.emplace_back(1, label);
    for (std::size_t i = 1; i < kinds.size(); ++i)
      cells.push_back(kinds[i].spell_sum ? kinds[i].spell_sum(sums[i]).text : "");
  }

  std::string schema;
  Rows rows;
  Grid grid;
};

std::string as_text(const Report& report, Generator& random) {
  const std::string delimiter = random.one_of<std::string>({",", ";", "\t", "|"});
  const std::string line_end = random.one_of<std::string>({"\n", "\r\n", "\r"});
  const bool quotes_all = random.sometimes();
  const std::size_t padded_width = random.sometimes(2) ? report.rows[0].size() : 0;
  std::string text = random.sometimes() ? "\uFEFF" : "";
  for (std::vector<std::string> cells : report.grid) {
    cells.resize(std::max(cells.size(), padded_width));
    for (std::string& cell : cells) {
      if (quotes_all || cell.find_first_of(delimiter + "\"\n") != std::string::npos)
        cell = "\"" + base::replace_all(cell, "\"", "\"\"") + "\"";
    }
    text += base::join(cells, delimiter) + line_end;
  }
  if (random.sometimes()) text.resize(text.size() - line_end.size());
  return random.sometimes(5) ? gzip(text) : random.sometimes(5) ? zstd(text) : text;
}

std::string as_workbook(const Report& report) {
  std::string sheet;
  for (const auto& cells : report.grid) {
    sheet += "<row><c/>";
    for (const std::string& cell : cells) sheet += std::format(R"(<c t="inlineStr"><is><t>{}</t></is></c>)", cell);
    sheet += "</row>";
  }
  return workbook("<sheetData>" + sheet + "</sheetData>");
}

void expect_round_trip(unsigned seed, long most_rows) {
  Generator random(seed);
  const Report report(random, random.between(most_rows / 10, most_rows));
  const std::string saved = random.sometimes(5) ? as_workbook(report) : as_text(report, random);
  const std::string shown = std::format("seed {}:\n{}", seed, base::clip(saved, 1500));
  table::Table table;
  ASSERT_EQ(error_from([&] { table = read_back(saved); }), "no error") << shown;
  ASSERT_EQ(schema_of(table), report.schema) << shown;
  ASSERT_TRUE(rows_of(table) == report.rows) << shown;
  ASSERT_EQ(broken_promise(table), "") << shown;
}

TEST(RoundTrip, OfSmallTables) {
  for (unsigned seed = 1; seed <= 400 && !HasFailure(); ++seed) expect_round_trip(seed, 30);
}

TEST(RoundTrip, OfTablesOfSeveralBlocks) {
  for (unsigned seed = 1; seed <= 6 && !HasFailure(); ++seed) expect_round_trip(seed, 20'000);
}

}  // namespace
}  // namespace sleuth::test
