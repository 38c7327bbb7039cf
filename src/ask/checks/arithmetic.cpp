#include "ask/checks/arithmetic.hpp"

#include <algorithm>
#include <cctype>

namespace sleuth::ask {
namespace {

using base::Json;

bool holds_a_double(const Json& node) {
  const auto type_at = [&](const char* path) { return node.value(Json::json_pointer(path), ""); };
  if (type_at("/cast_type/id") == "DOUBLE" || type_at("/value/type/id") == "DOUBLE") return true;
  return node.value("function_name", "") == "*" && std::ranges::any_of(node["children"], holds_a_double);
}

void find_exact_arithmetic(const Json& node, const std::string& sql, std::vector<engine::Edit>& edits) {
  if (!node.is_structured()) return;
  for (const Json& child : node) find_exact_arithmetic(child, sql, edits);
  if (!node.contains("function_name") || !node.contains("query_location") || !node.contains("children")) return;
  const Json& arguments = node["children"];
  const std::size_t at = node["query_location"];
  if (arguments.empty() || at >= sql.size() || holds_a_double(arguments[0])) return;
  if (node["function_name"] == "/" && sql[at] == '/') edits.push_back({{at, 0}, "* 1e0 "});
  // An average that is cast to more digits has been seen to.
  const bool has_digits = arguments[0].value(Json::json_pointer("/cast_type/type_info/scale"), 0) >= 12;
  if (node["function_name"] != "avg" || has_digits) return;
  const std::string_view opening = node.value("distinct", false) ? "distinct" : "(";
  const auto rest = std::string_view(sql).substr(at);
  const auto found = std::ranges::search(rest, opening, {}, [](unsigned char c) { return std::tolower(c); });
  if (found)
    edits.push_back(
        {{at + static_cast<std::size_t>(found.end() - rest.begin()), 0}, opening == "(" ? "1e0 * " : " 1e0 *"});
}

}  // namespace

std::string with_fractions(const Inquiry& inquiry, const std::string& sql) {
  if (!inquiry.by_model() || !inquiry.dataset.dialect().is_trino) return sql;
  std::vector<engine::Edit> edits;
  find_exact_arithmetic(inquiry.dataset.engine().parse(sql, inquiry.limits(0)), sql, edits);
  return engine::edited(sql, edits);
}

std::optional<Problem> find_zero_divisor(const Inquiry& inquiry, const Worked& worked) {
  if (!inquiry.by_model() || !inquiry.dataset.dialect().is_trino || !worked.outline.functions.contains("/"))
    return std::nullopt;
  const engine::Result& result = worked.step.result;
  for (const engine::Row& row : result.rows) {
    for (std::size_t i = 0; i < row.size(); ++i) {
      if (row[i] && result.schema[i].type.is_number() && !engine::to_number(row[i]))
        return Problem{"the query divides by zero", "A divisor can be zero. Write it as nullif(divisor, 0)."};
    }
  }
  return std::nullopt;
}

}  // namespace sleuth::ask
