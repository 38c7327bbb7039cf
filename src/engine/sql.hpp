// Users' text as parts of a statement.
#pragma once

#include <string>
#include <string_view>

namespace sleuth::engine {

/// `name` as an identifier, in quotes only where it needs them.
[[nodiscard]] std::string identifier(std::string_view name);
/// `text` as a string constant.
[[nodiscard]] std::string literal(std::string_view text);

}  // namespace sleuth::engine
