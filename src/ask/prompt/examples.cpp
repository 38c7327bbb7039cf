#include "ask/prompt/examples.hpp"

#include <algorithm>
#include <format>

#include "ask/prompt/card.hpp"
#include "ask/prompt/sharing.hpp"
#include "base/text.hpp"
#include "card/roles.hpp"
#include "engine/sql.hpp"

namespace sleuth::ask {
namespace {

using engine::identifier;

/// A column as a question says it and as SQL does.
struct Part {
  std::string said;
  std::string sql;
  std::string value;  // One that may be shared, if any.
};

struct Parts {
  Part table;
  std::vector<Part> categories;
  std::vector<Part> measures;
  std::vector<Part> dates;
};

Parts parts_of(const table::Table& table, Share share) {
  Parts parts{.table = {spaced(table.name), identifier(table.name)}};
  const auto meanings = card::meanings(table);
  for (std::size_t i = 0; i < table.columns.size(); ++i) {
    const table::Column& column = table.columns[i];
    if (reads_like_an_instruction(column.header)) continue;
    const Words values = shareable_values(column, table, share);
    const Part part{spaced(column.name), identifier(column.name), values.empty() ? "" : values.back()};
    if (meanings[i].role == card::Role::category || meanings[i].role == card::Role::reference)
      parts.categories.push_back(part);
    if (meanings[i].role == card::Role::measure)
      parts.measures.insert(
          meanings[i].additivity == card::Additivity::adds ? parts.measures.begin() : parts.measures.end(), part);
    if (meanings[i].role == card::Role::date) parts.dates.push_back(part);
  }
  std::ranges::stable_partition(parts.categories, [](const Part& part) { return !part.value.empty(); });
  return parts;
}

void add_category_examples(const Parts& parts, std::vector<Example>& examples) {
  const std::string& table = parts.table.sql;
  const Part& first = parts.categories.front();
  const Part& other = parts.categories[1 % parts.categories.size()];
  const Part& last = parts.categories.back();
  if (!parts.measures.empty()) {
    const Part& amount = parts.measures.front();
    const Part& level = parts.measures.back();
    examples.push_back({std::format("total {} by {}", amount.said, first.said),
                        {},
                        std::format("SELECT {0}, SUM({1}) FROM {2} GROUP BY {0}", first.sql, amount.sql, table)});
    examples.push_back({std::format("which {} has the highest average {}", other.said, level.said),
                        {},
                        std::format("SELECT {0}, AVG({1}) FROM {2} GROUP BY {0} ORDER BY 2 DESC LIMIT 1", other.sql,
                                    level.sql, table)});
  }
  examples.push_back({std::format("how many different {}s are there", last.said),
                      {},
                      std::format("SELECT COUNT(DISTINCT {}) FROM {}", last.sql, table)});
  if (first.value.empty()) return;
  const std::string condition = first.sql + " = " + one_line_literal(first.value);
  const std::string value = base::lower(base::printable(first.value));
  const std::string share = std::format("100.0 * COUNT_IF({}) / COUNT(*)", condition);
  examples.push_back({std::format("percent {} by {}", value, last.said),
                      {share},
                      std::format("SELECT {0}, {1} FROM {2} GROUP BY {0}", last.sql, share, table)});
  examples.push_back({std::format("how many {} {}", value, parts.table.said),
                      {condition},
                      std::format("SELECT COUNT(*) FROM {} WHERE {}", table, condition)});
}

void add_join_example(const Inquiry& inquiry, std::size_t main, const Parts& parts, std::vector<Example>& examples) {
  for (const card::Join& join : inquiry.dataset.joins()) {
    const Parts other = parts_of(inquiry.dataset.profiled_tables()[join.to.table], inquiry.share);
    if (join.from.table != main || !join.to_is_unique || other.categories.empty()) continue;
    const Part& category = other.categories.front();
    examples.push_back(
        {std::format("number of {} by {}", parts.table.said, category.said),
         {},
         std::format("SELECT {0}.{1}, COUNT(*) FROM {2} JOIN {0} ON {3} = {4} GROUP BY 1", other.table.sql,
                     category.sql, parts.table.sql, qualified_name(inquiry.dataset, join.from),
                     qualified_name(inquiry.dataset, join.to))});
  }
}

}  // namespace

std::vector<Example> examples_for(const Inquiry& inquiry) {
  const auto& tables = inquiry.dataset.profiled_tables();
  const auto main = std::ranges::max_element(tables, {}, &table::Table::row_count);
  const Parts parts = parts_of(*main, inquiry.share);
  std::vector<Example> examples;
  add_join_example(inquiry, static_cast<std::size_t>(main - tables.begin()), parts, examples);
  examples.resize(std::min(examples.size(), 2UZ));
  if (!parts.dates.empty()) {
    const std::string month = std::format("DATE_TRUNC('month', {}) AS month", parts.dates[0].sql);
    examples.push_back({std::format("number of {} per month", parts.table.said),
                        {month},
                        std::format("SELECT {}, COUNT(*) FROM {} GROUP BY 1 ORDER BY 1", month, parts.table.sql)});
  }
  if (!parts.categories.empty()) add_category_examples(parts, examples);
  if (!parts.measures.empty()) {
    const Part& amount = parts.measures.front();
    Example example{"average " + amount.said, {}, std::format("SELECT AVG({}) FROM {}", amount.sql, parts.table.sql)};
    if (!parts.dates.empty()) {
      example.question += " in june";
      example.hints = {std::format("month({}) = 6", parts.dates[0].sql)};
      example.sql += " WHERE " + example.hints[0];
    }
    examples.push_back(example);
  }
  return examples;
}

}  // namespace sleuth::ask
