// Dates that only their column can tell from numbers or labels.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "infer/moment.hpp"

namespace sleuth::infer {

enum class Notation : std::uint8_t {
  compact,  // 20240301.
  serial,   // 45352.5: a spreadsheet's days.
  epoch,    // 1709251200: seconds from 1970, or their thousandths, millionths or billionths.
  month,    // Mar-24.
  written,  // All that `parse_moment` reads.
};

/// Reads trimmed `text`. Numbers count only within the years that real records have.
[[nodiscard]] std::optional<Moment> parse_in(Notation notation, std::string_view text);

/// Whether the name of a column, in snake case, says that its cells may be dates in that notation. The more ordinary
/// a notation's cells look, the more plainly it must say so.
[[nodiscard]] bool is_named_for(Notation notation, std::string_view column_name);

}  // namespace sleuth::infer
