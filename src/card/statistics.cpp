#include "card/statistics.hpp"

#include <algorithm>
#include <format>
#include <span>

#include "base/text.hpp"
#include "engine/sql.hpp"
#include "table/census.hpp"

namespace sleuth::card {
namespace {

using engine::identifier;

constexpr std::size_t figures_per_column = 5;
constexpr std::uint64_t most_cells_counted_exactly = 20'000'000;
constexpr std::size_t sample_rows = 100;
constexpr std::size_t most_samples = 8;

std::string figures(const table::Column& column, bool exact, engine::Dialect dialect) {
  const std::string name = identifier(column.name);
  const bool is_ordered = column.type.is_number() || column.type.is_dated() || column.type.kind == table::Kind::time;
  return std::format("count({}), {}, {}, {}", name,
                     exact ? std::format("count(DISTINCT {})", name) : dialect(engine::phrase::distinct_estimate, name),
                     is_ordered ? std::format("min({0}), max({0})", name) : "NULL, NULL",
                     column.type.is_number() ? dialect.aggregate({"avg", name, column.type}) : "NULL");
}

table::Stats decoded(std::span<const engine::Cell> cells, std::uint64_t row_count, bool exact) {
  const std::uint64_t present = std::stoull(*cells[0]);
  return {.null_count = row_count - present,
          .distinct_count = std::min<std::uint64_t>(present, std::stoull(*cells[1])),
          .distinct_is_exact = exact,
          .min = cells[2],
          .max = cells[3],
          .mean = engine::to_number(cells[4])};
}

/// The row count, and then `selection`.
engine::Row one_row(const std::string& selection, const table::Table& table, engine::Engine& engine,
                    engine::Limits limits) {
  limits.rows = 1;
  return engine.run(std::format("SELECT count(*), {} FROM {}", selection, identifier(table.name)), limits).rows.at(0);
}

void add_samples(table::Table& table, engine::Engine& engine, const std::stop_token& stop) {
  std::vector<std::string> names;
  names.reserve(table.columns.size());
  for (const table::Column& column : table.columns) names.push_back(identifier(column.name));
  const auto head = engine.run(
      std::format("SELECT {} FROM {} LIMIT {}", base::join(names, ", "), identifier(table.name), sample_rows),
      survey_limits(sample_rows, stop));
  for (const engine::Row& row : head.rows) {
    for (std::size_t i = 0; i < row.size(); ++i) {
      auto& samples = table.columns[i].stats.samples;
      if (row[i] && samples.size() < most_samples && !std::ranges::contains(samples, *row[i]))
        samples.push_back(*row[i]);
    }
  }
}

bool has_few_cells(const table::Table& table) {
  return table.row_count_is == table::Count::exact &&
         table.row_count * table.columns.size() <= most_cells_counted_exactly;
}

void add_figures(table::Table& table, bool exact, engine::Engine& engine, const std::stop_token& stop) {
  // Each exact count keeps a hash table of its own, so a wide table is taken a few columns at a time.
  constexpr std::size_t columns_at_once = 16;
  for (std::span rest(table.columns); !rest.empty();) {
    const auto batch = rest.first(std::min(rest.size(), columns_at_once));
    rest = rest.subspan(batch.size());
    std::vector<std::string> selection;
    for (const table::Column& column : batch) selection.push_back(figures(column, exact, engine.dialect()));
    const engine::Row row = one_row(base::join(selection, ", "), table, engine, survey_limits(1, stop));
    table.row_count = std::stoull(*row[0]);
    for (std::size_t i = 0; i < batch.size(); ++i) {
      batch[i].stats = decoded(std::span(row).subspan(1 + i * figures_per_column), table.row_count, exact);
    }
  }
  for (table::Column& column : table.columns) {
    if (column.stats.distinct_count > table::most_listed_values * (exact ? 1 : 2)) continue;
    auto values = commonest_values(table, column, engine, survey_limits(table::most_listed_values + 1, stop)).values;
    if (values.size() > table::most_listed_values) continue;
    column.stats.distinct_count = values.size();
    column.stats.distinct_is_exact = true;
    column.stats.values = std::move(values);
  }
}

}  // namespace

engine::Limits survey_limits(std::size_t rows, const std::stop_token& stop) {
  return {.rows = rows, .timeout = std::chrono::minutes(10), .stop = stop};
}

void gather_statistics(table::Table& table, engine::Engine& engine, const std::stop_token& stop) {
  add_figures(table, has_few_cells(table), engine, stop);
  add_samples(table, engine, stop);
}

void tally_statistics(table::Table& parquet, engine::Embedded& engine, const std::stop_token& stop) {
  constexpr std::uint64_t cells_of_small_table = 2'500'000;  // About as many as a small text file has.
  auto tallied = engine.tally(parquet.name, parquet.row_count * parquet.columns.size() <= cells_of_small_table,
                              survey_limits(0, stop));
  table::Table rest{.name = parquet.name};
  for (std::size_t i = 0; i < parquet.columns.size(); ++i) {
    if (!tallied.at(i)) rest.columns.push_back(parquet.columns[i]);
  }
  add_figures(rest, has_few_cells(parquet), engine, stop);
  for (std::size_t i = 0, next = 0; i < parquet.columns.size(); ++i) {
    auto& stats = tallied[i];
    parquet.columns[i].stats = std::move(stats ? *stats : rest.columns[next++].stats);
  }
  add_samples(parquet, engine, stop);
}

table::Stats exact_statistics(const table::Table& table, const table::Column& column, engine::Engine& engine,
                              const engine::Limits& limits, Distinct distinct) {
  const bool exact = distinct == Distinct::counted;
  const engine::Row row = one_row(figures(column, exact, engine.dialect()), table, engine, limits);
  return decoded(std::span(row).subspan(1), std::stoull(*row[0]), exact);
}

std::uint64_t count_rows(const table::Table& table, engine::Engine& engine, const engine::Limits& limits) {
  return table.row_count_is == table::Count::exact ? table.row_count
                                                   : std::stoull(*one_row("0", table, engine, limits)[0]);
}

std::uint64_t count_distinct(const table::Table& table, const table::Column& column, engine::Engine& engine,
                             const engine::Limits& limits) {
  if (const auto census = table::take_census(table, column, {}, limits.stop)) return census->distinct_count;
  return exact_statistics(table, column, engine, limits).distinct_count;
}

Commonest commonest_values(const table::Table& table, const table::Column& column, engine::Engine& engine,
                           const engine::Limits& limits) {
  if (auto census = table::take_census(table, column, {limits.rows, limits.rows}, limits.stop)) {
    std::vector<table::ValueCount> values = std::move(census->repeated);
    for (std::string& value : census->least) {
      if (values.size() < limits.rows && !std::ranges::contains(values, value, &table::ValueCount::value))
        values.emplace_back(std::move(value), 1);
    }
    return {std::move(values), census->distinct_count};
  }
  const auto result = engine.run(std::format("SELECT {0}, count(*), count(*) OVER () FROM {1} WHERE {0} IS NOT NULL "
                                             "GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT {2}",
                                             identifier(column.name), identifier(table.name), limits.rows),
                                 limits);
  Commonest commonest;
  for (const engine::Row& row : result.rows) {
    commonest.values.push_back({*row[0], std::stoull(*row[1])});
    commonest.distinct_count = std::stoull(*row[2]);
  }
  return commonest;
}

}  // namespace sleuth::card
