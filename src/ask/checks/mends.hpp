// Corrections to one clause of a model's query, for the doubts that have only one.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "card/dataset.hpp"
#include "engine/clauses.hpp"

namespace sleuth::ask {

/// Changes the clauses, or returns false if they do not lend themselves to it.
using Mend = std::function<bool(engine::Clauses&)>;

/// Replaces `from` where it is neither part of a longer name or number nor in quotes, and says whether it did.
bool replace_whole(std::string& sql, const std::string& from, const std::string& to);

/// Drops the filters on `column`.
[[nodiscard]] Mend without_filter(card::ColumnId column);
/// `test` in place of the filters on its columns.
[[nodiscard]] Mend with_filter(engine::Piece test);
/// `measure` in place of the query's one figure.
[[nodiscard]] Mend with_measure(engine::Piece measure);
/// `to` wherever `from` stands in a figure or a filter.
[[nodiscard]] Mend with_text(std::string from, std::string to);
/// `group` as the only one; with none, a single row.
[[nodiscard]] Mend with_group(std::optional<engine::Piece> group);
/// Sorted by the query's figure.
[[nodiscard]] Mend with_order(bool descends);
[[nodiscard]] Mend with_limit(std::optional<std::uint64_t> limit, std::uint64_t offset = 0);
/// The row that has the highest or lowest value, in place of the value.
[[nodiscard]] Mend as_whole_row();
/// `name` before the other columns.
[[nodiscard]] Mend with_name(engine::Piece name);
/// Only written again.
[[nodiscard]] Mend as_it_is();
/// Of two joined tables, the other one only as a filter on `table`, if the result has no need of it.
[[nodiscard]] Mend without_repeats(std::size_t table, const card::Dataset& dataset);
[[nodiscard]] Mend both(Mend first, Mend second);

/// The query after `mend`, joined to the tables that it now needs. Empty if it cannot be mended.
[[nodiscard]] std::string mended(engine::Clauses clauses, const Mend& mend, const card::Dataset& dataset);

}  // namespace sleuth::ask
