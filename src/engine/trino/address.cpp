#include "engine/trino/address.hpp"

#include <algorithm>
#include <charconv>
#include <vector>

#include "base/environment.hpp"
#include "base/error.hpp"
#include "base/text.hpp"

namespace sleuth::engine::trino {
namespace {

constexpr std::string_view plain_scheme = "trino://";
constexpr std::string_view tls_scheme = "trino+https://";

base::Error malformed(const std::string& cause) {
  return {base::Fault::usage, "the Trino address " + cause, "write trino://user@host:port/catalog/schema[/table]"};
}

// The parts go into headers, so none may hold a line break.
std::string percent_decoded(std::string_view part) {
  std::string text;
  for (std::size_t at = 0; at < part.size(); ++at) {
    auto byte = static_cast<unsigned char>(part[at]);
    if (byte == '%') {
      const std::string_view digits = part.substr(at + 1, 2);
      if (digits.size() != 2 || std::from_chars(digits.begin(), digits.end(), byte, 16).ptr != digits.end())
        throw malformed("has a % that is not written as %25");
      at += 2;
    }
    if (byte < ' ' || byte == 0x7F) throw malformed("holds a control character");
    text += static_cast<char>(byte);
  }
  return text;
}

void read_host_and_port(std::string_view text, Address& address) {
  const bool is_ipv6 = text.starts_with('[') && text.contains(']');
  const std::size_t end = std::min(text.find(':', is_ipv6 ? text.find(']') : 0), text.size());
  address.host = base::lower(text.substr(0, end));
  const std::string_view name = std::string_view(address.host).substr(is_ipv6 ? 1 : 0, end - (is_ipv6 ? 2 : 0));
  const char* allowed = is_ipv6 ? "0123456789abcdef:." : "0123456789abcdefghijklmnopqrstuvwxyz.-_";
  if (name.empty() || name.find_first_not_of(allowed) != std::string_view::npos) throw malformed("names no host");
  if (end == text.size()) return;
  address.port = text.substr(end + 1);
  std::uint16_t number = 0;
  std::from_chars(address.port.data(), address.port.data() + address.port.size(), number);
  if (number == 0 || std::to_string(number) != address.port)
    throw malformed("has a port that is not a number to 65535");
}

}  // namespace

bool Address::shares_schema_with(Address other) const {
  other.table = table;
  return other == *this;
}

bool is_address(std::string_view input) { return input.starts_with(plain_scheme) || input.starts_with(tls_scheme); }

Address parse_address(std::string_view input) {
  Address address{.asks_for_tls = input.starts_with(tls_scheme)};
  input.remove_prefix((address.asks_for_tls ? tls_scheme : plain_scheme).size());
  if (const std::size_t at = input.rfind('@'); at != std::string_view::npos) {
    if (input.substr(0, at).contains(':')) {
      throw base::Error(base::Fault::usage, "a password does not belong in the Trino address, where others can read it",
                        "set TRINO_PASSWORD instead");
    }
    if (input.substr(0, at).contains('/')) throw malformed("has an @ after its host, which is written as %40");
    address.user = percent_decoded(input.substr(0, at));
    input.remove_prefix(at + 1);
  }
  if (input.find_first_of("?#") != std::string_view::npos) throw malformed("takes no options");
  std::vector<std::string> parts = base::split(input, '/');
  if (!parts.empty() && parts.back().empty()) parts.pop_back();
  if (parts.size() < 3 || parts.size() > 4 || std::ranges::contains(parts, ""))
    throw malformed("needs a host, a catalog and a schema");
  read_host_and_port(parts[0], address);
  address.catalog = base::lower(percent_decoded(parts[1]));
  address.schema = base::lower(percent_decoded(parts[2]));
  if (parts.size() == 4) address.table = base::lower(percent_decoded(parts[3]));
  return address;
}

bool has_credentials() {
  return base::environment_variable("TRINO_PASSWORD") || base::environment_variable("TRINO_TOKEN");
}

}  // namespace sleuth::engine::trino
