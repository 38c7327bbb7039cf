// Keys and numbers from the user's environment.
#pragma once

#include <chrono>
#include <optional>
#include <string>

namespace sleuth::model {

struct Key {
  std::string secret;  // Empty for none.
  std::string source;  // What a message calls it: "OPENAI_API_KEY in .env".
};

/// Throws an Error if `secret` could not stand in a header.
[[nodiscard]] Key checked_key(std::string_view secret, std::string source);

[[nodiscard]] std::optional<Key> key_in_environment(const std::string& variable);
/// From the working folder's `.env`, which may be a stranger's: ask only for a model that the user named.
[[nodiscard]] std::optional<Key> key_in_dotenv(const std::string& variable);

/// Throws a usage Error if the variable is set to anything but a whole number of seconds.
[[nodiscard]] std::chrono::seconds seconds_in_environment(const std::string& variable, std::chrono::seconds fallback);

}  // namespace sleuth::model
