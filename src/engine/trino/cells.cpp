#include "engine/trino/cells.hpp"

#include <algorithm>
#include <cctype>
#include <chrono>
#include <format>
#include <map>
#include <sstream>

#include "base/error.hpp"
#include "base/names.hpp"
#include "base/text.hpp"

namespace sleuth::engine::trino {
namespace {

using base::Json;
using table::Kind;

// "08:00:00.500" as "08:00:00.5".
std::string without_idle_zeros(std::string moment) {
  if (!moment.contains('.')) return moment;
  moment.erase(moment.find_last_not_of('0') + 1);
  if (moment.ends_with('.')) moment.pop_back();
  return moment;
}

// "2024-03-01 08:00:00.000 Europe/Paris", or with "+01:00".
std::string in_utc(const std::string& moment) try {
  const std::size_t space = moment.rfind(' ');
  const std::string zone = moment.substr(space + 1);
  const std::size_t seconds_end = std::min(moment.find('.'), space);
  if (zone == "UTC") return moment.substr(0, space);
  std::chrono::local_seconds local;
  if (!(std::istringstream(moment.substr(0, seconds_end)) >> std::chrono::parse("%F %T", local))) return moment;
  const bool is_offset = zone.starts_with('+') || zone.starts_with('-');
  const std::chrono::seconds offset =
      is_offset ? std::chrono::hours(std::stoi(zone)) + std::chrono::minutes(std::stoi(zone[0] + zone.substr(4)))
                : std::chrono::locate_zone(zone)->get_info(local).first.offset;
  return std::format("{:%F %T}{}", local - offset, moment.substr(seconds_end, space - seconds_end));
} catch (const std::exception&) {
  throw base::Error(base::Fault::bad_query, "a timestamp is in a time zone that is not known here",
                    "select it AT TIME ZONE 'UTC'");
}

std::string scalar_text(const Json& value, const std::string& type) {
  if (!value.is_string()) return base::dump(value);
  std::string text = value;
  if (type == "timestamp" || type == "time") return without_idle_zeros(std::move(text));
  if (type == "timestamp with time zone") return without_idle_zeros(in_utc(text));
  if (type == "char") return text.erase(text.find_last_not_of(' ') + 1);
  if (type == "double" || type == "real") return base::replace_all(base::lower(text), "infinity", "inf");
  return text;
}

Json nested_value(const Json& value, const Json& signature) {
  const std::string& type = signature.at("rawType").get_ref<const std::string&>();
  if (!value.is_structured()) {
    if (!value.is_string()) return value;
    return type == "decimal" && to_number(value.get<std::string>()) ? base::verbatim(value.get<std::string>())
                                                                    : Json(scalar_text(value, type));
  }
  const Json& arguments = signature.at("arguments");
  Json nested = type == "array" ? Json::array() : Json::object();
  if (type == "array") {
    for (const Json& item : value) nested.push_back(nested_value(item, arguments.at(0).at("value")));
  } else if (type == "map") {
    for (const auto& [key, item] : value.items()) nested[key] = nested_value(item, arguments.at(1).at("value"));
  } else if (type == "row") {
    for (std::size_t i = 0; i < value.size(); ++i) {
      const Json& field = arguments.at(i).at("value");
      const bool is_named = field.contains("fieldName") && !field["fieldName"].is_null();
      nested[is_named ? field["fieldName"].at("name").get<std::string>() : std::format("field{}", i)] =
          nested_value(value.at(i), field.contains("typeSignature") ? field["typeSignature"] : field);
    }
  } else {
    return value;
  }
  return nested;
}

}  // namespace

table::Type type_from(const std::string& name) {
  static const std::map<std::string, Kind> kinds{
      {"varchar", Kind::text},    {"char", Kind::text},          {"boolean", Kind::boolean},
      {"tinyint", Kind::integer}, {"smallint", Kind::integer},   {"integer", Kind::integer},
      {"bigint", Kind::integer},  {"decimal", Kind::decimal},    {"real", Kind::real},
      {"double", Kind::real},     {"date", Kind::date},          {"time", Kind::time},
      {"array", Kind::list},      {"timestamp", Kind::timestamp}};
  const std::string head = name.substr(0, name.find_first_of("( "));
  const bool is_known = kinds.contains(head) && !(head == "time" && name.ends_with("zone"));
  table::Type type{.kind = is_known ? kinds.at(head) : Kind::other, .spelled = base::replace_all(name, ", ", ",")};
  std::ranges::transform(type.spelled, type.spelled.begin(), [](unsigned char c) { return std::toupper(c); });
  const std::string inside = name.substr(std::min(name.size(), head.size() + 1));
  if (type.kind == Kind::decimal) type.scale = std::stoi(name.substr(name.find(',') + 1));
  if (type.kind == Kind::list) type.element = type_from(inside.substr(0, inside.size() - 1)).kind;
  return type;
}

std::vector<Field> schema_from(const Json& columns) {
  std::vector<Field> schema;
  for (const Json& column : columns) schema.push_back({column.at("name"), type_from(column.at("type"))});
  return schema;
}

Row row_from(const Json& row, const Json& columns) {
  Row cells(columns.size());
  for (std::size_t i = 0; i < cells.size(); ++i) {
    const Json& value = row.at(i);
    const Json& signature = columns[i].at("typeSignature");
    if (value.is_null()) continue;
    cells[i] = value.is_structured() ? base::dump(nested_value(value, signature))
                                     : scalar_text(value, signature.at("rawType").get_ref<const std::string&>());
  }
  return cells;
}

}  // namespace sleuth::engine::trino
