#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <mutex>
#include <span>
#include <string>
#include <vector>

#include "infer/reading.hpp"
#include "table/packer.hpp"
#include "table/tally.hpp"

namespace sleuth::infer {

/// One thread's buffers.
struct Workspace {
  table::Values values;
  table::Packer packer;
  table::Digest digest;  // Of the latest chunk.
};

/// Types a column from all of its cells, which many threads may hand it block by block. Each block is converted at
/// once, by the best reading so far. When a later cell changes the reading the version goes up and the statistics start
/// afresh, so every block of an older version must be added again.
class ColumnTyper {
 public:
  ColumnTyper(const Context& context, std::size_t exact_distinct_up_to);

  /// Packs the cells as the next chunk of the workspace's packer. Returns the version that it holds, which is never 0.
  std::uint32_t add(std::span<const Cell> cells, Workspace& workspace);

  [[nodiscard]] const Context& context() const { return context_; }

  // The rest is for when no `add` is running.

  /// Decides again, knowing what the table's other columns have settled.
  void learn_from(const Context& table);

  [[nodiscard]] std::uint32_t version() const { return version_; }
  [[nodiscard]] const Evidence& evidence() const { return evidence_; }
  /// The column's type, unit and statistics, but for its samples.
  [[nodiscard]] table::Column column(std::uint64_t row_count) const;
  [[nodiscard]] std::vector<table::Note> notes(const std::string& name) const;

 private:
  struct State {
    Evidence evidence;
    Reading reading;
    std::uint32_t version = 0;
    bool lists_values = true;
  };

  /// Adds what `cells` show to the evidence.
  State survey(std::span<const Cell> cells, Evidence evidence);
  void decide_again();

  Context context_;
  std::size_t exact_distinct_up_to_;
  std::mutex mutex_;
  Evidence evidence_;
  Reading reading_;
  std::atomic<std::uint32_t> version_ = 1;
  table::Tally tally_;
  std::uint64_t refused_ = 0;
};

}  // namespace sleuth::infer
