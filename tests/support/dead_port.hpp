#pragma once

#include <netinet/in.h>
#include <sys/socket.h>

#include <string>

#include "base/error.hpp"
#include "base/file.hpp"

namespace sleuth::test {

/// A loopback port that refuses connections, held so that no other program can take it.
struct DeadPort {
  DeadPort() {
    sockaddr_in place{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof place;
    auto* generic = reinterpret_cast<sockaddr*>(&place);
    if (::bind(socket.get(), generic, size) != 0 || ::getsockname(socket.get(), generic, &size) != 0) {
      throw base::system_error("cannot take a port");
    }
    address = "127.0.0.1:" + std::to_string(ntohs(place.sin_port));
  }

  base::Fd socket{::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)};
  std::string address;
};

}  // namespace sleuth::test
