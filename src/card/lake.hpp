// The card of tables on a Trino cluster, from its catalog, its statistics and the first rows of each table.
#pragma once

#include <cstddef>
#include <list>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <stop_token>
#include <vector>

#include "base/file.hpp"
#include "card/dataset.hpp"
#include "card/lake/catalog.hpp"
#include "engine/trino.hpp"

namespace sleuth::card {

/// Does for a Dataset what its members of the same names promise.
class Lake {
 public:
  /// Throws a usage Error unless the sources are all in one schema.
  Lake(const Sources& sources, const std::stop_token& stop);

  engine::Trino& engine() { return engine_; }
  [[nodiscard]] const std::vector<table::Table>& tables() const { return tables_; }

  const Dataset& sample(const std::stop_token& stop);
  const std::vector<table::Table>& profiled_tables(const std::stop_token& stop);
  const std::vector<Join>& joins(const std::stop_token& stop);
  void measure(const std::set<ColumnId>& columns, const std::stop_token& stop);

 private:
  [[nodiscard]] std::vector<table::Table> profile(const std::stop_token& stop);
  void measure_in(std::size_t table, const std::vector<std::size_t>& columns, const std::stop_token& stop);
  [[nodiscard]] double overlap(const Join& join, const std::stop_token& stop);

  engine::Trino engine_;
  std::vector<table::Table> tables_;
  std::vector<lake::Figures> figures_;  // One for each table.

  std::recursive_mutex mutex_;
  base::TempFolder folder_;
  std::unique_ptr<const Dataset> sample_;
  std::vector<char> is_whole_;  // Whether each table's sample is all of it.
  std::optional<std::vector<Join>> sample_joins_;
  std::map<std::size_t, std::uint64_t> counted_;
  std::map<ColumnId, table::Stats> measured_;
  std::map<std::pair<ColumnId, ColumnId>, double> overlaps_;
  // Each measurement adds an edition, and those who hold an earlier one may go on reading it.
  std::list<std::vector<table::Table>> profiles_;
  std::list<std::vector<Join>> joins_;
  std::size_t measured_when_joined_ = 0;
};

}  // namespace sleuth::card
