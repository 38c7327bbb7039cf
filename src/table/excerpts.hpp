#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "table/format.hpp"

namespace sleuth::table {

/// Reads the passage at `offset` of `source`, in which each of `excerpts` then has its value at its start. Throws an
/// Error if those are no longer the values that were packed.
[[nodiscard]] std::shared_ptr<const char[]> read_passage(int source, std::int64_t offset, const format::Excerpts& all,
                                                         std::span<const format::Excerpt> excerpts);

}  // namespace sleuth::table
