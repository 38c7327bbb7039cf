// A question, with what it names in the tables.
#pragma once

#include <stop_token>
#include <string>
#include <vector>

#include "ask/words.hpp"
#include "card/dataset.hpp"
#include "engine/outline.hpp"

namespace sleuth::ask {

struct NamedValue {
  std::string phrase;  // As the question has it.
  card::ColumnId column;
  std::string value;  // As the table has it.
  bool is_slip = false;
  bool is_also_a_name = false;  // The phrase may mean a table or a column instead.
};

struct Question {
  explicit Question(std::string asked) : text(std::move(asked)), words(words_of(text)) {}

  std::string text;
  Words words;
  std::vector<NamedValue> values;
  std::string background;  // The user's other words that it can lean on: definitions, earlier questions and typed SQL.

  /// Whether some form of `word` stands in the question.
  [[nodiscard]] bool has(std::string_view word) const;
  /// Whether each word of `phrase` does.
  [[nodiscard]] bool has_all(std::string_view phrase) const;
  /// Whether a word of `phrase` that is no function word does.
  [[nodiscard]] bool has_any(std::string_view phrase) const;
};

/// The values of text columns that the question names, but for case, accents, plurals and slips.
[[nodiscard]] std::vector<NamedValue> named_values(const Question& question, const card::Dataset& dataset,
                                                   const std::stop_token& stop);

[[nodiscard]] inline const table::Column& column_at(const card::Dataset& dataset, card::ColumnId origin) {
  return dataset.profiled_tables()[origin.table].columns[origin.column];
}

}  // namespace sleuth::ask
