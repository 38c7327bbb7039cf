#include "ops/clauses.hpp"

#include <algorithm>
#include <format>

#include "base/text.hpp"
#include "engine/sql.hpp"

namespace sleuth::ops {

Parameter where_parameter() { return {.name = "where", .help = "SQL condition", .placeholder = "CONDITION"}; }

Parameter order_by_parameter() { return {"order_by", Parameter::Kind::list, "name or name:desc", "NAME"}; }

std::vector<std::string> items(const Job& job, const std::string& name) {
  std::vector<std::string> found;
  for (const std::string& given : job.arguments.list(name)) {
    const auto has_comma_and_starts_it = [&](const table::Column& column) {
      return column.header.contains(',') && given.starts_with(column.header);
    };
    const bool is_header = std::ranges::any_of(job.table().columns, has_comma_and_starts_it);
    for (const std::string& item : is_header ? std::vector{given} : base::split(given, ',')) {
      if (!base::trim(item).empty()) found.emplace_back(base::trim(item));
    }
  }
  return found;
}

std::vector<std::string> columns_or_all(const Job& job, const std::string& name) {
  std::vector<std::string> columns;
  for (const std::string& item : items(job, name)) {
    const std::string column = engine::identifier(table::column_named(job.table(), item).name);
    if (!std::ranges::contains(columns, column)) columns.push_back(column);
  }
  if (!columns.empty()) return columns;
  for (const table::Column& column : job.table().columns) columns.push_back(engine::identifier(column.name));
  return columns;
}

std::string condition_clause(const Job& job, const std::string& keyword, const std::string& name) {
  const std::string condition = job.arguments.text(name);
  // The line break ends any comment in the condition.
  return base::trim(condition).empty() ? "" : std::format(" {} ({}\n)", keyword, condition);
}

std::string order_clause(const Job& job, const std::function<std::string(const std::string&)>& resolve,
                         const std::vector<std::string>& ties) {
  std::vector<std::string> keys;
  for (const std::string& item : items(job, "order_by")) {
    const auto separator = item.find_last_of(": ");
    const std::string last_word = base::lower(item.substr(separator + 1));
    const bool has_direction = last_word == "desc" || last_word == "asc";
    if (has_direction && separator != std::string::npos) {
      keys.push_back(resolve(std::string(base::trim(item.substr(0, separator)))) + " " + last_word);
    } else if (has_direction && !keys.empty()) {
      keys.back() += " " + last_word;
    } else {
      keys.push_back(item.starts_with('-') ? resolve(item.substr(1)) + " desc" : resolve(item));
    }
  }
  keys.append_range(ties);
  return keys.empty() ? "" : " ORDER BY " + base::join(keys, ", ");
}

}  // namespace sleuth::ops
