// One reading of a table's blocks into columns.
#pragma once

#include <cstddef>
#include <cstdint>
#include <exception>
#include <span>
#include <vector>

#include "read/columns.hpp"
#include "read/layout/labels.hpp"
#include "read/layout/select.hpp"
#include "read/part.hpp"
#include "read/settings.hpp"
#include "table/writer.hpp"

namespace sleuth::read {

/// One block of one part.
struct Job {
  // What is asked.
  const Part* part = nullptr;
  std::size_t block = 0;
  bool is_last = false;                 // No later block of the part has a row.
  std::vector<std::uint32_t> left_out;  // Ascending, among the rows that are otherwise data.

  // What was found.
  layout::Findings findings;
  std::vector<layout::LabelledRow> labelled;
};

/// Thrown when it takes the columns that were not wanted to tell which rows are data.
struct NeedsAllColumns : std::exception {};

class Conversion {
 public:
  /// `jobs` are in the table's order, and must outlive it.
  Conversion(std::span<Job> jobs, const Settings& settings, const Wanted& wanted, const Watch& watch);

  /// Converts every block, and again in part wherever a later one changed how a column is read.
  /// Returns the table's columns, rows and values, and the notes on its columns. It reads the columns that are not
  /// wanted too if a wanted one borrows from them.
  [[nodiscard]] table::Table run();
  [[nodiscard]] std::size_t rows_of(std::size_t job) const { return places_[job].rows; }

 private:
  struct Worker;

  void pass(std::span<const std::size_t> jobs);
  void convert(std::size_t index, Worker& worker);
  void select(Job& job, Worker& worker) const;
  void match_columns(std::size_t index, Worker& worker);
  [[nodiscard]] std::vector<std::size_t> stale_jobs() const;
  [[nodiscard]] table::Table finish();

  std::span<Job> jobs_;
  const Settings& settings_;
  const Watch& watch_;
  std::uint64_t size_;
  Columns columns_;
  Columns::Column* source_column_;
  table::Writer writer_;
  std::vector<table::BlockPlaces> places_;
  std::vector<std::vector<std::uint32_t>> versions_;  // Of each job's chunks; zero where it has none.
};

}  // namespace sleuth::read
