// "Run this SELECT under these limits."
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <stop_token>
#include <string>

#include "base/error.hpp"
#include "base/json.hpp"
#include "engine/dialect.hpp"
#include "engine/result.hpp"

namespace sleuth::engine {

struct Limits {
  std::size_t rows = 50;  // Rows kept; the rest are counted.
  std::chrono::duration<double> timeout{30};
  std::stop_token stop;

  /// Of a query that starts now.
  [[nodiscard]] std::chrono::steady_clock::time_point deadline() const;
};

[[nodiscard]] base::Error out_of_time(const Limits& limits);

enum class ExportFormat { csv, jsonl, parquet };

/// All SQL is untrusted: one SELECT over the engine's tables runs, and anything else is refused.
/// Safe to call from many threads. A failed call leaves the engine usable. Errors are `bad_query` (the message can
/// quote a cell), `stopped` or `cancelled`.
class Engine {
 public:
  virtual ~Engine() = default;

  [[nodiscard]] virtual Dialect dialect() const = 0;
  virtual Result run(const std::string& sql, const Limits& limits) = 0;
  /// Writes the whole result to `descriptor`, an empty file that it may also read, and returns what `run` would.
  virtual Result write(const std::string& sql, ExportFormat format, int descriptor, const Limits& limits) = 0;
  /// Checks and binds `sql` without running it. Returns the statement (`{node}`) as `json_serialize_sql` has it.
  virtual base::Json parse(const std::string& sql, const Limits& limits) = 0;
};

}  // namespace sleuth::engine
