// A planner over some files, whose SQL is really run.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "card/dataset.hpp"
#include "plan/planner.hpp"

namespace sleuth::test {

using Rows = std::vector<std::vector<std::string>>;

struct Answer {
  std::expected<plan::Planned, plan::Decline> planned;
  Rows rows;  // Numbers to nine digits, and "null" for none.

  /// The reading, or the reason for the decline.
  [[nodiscard]] std::string words() const;
};

class Desk {
 public:
  explicit Desk(const std::vector<std::filesystem::path>& files, const std::string& notes = {});

  /// Asked on 2 January 2027. Checks that every step runs, and that the sentence and the chart name only columns
  /// that the steps have.
  [[nodiscard]] Answer ask(const std::string& question, const Answer* previous = nullptr) const;
  [[nodiscard]] std::vector<std::string> suggest(std::size_t count, const Answer* previous = nullptr) const;
  [[nodiscard]] Rows run(const std::string& sql) const;

 private:
  card::Dataset dataset_;
  plan::Planner planner_;
};

[[nodiscard]] Rows sorted(Rows rows);
[[nodiscard]] std::string cell(double number);

}  // namespace sleuth::test
