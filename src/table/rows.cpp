#include "table/rows.hpp"

#include "table/blocks.hpp"
#include "table/spell.hpp"

namespace sleuth::table {
namespace {

std::optional<std::string> value_at(const Chunk& chunk, std::size_t row, const Type& type) {
  std::uint64_t validity = 0;
  chunk.read_validity(row / 64 * 64, {&validity, 1});
  if ((validity >> row % 64 & 1) == 0) return std::nullopt;
  if (type.kind == Kind::text || type.kind == Kind::list) {
    std::string_view text;
    chunk.read(row, std::span(&text, 1));
    return std::string(text);
  }
  std::int64_t number = 0;
  chunk.read(row, std::span(&number, 1));
  return spell(number, type);
}

}  // namespace

std::vector<std::vector<std::optional<std::string>>> rows_at(const Table& table,
                                                             std::span<const std::uint64_t> positions) {
  std::vector<std::vector<std::optional<std::string>>> rows(positions.size());
  std::uint64_t start = 0;
  for (std::size_t block = 0, first = 0; first < positions.size(); start += table.blocks->rows_in(block++)) {
    std::size_t end = first;
    while (end < positions.size() && positions[end] < start + table.blocks->rows_in(block)) ++end;
    for (std::size_t column = 0; first < end && column < table.columns.size(); ++column) {
      const Chunk chunk = table.blocks->checked_chunk(block, column);
      for (std::size_t i = first; i < end; ++i)
        rows[i].push_back(value_at(chunk, positions[i] - start, table.columns[column].type));
    }
    first = end;
  }
  return rows;
}

}  // namespace sleuth::table
