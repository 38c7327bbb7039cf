// What a cluster says of its tables without scanning them.
#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "engine/trino.hpp"

namespace sleuth::card::lake {

/// A table of up to this many rows is read whole for its card. Of a longer one, these are the sample.
inline constexpr std::size_t sample_rows = 20'000;

/// The cluster's own statistics of a column, which may be stale.
struct ColumnFigures {
  std::optional<double> distinct;
  std::optional<double> null_share;
  engine::Cell least;
  engine::Cell most;
};
using Figures = std::map<std::string, ColumnFigures>;  // By column name.

/// The tables and views that `inputs` name, with their columns. If `only` is set, just that one.
[[nodiscard]] std::vector<table::Table> list_tables(const engine::Trino& engine, const std::vector<std::string>& inputs,
                                                    const std::string& only, const std::stop_token& stop);

/// Sets the table's row count: exactly if it is no longer than a sample, else from the statistics, which it returns.
Figures take_size(table::Table& table, const engine::Trino& engine, const std::stop_token& stop);

}  // namespace sleuth::card::lake
