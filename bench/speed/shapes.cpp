#include "shapes.hpp"

#include <array>
#include <charconv>
#include <chrono>
#include <format>
#include <string_view>

#include "base/file.hpp"

namespace sleuth::speed {
namespace {

using Kind = Column::Kind;
using Words = std::vector<std::string_view>;

void put(std::string& line, std::uint64_t number, std::size_t width = 0) {
  std::array<char, 20> digits{};
  const auto size = static_cast<std::size_t>(std::to_chars(digits.begin(), digits.end(), number).ptr - digits.data());
  if (size < width) line.append(width - size, '0');
  line.append(digits.data(), size);
}

Column serial(std::string name) {
  return {std::move(name), Kind::number, [](std::string& line, Random&, std::uint64_t row) { put(line, row + 1); }};
}

Column integer(std::string name, std::uint64_t below) {
  return {std::move(name), Kind::number,
          [=](std::string& line, Random& random, std::uint64_t) { put(line, random() % below); }};
}

Column decimal(std::string name, std::uint64_t below, std::size_t places, char mark = '.') {
  std::uint64_t unit = 1;
  for (std::size_t place = 0; place < places; ++place) unit *= 10;
  return {std::move(name), Kind::number, [=](std::string& line, Random& random, std::uint64_t) {
            const std::uint64_t value = random() % (below * unit);
            put(line, value / unit);
            line += mark;
            put(line, value % unit, places);
          }};
}

Column european_money(std::string name) {
  const auto write = [](std::string& line, Random& random, std::uint64_t) {
    const std::uint64_t cents = random() % 2'000'000;
    const bool has_thousands = cents >= 100'000;
    if (has_thousands) {
      put(line, cents / 100'000);
      line += '.';
    }
    put(line, cents / 100 % 1000, has_thousands ? 3 : 0);
    line += ',';
    put(line, cents % 100, 2);
  };
  return {std::move(name), Kind::number, write};
}

Column category(std::string name, Words values) {
  return {std::move(name), Kind::text, [values = std::move(values)](std::string& line, Random& random, std::uint64_t) {
            line += values[random() % values.size()];
          }};
}

/// In quotes, with commas, and now and then a quote or a line end.
Column prose(std::string name, std::uint64_t most_words) {
  const Words words{"the",     "parcel", "arrived",      "late,",   "and",      "was",    "left",   "at",
                    "door",    "great",  "value,",       "would",   "buy",      "again",  "colour", "differs",
                    "from",    "photo",  "assembly",     "took",    "an",       "hour.",  "works",  "well",
                    "support", "kind,",  "instructions", "unclear", "returned", "sturdy", "café",   "size"};
  return {std::move(name), Kind::text, [=](std::string& line, Random& random, std::uint64_t) {
            line += '"';
            line += words[random() % words.size()];
            for (std::uint64_t left = 1 + random() % most_words; left > 0; --left) {
              const std::uint64_t draw = random();
              line += draw % 101 == 0 ? "\n" : draw % 67 == 0 ? R"( ""as new"" )" : " ";
              line += words[(draw >> 32) % words.size()];
            }
            line += '"';
          }};
}

/// `pattern` has Y, M, D, h, m, s and f (thousandths) for its parts.
Column moment(std::string name, std::string_view pattern) {
  return {std::move(name), Kind::moment, [=](std::string& line, Random& random, std::uint64_t) {
            using namespace std::chrono;
            const year_month_day date(sys_days(2022y / 1 / 1) + days(random() % 1461));
            const std::uint64_t time = random() % 86'400'000;
            const std::array<std::uint64_t, 7> parts{static_cast<std::uint64_t>(int{date.year()}),
                                                     unsigned{date.month()},
                                                     unsigned{date.day()},
                                                     time / 3'600'000,
                                                     time / 60'000 % 60,
                                                     time / 1000 % 60,
                                                     time % 1000};
            for (const char c : pattern) {
              if (const std::size_t part = std::string_view("YMDhmsf").find(c); part < parts.size()) {
                put(line, parts[part], c == 'f' ? 3 : 2);
              } else {
                line += c;
              }
            }
          }};
}

Column present_in(unsigned percent, Column column) {
  column.write = [percent, write = column.write](std::string& line, Random& random, std::uint64_t row) {
    if (random() % 100 < percent) write(line, random, row);
  };
  return column;
}

Column region() { return category("region", {"North", "South", "East", "West", "Central", "Overseas"}); }

Column product() {
  return category("product", {"Desk", "Office chair", "Lamp", "Monitor stand", "Filing cabinet", "Notebook", "Pen set",
                              "Whiteboard", "Bookshelf", "Cable tray", "Standing desk frame", "Footrest"});
}

std::vector<Column> wide_columns() {
  std::vector<Column> columns{serial("id"), region(), decimal("amount", 5000, 2)};
  while (columns.size() < 500) {
    const std::string name = std::format("v{}", columns.size());
    const std::array choices{integer(name, 100), decimal(name, 100, 3), present_in(90, integer(name, 100'000)),
                             decimal(name, 10'000, 2), category(name, {"low", "medium", "high", "unsure"})};
    columns.push_back(choices[columns.size() % choices.size()]);
  }
  std::swap(columns[2], columns[250]);
  return columns;
}

}  // namespace

std::vector<Shape> shapes() {
  return {
      {"orders",
       {serial("id"), moment("ordered", "Y-M-D"), region(), product(), integer("customer", 200'000),
        integer("quantity", 20), integer("store", 400), decimal("price", 300, 2), decimal("amount", 5000, 2),
        present_in(15, prose("comment", 6))}},
      {"numbers",
       {serial("id"), region(), integer("sensor", 5000), decimal("level", 1000, 6), decimal("amount", 5000, 2)}},
      {"wide", wide_columns()},
      {"quoted",
       {serial("id"), region(), prose("title", 6), prose("review", 70), present_in(40, prose("reply", 30)),
        decimal("amount", 5000, 2)}},
      {"timestamps",
       {serial("id"), moment("opened", "Y-M-D h:m:s"), moment("seen", "Y-M-DTh:m:s.f"),
        present_in(80, moment("closed", "Y-M-D h:m:s")), moment("due", "Y-M-D"), region(), decimal("amount", 5000, 2)}},
      {"european",
       {serial("id"), moment("booked", "D.M.Y"), region(), product(), integer("quantity", 20),
        decimal("price", 300, 2, ','), decimal("rate", 1, 4, ','), european_money("amount")},
       true},
  };
}

void write_csv(const Shape& shape, Extent extent, std::uint64_t seed, const std::filesystem::path& path) {
  constexpr std::size_t step = 1 << 20;
  const char delimiter = shape.is_european ? ';' : ',';
  base::AtomicFile file(path);
  Random random(seed);
  std::string text;
  for (const Column& column : shape.columns) text += column.name + delimiter;
  text.back() = '\n';
  for (std::uint64_t row = 0, written = 0; row < extent.rows && written < extent.bytes; ++row) {
    for (const Column& column : shape.columns) {
      column.write(text, random, row);
      text += delimiter;
    }
    text.back() = '\n';
    if (text.size() < step) continue;
    file.write(text);
    written += text.size();
    text.clear();
  }
  file.write(text);
  file.commit();
}

}  // namespace sleuth::speed
