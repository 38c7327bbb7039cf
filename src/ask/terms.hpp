// The parts of a question that have only one meaning in SQL. A small model is given them, and held to them.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "ask/reading.hpp"

namespace sleuth::ask {

/// A test on rows: that a column has a value that the question names, or that a flag which it names is set.
struct Term {
  card::ColumnId column;
  engine::Piece test;
  std::string phrase;
  std::size_t position = 0;  // Of its first word.
  Words values;              // None for a flag.
  bool is_denied = false;
};

/// For each phrase that can only be a value, the column that the question's other words point to.
[[nodiscard]] std::vector<NamedValue> likeliest_values(const Inquiry& inquiry);

/// In the question's order, one for each column.
[[nodiscard]] std::vector<Term> terms_in(const Reading& reading);

/// "What percent of Acme's orders were late": `part` is late, and the other terms narrow the whole.
struct AskedShare {
  Term part;
  engine::Piece measure;
};
[[nodiscard]] bool asks_for_percent(const Reading& reading);
[[nodiscard]] bool asks_for_share(const Reading& reading);
[[nodiscard]] std::optional<AskedShare> share_in(const Reading& reading);

/// The one measure that the question names; if it names none, the tables' one sum of money.
[[nodiscard]] std::optional<card::ColumnId> amount_in(const Reading& reading);

/// The column that says how many units a row holds.
[[nodiscard]] std::optional<card::ColumnId> quantity_in(const Reading& reading);

/// "Revenue", where the tables hold only a quantity and a price: their product, for one row.
[[nodiscard]] std::optional<engine::Piece> product_in(const Reading& reading);
[[nodiscard]] engine::Piece total_of(const engine::Piece& amount);

/// "Cost per click", "average sales per day": one total divided by another.
[[nodiscard]] std::optional<engine::Piece> quotient_in(const Reading& reading);

/// "By month", "which hour": that part of the date.
[[nodiscard]] std::optional<engine::Piece> date_part_in(const Reading& reading);

}  // namespace sleuth::ask
