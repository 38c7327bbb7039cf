// A question beside the query that claims to answer it: what the checks on meaning look at.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "ask/inquiry.hpp"
#include "ask/mentions.hpp"
#include "card/roles.hpp"

namespace sleuth::ask {

struct Claim {
  const Inquiry& inquiry;
  const Question& question;
  const engine::Outline& outline;
  const engine::Result& result;
  std::vector<Mention> mentions;

  [[nodiscard]] bool says(plan::Cues cues) const;
  /// `words`, like `functions` below, is a list as `among` takes it.
  [[nodiscard]] bool says(std::string_view words) const { return any_among(words, question.words); }
  /// As `says`, but not where the word is part of a column's name, as in "interest rate".
  [[nodiscard]] bool asks(std::string_view words) const;
  /// The word after the first of `words` that the question has, articles aside; or null.
  [[nodiscard]] const Mention* after(std::string_view words) const;
  [[nodiscard]] bool mentions_column(card::ColumnId column) const;

  [[nodiscard]] bool calls(std::string_view functions) const;
  [[nodiscard]] bool uses_any(const std::set<card::ColumnId>& columns) const;
  /// One SELECT from one table, with no HAVING.
  [[nodiscard]] bool is_simple() const {
    return outline.selects == 1 && outline.tables.size() == 1 && !outline.filters_groups;
  }

  [[nodiscard]] std::string name(card::ColumnId column) const;
  [[nodiscard]] card::Meaning meaning(card::ColumnId column) const;
};

using Doubt = std::optional<Problem>;

/// `finding` goes on from "the query". `hint` is SQL that a better query would hold. Neither may quote a cell.
[[nodiscard]] Doubt doubt(const std::string& finding, const std::string& hint = {});

/// Whether the query keeps the rows that the question means, and no others.
[[nodiscard]] Doubt doubt_filters(const Claim& claim);
/// Whether it computes what the question asks of them, in the shape asked for.
[[nodiscard]] Doubt doubt_computation(const Claim& claim);

}  // namespace sleuth::ask
