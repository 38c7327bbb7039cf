// Statistics by SQL: for tables that the engine reads itself, and where the reader's estimate will not do.
#pragma once

#include <cstddef>
#include <stop_token>
#include <vector>

#include "engine/embedded.hpp"
#include "engine/engine.hpp"
#include "table/table.hpp"

namespace sleuth::card {

/// Limits for sleuth's own look at the tables, which is not the user's query.
[[nodiscard]] engine::Limits survey_limits(std::size_t rows, const std::stop_token& stop);

/// Fills in every column's `stats`, and the exact row count.
void gather_statistics(table::Table& table, engine::Engine& engine, const std::stop_token& stop);

/// The same for a Parquet table, of whose columns the engine tallies most without SQL.
void tally_statistics(table::Table& parquet, engine::Embedded& engine, const std::stop_token& stop);

enum class Distinct { counted, estimated };

/// The counts, range and mean of one column, from all its rows; `values` and `samples` stay empty.
[[nodiscard]] table::Stats exact_statistics(const table::Table& table, const table::Column& column,
                                            engine::Engine& engine, const engine::Limits& limits,
                                            Distinct distinct = Distinct::counted);

/// Exactly, which on a cluster takes a query.
[[nodiscard]] std::uint64_t count_rows(const table::Table& table, engine::Engine& engine, const engine::Limits& limits);

/// Exactly, of the values that are present.
[[nodiscard]] std::uint64_t count_distinct(const table::Table& table, const table::Column& column,
                                           engine::Engine& engine, const engine::Limits& limits);

struct Commonest {
  std::vector<table::ValueCount> values;  // Commonest first, and ties by value.
  std::uint64_t distinct_count = 0;
};

/// The `limits.rows` commonest values of a column.
[[nodiscard]] Commonest commonest_values(const table::Table& table, const table::Column& column, engine::Engine& engine,
                                         const engine::Limits& limits);

}  // namespace sleuth::card
