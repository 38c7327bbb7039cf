#include "table/census.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <atomic>
#include <bit>
#include <memory>
#include <numeric>
#include <span>

#include "base/parallel.hpp"
#include "table/blocks.hpp"
#include "table/hash.hpp"
#include "table/numbers.hpp"
#include "table/spell.hpp"

namespace sleuth::table {
namespace {

struct Number {
  using Stored = std::int64_t;

  static Number of(Stored stored, Kind kind) { return {kind == Kind::real ? rank_of_real(stored) : stored}; }
  [[nodiscard]] std::uint64_t hash() const { return hash_of(rank); }
  void prefetch() const {}
  [[nodiscard]] std::string spelled(const Type& type) const {
    return spell(type.kind == Kind::real ? real_of_rank(rank) : rank, type);
  }
  auto operator<=>(const Number&) const = default;

  std::int64_t rank;
};

struct Text {
  using Stored = std::string_view;

  static Text of(Stored text, Kind) {
    return {text.begin(), static_cast<std::uint32_t>(text.size()), static_cast<std::uint32_t>(hash_of(text))};
  }
  [[nodiscard]] std::uint64_t hash() const { return std::uint64_t{digest} << 32 | digest; }
  void prefetch() const { __builtin_prefetch(start); }
  [[nodiscard]] std::string_view view() const { return {start, size}; }
  [[nodiscard]] std::string spelled(const Type&) const { return std::string(view()); }
  bool operator==(const Text& other) const { return digest == other.digest && view() == other.view(); }
  auto operator<=>(const Text& other) const { return view() <=> other.view(); }

  const char* start;
  std::uint32_t size;
  std::uint32_t digest;
};

template <class Item>
struct Counted {
  bool operator==(const Counted&) const = default;
  bool operator<(const Counted& other) const { return count != other.count ? count > other.count : item < other.item; }

  Item item;
  std::uint32_t count;
};

/// Keeps the least few of the different things that it is offered.
template <class Thing>
class Podium {
 public:
  explicit Podium(std::size_t places) : places_(places) {}

  void offer(const Thing& thing) {
    if (places_ == 0 || (is_full_ && !(thing < things_[places_ - 1]))) return;
    things_.push_back(thing);
    if (things_.size() > 2 * places_) settled();
  }

  const std::vector<Thing>& settled() {
    std::sort(things_.begin(), things_.end());
    things_.erase(std::unique(things_.begin(), things_.end()), things_.end());
    is_full_ = things_.size() >= places_;
    if (is_full_) things_.resize(places_);
    return things_;
  }

