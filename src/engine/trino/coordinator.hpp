#pragma once

#include <chrono>
#include <stop_token>
#include <string>

#include "base/error.hpp"
#include "engine/trino/address.hpp"
#include "http/send.hpp"

namespace sleuth::engine::trino {

/// The server that an address names, and the only one that requests and credentials go to.
class Coordinator {
 public:
  using Clock = std::chrono::steady_clock;

  /// Takes TRINO_TOKEN or TRINO_PASSWORD from the environment. With either, it speaks nothing but TLS.
  explicit Coordinator(Address where);

  /// The server's 2xx reply to `request`, whose URL is a path. What is temporary is tried again until `deadline`.
  /// Throws an Error that names the server.
  [[nodiscard]] http::Response send(http::Request request, Clock::time_point deadline,
                                    const std::stop_token& stop) const;

  const Address address;
  /// "Trino at HOST:PORT".
  [[nodiscard]] std::string name() const { return "Trino at " + authority_; }

 private:
  [[nodiscard]] base::Error failure(const http::Response& response, std::chrono::seconds waited) const;

  bool uses_tls_;
  std::string authority_;
  std::string user_;
  std::string token_;
  std::string password_;
};

}  // namespace sleuth::engine::trino
