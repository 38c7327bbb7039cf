#include "engine/dialect.hpp"

#include "base/names.hpp"

namespace sleuth::engine {
namespace {

using base::is_one_of;

std::string as_double(const std::string& value) { return std::format("CAST({} AS DOUBLE)", value); }

// Trino has only approx_percentile.
std::string exact_quantile(const std::string& value, const std::string& fraction, const std::string& tail) {
  const std::string place = std::format("(cardinality(v) - 1) * {}", fraction);
  return std::format(
      "transform(ARRAY[array_sort(filter(array_agg({0}){1}, x -> x IS NOT NULL))], v -> if(cardinality(v) > 0, "
      "v[CAST(floor({2}) AS BIGINT) + 1] * (1 - {2} % 1) + v[CAST(ceil({2}) AS BIGINT) + 1] * ({2} % 1), NULL))[1]",
      value, tail, place);
}

std::string plain_call(const AggregateCall& call) {
  return std::format("{}({}{}{}){}", call.function, call.value, call.second.empty() ? "" : ", ", call.second,
                     call.tail);
}

std::string trino_call(AggregateCall call) {
  if (call.type.is_dated() && is_one_of(call.function, {"avg", "median", "quantile_cont"})) {
    call.value = std::format("to_unixtime({})", call.value);
    call.type = {.kind = table::Kind::real};
    return std::format("CAST(from_unixtime({}) AS TIMESTAMP)", trino_call(call));
  }
  if (is_one_of(call.function, {"median", "quantile_cont"}))
    return exact_quantile(as_double(call.value), call.second.empty() ? "0.5" : call.second, call.tail);
  // Trino rounds an average to its argument's scale, and in floating point equal averages would not tie.
  if (call.function == "avg" && call.type.kind == table::Kind::decimal && !call.type.spelled.ends_with(",0)"))
    return as_double(std::format("avg(CAST({} AS DECIMAL(38, 18))){}", call.value, call.tail));
  // A REAL would give a result of seven digits.
  if (is_one_of(call.function, {"avg", "stddev_samp", "corr"}) ||
      (call.function == "sum" && call.type.kind == table::Kind::real)) {
    call.value = as_double(call.value);
    if (!call.second.empty()) call.second = as_double(call.second);
  }
  return plain_call(call);
}

}  // namespace

std::string Dialect::aggregate(const AggregateCall& call) const {
  return is_trino ? trino_call(call) : plain_call(call);
}

std::string Dialect::values_of(const std::string& column, const table::Type& type) const {
  const bool has_zone = is_trino && type.kind == table::Kind::timestamp && type.spelled.ends_with("ZONE");
  return has_zone ? std::format("CAST({} AT TIME ZONE 'UTC' AS TIMESTAMP(6))", column) : column;
}

std::string Dialect::interval(std::string_view unit) const {
  if (!is_trino) return std::format("INTERVAL 1 {}", unit);
  if (unit == "week") return "INTERVAL '7' day";
  return unit == "quarter" ? "INTERVAL '3' month" : std::format("INTERVAL '1' {}", unit);
}

}  // namespace sleuth::engine
