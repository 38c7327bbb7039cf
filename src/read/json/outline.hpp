// Finds where the records of a JSON file are, without parsing them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "read/input/bytes.hpp"

namespace sleuth::read::json {

inline constexpr std::string_view spaces = " \t\r\n";

/// The records of one table.
struct Run {
  enum class Form { records, one_object, table_in_object };  // The last is no record, whatever else it is.

  std::string key;                    // Of the list that holds them, if that is within an object.
  std::vector<std::uint64_t> bounds;  // Block i is the records from bounds[i] to bounds[i + 1].
  bool is_lines = false;              // Then a block's bounds are rough: it has the lines that start within them.
  bool is_list = false;
  char first = '{';  // The first record's first character.
  Form form = Form::records;
};

[[nodiscard]] bool starts_as_json(const Bytes& text);

/// A record on each line, one after another, in a list, or in lists within one object.
/// Throws an Error that names the place if the file is cut off.
[[nodiscard]] std::vector<Run> outline(const Bytes& text, std::size_t block_size, const std::stop_token& stop);

/// The size of the value that `text` starts with, judging by quotes and brackets alone; npos if it does not end.
[[nodiscard]] std::size_t value_size(std::string_view text);

}  // namespace sleuth::read::json
