#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "table/table.hpp"

namespace sleuth::table {

/// Which values a column holds, and which of them more than once, as a bit for each value in its range. That is many
/// times quicker than the engine's hash tables.
class Census {
 public:
  /// Of one of the table's own columns. Nothing without blocks, or unless it has integers, decimals or dates that lie
  /// close together.
  [[nodiscard]] static std::optional<Census> of(const Table& table, const Column& column);

  [[nodiscard]] std::uint64_t distinct_count() const;
  /// The least of the values, up to `most` of them, as they are stored.
  [[nodiscard]] std::vector<std::int64_t> values(std::size_t most) const { return first_marked(seen_, most); }
  /// The same of those that stand in several rows.
  [[nodiscard]] std::vector<std::int64_t> repeated(std::size_t most) const { return first_marked(repeated_, most); }

 private:
  [[nodiscard]] std::vector<std::int64_t> first_marked(const std::vector<std::uint64_t>& marks, std::size_t most) const;

  std::int64_t least_ = 0;
  std::vector<std::uint64_t> seen_;
  std::vector<std::uint64_t> repeated_;
};

}  // namespace sleuth::table
