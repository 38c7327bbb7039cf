#include "model/settings.hpp"

#include <algorithm>
#include <charconv>
#include <filesystem>

#include "base/environment.hpp"
#include "base/error.hpp"
#include "base/file.hpp"
#include "base/text.hpp"

namespace sleuth::model {
namespace {

std::string_view without_prefix(std::string_view text, std::string_view prefix) {
  return base::trim(text.starts_with(prefix) ? text.substr(prefix.size()) : text);
}

std::string_view without_quotes_or_comment(std::string_view value) {
  if (value.starts_with('"') || value.starts_with('\'')) return value.substr(1, value.find(value.front(), 1) - 1);
  return value.starts_with('#') ? "" : value.substr(0, value.find_first_of(" \t"));
}

}  // namespace

Key checked_key(std::string_view secret, std::string source) {
  secret = base::trim(secret);
  if (!std::ranges::all_of(secret, [](char letter) { return letter > ' ' && letter <= '~'; })) {
    throw base::Error(source + " holds a character that no key has", "copy the key again, on one line");
  }
  return {.secret = std::string(secret), .source = std::move(source)};
}

std::optional<Key> key_in_environment(const std::string& variable) {
  Key key = checked_key(base::environment_variable(variable).value_or(""), variable);
  return key.secret.empty() ? std::nullopt : std::optional(std::move(key));
}

std::optional<Key> key_in_dotenv(const std::string& variable) {
  constexpr std::uintmax_t most_bytes = 1 << 20;
  // What is not a regular file has no size: `.env` is also a common name for a folder.
  if (std::error_code none; std::filesystem::file_size(".env", none) > most_bytes) return std::nullopt;

  std::string secret;
  for (const std::string& line : base::split(base::read_file(".env"), '\n')) {
    const std::string_view setting = without_prefix(without_prefix(line, "\xEF\xBB\xBF"), "export ");
    const std::size_t equals = setting.find('=');
    if (equals == std::string_view::npos || base::trim(setting.substr(0, equals)) != variable) continue;
    secret = without_quotes_or_comment(base::trim(setting.substr(equals + 1)));
  }
  if (secret.empty()) return std::nullopt;
  return checked_key(secret, variable + " in .env");
}

std::chrono::seconds seconds_in_environment(const std::string& variable, std::chrono::seconds fallback) {
  const auto text = base::environment_variable(variable);
  if (!text) return fallback;
  constexpr int most_seconds = 1'000'000;
  int seconds = 0;
  const char* end = text->data() + text->size();
  if (std::from_chars(text->data(), end, seconds).ptr != end || seconds < 1 || seconds > most_seconds) {
    throw base::Error(base::Fault::usage, variable + " is not a number of seconds",
                      "set it to a whole number from 1 to 1000000");
  }
  return std::chrono::seconds(seconds);
}

}  // namespace sleuth::model
