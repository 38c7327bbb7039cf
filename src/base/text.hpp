// Small operations on UTF-8 text. Invalid bytes never make one of them fail.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace sleuth::base {

[[nodiscard]] std::string_view trim(std::string_view text);
[[nodiscard]] std::vector<std::string> split(std::string_view text, char separator);
[[nodiscard]] std::string join(std::span<const std::string> parts, std::string_view separator);
[[nodiscard]] std::string replace_all(std::string_view text, std::string_view from, std::string_view to);

[[nodiscard]] std::u32string code_points(std::string_view text);
[[nodiscard]] std::string utf8(std::u32string_view points);

/// Lower case, accents kept.
[[nodiscard]] std::string lower(std::string_view text);
/// Lower case without accents or outer spaces: the form in which people's spellings are compared.
[[nodiscard]] std::string fold(std::string_view text);
/// Lower case, with each run of characters other than letters and digits as one underscore, trimmed.
[[nodiscard]] std::string snake_case(std::string_view text);

/// Insertions, deletions, substitutions and swaps of neighbours that turn one text into the other.
[[nodiscard]] std::size_t edit_distance(std::string_view from, std::string_view to);
/// Up to `count` of `candidates` that resemble `wanted`, nearest first.
[[nodiscard]] std::vector<std::string> nearest(std::string_view wanted, std::span<const std::string> candidates,
                                               std::size_t count = 3);

/// Terminal cells that `text` takes.
[[nodiscard]] std::size_t display_width(std::string_view text);
/// `text` cut to `width` terminal cells, ending in "…" if it was longer.
[[nodiscard]] std::string clip(std::string_view text, std::size_t width);
/// `text` with control characters spelled out (`\n`, `\x1b`), so that a terminal shows them instead of obeying.
[[nodiscard]] std::string printable(std::string_view text);

/// "1234567.5" as "1,234,567.5".
[[nodiscard]] std::string group_digits(std::string_view number);
/// "1 row", "12,000 rows".
[[nodiscard]] std::string counted(std::uint64_t count, std::string_view noun);

}  // namespace sleuth::base
