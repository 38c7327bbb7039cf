// A first look at a table.
#pragma once

#include <stop_token>
#include <string>

#include "base/json.hpp"
#include "card/dataset.hpp"

namespace sleuth::serve {

/// `{head, columns[{name, header, kind, type, missing, summary, is_histogram, bars[{label, count}]}]}`. `head` is the
/// first rows; `bars` is a histogram of numbers and dates, and otherwise the commonest values, where they are few.
[[nodiscard]] base::Json preview(const card::Dataset& dataset, const std::string& table_name,
                                 const std::stop_token& stop);

}  // namespace sleuth::serve
