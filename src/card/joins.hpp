#pragma once

#include <cstddef>
#include <stop_token>
#include <vector>

#include "engine/engine.hpp"
#include "table/table.hpp"

namespace sleuth::card {

using table::ColumnId;

/// `from` holds values of `to`.
struct Join {
  ColumnId from;
  ColumnId to;
  bool from_is_unique = false;
  bool to_is_unique = false;  // If so, joining repeats no row of `from`'s table.
  double overlap = 0;         // The share of `from`'s distinct values that `to` has.
  bool is_estimate = false;   // Samples say so, and the whole tables may not.
};

/// Pairs of columns whose names and values both say that they belong together, best first.
[[nodiscard]] std::vector<Join> find_joins(const std::vector<table::Table>& tables, engine::Engine& engine,
                                           const std::stop_token& stop);

}  // namespace sleuth::card
