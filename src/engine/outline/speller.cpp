#include "engine/outline/speller.hpp"

#include <algorithm>
#include <cctype>
#include <format>

#include "base/names.hpp"
#include "base/text.hpp"
#include "engine/outline/walk.hpp"
#include "engine/sql.hpp"

namespace sleuth::engine::outlining {
namespace {

enum Binding { as_or, as_and, as_not, as_test, as_sum, as_product, as_atom };

Binding binding_of(const Json& node) {
  const std::string type = text_of(node, "type");
  if (type == "CONJUNCTION_OR") return as_or;
  if (type == "CONJUNCTION_AND") return as_and;
  if (type == "OPERATOR_NOT") return as_not;
  if (type.starts_with("COMPARE") || type.starts_with("OPERATOR_IS")) return as_test;
  if (part(node, "is_operator") != true) return as_atom;
  const std::string name = text_of(node, "function_name");
  if (base::is_one_of(name, {"*", "/"})) return as_product;
  return base::is_one_of(name, {"+", "-"}) ? as_sum : as_test;
}

std::string_view sign_of(const std::string& name) {
  static const std::map<std::string, std::string_view> signs = {{"COMPARE_EQUAL", "="},
                                                                {"COMPARE_NOTEQUAL", "<>"},
                                                                {"COMPARE_LESSTHAN", "<"},
                                                                {"COMPARE_GREATERTHAN", ">"},
                                                                {"COMPARE_LESSTHANOREQUALTO", "<="},
                                                                {"COMPARE_GREATERTHANOREQUALTO", ">="},
                                                                {"CONJUNCTION_AND", "AND"},
                                                                {"CONJUNCTION_OR", "OR"},
                                                                {"~~", "LIKE"},
                                                                {"~~*", "ILIKE"},
                                                                {"!~~", "NOT LIKE"},
                                                                {"+", "+"},
                                                                {"-", "-"},
                                                                {"*", "*"},
                                                                {"/", "/"}};
  const auto found = signs.find(name);
  if (found == signs.end()) throw NotPlain();
  return found->second;
}

std::string constant_sql(const Json& node) {
  const Json& value = part(node, "value");
  if (part(value, "is_null") == true) return "NULL";
  const std::string text = constant_text(node);
  if (part(value, "value").is_string()) return literal(text);
  if (text.empty()) throw NotPlain();
  const bool has_lost_its_point =
      text_of(part(value, "type"), "id") == "DECIMAL" && text.find_first_of(".e") == std::string::npos;
  return has_lost_its_point ? text + ".0" : text;
}

}  // namespace

Piece Speller::piece(const Json& node) const {
  Piece whole{.alias = text_of(node, "alias")};
  whole.sql = text(node, whole);
  return whole;
}

Piece Speller::conjunct(const Json& node) const {
  Piece whole;
  whole.sql = operand(node, as_or, whole);
  return whole;
}

std::string Speller::text(const Json& node, Piece& whole) const {
  const std::string kind = text_of(node, "class");
  if (kind == "COLUMN_REF") return column(node, whole);
  if (kind == "CONSTANT") return constant_sql(node);
  if (kind == "CAST") return cast(node, whole);
  if (kind == "CASE") return choice(node, whole);
  if (kind == "OPERATOR") return operation(node, whole);
  if (kind == "FUNCTION" && part(node, "is_operator") != true) return call(node, whole);
  const Binding binding = binding_of(node);
  const auto side = [&](const char* key) { return operand(part(node, key), binding, whole); };
  if (kind == "BETWEEN") return std::format("{} BETWEEN {} AND {}", side("input"), side("lower"), side("upper"));
  const std::string_view sign = sign_of(text_of(node, kind == "FUNCTION" ? "function_name" : "type"));
  if (kind == "COMPARISON") return std::format("{} {} {}", side("left"), sign, side("right"));
  const Json& children = part(node, "children");
  if (children.size() == 1) return std::format("{}({})", sign, text(children[0], whole));
  std::string chain = operand(children[0], binding == as_test ? binding : binding - 1, whole);
  for (std::size_t i = 1; i < children.size(); ++i)
    chain += std::format(" {} {}", sign, operand(children[i], binding, whole));
  return chain;
}

std::string Speller::operand(const Json& node, int outer, Piece& whole) const {
  const std::string written = text(node, whole);
  return binding_of(node) > outer ? written : "(" + written + ")";
}

std::string Speller::list(const Json& nodes, std::size_t first, Piece& whole) const {
  std::vector<std::string> items;
  for (std::size_t i = first; i < nodes.size(); ++i) items.push_back(text(nodes[i], whole));
  return base::join(items, ", ");
}

std::string Speller::column(const Json& node, Piece& whole) const {
  const Json& names = part(node, "column_names");
  const std::string name = base::lower(names.back().get<std::string>());
  for (const auto& [relation, table] : relations) {
    if (names.size() > 1 && relation != base::lower(names[0].get<std::string>())) continue;
    const auto& columns = tables_[table].columns;
    const auto found = std::ranges::find(columns, name, &table::Column::name);
    if (found == columns.end()) continue;
    const ColumnId origin{table, static_cast<std::size_t>(found - columns.begin())};
    whole.columns.insert(origin);
    return column_text(tables_, origin);
  }
  const auto alias = aliases.find(name);
  if (alias == aliases.end()) throw NotPlain();
  const Piece& meant = alias->second;
  whole.columns.insert_range(meant.columns);
  whole.aggregates |= meant.aggregates;
  return meant.sql.contains(' ') ? "(" + meant.sql + ")" : meant.sql;
}

std::string Speller::cast(const Json& node, Piece& whole) const {
  const std::string type = text_of(part(node, "cast_type"), "id");
  const std::string inner = text(part(node, "child"), whole);
  if (type == "BOOLEAN" && (inner == "'t'" || inner == "'f'")) return inner == "'t'" ? "true" : "false";
  if (part(node, "try_cast") == true ||
      !base::is_one_of(type, {"DATE", "TIMESTAMP", "DOUBLE", "FLOAT", "INTEGER", "BIGINT", "VARCHAR"}))
    throw NotPlain();
  return std::format("CAST({} AS {})", inner, type);
}

std::string Speller::call(const Json& node, Piece& whole) const {
  std::string name = base::lower(text_of(node, "function_name"));
  if (!part(part(node, "order_bys"), "orders").empty() || name != base::snake_case(name)) throw NotPlain();
  whole.aggregates |= name == "count_star" || is_aggregate(name);
  std::ranges::transform(name, name.begin(), [](unsigned char letter) { return std::toupper(letter); });
  std::string written = name == "COUNT_STAR"
                            ? "COUNT(*)"
                            : std::format("{}({}{})", name, part(node, "distinct") == true ? "DISTINCT " : "",
                                          list(part(node, "children"), 0, whole));
  if (const Json& filter = part(node, "filter"); !filter.is_null())
    written += std::format(" FILTER (WHERE {})", text(filter, whole));
  return written;
}

std::string Speller::operation(const Json& node, Piece& whole) const {
  const std::string type = text_of(node, "type");
  const Json& children = part(node, "children");
  if (type == "OPERATOR_COALESCE") return std::format("COALESCE({})", list(children, 0, whole));
  if (children.empty()) throw NotPlain();
  const std::string first = operand(children[0], as_test, whole);
  if (type == "OPERATOR_NOT") return "NOT " + first;
  if (type == "OPERATOR_IS_NULL") return first + " IS NULL";
  if (type == "OPERATOR_IS_NOT_NULL") return first + " IS NOT NULL";
  if (type != "COMPARE_IN" && type != "COMPARE_NOT_IN") throw NotPlain();
  return std::format("{} {} ({})", first, type == "COMPARE_IN" ? "IN" : "NOT IN", list(children, 1, whole));
}

std::string Speller::choice(const Json& node, Piece& whole) const {
  std::string written = "CASE";
  for (const Json& check : part(node, "case_checks"))
    written +=
        std::format(" WHEN {} THEN {}", text(part(check, "when_expr"), whole), text(part(check, "then_expr"), whole));
  const std::string otherwise = text(part(node, "else_expr"), whole);
  return written + (otherwise == "NULL" ? "" : " ELSE " + otherwise) + " END";
}

}  // namespace sleuth::engine::outlining
