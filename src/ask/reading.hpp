// A question's words, asked about in the ways that a small model's prompt and checks need.
#pragma once

#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ask/inquiry.hpp"
#include "ask/mentions.hpp"
#include "card/roles.hpp"
#include "engine/clauses.hpp"

namespace sleuth::ask {

inline constexpr std::string_view period_words = "day week month quarter year";

struct Reading {
  explicit Reading(const Inquiry& asked);

  const Inquiry& inquiry;
  const Question& question;
  std::vector<Mention> mentions;
  std::vector<std::vector<card::Meaning>> meanings;  // By table and column.

  [[nodiscard]] bool says(plan::Cues cues) const;
  /// `words` is a list as `among` takes it.
  [[nodiscard]] bool says(std::string_view words) const { return any_among(words, question.words); }
  /// As `says`, but not where the word is part of a column's name, as in "interest rate".
  [[nodiscard]] bool asks(std::string_view words) const;
  /// The word after the first of `words` that the question has, articles aside; or null.
  [[nodiscard]] const Mention* after(std::string_view words) const;
  /// The noun that "how many" counts: "members" in "how many active members"; or null.
  [[nodiscard]] const Mention* counted() const;
  [[nodiscard]] bool mentions_column(card::ColumnId column) const;
  /// Whether it holds a number against a bound: "over 5", "100 or more".
  [[nodiscard]] bool sets_a_bound() const;

  /// The column with one of `roles` that `mention`, which may be null, names best.
  [[nodiscard]] std::optional<card::ColumnId> named_as(const Mention* mention,
                                                       std::initializer_list<card::Role> roles) const;
  /// The column whose values are the things that `mention` names: "donors".
  [[nodiscard]] std::optional<card::ColumnId> label_named(const Mention* mention) const;
  /// The measures that the question names, in its order; if none, the one that a synonym points to.
  [[nodiscard]] std::vector<card::ColumnId> measures() const;

  [[nodiscard]] std::vector<std::pair<card::ColumnId, card::Meaning>> columns() const;
  [[nodiscard]] std::string name(card::ColumnId column) const;
  [[nodiscard]] card::Meaning meaning(card::ColumnId column) const { return meanings[column.table][column.column]; }
  [[nodiscard]] bool is_unique(card::ColumnId column) const;
  [[nodiscard]] engine::Piece piece(card::ColumnId column) const { return {name(column), {column}}; }
  /// `SUM(column)`. `opening` is the text before the column: "SUM(", "COUNT(DISTINCT ".
  [[nodiscard]] engine::Piece aggregate(std::string_view opening, card::ColumnId column) const;
};

}  // namespace sleuth::ask
