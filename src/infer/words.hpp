// The words that stand for values, and small tests of characters.
#pragma once

#include <optional>
#include <string_view>

namespace sleuth::infer {

/// Whether a number or a date is likely to start or end with this.
[[nodiscard]] constexpr bool bounds_figure(char c) { return (c >= '+' && c <= '9') || c == '$' || c == '%'; }

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_letter(char c) { return (c | 0x20) >= 'a' && (c | 0x20) <= 'z'; }

/// Whether `text` is `lower`, ignoring the case of ASCII letters.
[[nodiscard]] bool is_word(std::string_view text, std::string_view lower);

/// The size of the space that `text` starts with, be it plain, no-break or thin; or zero.
[[nodiscard]] std::size_t leading_space(std::string_view text);
/// `text` without such spaces, or line ends, around it.
[[nodiscard]] std::string_view trimmed(std::string_view text);

/// Whether trimmed `text` says "no value", as NA, NULL and -- do, when it stands among numbers or dates.
[[nodiscard]] bool is_missing_marker(std::string_view text);

/// True or false, yes or no.
[[nodiscard]] std::optional<bool> parse_boolean(std::string_view text);

}  // namespace sleuth::infer
