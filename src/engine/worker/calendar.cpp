#include <algorithm>
#include <limits>
#include <span>

#include "base/names.hpp"
#include "engine/worker/duckdb_classes.hpp"
#include "engine/worker/tuning.hpp"
#include "table/spell.hpp"

namespace sleuth::engine::worker {
namespace {

using duckdb::Expression;
using duckdb::ExpressionClass;
using duckdb::ExpressionIterator;
using duckdb::LogicalTypeId;
using duckdb::unique_ptr;
using duckdb::Vector;

bool formats_only_the_day(std::string_view format) {
  for (std::size_t at = format.find('%'); at != std::string_view::npos; at = format.find('%', at + 1)) {
    at = format.find_first_not_of('-', at + 1);
    if (at == std::string_view::npos || !std::string_view("aAbBdGjmuUVwWyY").contains(format[at])) return false;
  }
  return true;
}

/// Whether the expression ignores the time of day of a timestamp that it is given.
bool ignores_the_clock(const Expression& expression) {
  if (expression.expression_class == ExpressionClass::BOUND_CAST) return expression.return_type == LogicalTypeId::DATE;
  if (expression.expression_class != ExpressionClass::BOUND_FUNCTION) return false;
  const auto& call = expression.Cast<duckdb::BoundFunctionExpression>();
  const auto is_text = [](const auto& child) { return child->type == duckdb::ExpressionType::VALUE_CONSTANT; };
  const auto constant = std::ranges::find_if(call.children, is_text);
  if (constant == call.children.end()) {
    return base::is_one_of(call.function.name, {"year", "isoyear", "quarter", "month", "monthname", "week", "yearweek",
                                                "day", "dayname", "dayofweek", "isodow", "dayofyear", "last_day"});
  }
  const std::string text = (*constant)->Cast<duckdb::BoundConstantExpression>().value.ToString();
  if (call.function.name == "strftime") return formats_only_the_day(text);
  return call.function.name == "date_trunc" && base::is_one_of(text, {"day", "week", "month", "quarter", "year"});
}

/// What an expression is made of.
struct Makeup {
  const duckdb::BoundColumnRefExpression* column = nullptr;
  bool is_daily = true;  // It reads nothing but that column's day.
  bool has_call = false;

  void add(const Expression& part, bool as_day) {
    using enum ExpressionClass;
    if (part.expression_class == BOUND_COLUMN_REF) {
      const auto& read = part.Cast<duckdb::BoundColumnRefExpression>();
      const bool is_day =
          read.return_type == LogicalTypeId::DATE || (as_day && read.return_type == LogicalTypeId::TIMESTAMP);
      is_daily &= is_day && (column == nullptr || column->binding == read.binding);
      column = &read;
      return;
    }
    is_daily &= std::ranges::contains(
        std::array{BOUND_CONSTANT, BOUND_FUNCTION, BOUND_CAST, BOUND_CASE, BOUND_COMPARISON}, part.expression_class);
    has_call |= part.expression_class == BOUND_FUNCTION;
    ExpressionIterator::EnumerateChildren(part, [&](const Expression& child) {
      if (is_daily) add(child, ignores_the_clock(part));
    });
  }
};

/// A daily expression, whose column is its first input.
struct Formula : duckdb::FunctionData {
  explicit Formula(unique_ptr<Expression> its_body) : body(std::move(its_body)) {}

  [[nodiscard]] unique_ptr<FunctionData> Copy() const override { return duckdb::make_uniq<Formula>(body->Copy()); }
  [[nodiscard]] bool Equals(const FunctionData& other) const override {
    return body->Equals(*other.Cast<Formula>().body);
  }

  unique_ptr<Expression> body;
};

/// One thread's list of a formula's values on consecutive days.
class Calendar : public duckdb::FunctionLocalState {
 public:
  Calendar(duckdb::ClientContext& context, const Expression& formula) : executor_(context, formula) {}

  void evaluate(duckdb::DataChunk& input, Vector& result) {
    duckdb::UnifiedVectorFormat column;
    input.data[0].ToUnifiedFormat(input.size(), column);
    const bool is_date = input.data[0].GetType() == LogicalTypeId::DATE;
    days_.resize(input.size());
    const Span span =
        is_date ? find_days<std::int32_t, 1>(column) : find_days<std::int64_t, table::microseconds_per_day>(column);
    if (!has_listed(span, input, result.GetType())) return executor_.ExecuteExpression(input, result);
    duckdb::SelectionVector picks(input.size());
    std::ranges::transform(days_, picks.data(), [before = listed_.first - 1](std::int32_t day) {
      return static_cast<duckdb::sel_t>(day == missing ? 0 : day - before);
    });
    result.Dictionary(list_, picks);
  }

 private:
  static constexpr std::int32_t missing = std::numeric_limits<std::int32_t>::min();
  static constexpr std::int32_t farthest = 1'000'000;   // Days from 1970. Infinity is beyond it.
  static constexpr std::int32_t longest_list = 19'000;  // DuckDB makes no use of one of 20,000.

  struct Span {
    std::int32_t first = farthest;
    std::int32_t last = -farthest;
  };

  template <class Stored, Stored PerDay>
  Span find_days(const duckdb::UnifiedVectorFormat& column) {
    const auto* values = reinterpret_cast<const Stored*>(column.data);
    Span span;
    for (std::size_t i = 0; std::int32_t& day : days_) {
      const duckdb::idx_t row = column.sel->get_index(i++);
      day = missing;
      if (!column.validity.RowIsValid(row)) continue;
      day = static_cast<std::int32_t>(values[row] / PerDay - (values[row] % PerDay < 0 ? 1 : 0));
      span = {std::min(span.first, day), std::max(span.last, day)};
    }
    return span;
  }

