#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "engine/worker/duckdb_classes.hpp"

namespace sleuth::engine::worker {

/// The rows of a batch that are still in question.
struct Kept {
  duckdb::SelectionVector rows;  // Unset while that is all of them.
  duckdb::idx_t count = 0;
};

/// A test of one column that DuckDB leaves to the scan, for one thread. A list of texts is tested once, not each row.
class Sieve {
 public:
  /// A sieve for each of the tests that make up `filter`, which must outlive them.
  [[nodiscard]] static std::vector<Sieve> all_of(duckdb::ClientContext& context, const duckdb::TableFilter& filter);

  void sift(duckdb::Vector& values, std::size_t count, Kept& kept);

 private:
  Sieve(duckdb::ClientContext& context, const duckdb::TableFilter& filter);

  void test_each(duckdb::Vector& values, std::size_t count, Kept& kept) const;

  const duckdb::TableFilter* filter_;
  duckdb::unique_ptr<duckdb::TableFilterState> state_;
  std::string list_id_;
  std::vector<std::uint8_t> passes_;  // For each text in that list.
};

}  // namespace sleuth::engine::worker
