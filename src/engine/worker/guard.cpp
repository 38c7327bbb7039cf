#include "engine/worker/guard.hpp"

#include <algorithm>
#include <format>

#include "base/error.hpp"
#include "base/names.hpp"
#include "base/text.hpp"
#include "engine/sql.hpp"

namespace sleuth::engine::worker {
namespace {

using base::Error;
using base::Fault;
using base::is_one_of;
using base::Json;
using Names = std::vector<std::string>;

constexpr std::size_t longest_statement = 1 << 20;

Error refusal(const std::string& reason, std::string hint = "only one SELECT over the given tables can run") {
  return {Fault::bad_query, "refused: " + reason, std::move(hint)};
}

// DuckDB ignores the case of ASCII letters alone. Folding more would let two names be one here and two there.
std::string name_in(const Json& node, const char* key) {
  std::string name = node.value(key, "");
  for (char& c : name) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  return name;
}

bool is_harmless_node(std::string_view type) {
  return type.ends_with("_MODIFIER") || type.ends_with("_TYPE_INFO") ||
         is_one_of(type, {"SELECT_NODE", "SET_OPERATION_NODE", "RECURSIVE_CTE_NODE", "JOIN", "SUBQUERY",
                          "EXPRESSION_LIST", "EMPTY", "PIVOT", "ORDER_DEFAULT", "ASCENDING", "DESCENDING"});
}

bool reaches_beyond_tables(std::string_view function) {
  return function.starts_with("pg_") || function.starts_with("sleuth_") ||
         is_one_of(function, {"current_setting", "getvariable", "current_query", "in_search_path",
                              "json_serialize_plan", "json_serialize_sql", "json_deserialize_sql", "format_type",
                              "get_block_size", "write_log", "nextval", "currval", "setseed", "sleep_ms"});
}

class Inspection {
 public:
  explicit Inspection(const Names& tables) : tables_(tables) {}

  void visit(const Json& node) {
    if (node.is_array()) {
      for (const Json& item : node) visit(item);
    }
    if (!node.is_object()) return;
    check(node);

    // A CTE's name is in scope after its definition, and within it only in a recursive CTE's second half.
    const std::size_t outer_ctes = ctes_.size();
    if (node.contains("cte_map")) {
      for (const Json& cte : node["cte_map"].value("map", Json::array())) {
        visit(cte.at("value"));
        ctes_.push_back(name_in(cte, "key"));
      }
    }
    for (const auto& [key, child] : node.items()) {
      if (key == "cte_map") continue;
      const bool recurs = key == "right" && node.contains("cte_name");
      if (recurs) ctes_.push_back(name_in(node, "cte_name"));
      visit(child);
      if (recurs) ctes_.pop_back();
    }
    ctes_.resize(outer_ctes);
  }

  std::set<std::string> tables_read;

 private:
  void check(const Json& node) {
    if (node.contains("class")) {
      const std::string function = name_in(node, "function_name");
      if (reaches_beyond_tables(function)) throw refusal(function + "() reaches beyond the tables");
      return;
    }
    if (!node.contains("type") || !node["type"].is_string()) return;
    const std::string type = node["type"];
    if (type == "BASE_TABLE") return check_table(node);
    if (type == "TABLE_FUNCTION") {
      const std::string function = name_in(node.at("function"), "function_name");
      if (is_one_of(function, {"range", "generate_series", "unnest", "json_each", "json_tree"})) return;
      throw refusal(function + "() is not one of the tables", "the tables are " + base::join(tables_, ", "));
    }
    const bool describes_a_query = type == "SHOW_REF" && node.contains("query");
    if (!describes_a_query && !is_harmless_node(type)) throw refusal("this is not a plain SELECT");
  }

  void check_table(const Json& node) {
    const std::string name = name_in(node, "table_name");
    const std::string schema = name_in(node, "schema_name");
    const std::string catalog = name_in(node, "catalog_name");
    if (schema.empty() && catalog.empty() && std::ranges::contains(ctes_, name)) return;
    const bool is_ours = is_one_of(schema, {"", "main"}) && is_one_of(catalog, {"", "memory"});
    if (!is_ours || !std::ranges::contains(tables_, name)) {
      const Error unknown = base::unknown_name("table", is_ours ? name : schema + "." + name, tables_);
      throw refusal(unknown.what(), unknown.hint);
    }
    tables_read.insert(name);
  }

  const Names& tables_;
  Names ctes_;
};

}  // namespace

Json parsed(const Database& database, const std::string& sql) {
  if (sql.size() > longest_statement) throw refusal("the statement is over 1 MB");
  if (sql.contains('\0') || base::utf8(base::code_points(sql)) != sql) throw refusal("the statement is not UTF-8 text");
  Json tree = Json::parse(
      database.value(std::format("SELECT json_serialize_sql({}, skip_null := true)::VARCHAR", literal(sql))));
  if (tree.at("error") == true) {
    if (tree.value("error_type", "") == "parser") {
      throw Error(Fault::bad_query, "the SQL does not parse: " + base::clip(tree.value("error_message", ""), 300));
    }
    if (base::lower(sql).contains("pivot"))
      throw refusal("this is not a plain SELECT", "a PIVOT needs its values: ON column IN (…)");
    throw refusal("this is not a SELECT");
  }
  Json& statements = tree.at("statements");
  if (statements.size() != 1)
    throw refusal(statements.empty() ? "there is no statement" : "there are several statements");
  return std::move(statements[0]);
}

Admitted admit(const Database& database, const std::string& sql, const Names& tables) {
  Json tree = parsed(database, sql);
  Inspection inspection(tables);
  inspection.visit(tree);
  return {std::move(tree), std::move(inspection.tables_read)};
}

}  // namespace sleuth::engine::worker
