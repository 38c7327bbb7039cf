#include <algorithm>
#include <format>

#include "base/names.hpp"
#include "base/text.hpp"
#include "engine/sql.hpp"
#include "ops/clauses.hpp"
#include "ops/sources.hpp"
#include "ops/tools.hpp"

namespace sleuth::ops {
namespace {

namespace phrase = engine::phrase;
using base::Json;
using Words = std::vector<std::string>;

/// One column of the result.
struct Output {
  std::string spelled;  // As the user wrote it.
  std::string source;   // The column that it comes from.
  std::string name;
  std::string sql;
};

base::Error misuse(const std::string& cause, std::string hint) { return {base::Fault::usage, cause, std::move(hint)}; }

/// "amount:sum" as its two halves, the second in lower case. A header may hold a colon of its own.
std::pair<std::string, std::string> halves(const table::Table& table, const std::string& item) {
  const auto colon = item.rfind(':');
  if (colon == std::string::npos || std::ranges::contains(table.columns, item, &table::Column::header))
    return {item, ""};
  return {item.substr(0, colon), base::lower(base::trim(item.substr(colon + 1)))};
}

void require_among(std::string_view noun, const std::string& word, const Words& known) {
  if (std::ranges::contains(known, word)) return;
  const base::Error unknown = base::unknown_name(noun, word, known);
  throw misuse(unknown.what(), unknown.hint);
}

Output group_key(const table::Table& table, const std::string& item, engine::Dialect dialect) {
  const auto [name, bucket] = halves(table, item);
  const table::Column& column = table::column_named(table, name);
  const std::string value = dialect.values_of(engine::identifier(column.name), column.type);
  if (bucket.empty()) return {item, column.name, column.name, value};

  require_among("bucket", bucket, {"hour", "day", "week", "month", "quarter", "year", "weekday"});
  if (!column.type.is_dated()) {
    throw misuse(std::format("{} is {}, not a date", column.name, table::type_name(column.type)),
                 "group by it without :" + bucket);
  }

  const std::string sql = bucket == "weekday" ? dialect(phrase::weekday_name, value)
                          : bucket == "hour"
                              ? std::format("date_trunc('hour', {})", dialect(phrase::as_timestamp, value))
                              : std::format("CAST(date_trunc('{}', {}) AS DATE)", bucket, value);
  return {item, column.name, column.name + "_" + bucket, sql};
}

Output metric(const table::Table& table, const std::string& item, engine::Dialect dialect) {
  const auto share_of = [&](const std::string& part) {
    return dialect(phrase::quotient, part, "sum(" + part + ") OVER ()");
  };
  if (item == "count" || item == "*:count") return {item, "", "count", "count(*)"};
  if (item == "*:share") return {item, "", "share", share_of("count(*)")};
  auto [name, function] = halves(table, item);
  if (function.empty())
    throw misuse(std::format("the metric \"{}\" names no function", item), "write it as " + item + ":sum");
  require_among("function", function, {"sum", "avg", "min", "max", "count", "median", "distinct", "share"});

  const table::Column& column = table::column_named(table, name);
  std::string value = engine::identifier(column.name);
  const bool adds = function == "sum" || function == "share";
  if (adds || function == "avg" || function == "median") {
    if (column.type.kind == table::Kind::boolean) {
      value = std::format("CAST({} AS INTEGER)", value);
    } else if (!column.type.is_number() && (adds || !column.type.is_dated())) {
      throw misuse(std::format("{} is {}, which has no {}", column.name, table::type_name(column.type), function),
                   std::format("if it holds numbers among stray words, add --type {}=DOUBLE", column.name));
    }
  }
  const std::string sql = function == "distinct" ? std::format("count(DISTINCT {})", value)
                          : function == "share"  ? share_of(dialect.aggregate({"sum", value, column.type}))
                                                 : dialect.aggregate({function, value, column.type});
  return {item, column.name, function + "_" + column.name, sql};
}

/// The result column that `name` means: by its own name, as it was asked for, or by its source if that is unambiguous.
const Output& output_named(const std::vector<Output>& outputs, const std::string& name) {
  auto found = std::ranges::find(outputs, base::snake_case(name), &Output::name);
  if (found == outputs.end()) found = std::ranges::find(outputs, name, &Output::spelled);
  if (found == outputs.end() && std::ranges::count(outputs, base::snake_case(name), &Output::source) == 1) {
    found = std::ranges::find(outputs, base::snake_case(name), &Output::source);
  }
  if (found != outputs.end()) return *found;
  Words names;
  for (const Output& output : outputs) names.push_back(output.name);
  throw base::unknown_name("result column", name, names);
}

Json aggregate(Job& job) {
  const engine::Dialect dialect = job.dataset.dialect();
  std::vector<Output> outputs;
  for (const std::string& item : items(job, "group_by")) outputs.push_back(group_key(job.table(), item, dialect));
  const std::size_t key_count = outputs.size();
  for (const std::string& item : items(job, "metrics")) outputs.push_back(metric(job.table(), item, dialect));
  if (outputs.size() == key_count) outputs.push_back(metric(job.table(), "count", dialect));

  Words names;
  for (const Output& output : outputs) names.push_back(output.name);
  names = base::made_unique(names);
  Words selection;
  Words keys;

  for (std::size_t i = 0; i < outputs.size(); ++i) {
    outputs[i].name = names[i];
    selection.push_back(outputs[i].sql + " AS " + engine::identifier(names[i]));
    if (i < key_count) keys.push_back(std::to_string(i + 1));
  }

  const auto resolve = [&](const std::string& name) {
    return std::to_string(&output_named(outputs, name) - outputs.data() + 1);
  };
  // The outer query filters groups after shares are taken, so that a share is still of the whole.
  const std::string sql =
      std::format("SELECT * FROM (SELECT {} FROM {}{}{}){}{}", base::join(selection, ", "), job.from(),
                  condition_clause(job, "WHERE"), keys.empty() ? "" : " GROUP BY " + base::join(keys, ", "),
                  condition_clause(job, "WHERE", "having"), order_clause(job, resolve, keys));
  const engine::Result result = job.run(sql);
  const auto is_nothing = [](const engine::Cell& cell) { return !cell || cell == "0"; };
  if (result.total == 0 || (result.rows.size() == 1 && std::ranges::all_of(result.rows[0], is_nothing)))
    job.explain_no_match(sql);
  return engine::to_json(result);
}

}  // namespace

Operation aggregate_tool() {
  using enum Parameter::Kind;
  return {.name = "aggregate",
          .summary = "Totals and other metrics, overall or by group; top N with order_by and limit",
          .parameters = {{"group_by", list, "col, or date:day|week|month|quarter|year|hour|weekday", "COLUMN"},
                         {"metrics", list, "col:sum|avg|min|max|count|median|distinct|share, named sum_col; or count",
                          "COLUMN:FN"},
                         where_parameter(),
                         {"having", text, "SQL condition on the result", "CONDITION"},
                         order_by_parameter(),
                         limit_parameter()},
          .names_columns_given = "",
          .run = aggregate};
}

}  // namespace sleuth::ops
