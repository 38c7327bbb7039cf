#pragma once

#include <filesystem>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <stop_token>
#include <string>
#include <vector>

#include "card/joins.hpp"
#include "engine/embedded.hpp"
#include "read/load.hpp"
#include "table/table.hpp"

namespace sleuth::card {

class Lake;

struct Sources {
  std::vector<std::string> inputs;  // Paths, globs, folders or "-"; or Trino addresses.
  read::Options reading;
  std::string table;       // If set, the one table or sheet to keep.
  bool will_query = true;  // Starts the engine while the files are read, instead of at the first query.
  read::Caching caching = read::Caching::off;
  std::chrono::duration<double> timeout = engine::Limits{}.timeout;  // On a cluster, of sleuth's own queries too.
  read::Wanted wanted;
};

/// The tables that a command works on, with their engine. Safe to use from many threads.
class Dataset {
 public:
  /// Reads the sources. Throws an Error if one cannot be read.
  explicit Dataset(const Sources& sources, const read::Watch& watch = {});
  ~Dataset();

  /// Names, types, row counts and notes. A Parquet table's `stats` are empty here.
  [[nodiscard]] const std::vector<table::Table>& tables() const { return tables_; }
  /// The same tables with every column's `stats`, which for Parquet cost a scan on first use.
  [[nodiscard]] const std::vector<table::Table>& profiled_tables(const std::stop_token& stop = {}) const;
  /// How the tables can be joined, best first. Worked out on first use.
  [[nodiscard]] const std::vector<Join>& joins(const std::stop_token& stop = {}) const;
  [[nodiscard]] engine::Engine& engine() const;
  [[nodiscard]] engine::Dialect dialect() const { return engine().dialect(); }

  /// On a cluster, a long table's statistics are `from_sample`. This scans those of `columns` that are. Then
  /// `profiled_tables` and `joins` give new vectors, and the old ones stay valid.
  void measure(const std::set<ColumnId>& columns, const std::stop_token& stop) const;
  /// The same tables and columns for a look that must not scan a cluster: their first rows, or else this dataset.
  [[nodiscard]] const Dataset& sample(const std::stop_token& stop) const;

  /// Writes the whole result of `sql` to `path` as CSV, JSONL or Parquet, by its extension: atomically, and never
  /// over an input. Returns what running it would.
  engine::Result export_to(const std::filesystem::path& path, const std::string& sql,
                           const engine::Limits& limits) const;
  /// Throws an Error if `path` is one of the files that were read.
  void require_not_an_input(const std::filesystem::path& path) const;

 private:
  std::unique_ptr<Lake> lake_;  // If the tables are on a cluster.
  std::unique_ptr<engine::Embedded> engine_;
  std::vector<table::Table> tables_;
  std::vector<std::filesystem::path> files_;
  read::Caching caching_;
  mutable std::mutex mutex_;
  mutable std::optional<std::vector<table::Table>> profiled_;
  mutable std::optional<std::vector<Join>> joins_;
};

/// Throws a usage Error unless `export_to` knows the extension of `path`.
engine::ExportFormat export_format(const std::filesystem::path& path);

[[nodiscard]] std::vector<std::string> table_names(const std::vector<table::Table>& tables);

}  // namespace sleuth::card
