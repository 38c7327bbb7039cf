// The two shortcuts of a large file against a plain read: leaving columns unread, and leaving texts in the file.
// Blocks are made small here, so that a small file counts as long.
#include <fcntl.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <format>
#include <random>
#include <string>

#include "base/file.hpp"
#include "read/assemble.hpp"
#include "read/csv/source.hpp"
#include "read/layout/tables.hpp"
#include "saving.hpp"
#include "table/record.hpp"

namespace sleuth::test {
namespace {

using Random = std::mt19937;
using Line = std::vector<std::string>;

template <class Item>
Item one_of(Random& random, const std::vector<Item>& items) {
  return items[random() % items.size()];
}

table::Table assembled(const read::Bytes& text, const read::Settings& settings, const read::Wanted& wanted,
                       std::size_t block_size) {
  const std::shared_ptr<read::Source> source = read::csv::open(text, 0, block_size);
  const auto layouts = read::layout::find_layouts(*source, *source->batch(), settings.options);
  return read::assemble(std::vector<read::Part>{{source, layouts.at(0)}}, settings, wanted, {});
}

/// All that a caller who wants one column can learn.
struct Seen {
  std::string failure;
  std::vector<Value> values;
  std::string description;
  std::vector<std::string> notes;

  bool operator==(const Seen&) const = default;
};

Seen seen_of(const table::Table& table, const std::string& name) {
  const table::Column& column = table::column_named(table, name);
  Seen seen;
  for (const auto& row : rows_of(table))
    seen.values.push_back(row[static_cast<std::size_t>(&column - table.columns.data())]);
  table::Table alone{.row_count = table.row_count, .columns = {column}};
  alone.columns[0].stats.mean.reset();  // Its last digit depends on the order in which threads finish.
  seen.description = table::to_record({&alone, 1});
  for (const table::Note& note : table.notes) {
    if (note.column.empty() || note.column == name) seen.notes.push_back(note.text);
  }
  return seen;
}

/// Returns whether columns were left unread.
bool expect_same_as_whole(const std::string& content, const std::string& name, std::size_t block_size,
                          const read::Options& options = {}) {
  bool is_partial = false;
  const auto read_for = [&](const read::Wanted& wanted) -> Seen {
    try {
      const table::Table table = assembled(bytes_of(content), read::Settings(options), wanted, block_size);
      is_partial |= !table.unread.empty();
      return seen_of(table, name);
    } catch (const base::Error& error) {
      return {.failure = error.what()};
    } catch (const read::StackedTables&) {
      return {.failure = "stacked"};
    }
  };
  EXPECT_TRUE(read_for({name, ""}) == read_for({})) << name << " in:\n" << content;
  return is_partial;
}

enum class Sort { id, count, money, signed_money, thousands, comma, open_date, day_first, iso_date, category, sparse };

std::string cell_of(Sort sort, std::size_t row, Random& random) {
  switch (sort) {
    case Sort::id:
      return std::to_string(row + 1);
    case Sort::count:
      return std::to_string(random() % 900);
    case Sort::money:
      return std::format("{}.{:02}", random() % 500, random() % 100);
    case Sort::signed_money:
      return std::to_string(static_cast<int>(random() % 2001) - 1000);
    case Sort::thousands:
      return std::format("{}.{:03}", 1 + random() % 99, random() % 1000);
    case Sort::comma:
      return std::format("{},{}", random() % 99, random() % 10);
    case Sort::open_date:
      return std::format("{:02}/{:02}/2024", 1 + random() % 12, 1 + random() % 12);
    case Sort::day_first:
      return std::format("{:02}/{:02}/2024", 1 + random() % 12, 1 + random() % 28);
    case Sort::iso_date:
      return std::format("2024-03-{:02}", 1 + random() % 28);
    case Sort::category:
      return one_of<std::string>(random, {"North", "South", "\"East; far\"", "Süd"});
    case Sort::sparse:
      break;
  }
  return one_of<std::string>(random, {"", "", "NA", "7", "12"});
}

/// A table of random columns, with up to two kinds of mess.
class MessyFile {
 public:
  explicit MessyFile(Random& random) : random_(random), sorts_(2 + random() % 6), lines_(400) {
    for (Sort& sort : sorts_) sort = static_cast<Sort>(random() % (static_cast<unsigned>(Sort::sparse) + 1));
    for (std::size_t column = 0; column < sorts_.size(); ++column) {
      header.push_back(std::format("field_{}", static_cast<char>('a' + column)));
      for (std::size_t row = 0; row < lines_.size(); ++row) lines_[row].push_back(cell_of(sorts_[column], row, random));
    }
    for (std::size_t left = random() % 3; left > 0; --left) add_mess();
  }