 private:
  std::size_t places_;
  std::vector<Thing> things_;
  bool is_full_ = false;
};

/// Deals each block's values into bins by their hashes, so that a bin is then counted within the processor's cache.
template <class Item>
class Enumerator {
 public:
  Enumerator(const Table& table, const Column& column, Census::Lengths lengths)
      : blocks_(*table.blocks),
        index_(static_cast<std::size_t>(&column - table.columns.data())),
        type_(column.type),
        size_(table.row_count - column.stats.null_count),
        bin_bits_(std::min(std::bit_width(size_ / 16'384), 9)),
        clerks_(base::workers_for(std::max(bin_count(), blocks_.block_count())), Clerk(lengths)) {}

  std::optional<Census> take(const std::stop_token& stop) {
    constexpr std::size_t most_bytes = 512 << 20;
    constexpr std::size_t huge_page = 2 << 20;
    if (size_ * sizeof(Item) > most_bytes) return std::nullopt;
    const std::size_t bytes = (size_ * sizeof(Item) / huge_page + 1) * huge_page;
    items_.reset(static_cast<Item*>(std::aligned_alloc(huge_page, bytes)));
    if (!items_) return std::nullopt;
    ::madvise(items_.get(), bytes, MADV_HUGEPAGE);
    bounds_.resize(blocks_.block_count() * (bin_count() + 1));
    base::in_parallel(blocks_.block_count(), stop, [&](auto block, auto worker) { deal(block, clerks_[worker]); });
    if (has_long_texts_) return std::nullopt;
    base::in_parallel(bin_count(), stop, [&](auto bin, auto worker) { count(bin, clerks_[worker]); });
    return summed_up();
  }

 private:
  /// What one thread has found, and its room for work.
  struct alignas(64) Clerk {
    explicit Clerk(Census::Lengths lengths) : least(lengths.least), repeated(lengths.repeated) {}

    Podium<Item> least;
    Podium<Counted<Item>> repeated;
    std::uint64_t distinct_count = 0;
    std::uint64_t repeated_count = 0;
    std::vector<typename Item::Stored> stored;
    std::vector<Item> items;
    std::vector<std::uint32_t> slots;  // Positions in `found`, counted from 1.
    std::vector<Counted<Item>> found;
  };

  [[nodiscard]] std::size_t bin_count() const { return 1UZ << bin_bits_; }
  [[nodiscard]] std::span<std::uint32_t> bounds_of(std::size_t block) {
    return std::span(bounds_).subspan(block * (bin_count() + 1), bin_count() + 1);
  }

  void deal(std::size_t block, Clerk& clerk) {
    if (has_long_texts_) return;
    const Chunk chunk = blocks_.checked_chunk(block, index_).without_nulls();
    if (chunk.is_left_in_source()) has_long_texts_ = true;
    if (chunk.is_left_in_source() || chunk.rows() == 0) return;
    const auto stored = room_for(clerk.stored, chunk.rows());
    const auto items = room_for(clerk.items, chunk.rows());
    chunk.read(0, stored);
    std::ranges::transform(stored, items.begin(), [kind = type_.kind](auto value) { return Item::of(value, kind); });
    for (const Item& item : items) clerk.least.offer(item);

    const auto bin_of = [shift = 32 - bin_bits_](const Item& item) { return item.hash() >> 32 >> shift; };
    const std::span<std::uint32_t> bounds = bounds_of(block);
    for (const Item& item : items) ++bounds[bin_of(item)];
    bounds[0] += dealt_.fetch_add(static_cast<std::uint32_t>(items.size()));
    std::partial_sum(bounds.begin(), bounds.end(), bounds.begin());
    Item* all = items_.get();
    for (const Item& item : items) all[--bounds[bin_of(item)]] = item;  // Each bound moves to its bin's start.
  }

  /// How many different items the bin has, at the start of `clerk.found`. Nothing if that is more than `room`.
  std::optional<std::size_t> tally(std::size_t bin, std::size_t room, Clerk& clerk) {
    clerk.slots.assign(4 * room, 0);
    const std::span<std::uint32_t> slots(clerk.slots);
    Counted<Item>* found = room_for(clerk.found, room).data();
    const Item* all = items_.get();
    std::uint32_t size = 0;
    for (std::size_t block = 0; block < blocks_.block_count(); ++block) {
      const std::span run(all + bounds_of(block)[bin], all + bounds_of(block)[bin + 1]);
      if (block + 2 < blocks_.block_count()) __builtin_prefetch(all + bounds_of(block + 2)[bin]);
      if (clerk.repeated_count > clerk.distinct_count / 8) std::ranges::for_each(run, &Item::prefetch);
      for (const Item& item : run) {
        std::size_t slot = item.hash() & (slots.size() - 1);
        while (slots[slot] != 0 && found[slots[slot] - 1].item != item) slot = (slot + 1) & (slots.size() - 1);
        if (slots[slot] == 0) {
          if (size == room) return std::nullopt;
          found[size] = {item, 0};
          slots[slot] = ++size;
        }
        ++found[slots[slot] - 1].count;
      }
    }
    return size;
  }

  void count(std::size_t bin, Clerk& clerk) {
    std::optional<std::size_t> size;
    for (std::size_t room = std::bit_ceil(size_ / bin_count() * 9 / 8 + 1); !size; room *= 2)
      size = tally(bin, room, clerk);
    clerk.distinct_count += *size;
    for (const Counted<Item>& counted : std::span(clerk.found).first(*size)) {
      if (counted.count == 1) continue;
      ++clerk.repeated_count;
      clerk.repeated.offer(counted);
    }
  }

  Census summed_up() {
    Clerk& chief = clerks_.front();
    for (Clerk& clerk : std::span(clerks_).subspan(1)) {
      chief.distinct_count += clerk.distinct_count;
      chief.repeated_count += clerk.repeated_count;
      for (const Item& item : clerk.least.settled()) chief.least.offer(item);
      for (const Counted<Item>& counted : clerk.repeated.settled()) chief.repeated.offer(counted);
    }
    Census census{.distinct_count = chief.distinct_count, .repeated_count = chief.repeated_count};
    for (const Item& item : chief.least.settled()) census.least.push_back(item.spelled(type_));
    for (const auto& [item, count] : chief.repeated.settled()) census.repeated.emplace_back(item.spelled(type_), count);
    return census;
  }

  const Blocks& blocks_;
  std::size_t index_;
  const Type& type_;
  std::uint64_t size_;
  int bin_bits_;
  std::vector<Clerk> clerks_;
  std::unique_ptr<Item, decltype(&std::free)> items_{nullptr, std::free};
  std::vector<std::uint32_t> bounds_;  // For each block, where each of its bins starts in `items_`, and its end.
  std::atomic<std::uint32_t> dealt_ = 0;
  std::atomic<bool> has_long_texts_ = false;
};

}  // namespace

std::optional<Census> take_census(const Table& table, const Column& column, Census::Lengths lengths,
                                  const std::stop_token& stop) {
  if (!table.blocks || column.type.kind == Kind::list) return std::nullopt;
  return column.type.kind == Kind::text ? Enumerator<Text>(table, column, lengths).take(stop)
                                        : Enumerator<Number>(table, column, lengths).take(stop);
}

}  // namespace sleuth::table
