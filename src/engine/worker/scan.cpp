#include "engine/worker/scan.hpp"

#include <algorithm>
#include <atomic>
#include <format>
#include <ranges>

#include "base/error.hpp"
#include "engine/worker/column_reader.hpp"
#include "engine/worker/sieve.hpp"

namespace sleuth::engine::worker {
namespace {

using duckdb::ClientContext;
using duckdb::FunctionData;
using table::Kind;

struct Tables : duckdb::TableFunctionInfo {
  explicit Tables(const std::vector<table::Table>& tables) : all(tables) {}

  const std::vector<table::Table>& all;
};

struct Bound : FunctionData {
  explicit Bound(const table::Table& its_table) : table(its_table) {}

  [[nodiscard]] duckdb::unique_ptr<FunctionData> Copy() const override { return duckdb::make_uniq<Bound>(table); }
  [[nodiscard]] bool Equals(const FunctionData& other) const override { return &table == &other.Cast<Bound>().table; }

  const table::Table& table;
};

/// Shared by the threads of one scan. Each takes a run of blocks at a time, since DuckDB sets whole vectors aside for
/// a run, and a wide table's blocks have few rows.
struct Scan : duckdb::GlobalTableFunctionState {
  explicit Scan(const table::Table& table)
      : blocks(*table.blocks), run_length(1 + rows_in_run * blocks.block_count() / (table.row_count + 1)) {}

  [[nodiscard]] duckdb::idx_t MaxThreads() const override { return 1 + blocks.block_count() / run_length; }

  static constexpr std::size_t rows_in_run = 4096;
  const table::Blocks& blocks;
  std::size_t run_length;
  std::atomic<std::size_t> next_run = 0;
};

/// One thread's place. It reads the columns that are tested first, and the others only where some row has passed.
class Cursor : public duckdb::LocalTableFunctionState {
 public:
  Cursor(ClientContext& context, const duckdb::TableFunctionInitInput& input, Scan& scan) : scan_(scan) {
    for (const duckdb::column_t column : input.column_ids)
      readers_.emplace_back(input.bind_data->Cast<Bound>().table, column);
    sieves_.resize(readers_.size());
    if (!input.filters) return;
    for (const auto& [position, filter] : input.filters->filters) sieves_[position] = Sieve::all_of(context, *filter);
  }

  [[nodiscard]] std::size_t run() const { return batch_.block / scan_.run_length; }

  /// Leaves `output` empty after the last row.
  void fill(duckdb::DataChunk& output) {
    while (advance()) {
      const Kept kept = sifted(output);
      if (kept.count == 0) {
        output.Reset();
        continue;
      }
      for (std::size_t i = 0; i < readers_.size(); ++i) {
        if (sieves_[i].empty()) readers_[i].read(batch_, output.data[i]);
      }
      output.SetCardinality(batch_.count);
      if (kept.count < batch_.count) output.Slice(kept.rows, kept.count);
      return;
    }
  }

 private:
  bool advance() {
    batch_.first += batch_.count;
    while (batch_.first == rows_in_block_) {
      const bool run_goes_on = has_started_ && (batch_.block + 1) % scan_.run_length != 0;
      const std::size_t next = run_goes_on ? batch_.block + 1 : scan_.next_run++ * scan_.run_length;
      has_started_ = true;
      batch_.count = 0;
      if (next >= scan_.blocks.block_count()) return false;
      batch_ = {.block = next};
      rows_in_block_ = scan_.blocks.rows_in(next);
    }
    batch_.count = std::min<std::size_t>(STANDARD_VECTOR_SIZE, rows_in_block_ - batch_.first);
    return true;
  }

  Kept sifted(duckdb::DataChunk& output) {
    Kept kept{.count = batch_.count};
    for (std::size_t i = 0; i < readers_.size() && kept.count > 0; ++i) {
      if (sieves_[i].empty()) continue;
      readers_[i].read(batch_, output.data[i]);
      for (Sieve& sieve : sieves_[i]) sieve.sift(output.data[i], batch_.count, kept);
    }
    return kept;
  }

