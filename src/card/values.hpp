// Matching what people type to the values that the tables hold.
#pragma once

#include <cstdint>
#include <stop_token>
#include <string>
#include <vector>

#include "card/dataset.hpp"

namespace sleuth::card {

struct ValueMatch {
  std::size_t phrase = 0;  // Position in the phrases asked for.
  ColumnId column;
  std::string value;  // As the table has it.
  std::uint64_t count = 0;
};

/// Every value of a text column that equals one of `phrases` but for case, accents and outer spaces. Columns whose
/// statistics list their values cost nothing; the others are scanned.
[[nodiscard]] std::vector<ValueMatch> find_values(const Dataset& dataset, const std::vector<std::string>& phrases,
                                                  const std::stop_token& stop = {});

/// Up to `count` values of a text column that resemble `text`, nearest first.
[[nodiscard]] std::vector<std::string> nearest_values(const Dataset& dataset, ColumnId column, const std::string& text,
                                                      std::size_t count = 3, const std::stop_token& stop = {});

}  // namespace sleuth::card