  [[nodiscard]] std::string text() const {
    std::string text = base::join(header, ";") + "\n";
    for (const Line& line : lines_) text += base::join(line, ";") + "\n";
    return text;
  }

  Line header;

 private:
  /// The sums of the lines from `first` to before `end`, under `label` in some column that has none.
  Line total_of(std::size_t first, std::size_t end, const std::string& label) {
    Line total(sorts_.size());
    for (std::size_t column = 0; column < sorts_.size(); ++column) {
      if (sorts_[column] < Sort::count || sorts_[column] > Sort::signed_money) continue;
      double sum = 0;
      for (const Line& line : std::span(lines_).subspan(first, end - first))
        sum += column < line.size() ? std::strtod(line[column].c_str(), nullptr) : 0;
      total[column] = sorts_[column] == Sort::money ? std::format("{:.2f}", sum) : std::format("{:.0f}", sum);
    }
    if (std::string& cell = total[random_() % total.size()]; cell.empty()) cell = label;
    return total;
  }

  void insert(std::size_t at, Line line) {
    lines_.insert(lines_.begin() + static_cast<std::ptrdiff_t>(at), std::move(line));
  }

  void add_subtotals(const std::string& label) {
    const std::size_t group = 20 + random_() % 150;
    for (std::size_t end = group; end <= lines_.size(); end += group + 1)
      insert(end, total_of(end - group, end, label));
  }

  void add_mess() {
    const std::size_t at = 1 + random_() % (lines_.size() - 1);
    const auto label =
        one_of<std::string>(random_, {"Total", "", "", "Yhteensä", "\"Grand total:\"", " Summe ", "2024 total"});
    Line& line = lines_[at];
    switch (random_() % 10) {
      case 0:
        return insert(lines_.size(), total_of(0, lines_.size(), label));
      case 1:
        return add_subtotals(label);
      case 2:
        return insert(0, total_of(0, lines_.size(), label));
      case 3:
        line[random_() % line.size()] =
            one_of<std::string>(random_, {"unknown", "Total Eclipse", "0,5", "0.5", "13/01/2024", "\"open"});
        return;
      case 4:
        return line.resize(1 + random_() % (line.size() + 1), "more");
      case 5:
        return insert(at, header);
      case 6:
        for (std::size_t row = at; row < lines_.size(); row += 15) insert(row, {""});
        return;
      case 7:
        return insert(lines_.size(), {"Source: the ledger"});
      case 8:
        lines_.append_range(std::vector<Line>{{""}, {"who", "age"}, {"Ann", "31"}, {"Bo", "45"}, {"Cy", "28"}});
        return;
      default:
        line.front() += ";5";
    }
  }

