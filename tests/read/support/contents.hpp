// Tables and sources as plain strings.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "read/input/bytes.hpp"
#include "read/source.hpp"
#include "table/table.hpp"

namespace sleuth::test {

using Value = std::optional<std::string>;
using Rows = std::vector<std::vector<Value>>;

[[nodiscard]] read::Bytes bytes_of(std::string_view content);

/// Every value as the engine would print it.
[[nodiscard]] Rows rows_of(const table::Table& table);

/// Every cell that is not empty, as "position name=text", whatever blocks they are in; or just "error".
[[nodiscard]] std::vector<std::string> cells_of(read::Source& source);

/// How the table's statistics or text break what table.hpp promises; empty if they do not.
[[nodiscard]] std::string broken_promise(const table::Table& table);

}  // namespace sleuth::test
