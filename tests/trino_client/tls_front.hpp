#pragma once

#include <filesystem>
#include <memory>
#include <string>

namespace sleuth::test {

/// Takes TLS on a loopback port, and passes what it hears to another in the clear.
class TlsFront {
 public:
  /// Writes its self-signed certificate, for 127.0.0.1, to `certificate`.
  TlsFront(int plain_port, const std::filesystem::path& certificate);
  ~TlsFront();

  [[nodiscard]] std::string address() const;  // "127.0.0.1:PORT".

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace sleuth::test