  Scan& scan_;
  std::vector<ColumnReader> readers_;
  std::vector<std::vector<Sieve>> sieves_;  // For each reader.
  bool has_started_ = false;
  Batch batch_;
  std::size_t rows_in_block_ = 0;
};

duckdb::LogicalType logical_type(const table::Type& type) {
  using enum duckdb::LogicalTypeId;
  switch (type.kind) {
    case Kind::decimal:
      return duckdb::LogicalType::DECIMAL(18, static_cast<std::uint8_t>(type.scale));
    case Kind::boolean:
      return BOOLEAN;
    case Kind::integer:
      return BIGINT;
    case Kind::real:
      return DOUBLE;
    case Kind::date:
      return DATE;
    case Kind::timestamp:
      return TIMESTAMP;
    case Kind::time:
      return TIME;
    default:
      return VARCHAR;
  }
}

duckdb::unique_ptr<FunctionData> bind(ClientContext&, duckdb::TableFunctionBindInput& input,
                                      duckdb::vector<duckdb::LogicalType>& types, duckdb::vector<std::string>& names) {
  const table::Table& table = input.info->Cast<Tables>().all.at(input.inputs[0].GetValue<std::uint64_t>());
  for (const table::Column& column : table.columns) {
    names.push_back(std::format("c{}", names.size()));
    types.push_back(logical_type(column.type));
  }
  return duckdb::make_uniq<Bound>(table);
}

/// With a column's range, DuckDB groups by it without hashing, and sorts and adds it in fewer bits.
duckdb::unique_ptr<duckdb::BaseStatistics> statistics(ClientContext&, const FunctionData* bound,
                                                      duckdb::column_t position) {
  const table::Column& column = bound->Cast<Bound>().table.columns.at(position);
  if (column.stats.distinct_count == 0) return nullptr;  // None were gathered, or there are no values.
  const duckdb::LogicalType type = logical_type(column.type);
  auto known = duckdb::BaseStatistics::CreateUnknown(type);
  if (column.stats.null_count == 0) known.Set(duckdb::StatsInfo::CANNOT_HAVE_NULL_VALUES);
  known.SetDistinctCount(column.stats.distinct_count);
  if (column.stats.min && column.stats.max && column.type.kind != Kind::real) {
    duckdb::NumericStats::SetMin(known, duckdb::Value(*column.stats.min).DefaultCastAs(type));
    duckdb::NumericStats::SetMax(known, duckdb::Value(*column.stats.max).DefaultCastAs(type));
  }

  return known.ToUnique();
}

void scan_rows(ClientContext&, duckdb::TableFunctionInput& input, duckdb::DataChunk& output) try {
  input.local_state->Cast<Cursor>().fill(output);
} catch (const base::Error& error) {
  throw duckdb::Exception(duckdb::ExceptionType::IO, std::format("{}{}\n{}", scan_failure, error.what(), error.hint));
}

}  // namespace

void register_scan(const Database& database, const std::vector<table::Table>& tables) {
  using duckdb::unique_ptr;
  duckdb::TableFunction function("sleuth_scan", {duckdb::LogicalType::BIGINT}, scan_rows, bind);
  function.function_info = duckdb::make_shared_ptr<Tables>(tables);
  function.projection_pushdown = true;
  function.filter_pushdown = true;
  function.statistics = statistics;
  function.cardinality = [](ClientContext&, const FunctionData* bound) {
    const std::uint64_t rows = bound->Cast<Bound>().table.row_count;
    return duckdb::make_uniq<duckdb::NodeStatistics>(rows, rows);
  };
  function.init_global = [](ClientContext&,
                            duckdb::TableFunctionInitInput& input) -> unique_ptr<duckdb::GlobalTableFunctionState> {
    return duckdb::make_uniq<Scan>(input.bind_data->Cast<Bound>().table);
  };
  function.init_local = [](duckdb::ExecutionContext& context, duckdb::TableFunctionInitInput& input,
                           duckdb::GlobalTableFunctionState* scan) -> unique_ptr<duckdb::LocalTableFunctionState> {
    return duckdb::make_uniq<Cursor>(context.client, input, scan->Cast<Scan>());
  };
  // Knowing where its rows belong, DuckDB can keep their order on many threads.
  function.get_partition_data = [](ClientContext&, duckdb::TableFunctionGetPartitionInput& input) {
    return duckdb::OperatorPartitionData(input.local_state->Cast<Cursor>().run());
  };
  duckdb::ExtensionLoader(*database.context().db, "sleuth").RegisterFunction(std::move(function));
}

}  // namespace sleuth::engine::worker
