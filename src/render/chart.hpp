#pragma once

#include <string>

#include "ask/answer.hpp"
#include "render/style.hpp"

namespace sleuth::render {

/// A titled chart in text: blocks for bars, Braille dots for lines and scatters. It reads without colour too.
[[nodiscard]] std::string draw(const ask::Chart& chart, const Style& style);

[[nodiscard]] std::string draw_bars(const ask::Chart& chart, const Style& style);
[[nodiscard]] std::string draw_plot(const ask::Chart& chart, const Style& style);

/// The colour of the series or bar called `name`, which is in series number `series`. A highlight dims the others.
[[nodiscard]] Ink ink_of(const ask::Chart& chart, std::size_t series, const std::string& name);

}  // namespace sleuth::render
