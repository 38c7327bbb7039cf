// The words with which a row says that it sums others up.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "infer/cell.hpp"

namespace sleuth::read::layout {

inline constexpr std::size_t longest_label = 80;

/// Weakest first.
enum class Label : std::uint8_t {
  none,
  average,
  partial,  // "Total North", but also "Total Eclipse".
  total,    // "Total", "Grand total:", "Zwischensumme".
};

[[nodiscard]] Label label_of(std::string_view text);

struct LabelledRow {
  std::uint64_t row = 0;
  Label label = Label::none;
  std::string text;
};

/// Adds those of one column's `cells` that have a label. It is quick enough for every row of a large file.
/// A cell that starts and ends as a figure does (`infer::bounds_figure`) is never among them.
void find_labels(std::span<const infer::Cell> cells, std::vector<LabelledRow>& found);

}  // namespace sleuth::read::layout
