// How to get from a table's rows to those of another without repeating any.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "card/dataset.hpp"

namespace sleuth::plan {

/// Joins whose `to` is unique, in order.
using Path = std::vector<card::Join>;

class Paths {
 public:
  Paths(const card::Dataset& dataset, const std::stop_token& stop);

  /// The shortest way to look `to` up from `from`; empty for the same table. Nothing if there is none, or if two are
  /// as short, as from a flight to its two airports.
  [[nodiscard]] const std::optional<Path>& between(std::size_t from, std::size_t to) const;
  [[nodiscard]] bool reaches(std::size_t from, std::size_t to) const { return between(from, to).has_value(); }
  /// Whether the way goes back along a one-to-one join, as from members to their loans, and so may find no row.
  [[nodiscard]] bool may_lack(std::size_t from, std::size_t to) const;
  /// The tables that reach all of `tables` in the fewest joins: one, unless the choice is open.
  [[nodiscard]] std::vector<std::size_t> roots(const std::vector<std::size_t>& tables) const;
  [[nodiscard]] bool joins_on(card::ColumnId column) const;
  /// The column that `column` holds values of, if any.
  [[nodiscard]] std::optional<card::ColumnId> target(card::ColumnId column) const;

 private:
  void search_from(std::size_t start);

  std::size_t count_;
  std::vector<card::Join> edges_;
  std::vector<std::optional<Path>> paths_;
};

}  // namespace sleuth::plan