  /// A list is made only once as many rows have gone without one, so that it never more than doubles the work.
  bool has_listed(Span needed, const duckdb::DataChunk& input, const duckdb::LogicalType& type) {
    if (list_ && needed.first >= listed_.first && needed.last <= listed_.last) return true;
    unlisted_rows_ += static_cast<std::int64_t>(input.size());
    if (needed.first <= -farthest || needed.last >= farthest || needed.first > needed.last) return false;
    const std::int32_t margin = (needed.last - needed.first) / 16 + 64;
    const Span span{needed.first - margin, needed.last + margin};
    const std::int32_t size = span.last - span.first + 2;
    if (size > longest_list || unlisted_rows_ < 2 * std::int64_t{size}) return false;
    unlisted_rows_ = 0;
    try {
      list_ = list_over(span, input.data[0].GetType(), type);
      listed_ = span;
      return true;
    } catch (const duckdb::Exception&) {
      // The formula fails on some day, which no row need have.
      unlisted_rows_ = std::numeric_limits<std::int64_t>::min();
      return false;
    }
  }

  /// The value of a missing day comes first.
  duckdb::buffer_ptr<duckdb::VectorChildBuffer> list_over(Span span, const duckdb::LogicalType& day_type,
                                                          const duckdb::LogicalType& type) {
    const auto size = static_cast<duckdb::idx_t>(span.last - span.first) + 2;
    auto list = duckdb::DictionaryVector::CreateReusableDictionary(type, size);
    for (duckdb::idx_t done = 0; done < size; done += STANDARD_VECTOR_SIZE) {
      const duckdb::idx_t count = std::min<duckdb::idx_t>(STANDARD_VECTOR_SIZE, size - done);
      Vector dates(LogicalTypeId::DATE);
      std::ranges::iota(std::span(reinterpret_cast<std::int32_t*>(dates.GetData()), count),
                        span.first - 1 + static_cast<std::int32_t>(done));
      if (done == 0) duckdb::FlatVector::SetNull(dates, 0, true);
      duckdb::DataChunk input;
      input.Initialize(duckdb::Allocator::DefaultAllocator(), {day_type});
      input.SetCardinality(count);
      duckdb::VectorOperations::DefaultCast(dates, input.data[0], count);
      Vector values(type);
      executor_.ExecuteExpression(input, values);
      duckdb::VectorOperations::Copy(values, list->data, count, 0, done);
    }
    return list;
  }

  duckdb::ExpressionExecutor executor_;
  std::vector<std::int32_t> days_;
  duckdb::buffer_ptr<duckdb::VectorChildBuffer> list_;
  Span listed_;
  std::int64_t unlisted_rows_ = 0;
};

unique_ptr<Expression> by_calendar(const Expression& daily, const Expression& column) {
  unique_ptr<Expression> body = daily.Copy();
  ExpressionIterator::VisitExpressionClassMutable(
      body, ExpressionClass::BOUND_COLUMN_REF, [](unique_ptr<Expression>& read) {
        read = duckdb::make_uniq<duckdb::BoundReferenceExpression>(read->return_type, 0);
      });
  duckdb::ScalarFunction function("by_calendar", {column.return_type}, daily.return_type,
                                  [](duckdb::DataChunk& input, duckdb::ExpressionState& state, Vector& result) {
                                    duckdb::ExecuteFunctionState::GetFunctionState(state)->Cast<Calendar>().evaluate(
                                        input, result);
                                  });
  function.init_local_state = [](duckdb::ExpressionState& state, const duckdb::BoundFunctionExpression&,
                                 duckdb::FunctionData* formula) -> unique_ptr<duckdb::FunctionLocalState> {
    return duckdb::make_uniq<Calendar>(state.GetContext(), *formula->Cast<Formula>().body);
  };
  function.SetNullHandling(duckdb::FunctionNullHandling::SPECIAL_HANDLING);
  function.SetFallible();
  duckdb::vector<unique_ptr<Expression>> arguments;
  arguments.push_back(column.Copy());
  return duckdb::make_uniq<duckdb::BoundFunctionExpression>(
      daily.return_type, std::move(function), std::move(arguments), duckdb::make_uniq<Formula>(std::move(body)));
}

void replace_daily_parts(unique_ptr<Expression>& expression) {
  Makeup makeup;
  makeup.add(*expression, false);
  const bool gains = makeup.is_daily && makeup.has_call && makeup.column != nullptr;
  if (gains && !expression->IsVolatile() && !expression->return_type.IsNested())
    expression = by_calendar(*expression, *makeup.column);
  else
    ExpressionIterator::EnumerateChildren(*expression,
                                          [](unique_ptr<Expression>& child) { replace_daily_parts(child); });
}

}  // namespace

void use_calendars(duckdb::LogicalOperator& step) {
  using enum duckdb::LogicalOperatorType;
  if (step.type != LOGICAL_PROJECTION && step.type != LOGICAL_FILTER && step.type != LOGICAL_AGGREGATE_AND_GROUP_BY)
    return;
  duckdb::LogicalOperatorVisitor::EnumerateExpressions(step,
                                                       [](auto* expression) { replace_daily_parts(*expression); });
}

}  // namespace sleuth::engine::worker
