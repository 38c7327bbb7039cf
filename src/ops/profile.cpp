#include <algorithm>
#include <cmath>
#include <ranges>

#include "card/statistics.hpp"
#include "ops/job.hpp"
#include "ops/tools.hpp"

namespace sleuth::ops {
namespace {

using base::Json;

constexpr std::size_t examples_shown = 3;

std::size_t top_k(const Job& job) { return std::min<std::size_t>(job.arguments.count("top_k"), most_rows); }

/// The column's profile, from `stats`, whose `values` may be only the commonest.
Json profile_of(Job& job, const table::Column& column, const table::Stats& stats, std::uint64_t row_count) {
  const double null_share = row_count == 0 ? 0 : static_cast<double>(stats.null_count) / static_cast<double>(row_count);
  Json profile = {{"column", column.name},
                  {"type", table::type_name(column.type)},
                  {"total_rows", row_count},
                  {"null_count", stats.null_count},
                  {"null_pct", std::round(null_share * 10'000) / 100},
                  {"distinct_count", stats.distinct_count}};
  if (stats.from_sample) profile["from_sample"] = true;
  if (!stats.distinct_is_exact) profile["distinct_count_is_estimate"] = true;
  if (!column.unit.empty()) profile["unit"] = column.unit;
  if (stats.min || column.type.is_number()) {
    profile["min"] = job.value(stats.min, column.type);
    profile["max"] = job.value(stats.max, column.type);
  }
  if (column.type.is_number()) {
    profile["mean"] = stats.mean ? Json(*stats.mean) : Json();
    return profile;
  }
  if (!stats.values.empty() || stats.distinct_count == 0) {
    Json& top = profile["top_values"] = Json::array();
    for (const auto& [value, count] : stats.values | std::views::take(top_k(job))) {
      top.push_back({{"value", job.value(value, column.type)}, {"count", count}});
    }
    profile["top_values_truncated"] =
        stats.from_sample || stats.distinct_count > std::min(top_k(job), stats.values.size());
  } else if (!stats.min) {
    for (const auto& sample : stats.samples | std::views::take(examples_shown))
      profile["examples"].push_back(job.value(sample, column.type));
  }
  return profile;
}

table::Stats exact_stats(Job& job, const table::Table& table, const table::Column& column) {
  engine::Engine& engine = job.dataset.engine();
  const auto distinct = column.type.is_number() ? card::Distinct::counted : card::Distinct::estimated;
  // The reader's are exact, but for a large count of distinct values.
  table::Stats stats =
      table.blocks ? column.stats : card::exact_statistics(table, column, engine, job.limits, distinct);
  if (!column.type.is_number() && stats.values.empty()) {
    job.limits.rows = std::max<std::size_t>(1, top_k(job));
    card::Commonest commonest = card::commonest_values(table, column, engine, job.limits);
    stats.values = std::move(commonest.values);
    stats.distinct_count = commonest.distinct_count;
  } else if (!stats.distinct_is_exact) {
    stats.distinct_count = card::count_distinct(table, column, engine, job.limits);
  }
  stats.distinct_is_exact = true;
  return stats;
}

Json profile_one(Job& job) {
  const table::Table& table = job.table();
  const table::Column& column = table::column_named(table, job.arguments.text("column"));
  const table::Stats stats = exact_stats(job, table, column);
  return profile_of(job, column, stats, card::count_rows(table, job.dataset.engine(), job.limits));
}

Json profile_all(Job& job, const table::Table& table) {
  Json columns = Json::array();
  for (const table::Column& column : table.columns) {
    table::Stats stats = column.stats;
    // Counts of dates, or of values that each stand once, orient no one.
    if (stats.min || (stats.distinct_count > top_k(job) && !stats.values.empty() && stats.values.front().count == 1))
      stats.values.clear();
    columns.push_back(profile_of(job, column, stats, table.row_count));
  }
  Json keys = {{"table", table.name}};
  keys.update(row_count_as("total_rows", table));
  keys["columns"] = std::move(columns);
  if (std::ranges::any_of(table.columns, [](const table::Column& column) { return column.stats.from_sample; }))
    job.note(table.name +
             ": these figures are estimates from its first rows and its statistics; --column gives exact ones");
  return keys;
}

Json profile(Job& job) {
  if (job.arguments.has("column")) return profile_one(job);
  const auto& tables = job.dataset.profiled_tables(job.limits.stop);
  if (tables.size() == 1) return profile_all(job, tables.front());
  Json profiles = Json::array();
  for (const table::Table& table : tables) profiles.push_back(profile_all(job, table));
  return {{"tables", std::move(profiles)}};
}

}  // namespace

Operation profile_tool() {
  return {.name = "profile",
          .summary = "Nulls, distinct count, and range or top values of every column, or exactly of one",
          .parameters = {{"column", Parameter::Kind::text, "The one column", "COLUMN"},
                         {"top_k", Parameter::Kind::count, "Top values to show", "N", 10}},
          .runs_sql = false,
          .gives_rows = false,
          .names_columns_given = "column",
          .run = profile};
}

}  // namespace sleuth::ops
