#include "table/commonest.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <ranges>

#include "base/parallel.hpp"
#include "table/blocks.hpp"
#include "table/hash.hpp"

namespace sleuth::table {
namespace {

constexpr std::uint64_t most_texts = 25'000'000;  // Each takes 16 bytes.
constexpr std::size_t bin_count = 256;            // So that a bin's hash table stays in the processor's cache.

struct Text {
  const char* start = nullptr;
  std::uint32_t size = 0;
  std::uint32_t hash = 0;

  [[nodiscard]] std::string_view view() const { return {start, size}; }
};

struct Counted {
  Text text;
  std::uint64_t count = 0;
};

using Bins = std::array<std::vector<Text>, bin_count>;

void sort_into(Bins& bins, const Chunk& chunk) {
  std::vector<std::string_view> texts(chunk.rows());
  chunk.read(0, std::span(texts));
  for (const std::string_view text : texts) {
    const std::uint64_t hash = hash_of(text);
    bins[(hash >> 32) % bin_count].emplace_back(text.begin(), text.size(), hash);
  }
}

std::vector<Counted> count_bin(const std::vector<Bins>& of_each_thread, std::size_t bin) {
  std::size_t size = 1;
  for (const Bins& bins : of_each_thread) size += bins[bin].size();
  std::vector<std::uint32_t> slots(std::bit_ceil(2 * size));  // Positions in `found`, counted from 1.
  std::vector<Counted> found;
  for (const Bins& bins : of_each_thread) {
    for (const Text& text : bins[bin]) {
      const auto is_same = [&](const Text& other) { return other.hash == text.hash && other.view() == text.view(); };
      std::size_t slot = text.hash & (slots.size() - 1);
      while (slots[slot] != 0 && !is_same(found[slots[slot] - 1].text)) slot = (slot + 1) & (slots.size() - 1);
      if (slots[slot] == 0) {
        found.emplace_back(text);
        slots[slot] = static_cast<std::uint32_t>(found.size());
      }
      ++found[slots[slot] - 1].count;
    }
  }
  return found;
}

std::vector<Counted> first_of(const std::vector<Counted>& all, std::size_t most) {
  std::vector<Counted> first(std::min(most, all.size()));
  std::ranges::partial_sort_copy(all, first, [](const Counted& left, const Counted& right) {
    return left.count != right.count ? left.count > right.count : left.text.view() < right.text.view();
  });
  return first;
}

}  // namespace

std::optional<Commonest> commonest_texts(const Table& table, const Column& column, std::size_t most) {
  const std::uint64_t present = table.row_count - column.stats.null_count;
  if (!table.blocks || column.type.kind != Kind::text || present > most_texts) return std::nullopt;
  const Blocks& blocks = *table.blocks;
  const auto index = static_cast<std::size_t>(&column - table.columns.data());
  std::vector<Bins> of_each_thread(base::workers_for(blocks.block_count()));
  std::atomic<bool> has_long_texts = false;
  base::in_parallel(blocks.block_count(), {}, [&](std::size_t block, std::size_t worker) {
    if (has_long_texts) return;
    const Chunk chunk = blocks.checked_chunk(block, index).without_nulls();
    if (chunk.is_left_in_source())
      has_long_texts = true;
    else
      sort_into(of_each_thread[worker], chunk);
  });
  if (has_long_texts) return std::nullopt;

  std::vector<std::vector<Counted>> firsts(bin_count);
  std::atomic<std::uint64_t> distinct_count = 0;
  base::in_parallel(bin_count, {}, [&](std::size_t bin, std::size_t) {
    const std::vector<Counted> found = count_bin(of_each_thread, bin);
    distinct_count += found.size();
    firsts[bin] = first_of(found, most);
  });
  Commonest commonest{.distinct_count = distinct_count};
  for (const auto& [text, count] : first_of(firsts | std::views::join | std::ranges::to<std::vector>(), most))
    commonest.values.emplace_back(std::string(text.view()), count);
  return commonest;
}

}  // namespace sleuth::table
