#include "serve/gate.hpp"

#include <netinet/in.h>
#include <sys/random.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <format>

#include "base/error.hpp"
#include "base/file.hpp"
#include "base/text.hpp"

namespace sleuth::serve {
namespace {

std::string new_token() {
  std::array<std::uint64_t, 2> bits{};
  if (::getrandom(bits.data(), sizeof bits, 0) != sizeof bits) throw base::system_error("cannot make a token");
  return std::format("{:016x}{:016x}", bits[0], bits[1]);
}

// Takes as long wherever the two differ.
bool is_secret(std::string_view given, std::string_view secret) {
  if (given.size() != secret.size()) return false;
  int difference = 0;
  for (std::size_t i = 0; i < given.size(); ++i) difference |= given[i] ^ secret[i];
  return difference == 0;
}

bool is_this_user(int client_port, int server_port) {
  const auto end = [](int port) { return std::format("{:08X}:{:04X}", htonl(INADDR_LOOPBACK), port); };
  // A socket that its owner has closed is listed as root's, so only an established one (01) counts.
  const std::string connection = std::format(" {} {} 01 ", end(client_port), end(server_port));
  for (const std::string& line : base::split(base::read_file("/proc/net/tcp"), '\n')) {
    if (!line.contains(connection)) continue;
    constexpr std::size_t owner = 7;
    std::vector<std::string> fields = base::split(line, ' ');
    std::erase(fields, "");
    return fields.size() > owner && fields[owner] == std::to_string(::geteuid());
  }
  return false;
}

}  // namespace

bool is_from_here(const Request& request) {
  const std::string host = request.header("host");
  // The port is left open, since a tunnel changes it.
  const std::string name = host.substr(0, host.rfind(':'));
  if (name != "127.0.0.1" && name != "localhost") return false;
  return !request.headers.contains("origin") || request.header("origin") == "http://" + host;
}

Gate::Gate(int port) : port_(port), token_(new_token()), launch_token_(new_token()) {}

std::string Gate::address() const { return std::format("http://127.0.0.1:{}/#{}", port_, token_); }

std::string Gate::launch_address() const { return std::format("http://127.0.0.1:{}/#{}", port_, launch_token_); }

bool Gate::admits(const Request& request) const {
  const std::string given = request.header("authorization");
  return is_secret(given, "Bearer " + token_) ||
         (is_secret(given, "Bearer " + launch_token_) && is_this_user(request.client_port, port_));
}

}  // namespace sleuth::serve
