#pragma once

#include <cstddef>
#include <string_view>

namespace sleuth::read::csv {

struct Dialect {
  static constexpr char none = '\xFE';  // No UTF-8 has this byte.

  char delimiter = ',';
  char quote = '"';
  bool backslash_escapes = false;  // Within quotes, \" is a quote, as "" always is.
  bool cr_ends_lines = false;      // A line feed always does.

  [[nodiscard]] bool ends_line(char c) const { return c == '\n' || (c == '\r' && cr_ends_lines); }
  [[nodiscard]] bool ends_cell(char c) const { return c == delimiter || ends_line(c); }
  [[nodiscard]] bool is_padding(char c) const { return (c == ' ' || c == '\t' || c == '\r') && !ends_cell(c); }
};

struct Detection {
  Dialect dialect;
  std::size_t width = 1;     // How many cells most rows have.
  std::size_t row_size = 0;  // In bytes, on average.
};

/// The dialect in which `sample`, the start of a file or all of it, makes the most regular table.
/// `delimiter` is the one to use, or zero.
[[nodiscard]] Detection detect_dialect(std::string_view sample, bool is_whole, char delimiter);

}  // namespace sleuth::read::csv
