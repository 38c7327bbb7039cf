#pragma once

#include <mutex>
#include <set>
#include <string>
#include <vector>

#include "engine/embedded.hpp"
#include "engine/engine.hpp"
#include "engine/trino/coordinator.hpp"
#include "table/table.hpp"

namespace sleuth::engine {
namespace trino {
class Session;
}

/// One schema of a Trino cluster. Trouble with the cluster itself is a `failed` Error.
class Trino final : public Engine {
 public:
  /// No query gets longer than `timeout`, whatever its own limits say.
  Trino(trino::Address address, std::chrono::duration<double> timeout);

  /// Gives the engine the tables that statements may read, once, before any is run.
  void attach(std::vector<table::Table> tables) { tables_ = std::move(tables); }

  [[nodiscard]] Dialect dialect() const override { return {.is_trino = true}; }
  Result run(const std::string& sql, const Limits& limits) override;
  Result write(const std::string& sql, ExportFormat format, int descriptor, const Limits& limits) override;
  /// The tree is DuckDB's, and empty for the few statements that only Trino can parse.
  base::Json parse(const std::string& sql, const Limits& limits) override;

  /// Runs a statement of sleuth's own, unjudged, and counts no further than one row past `limits.rows`.
  [[nodiscard]] Result inspect(const std::string& sql, const Limits& limits) const;
  /// Writes the first `limits.rows` rows of a table as Parquet, or fewer if they are large or the table cannot be read
  /// without a filter. Returns whether that is all of them.
  bool write_sample(const table::Table& table, int descriptor, const Limits& limits) const;

 private:
  [[nodiscard]] Limits capped(Limits limits) const;
  /// `sql` without a closing semicolon, once Trino has judged it.
  std::string admitted(trino::Session& session, const std::string& sql);

  trino::Coordinator coordinator_;
  std::chrono::duration<double> timeout_;
  std::vector<table::Table> tables_;
  Embedded parser_;
  std::mutex mutex_;
  std::set<std::string> admitted_;
};

}  // namespace sleuth::engine
