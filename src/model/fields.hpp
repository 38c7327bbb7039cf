// Reading JSON that others wrote, where any field may be absent, null or of another kind.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "base/json.hpp"

namespace sleuth::model {

/// Null if `text` is not JSON, or nests too deeply to be handled safely.
[[nodiscard]] base::Json parse_or_null(std::string_view text);

/// The value at a JSON pointer such as "/usage/input_tokens"; null, empty or 0 if there is none of that kind.
[[nodiscard]] const base::Json& value_at(const base::Json& json, const std::string& pointer);
[[nodiscard]] std::string text_at(const base::Json& json, const std::string& pointer);
[[nodiscard]] std::uint64_t count_at(const base::Json& json, const std::string& pointer);

}  // namespace sleuth::model
