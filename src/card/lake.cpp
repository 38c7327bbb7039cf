#include "card/lake.hpp"

#include <algorithm>
#include <format>

#include "base/parallel.hpp"
#include "base/text.hpp"
#include "card/statistics.hpp"
#include "engine/sql.hpp"

namespace sleuth::card {
namespace {

using base::Error;
using base::Fault;
using engine::identifier;
using table::Count;

constexpr double least_overlap = 0.5;
constexpr std::size_t fewest_rows_each = 5;

engine::trino::Address schema_of(const Sources& sources) {
  if (!std::ranges::all_of(sources.inputs, engine::trino::is_address)) {
    throw Error(Fault::usage, "files cannot be used together with a Trino address",
                "use --export to get a result from Trino as a file");
  }
  const auto first = engine::trino::parse_address(sources.inputs.front());
  for (const std::string& input : sources.inputs) {
    if (!first.shares_schema_with(engine::trino::parse_address(input)))
      throw Error(Fault::usage, "the Trino addresses differ in more than their tables", "use one schema at a time");
  }
  if (sources.reading != read::Options{})
    throw Error(Fault::usage, "options for reading files do not apply to Trino", "leave them out, and cast in SQL");
  return first;
}

void widen(engine::Cell& end, const engine::Cell& other, const table::Type& type, bool upward) {
  if (!other || !(type.is_number() || type.kind == table::Kind::date)) return;
  const auto order = type.is_number() ? engine::to_number(other) <=> engine::to_number(end) : other <=> end;
  if (!end || (upward ? order > 0 : order < 0)) end = other;
}

/// What a sample of `sampled` rows suggests of all `rows`.
table::Stats extrapolated(table::Stats stats, const table::Type& type, std::uint64_t sampled, std::uint64_t rows,
                          const lake::ColumnFigures& figures) {
  const double factor = sampled == 0 ? 1 : static_cast<double>(rows) / static_cast<double>(sampled);
  const auto scaled = [&](std::uint64_t count) {
    return static_cast<std::uint64_t>(static_cast<double>(count) * factor);
  };
  const bool never_repeats = stats.distinct_count * 100 >= (sampled - stats.null_count) * 96;
  // Scaled up, a few cells would pass for categories or a range, which a model may be shown.
  if (sampled - stats.null_count < fewest_rows_each * stats.values.size()) stats.values.clear();
  if (sampled - stats.null_count < fewest_rows_each) stats.min = stats.max = std::nullopt;
  stats.from_sample = true;
  stats.distinct_is_exact = false;
  stats.null_count = scaled(stats.null_count);
  if (figures.null_share > 0)
    stats.null_count = static_cast<std::uint64_t>(*figures.null_share * static_cast<double>(rows));
  stats.null_count = std::min(stats.null_count, rows);
  if (figures.distinct) {
    stats.distinct_count = std::max(stats.distinct_count, static_cast<std::uint64_t>(*figures.distinct));
  } else if (never_repeats) {
    stats.distinct_count = scaled(stats.distinct_count);
  }
  for (table::ValueCount& entry : stats.values) entry.count = scaled(entry.count);
  widen(stats.min, figures.least, type, false);
  widen(stats.max, figures.most, type, true);
  return stats;
}

}  // namespace

Lake::Lake(const Sources& sources, const std::stop_token& stop)
    : engine_(schema_of(sources), sources.timeout),
      tables_(lake::list_tables(engine_, sources.inputs, sources.table, stop)),
      figures_(tables_.size()) {
  base::in_parallel(tables_.size(), stop, [&](std::size_t t, std::size_t /*worker*/) {
    figures_[t] = lake::take_size(tables_[t], engine_, stop);
  });
  engine_.attach(tables_);
}

const Dataset& Lake::sample(const std::stop_token& stop) {
  const std::scoped_lock lock(mutex_);
  if (sample_) return *sample_;
  Sources files{.inputs = std::vector<std::string>(tables_.size())};
  is_whole_.assign(tables_.size(), 0);
  base::in_parallel(tables_.size(), stop, [&](std::size_t t, std::size_t /*worker*/) {
    const auto folder = folder_.path() / std::to_string(t);
    std::filesystem::create_directories(folder);
    files.inputs[t] = folder / (base::clip(base::snake_case(tables_[t].name), 60) + ".parquet");
    base::AtomicFile file(files.inputs[t]);
    is_whole_[t] = engine_.write_sample(tables_[t], file.descriptor(), survey_limits(lake::sample_rows, stop)) ? 1 : 0;
    file.commit();
  });
  sample_ = std::make_unique<const Dataset>(files, read::Watch{.stop = stop});
  return *sample_;
}

std::vector<table::Table> Lake::profile(const std::stop_token& stop) {
  const auto& samples = sample(stop).profiled_tables(stop);
  std::vector<table::Table> tables = tables_;
  for (std::size_t t = 0; t < tables.size(); ++t) {
    table::Table& table = tables[t];
    const bool is_whole = is_whole_[t] != 0;
    if (is_whole || counted_.contains(t)) {
      table.row_count = is_whole ? samples[t].row_count : counted_.at(t);
      table.row_count_is = Count::exact;
    }
    for (std::size_t c = 0; c < table.columns.size(); ++c) {
      table::Column& column = table.columns[c];
      const table::Stats& seen = samples[t].columns[c].stats;
      column.stats = is_whole                     ? seen
                     : measured_.contains({t, c}) ? measured_.at({t, c})
                                                  : extrapolated(seen, column.type, samples[t].row_count,
                                                                 table.row_count, figures_[t][column.name]);
      column.stats.samples = seen.samples;
    }
  }
  return tables;
}

const std::vector<table::Table>& Lake::profiled_tables(const std::stop_token& stop) {
  const std::scoped_lock lock(mutex_);
  if (profiles_.empty()) profiles_.push_back(profile(stop));
  return profiles_.back();
}

void Lake::measure(const std::set<ColumnId>& columns, const std::stop_token& stop) {
  const std::scoped_lock lock(mutex_);
  std::map<std::size_t, std::vector<std::size_t>> wanted;
  for (const ColumnId id : columns) {
    const table::Column& column = profiled_tables(stop)[id.table].columns[id.column];
    if (column.stats.from_sample && column.type.kind != table::Kind::other && column.type.kind != table::Kind::list)
      wanted[id.table].push_back(id.column);
  }
  for (const auto& [table, its_columns] : wanted) {
    measure_in(table, its_columns, stop);
    profiles_.push_back(profile(stop));
  }
}

void Lake::measure_in(std::size_t table, const std::vector<std::size_t>& columns, const std::stop_token& stop) {
  table::Table part = tables_[table];
  part.columns.clear();
  for (const std::size_t c : columns) part.columns.push_back(tables_[table].columns[c]);
  gather_statistics(part, engine_, stop);
  counted_[table] = part.row_count;
  for (std::size_t i = 0; i < columns.size(); ++i) measured_[{table, columns[i]}] = part.columns[i].stats;
}

double Lake::overlap(const Join& join, const std::stop_token& stop) {
  if (const auto known = overlaps_.find({join.from, join.to}); known != overlaps_.end()) return known->second;
  const auto values_of = [&](ColumnId id) {
    return std::format("SELECT {0} AS v FROM {1} WHERE {0} IS NOT NULL",
                       identifier(tables_[id.table].columns[id.column].name), identifier(tables_[id.table].name));
  };
  // Sums rely on `to` being unique, so a repeated value there counts as no overlap.
  const std::string sql = std::format(
      "SELECT if(max(times) > 1, 0, CAST(count_if(is_ours AND times = 1) AS DOUBLE) / nullif(count_if(is_ours), 0)) "
      "FROM (SELECT v, count(*) AS times FROM ({}) GROUP BY v) "
      "FULL JOIN (SELECT DISTINCT v, true AS is_ours FROM ({} LIMIT {})) USING (v)",
      values_of(join.to), values_of(join.from), 10 * lake::sample_rows);
  const engine::Result result = engine_.inspect(sql, survey_limits(1, stop));
  return overlaps_[{join.from, join.to}] = engine::to_number(result.rows.at(0).at(0)).value_or(0);
}

const std::vector<Join>& Lake::joins(const std::stop_token& stop) {
  const std::scoped_lock lock(mutex_);
  if (!joins_.empty() && measured_when_joined_ == measured_.size()) return joins_.back();
  if (tables_.size() < 2) return joins_.emplace_back();
  if (!sample_joins_) {
    auto samples = sample(stop).profiled_tables(stop);
    for (std::size_t t = 0; t < samples.size(); ++t) {
      for (table::Column& column : samples[t].columns) column.stats.from_sample = is_whole_[t] == 0;
    }
    sample_joins_ = find_joins(samples, sample(stop).engine(), stop);
  }
  std::vector<Join> joins;
  for (Join join : *sample_joins_) {
    join.is_estimate = is_whole_[join.from.table] == 0 || is_whole_[join.to.table] == 0;
    if (join.to_is_unique && measured_.contains(join.to)) join.overlap = overlap(join, stop);
    if (is_whole_[join.from.table] == 0) {
      // Rows beyond those that were compared may repeat a value, or find no match.
      join.from_is_unique = false;
      join.overlap = std::min(join.overlap, 0.99);
    }
    if (join.overlap >= least_overlap) joins.push_back(join);
  }
  measured_when_joined_ = measured_.size();
  return joins_.emplace_back(std::move(joins));
}

}  // namespace sleuth::card
