// DuckDB's values as a table's blocks hold them: 64 bits, or a text.
#pragma once

#include <duckdb.h>

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>

#include "table/table.hpp"

namespace sleuth::engine::worker {

/// The type to cast a column to, so that its values are stored with nothing lost. Empty if there is none.
[[nodiscard]] std::string stored_as(const table::Type& type);

/// A value of a vector of such a type, other than text. A real is its bits.
[[nodiscard]] inline std::int64_t stored_at(const void* data, std::size_t row, table::Kind kind) {
  if (kind == table::Kind::boolean) return static_cast<const std::uint8_t*>(data)[row];
  if (kind == table::Kind::date) return static_cast<const std::int32_t*>(data)[row];
  if (kind == table::Kind::real) return std::bit_cast<std::int64_t>(static_cast<const double*>(data)[row]);
  return static_cast<const std::int64_t*>(data)[row];
}

[[nodiscard]] inline std::string_view text_of(const duckdb_string_t& string) {
  const auto& [size, inlined] = string.value.inlined;
  return {size <= sizeof inlined ? inlined : string.value.pointer.ptr, size};
}

/// A long text is not copied. It reads a little past the text, which a chunk allows.
[[nodiscard]] inline duckdb_string_t pointing_at(std::string_view text) {
  if (text.empty()) return {};
  constexpr std::size_t inlined = sizeof duckdb_string_t{}.value.inlined.inlined;
  unsigned __int128 bytes = 0;
  std::memcpy(&bytes, text.begin(), sizeof bytes);
  bytes &= (static_cast<unsigned __int128>(1) << (8 * std::min(text.size(), inlined))) - 1;
  auto string = std::bit_cast<duckdb_string_t>(bytes << 32 | text.size());
  if (text.size() > inlined) string.value.pointer.ptr = const_cast<char*>(text.begin());
  return string;
}

/// As `table::spell`, but also for what no text file holds: infinite or ancient dates, nanoseconds and short reals.
[[nodiscard]] std::string spell_stored(std::int64_t stored, const table::Type& type);

}  // namespace sleuth::engine::worker
