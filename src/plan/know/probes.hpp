// Facts that the statistics do not hold, asked of the engine when a reading depends on them.
#pragma once

#include <map>
#include <stop_token>
#include <string>

#include "engine/result.hpp"
#include "plan/know/catalog.hpp"

namespace sleuth::plan {

/// Serves one question, and runs no query twice.
class Probes {
 public:
  Probes(const Catalog& catalog, std::stop_token stop) : catalog_(catalog), stop_(std::move(stop)) {}

  /// Whether rows that agree on `one` agree on `other`, a column of the same table.
  bool determines(ColumnId one, ColumnId other);
  bool is_mostly_negative(ColumnId column);
  /// The first thousand rows of a result.
  const engine::Result& run(const std::string& sql);

 private:
  bool holds(const std::string& sql);

  const Catalog& catalog_;
  std::stop_token stop_;
  std::map<std::string, engine::Result> results_;
};

}  // namespace sleuth::plan
