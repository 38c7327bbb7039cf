// What the data tools share: choosing the table, running a bounded query, and keeping notes.
#pragma once

#include <cstddef>
#include <stop_token>
#include <string>
#include <vector>

#include "base/json.hpp"
#include "card/dataset.hpp"
#include "ops/parameters.hpp"

namespace sleuth::ops {

/// An envelope holds at most this many rows or values.
inline constexpr std::size_t most_rows = 1000;

/// The table's row count under `key`, with `KEY_is_estimate` or `KEY_is_lower_bound` where it is not exact.
[[nodiscard]] base::Json row_count_as(const std::string& key, const table::Table& table);

/// One call of a data tool.
class Job {
 public:
  Job(const card::Dataset& tables, const Arguments& given, const std::stop_token& stop);

  /// The only table. Throws a usage Error if there are several.
  [[nodiscard]] const table::Table& table() const;
  /// That table as a statement names it.
  [[nodiscard]] std::string from() const;

  /// Runs the statement whose result the tool gives, exporting it if asked, and cuts the result to an envelope's size.
  engine::Result run(const std::string& sql);
  /// Only cuts.
  [[nodiscard]] engine::Result fitted(engine::Result result);
  /// Whether the tool may work from the table's blocks, which is quicker than SQL.
  [[nodiscard]] bool may_skip_engine() const { return table().blocks && !arguments.has("export"); }
  /// A value for the envelope, cut and marked if it is very long.
  [[nodiscard]] base::Json value(engine::Cell cell, const table::Type& type);
  /// Notes the nearest real values for each one that `sql` looks for and no row has.
  void explain_no_match(const std::string& sql);

  void note(std::string text) { notes_.push_back(std::move(text)); }
  /// `exported` and `notes`, where there is something to say.
  [[nodiscard]] base::Json remarks() const;

  const card::Dataset& dataset;
  const Arguments& arguments;
  engine::Limits limits;

 private:
  void shorten(engine::Cell& cell);

  std::vector<std::string> notes_;
  std::size_t cells_cut_ = 0;
  base::Json exported_;
};

}  // namespace sleuth::ops
