// What sleuth and its libcurl plug-in, sleuth-http.so, agree on. No exception and no owned memory crosses.
#pragma once

#include <span>
#include <string_view>

namespace sleuth::http {

/// Each function returns false to end the transfer.
class Receiver {
 public:
  virtual bool on_header(std::string_view line) noexcept = 0;
  virtual bool on_body(std::string_view bytes) noexcept = 0;
  /// Called at least every 50 ms.
  virtual bool on_tick() noexcept = 0;

 protected:
  ~Receiver() = default;
};

struct Transfer {
  const char* method = nullptr;  // Only a POST has a body.
  const char* url = nullptr;
  std::span<const char* const> headers;
  std::span<const char> body;
  const char* certificates = nullptr;   // A bundle of trusted ones; null for libcurl's own.
  const char* without_proxy = nullptr;  // Hosts, as in `no_proxy`.
  const char* login = nullptr;
  bool keeps_connection = false;
};

enum class Trouble {
  none,         // Or the receiver ended it.
  bad_address,  // Not an HTTP address.
  untrusted,    // The server's certificate.
  connection,   // It could not be made, or it broke.
  silence,
  too_long,
};

struct Ending {
  Trouble trouble = Trouble::none;
  const char* reason = "";  // Static text.
};

/// Follows no redirect.
extern "C" void sleuth_http_send(const Transfer& transfer, Receiver& receiver, Ending& ending);

}  // namespace sleuth::http
