#include "engine/worker/dictionaries.hpp"

#include <algorithm>
#include <numeric>
#include <span>

#include "engine/worker/database.hpp"
#include "engine/worker/stored.hpp"

// Only DuckDB's C++ API can make such vectors. Its C handles are pointers to these, and the linker checks the calls.
// NOLINTBEGIN(readability-identifier-naming)
namespace duckdb {
struct LogicalType;
struct SelectionVector;

template <class Item, bool IsChecked>
struct shared_ptr {
  std::shared_ptr<Item> internal;
};

class Vector {
 public:
  void Dictionary(idx_t size, const SelectionVector& selection, idx_t count);
  void Dictionary(shared_ptr<VectorChildBuffer, true> list, const SelectionVector& selection);
};

struct DictionaryVector {
  static shared_ptr<VectorChildBuffer, true> CreateReusableDictionary(const LogicalType& type, const idx_t& size);
};
}  // namespace duckdb
// NOLINTEND(readability-identifier-naming)

namespace sleuth::engine::worker {
namespace {

class Picks {
 public:
  explicit Picks(std::size_t count)
      : handle_(duckdb_create_selection_vector(count), duckdb_destroy_selection_vector), count_(count) {}

  [[nodiscard]] std::span<sel_t> positions() const {
    return {duckdb_selection_vector_get_data_ptr(handle_.get()), count_};
  }
  [[nodiscard]] const duckdb::SelectionVector& selection() const {
    return *reinterpret_cast<duckdb::SelectionVector*>(handle_.get());
  }

 private:
  std::unique_ptr<std::remove_pointer_t<duckdb_selection_vector>, void (*)(duckdb_selection_vector)> handle_;
  std::size_t count_;
};

}  // namespace

// The vector's own values become the chunk's list, after a missing one.
void fill_from_list(const table::Chunk& chunk, std::size_t first, std::size_t count, duckdb_vector vector) {
  auto* strings = static_cast<duckdb_string_t*>(duckdb_vector_get_data(vector));
  strings[0] = {};
  for (std::size_t i = 0; i < chunk.listed_count(); ++i) strings[i + 1] = pointing_at(chunk.listed(i));
  if (chunk.has_nulls()) {
    duckdb_vector_ensure_validity_writable(vector);
    duckdb_validity_set_row_invalid(duckdb_vector_get_validity(vector), 0);
  } else {
    strings[0] = strings[1];  // An expression may be run on the whole list, so it holds only real values.
  }
  const Picks picks(count);
  chunk.read_positions(first, picks.positions());
  reinterpret_cast<duckdb::Vector*>(vector)->Dictionary(chunk.listed_count() + 1, picks.selection(), count);
}

void Days::share_with(duckdb_vector vector, std::size_t count) {
  constexpr std::int32_t widest_span = 15'000;  // DuckDB makes no use of a list of 20,000.
  const std::span dates(static_cast<const std::int32_t*>(duckdb_vector_get_data(vector)), count);
  std::int32_t earliest = dates[0];
  std::int32_t latest = dates[0];
  for (const std::int32_t date : dates) {
    earliest = std::min(earliest, date);
    latest = std::max(latest, date);
  }
  if (latest - earliest > widest_span) return;
  const bool is_new = !list_ || earliest < first_ || latest >= end_;
  if (is_new) {
    const std::int32_t margin = (latest - earliest) / 16 + 64;
    first_ = earliest - margin;
    end_ = latest + margin;
    const LogicalType type(duckdb_create_logical_type(DUCKDB_TYPE_DATE));
    list_ = duckdb::DictionaryVector::CreateReusableDictionary(*reinterpret_cast<duckdb::LogicalType*>(type.get()),
                                                               static_cast<idx_t>(end_ - first_))
                .internal;
  }
  const Picks picks(count);
  std::ranges::transform(dates, picks.positions().begin(),
                         [first = first_](std::int32_t date) { return static_cast<sel_t>(date - first); });
  reinterpret_cast<duckdb::Vector*>(vector)->Dictionary({list_}, picks.selection());
  // The vector's values are now the list's.
  auto* days = static_cast<std::int32_t*>(duckdb_vector_get_data(vector));
  if (is_new) std::iota(days, days + (end_ - first_), first_);
}

}  // namespace sleuth::engine::worker
