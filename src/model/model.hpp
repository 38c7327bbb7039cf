// "Stream a reply in this JSON schema."
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "base/json.hpp"

namespace sleuth::model {

struct Message {
  enum class Role { user, assistant };

  Role role = Role::user;
  std::string text;
};

/// Servers on the user's machine enforce `schema` without showing it to the model: describe the reply in `system`.
struct Request {
  std::string system;              // The same for every question on the same tables, so that servers can cache it.
  std::vector<Message> messages;   // The last is the user's.
  base::Json schema;               // Every property required, no bounds, no recursion: what all services accept.
  std::size_t most_tokens = 2000;  // Of the reply itself; clients add room for thinking.
};

struct Usage {
  std::uint64_t input_tokens = 0;   // The whole prompt, cached or not.
  std::uint64_t cached_tokens = 0;  // Its part that was read from the service's cache.
  std::uint64_t output_tokens = 0;  // Thinking included.
  std::optional<double> dollars;    // Where the price is known.
};

struct Completion {
  std::string text;  // Whole, but a model can still break the schema.
  Usage usage;
  bool from_cache = false;
  /// Call it once the reply has proved good: only then does the reply cache hold it. It never throws.
  std::function<void()> keep = [] {};
};

/// Called as the reply streams in. Each may be empty.
struct Listener {
  std::function<void(std::string_view)> on_thinking;
  std::function<void(std::string_view)> on_text;
  std::function<void(std::string_view)> on_status;  // "rate limited; trying again in 2 s", "loading the model".
};

/// Safe to call from many threads.
class Model {
 public:
  virtual ~Model() = default;

  /// What an answer says gave it: "claude-haiku-5-5", "ollama:qwen3", "replay of replies.json".
  [[nodiscard]] virtual std::string name() const = 0;
  /// Whether sleuth started the server itself, so that no row leaves the machine.
  [[nodiscard]] virtual bool is_private() const { return false; }

  /// Retries what is worth retrying. Throws an Error with the cause and the remedy for a wrong key, a server that is
  /// down, a refusal, or a reply that was cut off; and a `cancelled` one promptly after `stop`.
  virtual Completion complete(const Request& request, const Listener& listener, const std::stop_token& stop) = 0;
};

}  // namespace sleuth::model
