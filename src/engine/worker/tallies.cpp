#include "engine/worker/tallies.hpp"

#include <algorithm>
#include <atomic>
#include <bit>
#include <cstring>
#include <deque>
#include <format>
#include <mutex>
#include <span>

#include "base/text.hpp"
#include "engine/channel.hpp"
#include "engine/sql.hpp"
#include "engine/worker/stored.hpp"
#include "table/digester.hpp"

namespace sleuth::engine::worker {
namespace {

using table::Kind;

/// Turns vectors into digests. One for each thread.
class VectorDigester {
 public:
  table::Digest digest(duckdb_vector vector, std::size_t rows, Kind kind, bool may_be_few) {
    values_.kind = kind;
    values_.may_be_few = may_be_few;
    const auto as_stored = [](auto number) { return static_cast<std::int64_t>(number); };
    if (kind == Kind::text) {
      take_texts(vector, rows);
    } else if (kind == Kind::real) {
      take<double>(vector, rows, values_.numbers, [](double real) { return std::bit_cast<std::int64_t>(real + 0.0); });
    } else if (kind == Kind::boolean) {
      take<std::uint8_t>(vector, rows, values_.numbers, as_stored);
    } else if (kind == Kind::date) {
      take<std::int32_t>(vector, rows, values_.numbers, as_stored);
    } else {
      take<std::int64_t>(vector, rows, values_.numbers, as_stored);
    }
    return digester_.digest(values_);
  }

 private:
  template <class Item, class Value, class Convert>
  void take(duckdb_vector vector, std::size_t rows, std::vector<Value>& buffer, Convert convert) {
    const auto* items = static_cast<const Item*>(duckdb_vector_get_data(vector));
    const std::uint64_t* validity = duckdb_vector_get_validity(vector);
    Value* out = table::room_for(buffer, rows).data();
    if (validity == nullptr) out = std::transform(items, items + rows, out, convert);
    for (std::size_t first = 0; validity != nullptr && first < rows; first += 64) {
      const std::uint64_t counted = ~0ULL >> (64 - std::min(rows - first, 64UZ));
      for (std::uint64_t rest = validity[first / 64] & counted; rest != 0; rest &= rest - 1)
        *out++ = convert(items[first + static_cast<std::size_t>(std::countr_zero(rest))]);
    }
    values_.present = static_cast<std::size_t>(out - buffer.data());
  }

  /// They are copied for the sake of the padding that hashing needs.
  void take_texts(duckdb_vector vector, std::size_t rows) {
    std::size_t total = 0;
    take<duckdb_string_t>(vector, rows, values_.texts, [&](const duckdb_string_t& string) {
      total += string.value.inlined.length;
      return text_of(string);
    });
    char* copy = table::room_for(bytes_, total + table::text_padding).data();
    for (std::string_view& text : std::span(values_.texts).first(values_.present)) {
      // A short text has room for twelve bytes, and a copy of fixed size needs no call.
      std::memcpy(copy, text.data(), inlined_size);
      if (text.size() > inlined_size) std::memcpy(copy, text.data(), text.size());
      text = {copy, text.size()};
      copy += text.size();
    }
  }

  static constexpr std::size_t inlined_size = sizeof duckdb_string_t{}.value.inlined.inlined;

  table::Values values_;
  std::vector<char> bytes_;
  table::Digester digester_;
};

struct Tallied {
  Tallied(std::size_t index, const table::Type& its_type, std::size_t exact_up_to)
      : column(index), type(its_type), tally(its_type, exact_up_to) {}

  std::size_t column;
  table::Type type;
  table::Tally tally;
  std::atomic<bool> may_be_few = true;
  std::mutex mutex;
};

/// `sleuth_tally(…)`, a function that adds each of its arguments to a tally.
class TallyFunction {
 public:
  explicit TallyFunction(const Database& database) {
    const Owned<duckdb_scalar_function, duckdb_destroy_scalar_function> function(duckdb_create_scalar_function());
    duckdb_scalar_function_set_name(function.get(), "sleuth_tally");
    duckdb_scalar_function_set_varargs(function.get(), LogicalType(duckdb_create_logical_type(DUCKDB_TYPE_ANY)).get());
    duckdb_scalar_function_set_return_type(function.get(),
                                           LogicalType(duckdb_create_logical_type(DUCKDB_TYPE_BOOLEAN)).get());
    duckdb_scalar_function_set_special_handling(function.get());
    duckdb_scalar_function_set_volatile(function.get());
    duckdb_scalar_function_set_extra_info(function.get(), this, nullptr);
    duckdb_scalar_function_set_function(function.get(), add);
    duckdb_register_scalar_function(database.connection(), function.get());
  }

  std::deque<Tallied> tallies;

 private:
  static void add(duckdb_function_info info, duckdb_data_chunk input, duckdb_vector output) {
    thread_local VectorDigester digester;
    auto& tallies = static_cast<TallyFunction*>(duckdb_scalar_function_get_extra_info(info))->tallies;
    const std::size_t rows = duckdb_data_chunk_get_size(input);
    for (idx_t argument = 0; Tallied& tallied : tallies) {
      const table::Digest digest =
          digester.digest(duckdb_data_chunk_get_vector(input, argument++), rows, tallied.type.kind, tallied.may_be_few);
      const std::scoped_lock lock(tallied.mutex);
      tallied.tally.add(digest);
      tallied.may_be_few = tallied.tally.lists_values();
    }
    std::fill_n(static_cast<bool*>(duckdb_vector_get_data(output)), rows, true);
  }
};

}  // namespace

base::Json tally_columns(const Database& database, const table::Table& table, bool is_small) {
  constexpr std::size_t columns_at_once = 32;  // Each thread holds a page or so of each.
  static TallyFunction function(database);
  base::Json all(table.columns.size(), nullptr);
  for (std::size_t next = 0; next < table.columns.size();) {
    function.tallies.clear();
    std::vector<std::string> arguments;
    for (; next < table.columns.size() && arguments.size() < columns_at_once; ++next) {
      const table::Column& column = table.columns[next];
      const std::string type = stored_as(column.type);
      if (type.empty()) continue;
      arguments.push_back(std::format("{}::{}", identifier(column.name), type));
      function.tallies.emplace_back(next, column.type, table::exact_distinct_up_to(is_small, table.columns.size()));
    }
    if (arguments.empty()) break;
    const std::uint64_t rows = std::stoull(database.value(std::format(
        "SELECT count(sleuth_tally({}))::VARCHAR FROM {}", base::join(arguments, ", "), identifier(table.name))));
    for (const Tallied& tallied : function.tallies) {
      if (!tallied.tally.is_finite()) continue;
      all[tallied.column] = encode_stats(
          tallied.tally.stats(rows, [&](std::int64_t stored) { return spell_stored(stored, tallied.type); }));
    }
  }
  return all;
}

}  // namespace sleuth::engine::worker
