// One HTTP exchange, bounded in size and in time.
#pragma once

#include <chrono>
#include <functional>
#include <map>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "http/transport.hpp"

namespace sleuth::http {

struct Request {
  std::string method = "POST";
  std::string url;
  std::vector<std::string> headers;  // "name: value".
  std::string body;
  std::string type = "application/json";  // Of the body.
  std::chrono::seconds patience{};        // The longest silence. The whole exchange may take ten times as long.
  bool open_ended = false;                // The progress of a download: only silence ends it.
  std::size_t most_held_bytes = 1 << 20;  // Of one line, or of a body that is not streamed.
  std::string login;                      // "user:password", for basic authentication.
  bool keeps_connection = false;          // For this thread's next request.
};

struct Response {
  int status = 0;                              // 0 if no answer came.
  std::map<std::string, std::string> headers;  // By lower-case name.
  std::string body;                            // Unless it went to `on_line`.
  Ending ending;
};

/// Takes a line without its end, and returns whether more are wanted.
using LineSink = std::function<bool(std::string_view)>;

/// The body of a 200 goes to `on_line`, if there is one. Loopback is never reached through a proxy.
/// Throws what `on_line` throws, and a `cancelled` Error within 50 ms of `stop`.
Response send(const Request& request, const LineSink& on_line, const std::stop_token& stop);

}  // namespace sleuth::http
