#include "reply/json.hpp"

#include <algorithm>
#include <array>
#include <span>

#include "base/text.hpp"

namespace sleuth::reply {
namespace {

using base::Json;

// In the order of their enumerations.
constexpr std::array<std::string_view, 4> statuses = {"answer", "look", "cannot_answer", "describe"};
constexpr std::array<std::string_view, 4> formats = {"number", "money", "percent", "fraction"};
constexpr std::array<std::string_view, 3> kinds = {"bar", "line", "scatter"};

Json object_of(const Json& properties) {
  Json required = Json::array();
  for (const auto& property : properties.items()) required.push_back(property.key());
  return {{"type", "object"}, {"properties", properties}, {"required", required}, {"additionalProperties", false}};
}

Json list_of(const Json& items) { return {{"type", "array"}, {"items", items}}; }
Json one_of(const Json& names) { return {{"type", "string"}, {"enum", names}}; }

std::string text_at(const Json& object, const char* key) {
  const auto found = object.find(key);
  return found != object.end() && found->is_string() ? std::string(base::trim(found->get<std::string>())) : "";
}

Json list_at(const Json& object, const char* key) {
  const auto found = object.find(key);
  return found != object.end() && found->is_array() ? *found : Json::array();
}

std::vector<std::string> texts_at(const Json& object, const char* key) {
  std::vector<std::string> texts;
  for (const Json& item : list_at(object, key)) {
    if (item.is_string()) texts.push_back(item.get<std::string>());
  }
  return texts;
}

std::optional<std::size_t> step_at(const Json& object, const char* key) {
  const auto found = object.find(key);
  if (found == object.end() || !found->is_number_integer() || *found < 1) return std::nullopt;
  return found->get<std::size_t>() - 1;
}

// Some services let an enumeration's capitals drift.
template <typename Enum>
std::optional<Enum> named_at(const Json& object, const char* key, std::span<const std::string_view> names) {
  const auto found = std::ranges::find(names, base::lower(text_at(object, key)));
  return found == names.end() ? std::nullopt : std::optional(static_cast<Enum>(found - names.begin()));
}

std::optional<Chart> chart_from(const Json& value, std::size_t answer_step) {
  const auto kind = named_at<Chart::Kind>(value, "kind", kinds);
  if (!kind) return std::nullopt;
  Chart chart{.kind = *kind,
              .step = step_at(value, "step").value_or(answer_step),
              .x = text_at(value, "x"),
              .y = texts_at(value, "y"),
              .series = text_at(value, "series"),
              .format = named_at<Format>(value, "format", formats).value_or(Format::number),
              .highlight = text_at(value, "highlight")};
  for (const Json& marker : list_at(value, "markers"))
    chart.markers.push_back({text_at(marker, "x"), text_at(marker, "label")});
  return chart;
}

Json chart_json(const Chart& chart) {
  Json markers = Json::array();
  for (const Marker& marker : chart.markers) markers.push_back({{"x", marker.x}, {"label", marker.label}});
  return {{"kind", name_of(chart.kind)},
          {"step", chart.step + 1},
          {"x", chart.x},
          {"y", chart.y},
          {"series", chart.series},
          {"format", name_of(chart.format)},
          {"highlight", chart.highlight},
          {"markers", markers}};
}

}  // namespace

std::string_view name_of(Format format) { return formats.at(static_cast<std::size_t>(format)); }
std::string_view name_of(Chart::Kind kind) { return kinds.at(static_cast<std::size_t>(kind)); }

Json full_schema(bool may_look) {
  const Json text = {{"type", "string"}};
  const Json integer = {{"type", "integer"}};
  Json allowed = statuses;
  if (!may_look) allowed.erase(static_cast<std::size_t>(Reply::Status::look));
  Json chart_kinds = kinds;
  chart_kinds.push_back("auto");
  return object_of({{"status", one_of(allowed)},
                    {"steps", list_of(object_of({{"sql", text}, {"purpose", text}}))},
                    {"answer_step", integer},
                    {"sentence", text},
                    {"findings", list_of(text)},
                    {"explanation", text},
                    {"assumptions", list_of(text)},
                    {"formats", list_of(object_of({{"column", text}, {"format", one_of(formats)}}))},
                    {"chart", object_of({{"kind", one_of(chart_kinds)},
                                         {"step", integer},
                                         {"x", text},
                                         {"y", list_of(text)},
                                         {"series", text},
                                         {"highlight", text},
                                         {"markers", list_of(object_of({{"x", text}, {"label", text}}))}})}});
}

Json brief_schema() { return object_of({{"sql", {{"type", "string"}}}}); }

std::optional<Reply> from_json(const Json& value, std::size_t earlier_steps) {
  if (!value.contains("status") && !value.contains("steps") && !value.contains("sql")) return std::nullopt;
  Reply reply{.status = named_at<Reply::Status>(value, "status", statuses).value_or(Reply::Status::answer),
              .sentence = text_at(value, "sentence"),
              .sentence_if_several = text_at(value, "sentence_if_several"),
              .findings = texts_at(value, "findings"),
              .explanation = text_at(value, "explanation"),
              .assumptions = texts_at(value, "assumptions")};
  Json steps = list_at(value, "steps");
  if (const std::string sql = text_at(value, "sql"); sql.starts_with(missing_marker)) {
    reply.status = Reply::Status::cannot_answer;
    reply.sentence = "They have nothing on " + std::string(base::trim(sql.substr(missing_marker.size()))) + ".";
  } else if (steps.empty()) {
    steps.push_back(value);
  }
  for (const Json& step : steps) {
    if (!text_at(step, "sql").empty()) reply.steps.push_back({text_at(step, "sql"), text_at(step, "purpose")});
  }
  const std::size_t usual_step = reply.steps.empty() && earlier_steps > 0 ? earlier_steps - 1 : earlier_steps;
  reply.answer_step = step_at(value, "answer_step").value_or(usual_step);
  if (reply.answer_step >= earlier_steps + reply.steps.size()) reply.answer_step = usual_step;
  if (value.contains("chart")) reply.chart = chart_from(value["chart"], reply.answer_step);
  for (const Json& entry : list_at(value, "formats")) {
    const auto format = named_at<Format>(entry, "format", formats);
    if (format) reply.formats.push_back({text_at(entry, "column"), *format});
  }
  return reply;
}

Json to_json(const Reply& reply) {
  Json steps = Json::array();
  for (const Step& step : reply.steps) steps.push_back({{"sql", step.sql}, {"purpose", step.purpose}});
  Json column_formats = Json::array();
  for (const ColumnFormat& entry : reply.formats) {
    column_formats.push_back({{"column", entry.column}, {"format", name_of(entry.format)}});
  }
  Json value = {{"status", statuses.at(static_cast<std::size_t>(reply.status))},
                {"steps", steps},
                {"answer_step", reply.answer_step + 1},
                {"sentence", reply.sentence},
                {"findings", reply.findings},
                {"explanation", reply.explanation},
                {"assumptions", reply.assumptions},
                {"formats", column_formats}};
  if (reply.chart) value["chart"] = chart_json(*reply.chart);
  return value;
}

}  // namespace sleuth::reply
