// An HTTP server on the loopback address. Its source is the only one that sees the HTTP library.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <stop_token>
#include <string>
#include <string_view>

namespace sleuth::serve {

using Sink = std::function<void(std::string_view bytes)>;

struct Request {
  std::string method;
  std::string path;
  std::map<std::string, std::string> query;
  std::map<std::string, std::string> headers;  // By lower-case name.
  int client_port = 0;
  /// Hands over the body piece by piece; call it once at most. Throws an Error if it is cut short.
  std::function<void(const Sink&)> read_body;
  /// Stops when the server does, or when the client leaves after its body was read.
  std::stop_token stop;

  /// Empty if it is absent.
  [[nodiscard]] std::string header(const std::string& name) const;
};

struct Response {
  int status = 200;
  std::string type;
  std::string body;
  /// If set, writes the body instead, after the handler has returned. Bytes for a client that has left are dropped.
  std::function<void(const Sink&)> stream;
};

class HttpServer {
 public:
  using Handler = std::function<Response(const Request&)>;

  /// Listens on 127.0.0.1 at `port`, or at any for 0. Throws an Error if it is taken.
  HttpServer(int port, const std::map<std::string, std::string>& headers_for_all);
  ~HttpServer();

  [[nodiscard]] int port() const { return port_; }
  /// Calls `handler`, from many threads, for each GET and each POST to /api/NAME, until `stop`.
  void run(const Handler& handler, const std::stop_token& stop);

 private:
  struct Library;
  std::unique_ptr<Library> library_;
  int port_ = 0;
};

}  // namespace sleuth::serve
