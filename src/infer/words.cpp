#include "infer/words.hpp"

#include <algorithm>
#include <array>

namespace sleuth::infer {

using namespace std::string_view_literals;

bool is_word(std::string_view text, std::string_view lower) {
  return std::ranges::equal(text, lower, [](char c, char wanted) { return (is_letter(c) ? c | 0x20 : c) == wanted; });
}

std::size_t leading_space(std::string_view text) {
  if (text.empty()) return 0;
  if (text[0] == ' ' || text[0] == '\t' || text[0] == '\r' || text[0] == '\n') return 1;
  if (text[0] == '\xC2') return text.starts_with("\u00A0") ? 2 : 0;
  return text[0] == '\xE2' && (text.starts_with("\u202F") || text.starts_with("\u2009")) ? 3 : 0;
}

std::string_view trimmed(std::string_view text) {
  while (const std::size_t space = leading_space(text)) text.remove_prefix(space);
  while (!text.empty() && (text.back() <= ' ' || text.back() > '~')) {
    std::size_t space = 1;
    while (space <= std::min(text.size(), 3UZ) && leading_space(text.substr(text.size() - space)) != space) ++space;
    if (space > std::min(text.size(), 3UZ)) break;
    text.remove_suffix(space);
  }
  return text;
}

bool is_missing_marker(std::string_view text) {
  static constexpr std::array markers = {
      "na"sv,      "n/a"sv,    "null"sv,    "nan"sv,   "none"sv,       "-"sv,
      "--"sv,      "---"sv,    "\\n"sv,     "#n/a"sv,  "#na"sv,        "n.a."sv,
      "n.a"sv,     "nat"sv,    "<na>"sv,    "nil"sv,   "(null)"sv,     "<null>"sv,
      "(blank)"sv, "?"sv,      "."sv,       ".."sv,    "..."sv,        "–"sv,
      "—"sv,       "…"sv,      "#div/0!"sv, "#ref!"sv, "#value!"sv,    "#num!"sv,
      "#name?"sv,  "#null!"sv, "#nv"sv,     "-nan"sv,  "0000-00-00"sv, "0000-00-00 00:00:00"sv};
  if (text.empty()) return true;
  if (is_digit(text[0]) && !text.starts_with("0000-")) return false;
  return std::ranges::any_of(markers, [&](std::string_view marker) { return is_word(text, marker); });
}

std::optional<bool> parse_boolean(std::string_view text) {
  if (is_word(text, "true") || is_word(text, "yes")) return true;
  if (is_word(text, "false") || is_word(text, "no")) return false;
  return std::nullopt;
}

}  // namespace sleuth::infer
