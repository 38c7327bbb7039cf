// The tables as a model is told of them.
#pragma once

#include <string>

#include "ask/inquiry.hpp"

namespace sleuth::ask {

/// CREATE TABLE statements with comments, and how they join. Within its budget of tokens it is the same for every
/// question; over it, the columns that the question touches keep their detail.
[[nodiscard]] std::string card_text(const Inquiry& inquiry);

/// `sales.region`, or `region` where there is one table.
[[nodiscard]] std::string qualified_name(const card::Dataset& dataset, card::ColumnId column);

}  // namespace sleuth::ask
