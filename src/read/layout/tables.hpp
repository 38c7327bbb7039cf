// Where each table of a source starts and ends.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "read/layout/layout.hpp"

namespace sleuth::read::layout {

/// The tables that `source` holds one below the other: nearly always one, and none if it is blank. A source of many
/// blocks is not read to its end for that: it gives one table, which `may_hold_more`.
[[nodiscard]] std::vector<Layout> find_layouts(Source& source, Batch& batch, const Options& options);

/// The tables of such a source, once it has been read and the blocks that have blank rows are known, in order.
[[nodiscard]] std::vector<Layout> find_stacked_layouts(Source& source, std::span<const std::size_t> blocks_with_gaps,
                                                       const Options& options);

}  // namespace sleuth::read::layout
