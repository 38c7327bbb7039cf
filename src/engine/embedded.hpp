#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "engine/engine.hpp"
#include "table/table.hpp"

namespace sleuth::engine {

/// DuckDB in confined child processes: one for each query in flight, kept for the next, and replaced after a crash.
class Embedded final : public Engine {
 public:
  Embedded();
  ~Embedded() override;

  /// Starts a process now, so that it is ready by the time the tables are.
  void warm_up();
  /// Gives the engine its tables, once, before any query. Fills in a Parquet table's columns and row count.
  void attach(std::vector<table::Table>& tables, const std::stop_token& stop);
  /// The statistics of each column of a Parquet table, but for samples; nothing for one whose type or values take SQL.
  /// `is_small` is as for `table::exact_distinct_up_to`.
  std::vector<std::optional<table::Stats>> tally(const std::string& table, bool is_small, const Limits& limits);

  [[nodiscard]] Dialect dialect() const override { return {}; }
  Result run(const std::string& sql, const Limits& limits) override;
  Result write(const std::string& sql, ExportFormat format, int descriptor, const Limits& limits) override;
  base::Json parse(const std::string& sql, const Limits& limits) override;
  /// As `parse`, for a statement that another engine will run: it is neither checked nor bound.
  base::Json tree_of(const std::string& sql, const Limits& limits);

 private:
  struct Pool;
  std::unique_ptr<Pool> pool_;
};

}  // namespace sleuth::engine
