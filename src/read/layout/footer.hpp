#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "read/layout/layout.hpp"

namespace sleuth::read::layout {

/// How many of the last of `rows`, none of which is blank, are notes under the table and not part of it.
[[nodiscard]] std::size_t count_footer_rows(const Layout& layout, Batch& batch, std::span<const std::uint32_t> rows);

}  // namespace sleuth::read::layout