  Random& random_;
  std::vector<Sort> sorts_;
  std::vector<Line> lines_;
};

TEST(UnreadColumns, ChangeNothingInAMessyFile) {
  constexpr int rounds = 400;
  Random random(1);
  int partial = 0;
  for (int round = 0; round < rounds && !HasFailure(); ++round) {
    const MessyFile file(random);
    const std::string text = file.text();
    read::Options options{.keep_totals = round % 11 == 0, .all_text = round % 23 == 0};
    if (round % 7 == 0)
      options.types = {one_of(random, file.header) + one_of<std::string>(random, {"=number", "=date"})};
    partial += expect_same_as_whole(text, one_of(random, file.header), text.size() / 20, options) ? 1 : 0;
  }
  EXPECT_GT(partial, rounds / 3);
}

TEST(UnreadColumns, ChangeNothingInTheCasesMadeLong) {
  constexpr std::size_t block_size = 1000;
  int partial = 0;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(source_path("tests/read/cases"))) {
    if (entry.path().extension() != ".csv" || entry.file_size() > block_size) continue;
    const std::string text = base::read_file(entry.path());
    if (base::utf8(base::code_points(text)) != text || !text.contains('\n')) continue;
    const std::string long_text =
        text + repeated(static_cast<int>(20 * block_size / text.size()), [&](int) { return std::string_view(text); });
    for (const table::Column& column : read_back(text).columns)
      partial += expect_same_as_whole(long_text, column.name, block_size) ? 1 : 0;
  }
  EXPECT_GT(partial, 30);
}

TEST(UnreadColumns, HideNoTotal) {
  const std::string rows =
      repeated(2000, [](int row) { return std::format("shop {},{},{}.25\n", row, row % 7, row % 9 - 3); });
  const read::Options options;
  for (const char* last : {"Total,5995,", "Yhteensä,5995,2159", ",5995,2159", ",,2159"}) {
    const read::Bytes text = bytes_of(std::format("name,units,change\n{}{}\n", rows, last));
    EXPECT_EQ(assembled(text, read::Settings(options), {"units", ""}, 1000).row_count, 2000) << last;
  }
}

TEST(WantedColumns, AreAllThatTheWordsCouldMean) {
  const read::Wanted wanted("Unit Price:sum,%", "\"Größe\" > 3 AND day IS NULL");
  for (const auto& [name, header] :
       {std::pair{"unit_price", "UNIT  PRICE"}, {"column_2", "%"}, {"größe", "GRÖSSE"}, {"day", "Day"}})
    EXPECT_TRUE(wanted.includes(name, header)) << name;
  EXPECT_FALSE(wanted.includes("weekday", "Weekday"));
  EXPECT_FALSE(read::Wanted("sales:sum", "").of_table("sales").is_all());
  for (const char* condition : {"COLUMNS(*) > 0", "#2 > 0", "Sales::VARCHAR LIKE '%x%'", "a IN (FROM \"sales\")"})
    EXPECT_TRUE(read::Wanted("", condition).of_table("sales").is_all()) << condition;
}

TEST(TextsLeftInTheFile, AreReadAsCopiesAre) {
  const std::vector<std::string> pieces{"some words ", "café ", "\"\"", "\"\"\"\"", ",",
                                        "\n",          "\r\n",  " ",    "\\",       "a longer run of plain words "};
  const Workdir work;
  Random random(2);
  for (int round = 0; round < 40; ++round) {
    const auto prose = [&] {
      const std::string text = repeated(static_cast<int>(random() % 25), [&](int) { return one_of(random, pieces); });
      if (random() % 200 == 0)
        return one_of<std::string>(random, {R"("=""0123""")", R"("a "stray" quote")", "3/4\" pipe"});
      return std::format("{0}\"{1}\"{0}", random() % 9 == 0 ? " " : "", text);
    };
    std::string text =
        "id,first,second\n" + repeated(300, [&](int row) { return std::format("{},{},{}\n", row, prose(), prose()); });
    text.resize(text.size() - random() % 2);
    const std::string before = round % 2 == 0 ? "" : "\uFEFF";
    const read::Bytes file(base::Fd(::open(work.write("data", before + text).c_str(), O_RDONLY | O_CLOEXEC)), "data");
    const read::Options options;
    read::Settings settings(options);
    const std::size_t block_size = 2000UZ << (round % 7);
    const table::Table copied = assembled(file.part(before.size()), settings, {}, block_size);
    settings.excerpted = file;
    const table::Table left = assembled(file.part(before.size()), settings, {}, block_size);
    ASSERT_EQ(rows_of(left), rows_of(copied)) << round;
    ASSERT_EQ(broken_promise(left), "");
    work.write("data", base::replace_all(before + text, "words", "swing"));
    if (round < 2)
      EXPECT_EQ(error_from([&] { std::ignore = rows_of(left); }),
                "a table's file has been rewritten since it was read | open it again");
  }
}

}  // namespace
}  // namespace sleuth::test
