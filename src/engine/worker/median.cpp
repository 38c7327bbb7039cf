#include <algorithm>
#include <bit>
#include <cmath>
#include <ranges>

#include "engine/worker/duckdb_classes.hpp"
#include "engine/worker/tuning.hpp"
#include "table/numbers.hpp"
#include "table/table.hpp"

namespace sleuth::engine::worker {
namespace {

using duckdb::Expression;
using duckdb::unique_ptr;
using Numbers = std::vector<std::int64_t>;

/// A group's values, in parts, so that neither growing nor merging copies many.
struct Pile {
  Numbers open;
  std::vector<Numbers> closed;
};

/// Those of `parts` that lie near the places `low` and `high` in their order. Lowers both by how many come before.
Numbers narrowed(const std::vector<Numbers>& parts, std::size_t count, std::size_t& low, std::size_t& high) {
  constexpr std::size_t few = 1024;
  if (count < few) return parts | std::views::join | std::ranges::to<Numbers>();
  std::int64_t least = INT64_MAX;
  std::int64_t greatest = INT64_MIN;
  for (const Numbers& part : parts) {
    const table::Extent extent = table::extent_of(part);
    least = std::min(least, extent.least);
    greatest = std::max(greatest, extent.greatest);
  }
  const auto above_least = [least](std::int64_t number) {
    return static_cast<std::uint64_t>(number) - static_cast<std::uint64_t>(least);
  };
  const int shift = std::max(0, std::bit_width(above_least(greatest)) - std::bit_width(few));
  std::vector<std::size_t> counts(2 * few);
  for (const Numbers& part : parts) {
    for (const std::int64_t number : part) ++counts[above_least(number) >> shift];
  }
  std::size_t first = 0;
  for (; counts[first] <= low; ++first) {
    low -= counts[first];
    high -= counts[first];
  }
  std::size_t last = first;
  for (std::size_t held = counts[first]; held <= high;) held += counts[++last];
  Numbers near;
  for (const Numbers& part : parts) {
    std::ranges::copy_if(part, std::back_inserter(near),
                         [=](std::int64_t number) { return (above_least(number) >> shift) - first <= last - first; });
  }
  return near;
}

/// What the numbers in a pile stand for.
struct Stored : duckdb::FunctionData {
  explicit Stored(table::Type its_type) : type(std::move(its_type)) {}

  [[nodiscard]] unique_ptr<FunctionData> Copy() const override { return duckdb::make_uniq<Stored>(type); }
  [[nodiscard]] bool Equals(const FunctionData& other) const override {
    return type.kind == other.Cast<Stored>().type.kind && type.scale == other.Cast<Stored>().type.scale;
  }

  table::Type type;
};

// NOLINTBEGIN(readability-identifier-naming): DuckDB's templates call these by name.
struct Median {
  static bool IgnoreNull() { return true; }
  static void Initialize(Pile& pile) { std::construct_at(&pile); }
  template <class State>
  static void Destroy(Pile& pile, duckdb::AggregateInputData&) {
    std::destroy_at(&pile);
  }

  template <class Input, class State, class Self>
  static void Operation(Pile& pile, Input number, duckdb::AggregateUnaryInput&) {
    constexpr std::size_t part_size = 8192;
    if (pile.open.size() == part_size) [[unlikely]] {
      pile.closed.push_back(std::exchange(pile.open, {}));
      pile.open.reserve(part_size);
    }
    const auto bits = std::bit_cast<std::int64_t>(number);
    pile.open.push_back(std::is_same_v<Input, double> ? table::rank_of_real(bits) : bits);
  }

  template <class Input, class State, class Self>
  static void ConstantOperation(Pile& pile, Input number, duckdb::AggregateUnaryInput& input, duckdb::idx_t count) {
    for (duckdb::idx_t i = 0; i < count; ++i) Operation<Input, State, Self>(pile, number, input);
  }

  template <class State, class Self>
  static void Combine(const Pile& source, Pile& target, duckdb::AggregateInputData& input) {
    const bool may_take = input.combine_type == duckdb::AggregateCombineType::ALLOW_DESTRUCTIVE;
    Pile taken = may_take ? std::move(const_cast<Pile&>(source)) : Pile(source);
    target.closed.append_range(taken.closed | std::views::as_rvalue);
    if (!taken.open.empty()) target.closed.push_back(std::move(taken.open));
  }

  template <class Output, class State>
  static void Finalize(Pile& pile, double& median, duckdb::AggregateFinalizeData& result) {
    if (!pile.open.empty()) pile.closed.push_back(std::exchange(pile.open, {}));
    std::size_t count = 0;
    for (const Numbers& part : pile.closed) count += part.size();
    if (count == 0) return result.ReturnNull();
    std::size_t low = (count - 1) / 2;
    std::size_t high = count / 2;
    Numbers near = narrowed(pile.closed, count, low, high);
    const auto upper = near.begin() + static_cast<std::ptrdiff_t>(high);
    std::ranges::nth_element(near, upper);
    const std::int64_t lower = low == high ? *upper : *std::max_element(near.begin(), upper);
    const table::Type& type = result.input.bind_data->Cast<Stored>().type;
    if (type.kind == table::Kind::real) {
      const auto real = [](std::int64_t rank) { return std::bit_cast<double>(table::real_of_rank(rank)); };
      median = lower == *upper ? real(lower) : real(lower) / 2 + real(*upper) / 2;
    } else {
      median = static_cast<double>(__int128{lower} + *upper) / (2 * std::pow(10.0, type.scale));
    }
  }
};
// NOLINTEND(readability-identifier-naming)

template <class Input>
duckdb::AggregateFunction median_of(const duckdb::LogicalType& type) {
  return duckdb::AggregateFunction::UnaryAggregateDestructor<Pile, Input, double, Median,
                                                             duckdb::AggregateDestructorType::LEGACY>(
      type, duckdb::LogicalType::DOUBLE);
}

}  // namespace

void find_median_by_counting(duckdb::BoundAggregateExpression& call) {
  if (call.function.name != "median" || call.return_type != duckdb::LogicalTypeId::DOUBLE) return;
  unique_ptr<Expression>* value = call.children.data();
  const auto is_whole = [](const duckdb::LogicalType& type) {
    return type.IsNumeric() && type.InternalType() == duckdb::PhysicalType::INT64;
  };
  if ((*value)->expression_class == duckdb::ExpressionClass::BOUND_CAST && (*value)->return_type == call.return_type) {
    auto& uncast = (*value)->Cast<duckdb::BoundCastExpression>().child;
    if (is_whole(uncast->return_type)) value = &uncast;
  }
  const duckdb::LogicalType type = (*value)->return_type;
  const bool is_real = type == duckdb::LogicalTypeId::DOUBLE;
  if (!is_real && !is_whole(type)) return;
  call.children[0] = unique_ptr<Expression>(std::move(*value));
  call.function = is_real ? median_of<double>(type) : median_of<std::int64_t>(type);
  call.function.name = "median_by_counting";
  call.function.order_dependent = duckdb::AggregateOrderDependent::NOT_ORDER_DEPENDENT;
  call.bind_info = duckdb::make_uniq<Stored>(table::type_named(type.ToString()));
}

}  // namespace sleuth::engine::worker
