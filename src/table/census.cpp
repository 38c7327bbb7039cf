#include "table/census.hpp"

#include <algorithm>
#include <bit>
#include <limits>
#include <span>

#include "table/blocks.hpp"
#include "table/numbers.hpp"
#include "table/values.hpp"

namespace sleuth::table {
namespace {

/// Gives `use` the numbers that are present in each block that has any.
template <class Use>
void for_each_chunk(const Blocks& blocks, std::size_t column, Use use) {
  std::vector<std::int64_t> buffer;
  for (std::size_t block = 0; block < blocks.block_count(); ++block) {
    const Chunk chunk = blocks.checked_chunk(block, column).without_nulls();
    if (chunk.rows() == 0) continue;
    const auto numbers = room_for(buffer, chunk.rows());
    chunk.read(0, numbers);
    use(numbers);
  }
}

}  // namespace

std::optional<Census> Census::of(const Table& table, const Column& column) {
  const Kind kind = column.type.kind;
  if (!table.blocks || (kind != Kind::integer && kind != Kind::decimal && kind != Kind::date)) return std::nullopt;
  const std::size_t index = static_cast<std::size_t>(&column - table.columns.data());
  std::int64_t least = std::numeric_limits<std::int64_t>::max();
  std::int64_t greatest = std::numeric_limits<std::int64_t>::min();
  for_each_chunk(*table.blocks, index, [&](std::span<const std::int64_t> numbers) {
    const Extent extent = extent_of(numbers);
    least = std::min(least, extent.least);
    greatest = std::max(greatest, extent.greatest);
  });
  const std::uint64_t range = static_cast<std::uint64_t>(greatest) - static_cast<std::uint64_t>(least);
  if (range > std::min<std::uint64_t>(64 * table.row_count, 1 << 30)) return std::nullopt;

  Census census;
  census.least_ = least;
  census.seen_.resize(range / 64 + 1);
  census.repeated_.resize(range / 64 + 1);
  std::uint64_t* seen = census.seen_.data();
  std::uint64_t* repeated = census.repeated_.data();
  for_each_chunk(*table.blocks, index, [=](std::span<const std::int64_t> numbers) {
    for (const std::int64_t number : numbers) {
      const auto place = static_cast<std::uint64_t>(number - least);
      const std::uint64_t bit = 1ULL << place % 64;
      repeated[place / 64] |= seen[place / 64] & bit;
      seen[place / 64] |= bit;
    }
  });
  return census;
}

std::uint64_t Census::distinct_count() const {
  std::uint64_t count = 0;
  for (const std::uint64_t word : seen_) count += static_cast<std::uint64_t>(std::popcount(word));
  return count;
}

std::vector<std::int64_t> Census::first_marked(const std::vector<std::uint64_t>& marks, std::size_t most) const {
  std::vector<std::int64_t> found;
  for (std::size_t word = 0; word < marks.size() && found.size() < most; ++word) {
    for (std::uint64_t rest = marks[word]; rest != 0 && found.size() < most; rest &= rest - 1)
      found.push_back(least_ + (static_cast<std::int64_t>(64 * word) + std::countr_zero(rest)));
  }
  return found;
}

}  // namespace sleuth::table
