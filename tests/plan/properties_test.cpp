// Random plans over random tables are put into words, and the planner's result is compared with a plain loop's.
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <format>
#include <map>
#include <numeric>
#include <optional>
#include <random>
#include <set>

#include "base/text.hpp"
#include "desk.hpp"
#include "support/workdir.hpp"

namespace sleuth::test {
namespace {

using Texts = std::vector<std::string>;

class Dice {
 public:
  explicit Dice(unsigned seed) : engine_(seed) {}

  int below(int limit) { return static_cast<int>(engine_() % static_cast<unsigned>(limit)); }
  std::string pick(const Texts& choices) { return choices[engine_() % choices.size()]; }
  template <typename Items>
  Items shuffled(Items items) {
    std::ranges::shuffle(items, engine_);
    return items;
  }

 private:
  std::mt19937 engine_;
};

struct Row {
  std::array<std::string, 2> labels;
  std::array<int, 2> numbers;
  int year;
  int month;
};

struct Sheet {
  Texts categories;
  Texts measures;
  std::array<Texts, 2> values;
  std::vector<Row> rows;
};

Sheet random_sheet(Dice& dice) {
  const Texts words =
      dice.shuffled(Texts{"Amber", "Basalt", "Cedar", "Dune", "Ember", "Fjord", "Garnet", "Heather", "Indigo"});
  Sheet sheet{
      .categories = dice.shuffled(Texts{"warehouse", "crop", "sales channel", "brand", "home port", "vendor"}),
      .measures = dice.shuffled(Texts{"profit", "clicks", "freight cost", "tonnage", "pages printed", "commission"}),
      .values = {Texts(words.begin(), words.begin() + 4), Texts(words.begin() + 4, words.end())}};
  sheet.rows.resize(150 + static_cast<std::size_t>(dice.below(100)));
  for (Row& row : sheet.rows) {
    row = {{dice.pick(sheet.values[0]), dice.pick(sheet.values[1])},
           {dice.below(1000), dice.below(1000)},
           2022 + dice.below(3),
           1 + dice.below(12)};
  }
  return sheet;
}

// "freight cost" as freight_cost, Freight Cost, freightCost or FREIGHT-COST.
std::string styled(const std::string& name, int style) {
  Texts words = base::split(name, ' ');
  for (std::string& word : words) {
    const std::size_t capitals = style == 3 ? word.size() : style == 1 || (style == 2 && &word != words.data()) ? 1 : 0;
    for (char& letter : std::span(word).first(capitals)) letter = static_cast<char>(std::toupper(letter));
  }
  return base::join(words, std::array{"_", " ", "", "-"}.at(static_cast<std::size_t>(style)));
}

// The sheet with its rows and columns in a random order, and its headers in the given style.
std::string as_csv(const Sheet& sheet, int style, Dice& dice) {
  const auto order = dice.shuffled(std::vector<std::size_t>{0, 1, 2, 3, 4});
  const auto line = [&](const Texts& cells) {
    Texts placed;
    for (const std::size_t column : order) placed.push_back(cells[column]);
    return base::join(placed, ",") + "\n";
  };
  Texts header{sheet.categories[0], sheet.categories[1], sheet.measures[0], sheet.measures[1], "entry date"};
  for (std::string& name : header) name = styled(name, style);
  std::string csv = line(header);
  for (const Row& row : dice.shuffled(sheet.rows)) {
    csv += line({row.labels[0], row.labels[1], std::to_string(row.numbers[0]), std::to_string(row.numbers[1]),
                 std::format("{}-{:02}-15", row.year, row.month)});
  }
  return csv;
}

enum class Figure { count, sum, average, median, maximum };
enum class Split { none, category, year, month, top };

struct RandomPlan {
  Figure figure;
  Split split;
  std::optional<std::string> value;  // Of the second category.
  bool denied;
  std::optional<int> threshold;  // Of the second measure.
  std::optional<int> year;
};

RandomPlan random_plan(const Sheet& sheet, Dice& dice) {
  RandomPlan plan{static_cast<Figure>(dice.below(5)), static_cast<Split>(dice.below(5)), {}, dice.below(3) == 0};
  if (plan.split == Split::top) plan.figure = dice.below(2) == 0 ? Figure::sum : Figure::average;
  if (dice.below(2) == 0) plan.value = dice.pick(sheet.values[1]);
  if (dice.below(3) == 0) plan.threshold = 100 + dice.below(400);
  if (dice.below(3) == 0) plan.year = 2022 + dice.below(3);
  return plan;
}

std::string worded(const RandomPlan& plan, const Sheet& sheet, Dice& dice) {
  const std::array<Texts, 5> figures{{{"number of rows", "count of records"},
                                      {"total {}", "sum of {}"},
                                      {"average {}", "mean {}", "avg {}"},
                                      {"median {}"},
                                      {"maximum {}", "highest {}"}}};
  const std::string figure =
      base::replace_all(dice.pick(figures.at(static_cast<std::size_t>(plan.figure))), "{}", sheet.measures[0]);
  const std::string& category = sheet.categories[0];
  std::string text = dice.pick({"", "what is the ", "Please show me the ", "can you tell me the "});
  text += plan.split == Split::top ? std::format("top 2 {}s by {}", category, figure) : figure;
  Texts parts;
  if (plan.split != Split::none && plan.split != Split::top) {
    parts.push_back(dice.pick({"by ", "for each ", "broken down by "}) + (plan.split == Split::category ? category
                                                                          : plan.split == Split::year   ? "year"
                                                                                                        : "month"));
  }
  if (plan.value) {
    const std::string where = "where " + sheet.categories[1];
    parts.push_back(dice.pick(plan.denied ? Texts{"excluding ", where + " is not "} : Texts{"for ", where + " is "}) +
                    *plan.value);
  }
  if (plan.threshold)
    parts.push_back(std::format("with {} {} {}", sheet.measures[1], dice.pick({"over", "greater than", ">", "above"}),
                                *plan.threshold));
  if (plan.year) parts.push_back(std::format("{} {}", dice.pick({"in", "during"}), *plan.year));
  for (const std::string& part : dice.shuffled(parts)) text += " " + part;
  return text + dice.pick({"", "?", "."});
}

double figure_of(Figure figure, std::vector<double> numbers) {
  std::ranges::sort(numbers);
  const auto count = static_cast<double>(numbers.size());
  const double sum = std::accumulate(numbers.begin(), numbers.end(), 0.0);
  const double median = (numbers[numbers.size() / 2] + numbers[(numbers.size() - 1) / 2]) / 2;
  return std::array{count, sum, sum / count, median, numbers.back()}.at(static_cast<std::size_t>(figure));
}

Rows computed(const RandomPlan& plan, const Sheet& sheet) {
  std::map<std::string, std::vector<double>> groups;
  for (const Row& row : sheet.rows) {
    if ((plan.value && (row.labels[1] == plan.value) == plan.denied) || row.numbers[1] <= plan.threshold.value_or(-1) ||
        row.year != plan.year.value_or(row.year))
      continue;
    const Texts keys{"", row.labels[0], std::to_string(row.year), std::format("{}-{:02}", row.year, row.month),
                     row.labels[0]};
    groups[keys.at(static_cast<std::size_t>(plan.split))].push_back(row.numbers[0]);
  }
  std::vector<std::pair<double, std::string>> ranked;
  ranked.reserve(groups.size());
  for (const auto& [key, numbers] : groups) ranked.emplace_back(-figure_of(plan.figure, numbers), key);
  std::ranges::sort(ranked);
  if (plan.split == Split::top) ranked.resize(std::min<std::size_t>(ranked.size(), 2));
  Rows rows;
  for (const auto& [figure, key] : ranked)
    rows.push_back(plan.split == Split::none ? Texts{cell(-figure)} : Texts{key, cell(-figure)});
  return sorted(rows);
}

TEST(PlannerProperties, AWordedPlanGivesItsOwnResult) {
  for (unsigned seed = 1; seed <= 6; ++seed) {
    Dice dice(seed);
    const Sheet sheet = random_sheet(dice);
    const Workdir folder;
    const Desk desk({folder.write("data.csv", as_csv(sheet, dice.below(4), dice))});
    for (int round = 0; round < 30; ++round) {
      const RandomPlan plan = random_plan(sheet, dice);
      const std::string question = worded(plan, sheet, dice);
      const Answer answer = desk.ask(question);
      EXPECT_EQ(sorted(answer.rows), computed(plan, sheet)) << question << "\n" << answer.words();
    }
  }
}

TEST(PlannerProperties, RenamingAndReorderingChangeNoAnswer) {
  Dice dice(7);
  const Sheet sheet = random_sheet(dice);
  Texts questions{
      "which month had the most " + sheet.measures[0], "share of " + sheet.measures[1] + " by " + sheet.categories[1],
      "year over year growth in " + sheet.measures[0], "most common " + sheet.categories[0], "how much in 2023"};
  while (questions.size() < 20) questions.push_back(worded(random_plan(sheet, dice), sheet, dice));
  std::set<std::vector<std::pair<std::string, Rows>>> outcomes;
  for (int style = 0; style < 4; ++style) {
    const Workdir folder;
    const Desk desk({folder.write("data.csv", as_csv(sheet, style, dice))});
    std::vector<std::pair<std::string, Rows>> outcome;
    for (const std::string& question : questions) {
      const Answer answer = desk.ask(question);
      outcome.emplace_back(answer.words(), answer.rows);
    }
    outcome.emplace_back(base::join(desk.suggest(5), "|"), Rows());
    outcomes.insert(outcome);
  }
  EXPECT_EQ(outcomes.size(), 1);
}

std::string wide_csv() {
  std::string csv;
  for (int row = 0; row <= 30; ++row) {
    for (int column = 0; column < 500; ++column) {
      const bool is_text = column % 2 == 0;
      const std::string header =
          std::format("{} {} {}", column % 3 == 0 ? "north" : "south", column, is_text ? "type" : "amount");
      csv += (row == 0  ? header
              : is_text ? std::format("kind {}", row % 5)
                        : std::to_string(row * column)) +
             (column == 499 ? "\n" : ",");
    }
  }
  return csv;
}

// Every search is bounded, so these end; without the bounds they would run for years.
TEST(PlannerProperties, AnyQuestionEndsOnFiveHundredColumns) {
  const Workdir folder;
  const Desk desk({folder.write("wide.csv", wide_csv())});
  EXPECT_EQ(desk.ask("total north 3 amount").rows, Rows{{"1395"}});
  for (const std::string phrase : {"amount ", "amount and ", "by type ", "kind 1 or ", "total amount per ",
                                   "top 3 type ", "amount plus ", "not ", "( ", "north amount over 5 "}) {
    for (const int count : {5, 23, 100000}) {
      std::string question;
      for (int i = 0; i < count; ++i) question += phrase;
      EXPECT_FALSE(desk.ask(question).planned) << count << " times " << phrase;
    }
  }
}

}  // namespace
}  // namespace sleuth::test
