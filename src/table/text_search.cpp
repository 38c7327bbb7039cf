#include "table/text_search.hpp"

#include <algorithm>
#include <bit>
#include <optional>
#include <span>
#include <vector>

#include "base/parallel.hpp"
#include "base/text.hpp"
#include "table/values.hpp"

namespace sleuth::table {
namespace {

/// The same in any case. Nothing unless the text is ASCII.
std::optional<std::uint16_t> print_of(std::string_view text) {
  constexpr std::uint64_t each_byte = 0x0101'0101'0101'0101;
  std::uint64_t hash = 0;
  std::uint64_t bits = 0;
  const auto add = [&](std::uint64_t word) {
    bits |= word;
    hash = (std::rotl(hash, 29) ^ (word | 0x20 * each_byte)) * 0x9E3779B97F4A7C15;
  };
  if (text.size() < 8) {
    add(std::ranges::fold_left(text, 0ULL, [](auto word, unsigned char letter) { return word << 8 | letter; }));
  } else {
    for (const char* at = text.begin(); at < text.end() - 8; at += 8) add(word_at(at));
    add(word_at(text.end() - 8));
  }
  if ((bits & 0x80 * each_byte) != 0) return std::nullopt;
  return hash >> 48;
}

}  // namespace

TextSearch::TextSearch(std::set<std::string> folded) : folded_(std::move(folded)) {
  for (const std::string& text : folded_) {
    longest_ = std::max(longest_, 3 * text.size() + 16);
    if (const auto print = print_of(text)) prints_.set(*print);
  }
}

bool TextSearch::finds(std::string_view text) const {
  if (text.size() > longest_) return false;
  if (!text.empty() && std::min<unsigned char>(text.front(), text.back()) <= ' ') text = base::trim(text);
  if (const auto print = print_of(text)) return prints_[*print] && folded_.contains(base::lower(text));
  // What comes before the first letter beyond ASCII folds by itself.
  const auto is_plain = [](char letter) { return static_cast<unsigned char>(letter) < 0x80; };
  const std::string start = base::lower({text.begin(), std::ranges::find_if_not(text, is_plain)});
  const auto next = folded_.lower_bound(std::string(base::trim(start)));
  return next != folded_.end() && next->starts_with(base::trim(start)) && folded_.contains(base::fold(text));
}

std::map<std::string, std::uint64_t> TextSearch::in(const Blocks& blocks, std::size_t column,
                                                    const std::stop_token& stop) const {
  struct Searcher {
    std::vector<std::string_view> texts;
    std::map<std::string, std::uint64_t> found;
  };
  std::vector<Searcher> searchers(base::workers_for(blocks.block_count()));
  base::in_parallel(blocks.block_count(), stop, [&](std::size_t block, std::size_t worker) {
    const Chunk chunk = blocks.checked_chunk(block, column).without_nulls();
    if (chunk.rows() == 0) return;
    const auto texts = room_for(searchers[worker].texts, chunk.rows());
    chunk.read(0, texts);
    for (const std::string_view text : texts) {
      if (finds(text)) ++searchers[worker].found[std::string(text)];
    }
  });
  std::map<std::string, std::uint64_t> all;
  for (const Searcher& searcher : searchers) {
    for (const auto& [text, count] : searcher.found) all[text] += count;
  }
  return all;
}

}  // namespace sleuth::table
