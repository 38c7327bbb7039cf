#include "card/text_search.hpp"

#include <algorithm>
#include <optional>
#include <span>
#include <vector>

#include "base/parallel.hpp"
#include "base/text.hpp"
#include "table/hash.hpp"

namespace sleuth::card {
namespace {

/// The same in any case. Nothing unless the text is ASCII. It must have `text_padding` after it.
std::optional<std::uint16_t> print_of(std::string_view text) {
  constexpr std::uint64_t each_byte = 0x0101'0101'0101'0101;
  std::uint64_t hash = 0;
  std::uint64_t bits = 0;
  for (std::size_t at = 0; at < text.size(); at += 8) {
    const std::uint64_t word = table::ShortText<1>(text.substr(at, 8)).words[0];
    bits |= word;
    hash = (std::rotl(hash, 29) ^ (word | 0x20 * each_byte)) * 0x9E3779B97F4A7C15;
  }
  if ((bits & 0x80 * each_byte) != 0) return std::nullopt;
  return hash >> 48;
}

}  // namespace

TextSearch::TextSearch(std::set<std::string> folded, std::size_t longest)
    : folded_(std::move(folded)), longest_(longest) {
  for (const std::string& text : folded_) {
    const std::string padded = text + std::string(table::text_padding, '\0');
    if (const auto print = print_of({padded.data(), text.size()})) prints_.set(*print);
  }
}

bool TextSearch::is_sought(std::string_view text) const {
  if (text.size() > longest_) return false;
  if (!text.empty() && (text.front() <= ' ' || text.back() <= ' ')) text = base::trim(text);
  if (const auto print = print_of(text)) return prints_[*print] && folded_.contains(base::lower(text));
  // What comes before the first letter beyond ASCII folds by itself.
  const auto is_plain = [](char letter) { return static_cast<unsigned char>(letter) < 0x80; };
  const std::string start = base::lower({text.begin(), std::ranges::find_if_not(text, is_plain)});
  const auto next = folded_.lower_bound(std::string(base::trim(start)));
  return next != folded_.end() && next->starts_with(base::trim(start)) && folded_.contains(base::fold(text));
}

std::map<std::string, std::uint64_t> TextSearch::in(const table::Blocks& blocks, std::size_t column,
                                                    const std::stop_token& stop) const {
  struct Searcher {
    std::vector<std::string_view> texts;
    std::map<std::string, std::uint64_t> found;
  };
  std::vector<Searcher> searchers(base::workers_for(blocks.block_count()));
  base::in_parallel(blocks.block_count(), stop, [&](std::size_t block, std::size_t worker) {
    const table::Chunk chunk = blocks.checked_chunk(block, column).without_nulls();
    if (chunk.rows() == 0) return;
    const auto texts = table::room_for(searchers[worker].texts, chunk.rows());
    chunk.read(0, texts);
    for (const std::string_view text : texts) {
      if (is_sought(text)) ++searchers[worker].found[std::string(text)];
    }
  });
  std::map<std::string, std::uint64_t> all;
  for (const Searcher& searcher : searchers) {
    for (const auto& [text, count] : searcher.found) all[text] += count;
  }
  return all;
}

}  // namespace sleuth::card
