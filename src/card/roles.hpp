// What each column is for, judged from its name and statistics.
#pragma once

#include <vector>

#include "table/table.hpp"

namespace sleuth::card {

enum class Role {
  key,        // Identifies the table's rows.
  reference,  // Identifies something else: a customer id on an order.
  measure,
  category,
  flag,  // Two values, one of which means yes.
  date,
  text,  // Names and prose.
};

enum class Additivity {
  adds,      // Revenue.
  snapshot,  // Stock, balance, subscribers: adds across things, not across dates.
  rate,      // Prices, percentages, scores, ages: averaged, not summed.
};

struct Meaning {
  Role role = Role::text;
  Additivity additivity = Additivity::adds;  // Of a measure.
};

/// One for each column of a profiled table.
[[nodiscard]] std::vector<Meaning> meanings(const table::Table& table);

}  // namespace sleuth::card
