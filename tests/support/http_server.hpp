// A real HTTP server on a loopback port, for tests to script.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "base/json.hpp"

namespace sleuth::test {

/// What crossed the wire.
struct Received {
  std::string method;
  std::string path;                            // With its query.
  std::map<std::string, std::string> headers;  // By lower-case name.
  std::string body;

  [[nodiscard]] std::string header(const std::string& name) const;
  [[nodiscard]] base::Json json() const { return base::Json::parse(body); }
};

struct Served {
  /// What follows the last piece.
  enum class Then {
    finish,
    cut,     // The connection drops.
    hang,    // Silence, until the client goes.
    repeat,  // The last piece again and again.
  };

  int status = 200;
  std::map<std::string, std::string> headers;
  std::vector<std::string> pieces;  // Written one by one.
  Then then = Then::finish;
  bool states_length = false;  // Rather than sending chunks. The length is that of the pieces and `unsent`.
  std::size_t unsent = 0;
};

class HttpServer {
 public:
  /// `respond` is called from other threads, one at a time.
  explicit HttpServer(std::function<Served(const Received&)> respond);
  HttpServer(const HttpServer&) = delete;
  HttpServer& operator=(const HttpServer&) = delete;
  ~HttpServer();

  [[nodiscard]] int port() const;
  [[nodiscard]] std::string address() const;  // "127.0.0.1:PORT".
  [[nodiscard]] std::string url() const { return "http://" + address(); }
  [[nodiscard]] std::vector<Received> requests() const;

  /// Each waits as `eventually` does, and says whether it happened.
  [[nodiscard]] bool wait_until_hanging() const;
  [[nodiscard]] bool wait_for_disconnect() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace sleuth::test
