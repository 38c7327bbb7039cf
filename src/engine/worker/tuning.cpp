#include "engine/worker/tuning.hpp"

#include <algorithm>

#include "engine/worker/duckdb_classes.hpp"

namespace sleuth::engine::worker {
namespace {

using Plan = duckdb::unique_ptr<duckdb::LogicalOperator>;

bool is_grouping(const Plan& step) { return step->type == duckdb::LogicalOperatorType::LOGICAL_AGGREGATE_AND_GROUP_BY; }

/// Given the keys' ranges, DuckDB keeps a slot for every possible group in place of a hash table. Those cannot spill,
/// and each must be cleared, so it is told the ranges only if the slots are few beside the rows and the memory.
void limit_slots(duckdb::ClientContext& context, duckdb::LogicalAggregate& grouping) {
  constexpr double most_bytes = 16 << 20;
  constexpr double always_few = 4096;
  double slots = 1;
  for (const auto& range : grouping.group_stats) {
    if (!range || !duckdb::TypeIsInteger(range->GetType().InternalType()) || !duckdb::NumericStats::HasMinMax(*range))
      continue;
    const auto as_stored = [](const duckdb::Value& bound) {
      return duckdb::Hugeint::Cast<double>(duckdb::IntegralValue::Get(bound));
    };
    slots *= as_stored(duckdb::NumericStats::Max(*range)) - as_stored(duckdb::NumericStats::Min(*range)) + 2;
  }
  double slot_size = 1;
  for (const auto& call : grouping.expressions) {
    const duckdb::AggregateFunction& function = call->Cast<duckdb::BoundAggregateExpression>().function;
    slot_size += static_cast<double>(function.state_size(function));
  }
  const auto rows = static_cast<double>(grouping.children[0]->EstimateCardinality(context));
  const bool are_few = slots <= std::max(always_few, std::min(rows / 4, most_bytes / slot_size));
  for (std::size_t i = 0; i < grouping.group_stats.size(); ++i) {
    auto& range = grouping.group_stats[i];
    if (!are_few || !range) range = duckdb::BaseStatistics::CreateUnknown(grouping.groups[i]->return_type).ToUnique();
  }
}

void before_duckdb(duckdb::OptimizerExtensionInput& input, Plan& step) {
  for (Plan& child : step->children) before_duckdb(input, child);
  if (!is_grouping(step)) return;
  for (auto& call : step->expressions) find_median_by_counting(call->Cast<duckdb::BoundAggregateExpression>());
}

void after_duckdb(duckdb::OptimizerExtensionInput& input, Plan& step) {
  for (Plan& child : step->children) after_duckdb(input, child);
  if (is_grouping(step)) limit_slots(input.context, step->Cast<duckdb::LogicalAggregate>());
  use_calendars(*step);
}

}  // namespace

// Each thread of a sort holds 122,880 rows at once, however long they are. This setting makes that 2,048.
void expect_rows_of(const Database& database, std::size_t size) {
  constexpr std::size_t long_row = 256;
  duckdb::ClientConfig::GetConfig(database.context()).verify_parallelism = size >= long_row;
}

void tune_plans(const Database& database) {
  database.execute("SET perfect_ht_threshold = 21");
  duckdb::OptimizerExtension::Register(duckdb::DBConfig::GetConfig(*database.context().db),
                                       {.optimize_function = after_duckdb, .pre_optimize_function = before_duckdb});
}

}  // namespace sleuth::engine::worker
