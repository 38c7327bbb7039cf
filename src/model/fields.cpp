#include "model/fields.hpp"

namespace sleuth::model {

using base::Json;

Json parse_or_null(std::string_view text) {
  constexpr int deepest = 64;
  bool too_deep = false;
  const auto watch_depth = [&](int depth, Json::parse_event_t, Json&) {
    too_deep |= depth > deepest;
    return !too_deep;
  };
  Json parsed = Json::parse(text, watch_depth, false);
  if (too_deep || parsed.is_discarded()) return nullptr;
  return parsed;
}

const Json& value_at(const Json& json, const std::string& pointer) {
  static const Json none;
  const Json::json_pointer path(pointer);
  return json.contains(path) ? json.at(path) : none;
}

std::string text_at(const Json& json, const std::string& pointer) {
  const Json& value = value_at(json, pointer);
  return value.is_string() ? value.get<std::string>() : std::string();
}

std::uint64_t count_at(const Json& json, const std::string& pointer) {
  const Json& value = value_at(json, pointer);
  return value.is_number() && value > 0 && value < 1e18 ? value.get<std::uint64_t>() : 0;
}

}  // namespace sleuth::model
