#include "engine/trino/coordinator.hpp"

#include <algorithm>
#include <cstdlib>
#include <format>
#include <optional>

#include "base/environment.hpp"
#include "base/error.hpp"
#include "base/text.hpp"

namespace sleuth::engine::trino {
namespace {

using namespace std::chrono_literals;
using http::Trouble;

constexpr std::size_t most_page_bytes = 256 << 20;
constexpr int most_retries = 7;  // About six seconds of them.
constexpr int most_reconnections = 3;

/// How long to wait before the same request again, if it is worth sending.
std::optional<std::chrono::milliseconds> retry_delay(const http::Request& request, const http::Response& response,
                                                     int earlier) {
  const std::chrono::milliseconds backoff = 50ms * (1 << earlier);
  // A page can be asked for twice, but a statement that may have arrived is not sent again.
  if (response.ending.trouble == Trouble::connection)
    return request.method == "GET" && earlier < most_reconnections ? std::optional(backoff) : std::nullopt;
  if (earlier == most_retries) return std::nullopt;
  if (response.status >= 502 && response.status <= 504) return backoff;
  if (response.status != 429) return std::nullopt;
  const auto asked = response.headers.find("retry-after");
  const long seconds = asked == response.headers.end() ? 0 : std::strtol(asked->second.c_str(), nullptr, 10);
  return std::max<std::chrono::milliseconds>(backoff, std::chrono::seconds(std::clamp(seconds, 0L, 86'400L)));
}

}  // namespace

Coordinator::Coordinator(Address where)
    : address(std::move(where)),
      uses_tls_(address.asks_for_tls || has_credentials() || address.port == "443" || address.port == "8443"),
      authority_(std::format("{}:{}", address.host,
                             !address.port.empty() ? address.port
                             : uses_tls_           ? "443"
                                                   : "8080")),
      user_(address.user),
      token_(base::trim(base::environment_variable("TRINO_TOKEN").value_or(""))),
      password_(token_.empty() ? base::environment_variable("TRINO_PASSWORD").value_or("") : "") {
  if (base::printable(token_) != token_)
    throw base::Error(base::Fault::usage, "TRINO_TOKEN holds a control character", "copy the token again");
  // A token says who its holder is.
  if (user_.empty() && token_.empty()) user_ = base::printable(base::environment_variable("USER").value_or("sleuth"));
}

http::Response Coordinator::send(http::Request request, Clock::time_point deadline, const std::stop_token& stop) const {
  request.url = std::format("{}://{}{}", uses_tls_ ? "https" : "http", authority_, request.url);
  request.most_held_bytes = most_page_bytes;
  request.keeps_connection = true;
  if (!user_.empty()) request.headers.push_back("X-Trino-User: " + user_);
  if (!token_.empty()) request.headers.push_back("Authorization: Bearer " + token_);
  if (!password_.empty()) request.login = user_ + ":" + password_;
  for (int retries = 0;; ++retries) {
    request.patience = std::max(1s, std::chrono::ceil<std::chrono::seconds>(deadline - Clock::now()));
    http::Response response = http::send(request, {}, stop);
    if (response.ending.trouble == Trouble::none && response.status / 100 == 2) return response;
    const auto delay = retry_delay(request, response, retries);
    if (!delay || Clock::now() + *delay > deadline) throw failure(response, request.patience);
    base::pause(*delay, stop);
  }
}

base::Error Coordinator::failure(const http::Response& response, std::chrono::seconds waited) const {
  const bool has_secret = !token_.empty() || !password_.empty();
  // A server that expects no TLS may hang up, or just wait.
  const std::string on_tls = has_secret  ? "; a password or token is sent only over TLS"
                             : uses_tls_ ? ""
                                         : "; for TLS, write trino+https://";
  switch (response.ending.trouble) {
    case Trouble::untrusted:
      return base::Error(std::format("the certificate of {} is not trusted: {}", name(), response.ending.reason),
                         "set SSL_CERT_FILE to the certificate of whoever issued it");
    case Trouble::silence:
      return {base::Fault::stopped, std::format("{} did not answer within {} s", name(), waited.count()),
              "check that the cluster is well, or raise --timeout" + on_tls};
    case Trouble::too_long:
      return {base::Fault::stopped, name() + " sent a reply that does not end", "check the host and the port"};
    case Trouble::bad_address:
    case Trouble::connection:
      return base::Error(
          std::format("cannot reach {}{}: {}", name(), uses_tls_ ? " over TLS" : "", response.ending.reason),
          "check the host and the port, and that the cluster is running" + on_tls);
    case Trouble::none:
      break;
  }
  // The body is left out, because a proxy's may repeat the request's headers.
  const int status = response.status;
  const char* hint = status == 401 || status == 403 ? (has_secret ? "check the user, and TRINO_PASSWORD or TRINO_TOKEN"
                                                                  : "set TRINO_PASSWORD or TRINO_TOKEN")
                     : status / 100 == 3            ? "redirects are not followed; name the coordinator itself"
                     : status == 429 || status >= 500 ? "the cluster is busy or down; try again later"
                                                      : "check that the host and the port are a Trino coordinator's";
  return base::Error(std::format("{} answered with HTTP {}", name(), status), hint);
}

}  // namespace sleuth::engine::trino
