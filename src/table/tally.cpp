#include "table/tally.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "table/blocks.hpp"
#include "table/spell.hpp"

namespace sleuth::table {
namespace {

bool is_textual(const Type& type) { return type.kind == Kind::text || type.kind == Kind::list; }

template <class Value>
void collect_first(const Blocks& blocks, std::size_t index, std::size_t wanted, std::vector<Value>& found) {
  constexpr std::size_t step = 64;
  constexpr std::size_t most_rows_searched = 4096;
  std::size_t searched = 0;
  for (std::size_t block = 0; block < blocks.block_count(); ++block) {
    const Chunk chunk = blocks.chunk(block, index);
    for (std::size_t first = 0; first < blocks.rows_in(block); first += step) {
      if (found.size() == wanted || searched >= most_rows_searched) return;
      std::uint64_t validity = 0;
      chunk.read_validity(first, {&validity, 1});
      if (validity == 0) continue;
      std::vector<Value> values(std::min(step, blocks.rows_in(block) - first));
      chunk.read(first, std::span(values));
      for (std::size_t i = 0; i < values.size() && found.size() < wanted; ++i) {
        if ((validity >> i & 1) != 0 && !std::ranges::contains(found, values[i])) found.push_back(values[i]);
      }
      searched += std::popcount(validity);
    }
  }
}

}  // namespace

bool Tally::is_less(std::int64_t left, std::int64_t right) const {
  return type_.kind == Kind::real ? std::bit_cast<double>(left) < std::bit_cast<double>(right) : left < right;
}

void Tally::add(const Digest& digest) {
  if (digest.present == 0) return;
  if (present_ == 0 || is_less(digest.least, least_)) least_ = digest.least;
  if (present_ == 0 || is_less(greatest_, digest.greatest)) greatest_ = digest.greatest;
  present_ += digest.present;
  sum_ += digest.sum;
  distinct_.add(digest.hashes);

  too_many_to_list_ |= digest.entries.empty() || distinct_.count() > most_listed_values;
  if (too_many_to_list_) return;
  for (std::size_t i = 0; i < digest.entries.size(); ++i) {
    const Digest::Entry& entry = digest.entries[i];
    Listed& listed = listed_[digest.hashes[i]];
    if (listed.count == 0) listed = {.number = entry.number, .text = std::string(entry.text)};
    listed.count += entry.count;
  }
}

std::vector<ValueCount> Tally::listed_values() const {
  std::vector<const Listed*> sorted;
  sorted.reserve(listed_.size());
  for (const auto& [hash, listed] : listed_) sorted.push_back(&listed);
  std::ranges::sort(sorted, [&](const Listed* left, const Listed* right) {
    if (left->count != right->count) return left->count > right->count;
    return is_textual(type_) ? left->text < right->text : is_less(left->number, right->number);
  });
  std::vector<ValueCount> values;
  values.reserve(sorted.size());
  for (const Listed* listed : sorted) {
    values.push_back({is_textual(type_) ? listed->text : spell(listed->number, type_), listed->count});
  }
  return values;
}

Stats Tally::stats(std::uint64_t row_count) const {
  Stats stats{.null_count = row_count - present_,
              .distinct_count = std::min(distinct_.count(), present_),
              .distinct_is_exact = distinct_.is_exact()};
  if (present_ == 0) return stats;
  if (!too_many_to_list_) stats.values = listed_values();
  if (!is_textual(type_) && type_.kind != Kind::boolean) {
    stats.min = spell(least_, type_);
    stats.max = spell(greatest_, type_);
  }
  if (type_.is_number()) stats.mean = static_cast<double>(sum_ / present_ / std::pow(10.0L, type_.scale));
  return stats;
}

std::vector<std::string> first_values(const Blocks& blocks, std::size_t index, const Column& column) {
  const std::size_t wanted = std::min<std::uint64_t>(8, column.stats.distinct_count);
  std::vector<std::string> samples;
  if (is_textual(column.type)) {
    std::vector<std::string_view> texts;
    collect_first(blocks, index, wanted, texts);
    samples.assign(texts.begin(), texts.end());
  } else {
    std::vector<std::int64_t> numbers;
    collect_first(blocks, index, wanted, numbers);
    for (const std::int64_t number : numbers) samples.push_back(spell(number, column.type));
  }
  for (const ValueCount& listed : column.stats.values) {
    if (samples.size() < wanted && !std::ranges::contains(samples, listed.value)) samples.push_back(listed.value);
  }
  return samples;
}

}  // namespace sleuth::table
