#include "table/tally.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "table/blocks.hpp"
#include "table/spell.hpp"

namespace sleuth::table {
namespace {

bool is_textual(const Type& type) { return type.kind == Kind::text || type.kind == Kind::list; }

template <class Value, class Kept>
void collect_first(const Blocks& blocks, std::size_t index, std::size_t wanted, std::vector<Kept>& found) {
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
        if ((validity >> i & 1) != 0 && !std::ranges::contains(found, values[i])) found.emplace_back(values[i]);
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

  if (!too_many_to_list_) {
    if (list(digest)) return;
    too_many_to_list_ = true;
    for (const Listed& listed : listed_) distinct_.add({&listed.hash, 1});
  }
  distinct_.add(digest.hashes);
}

bool Tally::list(const Digest& digest) {
  for (std::size_t i = 0; i < digest.entries.size(); ++i) {
    const Digest::Entry& entry = digest.entries[i];
    const std::uint64_t hash = digest.hashes[i];
    std::size_t slot = hash % slots_.size();
    while (slots_[slot] != 0 && listed_[slots_[slot] - 1].hash != hash) slot = (slot + 1) % slots_.size();
    if (slots_[slot] == 0) {
      if (listed_.size() == most_listed_values) return false;
      listed_.push_back({hash, 0, is_textual(type_) ? std::ssize(texts_) : entry.number});
      if (is_textual(type_)) texts_.emplace_back(entry.text);
      slots_[slot] = static_cast<std::uint16_t>(listed_.size());
    }
    listed_[slots_[slot] - 1].count += entry.count;
  }
  return !digest.entries.empty();
}

std::vector<ValueCount> Tally::listed_values(const Speller& spelled) const {
  const auto text_of = [&](const Listed& listed) -> const std::string& {
    return texts_[static_cast<std::size_t>(listed.number)];
  };
  std::vector<Listed> sorted = listed_;
  std::ranges::sort(sorted, [&](const Listed& left, const Listed& right) {
    if (left.count != right.count) return left.count > right.count;
    return is_textual(type_) ? text_of(left) < text_of(right) : is_less(left.number, right.number);
  });
  std::vector<ValueCount> values;
  values.reserve(sorted.size());
  for (const Listed& listed : sorted)
    values.push_back({is_textual(type_) ? text_of(listed) : spelled(listed.number), listed.count});
  return values;
}

Stats Tally::stats(std::uint64_t row_count) const {
  return stats(row_count, [&](std::int64_t value) { return spell(value, type_); });
}

Stats Tally::stats(std::uint64_t row_count, const Speller& spelled) const {
  const DistinctCounter::Count distinct =
      too_many_to_list_ ? distinct_.count() : DistinctCounter::Count{listed_.size()};
  Stats stats{.null_count = row_count - present_,
              .distinct_count = std::min(distinct.value, present_),
              .distinct_is_exact = distinct.is_exact};
  if (present_ == 0) return stats;
  if (!too_many_to_list_) stats.values = listed_values(spelled);
  if (!is_textual(type_) && type_.kind != Kind::boolean) {
    stats.min = spelled(least_);
    stats.max = spelled(greatest_);
  }
  if (type_.is_number()) stats.mean = static_cast<double>(sum_ / present_ / std::pow(10.0L, type_.scale));
  return stats;
}

std::vector<std::string> first_values(const Blocks& blocks, std::size_t index, const Column& column) {
  const std::size_t wanted = std::min<std::uint64_t>(8, column.stats.distinct_count);
  std::vector<std::string> samples;
  if (is_textual(column.type)) {
    collect_first<std::string_view>(blocks, index, wanted, samples);
  } else {
    std::vector<std::int64_t> numbers;
    collect_first<std::int64_t>(blocks, index, wanted, numbers);
    for (const std::int64_t number : numbers) samples.push_back(spell(number, column.type));
  }
  for (const ValueCount& listed : column.stats.values) {
    if (samples.size() < wanted && !std::ranges::contains(samples, listed.value)) samples.push_back(listed.value);
  }
  return samples;
}

}  // namespace sleuth::table
