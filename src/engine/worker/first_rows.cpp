#include "engine/worker/first_rows.hpp"

#include <algorithm>
#include <format>

#include "base/names.hpp"
#include "base/text.hpp"

namespace sleuth::engine::worker {
namespace {

using base::Json;

struct Start {
  std::vector<Row> rows;
  std::uint64_t total = 0;
};

std::string cells_as_text(const std::vector<Field>& schema) {
  std::vector<std::string> cells;
  for (const Field& field : schema) {
    const std::string column = std::format("c{}", cells.size());
    cells.push_back((is_nested(field.type) ? "to_json(" + column + ")" : column) + "::VARCHAR");
  }
  return base::join(cells, ", ");
}

bool has_modifier(const Json& node, std::string_view type) {
  return std::ranges::any_of(node.value("modifiers", Json::array()),
                             [&](const Json& modifier) { return modifier.value("type", "") == type; });
}

/// Such a result costs much to make, and little to go through.
bool is_grouped(const Json& node) {
  const Json::json_pointer inner("/from_table/subquery/node");
  return !node.value("group_expressions", Json::array()).empty() || has_modifier(node, "DISTINCT_MODIFIER") ||
         node.value("aggregate_handling", "") == "FORCE_AGGREGATES" ||
         (node.contains(inner) && is_grouped(node[inner]));
}

/// Lets the last row through as well, as its number is the total. Windows with an empty OVER keep the rows' order.
Start in_one_pass(const Database& database, const Statement& statement, std::size_t wanted) {
  Start start{
      database.rows(std::format("SELECT {}, place::VARCHAR FROM (SELECT *, row_number() OVER () AS place, lead(false, "
                                "1, true) OVER () AS is_last "
                                "FROM {}) WHERE place <= {} OR is_last",
                                cells_as_text(statement.schema), statement.relation, wanted))};
  for (Row& row : start.rows) {
    start.total = std::stoull(*row.back());
    row.pop_back();
  }
  return start;
}

/// As many rows as the statement has, without sorting them.
std::string unsorted(const Database& database, const Statement& statement) {
  Json tree = statement.tree_as_run;
  Json& node = tree.at("node");
  if (!has_modifier(node, "ORDER_MODIFIER") || node["modifiers"].size() > 1) return statement.relation;
  // A key such as count(*) or unnest(tags) changes how many rows there are.
  for (const Json& key : node["modifiers"][0].at("orders")) {
    if (!base::is_one_of(key.at("expression").value("class", ""), {"COLUMN_REF", "CONSTANT"}))
      return statement.relation;
  }
  node["modifiers"].clear();
  return as_relation(sql_of(database, tree));
}

Start in_two_passes(const Database& database, const Statement& statement, std::size_t wanted) {
  Start start{rows_from_the_top(database, statement, wanted + 1)};
  start.total = start.rows.size();
  if (start.total > wanted) start.total = std::max(start.total, count_rows(database, unsorted(database, statement)));
  return start;
}

}  // namespace

std::uint64_t count_rows(const Database& database, const std::string& relation) {
  return std::stoull(database.value("SELECT count(*)::VARCHAR FROM " + relation));
}

std::vector<Row> rows_from_the_top(const Database& database, const Statement& statement, std::size_t count) {
  return database.rows(
      std::format("SELECT {} FROM (FROM {} LIMIT {})", cells_as_text(statement.schema), statement.relation, count));
}

Result first_rows(const Database& database, const Statement& statement, std::size_t wanted) {
  const auto fetch = is_grouped(statement.tree.at("node")) ? in_one_pass : in_two_passes;
  Start start = fetch(database, statement, wanted);
  start.rows.resize(std::min(start.rows.size(), wanted));
  return {.schema = statement.schema, .rows = std::move(start.rows), .total = start.total};
}

}  // namespace sleuth::engine::worker
