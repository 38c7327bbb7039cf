#pragma once

#include <nlohmann/json.hpp>
#include <string>
#include <string_view>

namespace sleuth::base {

using Json = nlohmann::ordered_json;

/// A value that `dump` writes exactly as `json_text`, so that a number keeps digits that a double would lose.
[[nodiscard]] Json verbatim(std::string_view json_text);

/// Writes `value` on one line, or indented. Use it instead of `Json::dump`: it knows `verbatim`, replaces invalid
/// UTF-8, and escapes every control character.
[[nodiscard]] std::string dump(const Json& value, bool pretty = false);

}  // namespace sleuth::base
