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

/// The last cell of the last row that `sql` gives is the total.
Start with_total(const Database& database, const std::string& sql) {
  Start start{database.rows(sql)};
  for (Row& row : start.rows) {
    start.total = std::stoull(*row.back());
    row.pop_back();
  }
  return start;
}

/// Whether it ends in a sort that leaves the rows as they are. A key such as count(*) or unnest(tags) would not.
bool only_sorts(const Json& node) {
  if (!has_modifier(node, "ORDER_MODIFIER") || node["modifiers"].size() > 1) return false;
  return std::ranges::all_of(node["modifiers"][0].at("orders"), [](const Json& key) {
    const Json& sorted = key.at("expression");
    return sorted.at("class") == "COLUMN_REF" ||
           sorted.value(Json::json_pointer("/value/value"), Json()).is_number_unsigned();
  });
}

/// As many rows as the statement has, without sorting them.
std::string unsorted(const Database& database, const Statement& statement) {
  Json tree = statement.tree_as_run;
  if (!only_sorts(tree.at("node"))) return statement.relation;
  tree["node"]["modifiers"].clear();
  return as_relation(sql_of(database, tree), statement.schema.size());
}

/// Which of the selected columns a sort key is, counted from 1, if that is plain.
std::optional<std::size_t> position_of(const Json& key, const Json& selected, std::size_t column_count) {
  if (key.at("class") == "CONSTANT") return key.at("value").at("value").get<std::size_t>();
  if (selected.size() != column_count) return std::nullopt;
  const Json& names = key.at("column_names");
  const std::string name = base::lower(names.back().get<std::string>());
  std::optional<std::size_t> position;
  for (std::size_t i = 0; i < selected.size(); ++i) {
    const std::string alias = base::lower(selected[i].value("alias", ""));
    if (selected[i].at("class") == "STAR" || (alias == name && (position || names.size() > 1))) return std::nullopt;
    if (alias == name || (alias.empty() && !position && selected[i].value("column_names", Json()) == names))
      position = i + 1;
  }
  return position;
}

/// The keys of a statement that ends by sorting on its own columns, as `c0`, `c1`… Otherwise none.
std::vector<std::string> sort_keys(const Statement& statement) {
  const Json& node = statement.tree_as_run.at("node");
  if (!only_sorts(node)) return {};
  std::vector<std::string> keys;
  for (const Json& key : node["modifiers"][0].at("orders")) {
    const auto position = position_of(key.at("expression"), node.at("select_list"), statement.schema.size());
    if (!position) return {};
    keys.push_back(std::format("c{} {} NULLS {}", *position - 1, key.at("type") == "DESCENDING" ? "DESC" : "ASC",
                               key.at("null_order") == "NULLS FIRST" ? "FIRST" : "LAST"));
  }
  return keys;
}

Start in_one_pass(const Database& database, const Statement& statement, std::size_t wanted) {
  const std::string cells = cells_as_text(statement.schema);
  if (const auto keys = sort_keys(statement); !keys.empty()) {
    // Picking the first few is quicker than sorting them all.
    return with_total(
        database,
        std::format("SELECT {}, total::VARCHAR FROM (SELECT *, count(*) OVER () AS total FROM {} ORDER BY {} LIMIT {})",
                    cells, unsorted(database, statement), base::join(keys, ", "), wanted + 1));
  }
  // The last row comes too, for its number. Windows with an empty OVER keep the rows' order.
  return with_total(database,
                    std::format("SELECT {}, place::VARCHAR FROM (SELECT *, row_number() OVER () AS place, lead(false, "
                                "1, true) OVER () AS is_last FROM {}) WHERE place <= {} OR is_last",
                                cells, statement.relation, wanted));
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
