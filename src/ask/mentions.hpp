// What each word of a question can stand for in the tables, by general English alone.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "ask/inquiry.hpp"
#include "plan/words/cue.hpp"

namespace sleuth::ask {

struct Mention {
  std::string word;
  plan::Cues cues;                  // Its own, and those of the phrases that it is part of.
  std::set<card::ColumnId> named;   // Columns whose names have the word, in some form.
  std::set<card::ColumnId> hinted;  // Columns that a synonym or an adjective points to.
  std::set<std::size_t> tables;     // Those that it names.
  bool is_value = false;            // Part of a named value, a number or a time.

  /// Whether it is a word of `value`, or another name for it: "texas" for TX.
  [[nodiscard]] bool could_mean(const std::string& value) const;
  /// Whether it means nothing that sleuth knows of.
  [[nodiscard]] bool is_unknown() const;
};

/// One for each of the question's words.
[[nodiscard]] std::vector<Mention> mentions_in(const Inquiry& inquiry);

}  // namespace sleuth::ask
