// Changes to the plan of every query that make it quicker, and leave its result as it was.
#pragma once

#include <cstddef>

#include "engine/worker/database.hpp"

namespace duckdb {
class BoundAggregateExpression;
class LogicalOperator;
}  // namespace duckdb

namespace sleuth::engine::worker {

void tune_plans(const Database& database);

/// Lets the next queries spill a sort of rows that take about `size` bytes each.
void expect_rows_of(const Database& database, std::size_t size);

/// What depends only on a column's day, such as its month, is worked out once a day and not once a row.
void use_calendars(duckdb::LogicalOperator& step);

/// A median of whole numbers or decimals is found by counting, where DuckDB would compare them.
void find_median_by_counting(duckdb::BoundAggregateExpression& call);

}  // namespace sleuth::engine::worker
