// A small model's query that does not run for want of a join, a GROUP BY or a table's name.
#pragma once

#include <string>

#include "ask/inquiry.hpp"

namespace sleuth::ask {

/// `sql` with what `error` shows it to lack; or nothing.
[[nodiscard]] std::string made_to_bind(const Inquiry& inquiry, std::string sql, const std::string& error);

}  // namespace sleuth::ask
