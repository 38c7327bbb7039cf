// What may be sent at each --share level. Every value from the tables that reaches a model passes through here.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ask/answer.hpp"
#include "ask/settings.hpp"
#include "base/error.hpp"
#include "table/table.hpp"

namespace sleuth::ask {

/// The values of a category column, commonest first: at most 25, on average five rows each, and nothing like an e-mail
/// address. None for any other column, or at `schema`.
[[nodiscard]] std::vector<std::string> shareable_values(const table::Column& column, const table::Table& table,
                                                        Share share);

/// "1 to 99", "like AAA-99999", "'North', 'South'": what the level allows to be said of a column's cells.
[[nodiscard]] std::string shareable_summary(const table::Column& column, const table::Table& table, Share share);

/// An error from before the query touched a row quotes only the query and names. A later one can quote a cell, so
/// below `rows` only its kind is told.
[[nodiscard]] std::string shareable_error(const base::Error& error, bool has_touched_rows, Share share);

/// A result for a model that may see rows, cut to a budget and saying so.
[[nodiscard]] std::string shareable_result(const engine::Result& result);

/// Whether a cell or a header addresses a model instead of describing data. Such text is withheld at every level.
[[nodiscard]] bool reads_like_an_instruction(std::string_view text);

/// A value as an SQL constant on one line.
[[nodiscard]] std::string one_line_literal(std::string_view value);

}  // namespace sleuth::ask
