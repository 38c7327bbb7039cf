// A question beside the query that claims to answer it: what the checks on meaning look at.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "ask/checks/mends.hpp"
#include "ask/reading.hpp"

namespace sleuth::ask {

struct Claim : Reading {
  const engine::Outline& outline;
  const engine::Result& result;
  const std::optional<engine::Clauses>& clauses;

  /// `functions` is a list as `among` takes it.
  [[nodiscard]] bool calls(std::string_view functions) const;
  [[nodiscard]] bool uses_any(const std::set<card::ColumnId>& columns) const;
  /// Whether the WHERE of a plain query tests `column`.
  [[nodiscard]] bool filters_on(card::ColumnId column) const;
  /// A hint that holds values, or none if the model may not see them.
  [[nodiscard]] std::string if_shared(const std::string& hint) const {
    return inquiry.share == Share::schema ? "" : hint;
  }
  /// One SELECT from one table, with no HAVING.
  [[nodiscard]] bool is_simple() const {
    return outline.selects == 1 && outline.tables.size() == 1 && !outline.filters_groups;
  }
};

struct Fault {
  std::string finding;  // Goes on from "the query".
  std::string hint;     // SQL that a better query would hold. Like `finding`, it is within the share level.
  Mend mend;            // Empty unless there is one right correction.
  std::string lacking;  // As in a Problem.
};
using Doubt = std::optional<Fault>;

[[nodiscard]] inline Doubt doubt(std::string finding, std::string hint = {}, Mend mend = {}) {
  return Fault{std::move(finding), std::move(hint), std::move(mend)};
}

/// Whether the query keeps the rows that the question means, and no others.
[[nodiscard]] Doubt doubt_filters(const Claim& claim);
/// Whether it computes what the question asks of them.
[[nodiscard]] Doubt doubt_computation(const Claim& claim);
/// Whether it adds up a stock or a balance across dates. Its mend is a subquery, after which no other is possible.
[[nodiscard]] Doubt doubt_levels(const Claim& claim);
/// Whether it groups, sorts and cuts the result as asked.
[[nodiscard]] Doubt doubt_arrangement(const Claim& claim);

}  // namespace sleuth::ask
