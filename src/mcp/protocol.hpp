// What each JSON-RPC message means, in the `initialize` style and in that of 2026-07-28.
#pragma once

#include <atomic>
#include <functional>
#include <optional>
#include <stop_token>

#include "base/json.hpp"
#include "mcp/tools.hpp"

namespace sleuth::mcp {

enum class Code {
  parse_error = -32700,
  invalid_request = -32600,
  unknown_method = -32601,
  invalid_params = -32602,
  unsupported_version = -32022
};

[[nodiscard]] base::Json error_response(const base::Json& id, Code code, const std::string& message);

/// One client's session. Safe to use from many threads.
class Protocol {
 public:
  /// `notify` sends a message to the client, from any thread.
  Protocol(Roots roots, std::function<void(const base::Json&)> notify)
      : tools_(std::move(roots)), notify_(std::move(notify)) {}

  /// Nothing for a message that takes no response.
  [[nodiscard]] std::optional<base::Json> respond(const base::Json& message, const std::stop_token& stop);

 private:
  [[nodiscard]] base::Json result_of(const std::string& method, const base::Json& params, const std::stop_token& stop);
  [[nodiscard]] base::Json initialize(const base::Json& params);
  [[nodiscard]] base::Json call_tool(const base::Json& params, const std::stop_token& stop);

  Tools tools_;
  std::function<void(const base::Json&)> notify_;
  std::atomic<bool> initialized_ = false;
};

}  // namespace sleuth::mcp
