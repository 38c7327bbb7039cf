#include "ask/breakdown.hpp"

#include <format>

#include "ask/checks/literals.hpp"
#include "ask/steps.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "card/roles.hpp"
#include "engine/sql.hpp"

namespace sleuth::ask {
namespace {

constexpr std::uint64_t most_parts = 12;
constexpr std::string_view keyword = "select ";

struct Split {
  std::string expression;
  std::string name;
  std::string_view order;
};

std::optional<Split> split_for(const card::Dataset& dataset, const engine::Outline& outline) {
  const std::size_t index = outline.tables[0].table;
  const table::Table& table = dataset.profiled_tables()[index];
  const auto meanings = card::meanings(table);
  std::optional<Split> by_month;
  for (std::size_t i = 0; i < table.columns.size(); ++i) {
    const table::Column& column = table.columns[i];
    const std::string name = engine::identifier(column.name);
    const std::uint64_t parts = column.stats.distinct_count;
    const bool is_free = !outline.columns.contains({index, i});
    if (meanings[i].role == card::Role::category && is_free && parts >= 2 && parts <= most_parts)
      return Split{name, spaced(column.name), "2 DESC"};
    if (column.type.is_dated() && !by_month)
      by_month = {std::format("date_trunc('month', {}) AS month", name), "month", "1"};
  }
  return by_month;
}

}  // namespace

std::optional<Worked> breakdown(const Inquiry& inquiry, const Worked& total,
                                const std::vector<reply::ColumnFormat>& formats) {
  const Step& step = total.step;
  const bool is_one_number =
      step.styles.size() == 1 && step.styles[0].kind == ColumnStyle::Kind::quantity && !is_nothing(step.result);
  if (inquiry.author == Author::user || !is_one_number || !total.outline.is_bare_total ||
      total.outline.tables.size() != 1)
    return std::nullopt;
  const auto split = split_for(inquiry.dataset, total.outline);
  const std::string opening = base::replace_all(base::lower(step.sql.substr(0, keyword.size())), "\n", " ");
  if (!split || opening != keyword) return std::nullopt;

  const std::string sql = std::format("SELECT {}, {}\nGROUP BY 1 ORDER BY {}", split->expression,
                                      step.sql.substr(keyword.size()), split->order);
  Inquiry own = inquiry;
  own.author = Author::planner;
  try {
    auto parts = run_step(own, {sql, "By " + split->name}, formats);
    return parts && parts->step.result.total > 1 ? std::optional(std::move(*parts)) : std::nullopt;
  } catch (const base::Error& error) {
    if (error.fault == base::Fault::cancelled) throw;
    return std::nullopt;  // The answer stands without its chart.
  }
}

}  // namespace sleuth::ask
