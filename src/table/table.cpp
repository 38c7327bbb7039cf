#include "table/table.hpp"

#include <algorithm>
#include <format>

#include "base/error.hpp"
#include "base/names.hpp"
#include "base/text.hpp"

namespace sleuth::table {

std::string type_name(const Type& type) {
  if (!type.spelled.empty()) return type.spelled;
  switch (type.kind) {
    case Kind::boolean:
      return "BOOLEAN";
    case Kind::integer:
      return "BIGINT";
    case Kind::decimal:
      return std::format("DECIMAL(18,{})", type.scale);
    case Kind::real:
      return "DOUBLE";
    case Kind::date:
      return "DATE";
    case Kind::timestamp:
      return "TIMESTAMP";
    case Kind::time:
      return "TIME";
    case Kind::list:
      return type_name({.kind = type.element, .scale = type.scale}) + "[]";
    case Kind::text:
    case Kind::other:
      break;
  }
  return "VARCHAR";
}

Type type_named(const std::string& name) {
  Type type{.kind = Kind::other, .spelled = name};
  if (name.ends_with(']')) {
    type.kind = Kind::list;
    type.element = type_named(name.substr(0, name.rfind('['))).kind;
  } else if (name.starts_with("DECIMAL(")) {
    type.kind = Kind::decimal;
    type.scale = std::stoi(name.substr(name.find(',') + 1));
  } else if (name == "VARCHAR" || name == "UUID" || name.starts_with("ENUM(")) {
    type.kind = Kind::text;
  } else if (name == "BOOLEAN") {
    type.kind = Kind::boolean;
  } else if (name.ends_with("INT") || name.ends_with("INTEGER")) {
    type.kind = Kind::integer;
  } else if (name == "DOUBLE" || name == "FLOAT") {
    type.kind = Kind::real;
  } else if (name == "DATE") {
    type.kind = Kind::date;
  } else if (name.starts_with("TIMESTAMP")) {
    type.kind = Kind::timestamp;
  } else if (name.starts_with("TIME")) {
    type.kind = Kind::time;
  }
  return type;
}

std::string size_in_words(const Table& table) {
  if (table.row_count_is == Count::at_least)
    return table.row_count == 0 ? "an unknown number of rows" : "over " + base::counted(table.row_count - 1, "row");
  return (table.row_count_is == Count::estimate ? "about " : "") + base::counted(table.row_count, "row");
}

std::vector<std::string> column_names(const std::vector<std::string>& headers) {
  std::vector<std::string> names;
  names.reserve(headers.size());
  for (const std::string& header : headers) {
    const std::string name = base::snake_case(header);
    names.push_back(name.empty() ? std::format("column_{}", names.size() + 1) : name);
  }
  return base::made_unique(std::move(names));
}

const Column& column_named(const Table& table, const std::string& name) {
  const auto& columns = table.columns;
  auto found = std::ranges::find(columns, name, &Column::name);
  if (found == columns.end()) found = std::ranges::find(columns, name, &Column::header);
  // A cluster's names are as it has them.
  if (found == columns.end())
    found = std::ranges::find(columns, base::snake_case(name),
                              [](const Column& one) { return base::snake_case(one.name); });
  if (found != columns.end()) return *found;

  std::vector<std::string> names;
  names.reserve(columns.size());
  for (const Column& column : columns) names.push_back(column.name);
  throw base::unknown_name("column", name, names);
}

}  // namespace sleuth::table
