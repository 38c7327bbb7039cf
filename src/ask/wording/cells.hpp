// Result cells as a person reads them: $1,234.50, 12.5%, 2024-03. JSON and exports keep every digit instead.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "card/dataset.hpp"
#include "engine/outline.hpp"
#include "engine/result.hpp"
#include "reply/reply.hpp"

namespace sleuth::ask {

struct ColumnStyle {
  enum class Kind {
    text,
    quantity,
    code /* A year or an id: a number that measures nothing. */,
    flag,
    time,
    day,
    month,
    quarter,
    year
  };

  std::string label;  // The column's name in words.
  Kind kind = Kind::text;
  reply::Format format = reply::Format::number;
  std::string unit;  // A currency's sign or code.
  std::optional<int> decimals;
  bool is_exact = false;  // Its cells are shown with the digits that the engine gives.

  [[nodiscard]] bool is_dated() const { return kind >= Kind::time; }
};

/// One for each column, from its values, what the query made it of, and the formats that the reply asked for.
[[nodiscard]] std::vector<ColumnStyle> styles_of(const engine::Result& result, const engine::Outline& outline,
                                                 const std::vector<reply::ColumnFormat>& formats,
                                                 const card::Dataset& dataset);

/// Empty for a missing value.
[[nodiscard]] std::string spell(const engine::Cell& cell, const ColumnStyle& style);
[[nodiscard]] std::string spell(double number, const ColumnStyle& style);
[[nodiscard]] std::vector<std::vector<std::string>> spell(const std::vector<engine::Row>& rows,
                                                          const std::vector<ColumnStyle>& styles);

/// The position of the column called `name`, whatever its case.
[[nodiscard]] std::optional<std::size_t> position_of(const engine::Result& result, const std::string& name);

}  // namespace sleuth::ask
