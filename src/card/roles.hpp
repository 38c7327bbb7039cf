// What each column is for, judged from its name and statistics.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "table/table.hpp"

namespace sleuth::card {

enum class Role {
  key,        // Identifies the table's rows.
  reference,  // Identifies something else: a customer id on an order.
  measure,
  category,  // Years and other numbered classes too.
  flag,      // Two values, one of which means yes.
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
  bool is_year = false;                      // A category whose numbers are calendar years.
};

/// One for each column of a profiled table.
[[nodiscard]] std::vector<Meaning> meanings(const table::Table& table);

/// Whether the letter at `at` is part of a symbol such as "pH" or "kWh", whose capital starts no word.
[[nodiscard]] bool is_within_symbol(std::string_view text, std::size_t at);

/// The lower-case words of a header or a table's name, split at changes of case and at digits: "unitPrice2" has three.
[[nodiscard]] std::vector<std::string> name_words(std::string_view name);

/// Those of its header, or of its name if it has none.
[[nodiscard]] std::vector<std::string> name_words(const table::Column& column);

/// The value of a flag that means yes, as the column spells it.
[[nodiscard]] std::optional<std::string> yes_value(const table::Column& column);

/// Whether no value is missing or stands twice, as far as the statistics tell.
[[nodiscard]] bool is_unique(const table::Column& column, const table::Table& table);

}  // namespace sleuth::card
