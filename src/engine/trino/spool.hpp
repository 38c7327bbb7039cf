#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <vector>

#include "engine/engine.hpp"
#include "table/packer.hpp"
#include "table/writer.hpp"

namespace sleuth::engine::trino {

/// Rows from the cluster, kept on disk as text until the embedded engine writes them out as it would its own.
class Spool {
 public:
  void add(Row row);
  [[nodiscard]] std::uint64_t rows() const { return rows_; }
  [[nodiscard]] std::uint64_t bytes() const { return bytes_; }

  /// Once, after the last row. Structures, maps and lists of them are written as JSON.
  Result write(const std::vector<Field>& schema, ExportFormat format, int descriptor, const Limits& limits);

 private:
  void pack();

  table::Writer writer_{std::numeric_limits<std::uint32_t>::max(), {}};
  std::vector<table::BlockPlaces> blocks_;
  std::vector<Row> waiting_;
  std::uint64_t rows_ = 0;
  std::uint64_t bytes_ = 0;
  std::uint64_t packed_bytes_ = 0;
};

}  // namespace sleuth::engine::trino
