#include "engine/trino/judge.hpp"

#include <algorithm>
#include <cctype>
#include <format>

#include "base/names.hpp"
#include "base/text.hpp"
#include "engine/sql.hpp"

namespace sleuth::engine::trino {
namespace {

using base::Error;
using base::Fault;
using base::Json;
using Texts = std::vector<std::string>;

// Each of these would let the plan leave out a table that the statement reads.
constexpr std::string_view plain_planning =
    "skip_redundant_sort=false,optimize_metadata_queries=false,allow_pushdown_into_connectors=false";

Error refused(const std::string& reason, std::string hint = "only one SELECT over the given tables can run") {
  return {Fault::bad_query, "refused: " + reason, std::move(hint)};
}

/// `sql` with `word` spoilt wherever it stands. That leaves a string, a comment or a quoted name as valid as it was.
std::string without_word(std::string sql, std::string_view word) {
  const auto is_in_name = [&](std::size_t at) {
    return at < sql.size() && (std::isalnum(static_cast<unsigned char>(sql[at])) != 0 || sql[at] == '_');
  };
  const auto is_alike = [](unsigned char ours, char theirs) { return std::tolower(ours) == theirs; };
  for (std::size_t at = 0; at + word.size() <= sql.size(); ++at) {
    const bool stands_alone = (at == 0 || !is_in_name(at - 1)) && !is_in_name(at + word.size());
    if (stands_alone && std::ranges::equal(sql.substr(at, word.size()), word, is_alike)) sql[at] = '_';
  }
  return sql;
}

// The table's columns with none of its rows, in a form that the planner cannot see through. So the plan shows only
// what else is read, and not the tables behind a view.
std::string stand_in(const table::Table& table) {
  Texts names;
  for (const table::Column& column : table.columns) names.push_back(identifier(column.name));
  return std::format(
      "{0} AS (SELECT u.* FROM (SELECT shuffle(array_agg(ROW({1}))) AS r FROM {0} WHERE false) AS s "
      "CROSS JOIN UNNEST(s.r) AS u({1})), ",
      identifier(table.name), base::join(names, ", "));
}

// Only a query can stand in these brackets, and one that closed them itself would not parse without them.
std::string enclosed(const std::string& sql, const std::string& definitions) {
  return std::format("WITH {}judged_statement AS (\n{}\n) SELECT * FROM judged_statement", definitions, sql);
}

// A table function can hand SQL to another database, and a plan need not show it. Calling one takes the keyword
// TABLE, so the statement must parse without that.
void refuse_table_functions(Session& session, const std::string& sql) {
  if (!mentions(sql, "table")) return;
  try {
    session.explain("EXPLAIN (TYPE VALIDATE) " + enclosed(without_word(sql, "table"), ""), "");
  } catch (const Rejection& rejection) {
    if (rejection.name == "SYNTAX_ERROR") throw refused("this is not a plain SELECT, or it calls a table function");
    if (rejection.fault != Fault::bad_query) throw;
  }
}

Error foreign_table(std::string name, const Address& address, const std::vector<table::Table>& tables) {
  const std::string own = std::format("{}.{}.", address.catalog, address.schema);
  if (name.starts_with(own)) name.erase(0, own.size());
  Texts names;
  for (const table::Table& table : tables) names.push_back(table.name);
  const Error unknown = base::unknown_name("table", name, names);
  return refused(unknown.what(), unknown.hint);
}

Error explained(const Rejection& rejection, const Address& address, const std::vector<table::Table>& tables) {
  const Texts pieces = base::split(rejection.what(), '\'');
  const std::string quoted = pieces.size() > 1 ? pieces[1] : "";
  if (rejection.name == "SYNTAX_ERROR") {
    const std::string message = rejection.what();
    const std::string cause = message.substr(0, message.find(". Expecting")).substr(message.find(": ") + 2);
    return refused("Trino does not parse this as one SELECT: " + cause);
  }
  if (rejection.name == "TABLE_NOT_FOUND") return foreign_table(quoted, address, tables);
  if (rejection.name != "COLUMN_NOT_FOUND" || quoted.empty()) return rejection;
  Texts names;
  for (const table::Table& table : tables) {
    for (const table::Column& column : table.columns) names.push_back(column.name);
  }
  const std::string name = quoted.substr(quoted.rfind('.') + 1);
  if (std::ranges::contains(names, name)) return rejection;
  const Error unknown = base::unknown_name("column", name, names);
  return {Fault::bad_query, unknown.what(), unknown.hint};
}

}  // namespace

bool mentions(const std::string& sql, std::string_view word) { return without_word(sql, word) != sql; }

void judge(Session& session, const std::string& sql, const Address& address, const std::vector<table::Table>& tables) {
  if (sql.size() > 1 << 19) throw refused("the statement is over 500 kB");
  if (base::utf8(base::code_points(sql)) != sql) throw refused("the statement is not UTF-8 text");
  refuse_table_functions(session, sql);
  const std::string folded = base::lower(sql);
  std::string stand_ins;
  for (const table::Table& table : tables) {
    if (folded.contains(table.name)) stand_ins += stand_in(table);
  }
  Json plan;
  try {
    plan = Json::parse(session.explain("EXPLAIN (TYPE IO, FORMAT JSON) " + enclosed(sql, stand_ins), plain_planning),
                       nullptr, false);
  } catch (const Rejection& rejection) {
    throw explained(rejection, address, tables);
  }
  if (!plan.contains("inputTableColumnInfos")) throw refused("Trino does not say which tables this reads");
  for (const Json& input : plan["inputTableColumnInfos"]) {
    const auto part = [&](const char* path) { return input.value(Json::json_pointer(path), ""); };
    const std::string catalog = part("/table/catalog");
    const std::string schema = part("/table/schemaTable/schema");
    const std::string name = part("/table/schemaTable/table");
    if (catalog != address.catalog || schema != address.schema ||
        !std::ranges::contains(tables, name, &table::Table::name))
      throw foreign_table(std::format("{}.{}.{}", catalog, schema, name), address, tables);
    // A plan gives a system table such as "sales$properties" the name of the table that it describes.
    if (sql.contains('$')) throw refused("system tables cannot be read", "write the table's own name, with no schema");
  }
}

}  // namespace sleuth::engine::trino
