// What all model servers have in common: a stream of JSON events, retries, and failures put into words.
#pragma once

#include <chrono>
#include <functional>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.hpp"
#include "base/json.hpp"
#include "http/send.hpp"
#include "model/model.hpp"
#include "model/settings.hpp"

namespace sleuth::model {

/// A server that runs on a processor can read a long prompt for minutes before its first word.
inline constexpr std::chrono::seconds patience_with_own_server(600);

struct Service {
  std::string base_url;
  std::string title;                 // For messages, where the address would mean nothing to the user.
  Key key;                           // Never shown, even where the server repeats it.
  std::vector<std::string> headers;  // The key's among them.
  std::string when_down = "check the network, or try again later";
  std::chrono::seconds patience{180};  // `SLEUTH_MODEL_TIMEOUT` overrides it.
  int retries = 2;
  bool open_ended = false;  // As in http::Request.

  /// The title, else the host and port alone, since the rest of an address can hold a secret.
  [[nodiscard]] std::string name() const;
  /// A server's words, made fit for one line of a message.
  [[nodiscard]] std::string quote(std::string_view words) const;
};

/// The server answered with a status other than 200.
class Rejection : public base::Error {
 public:
  Rejection(const base::Error& error, int http_status, std::string server_message)
      : base::Error(error), status(http_status), message(std::move(server_message)) {}

  /// Whether the request itself was found wrong, in words that include `word`.
  [[nodiscard]] bool objects_to(std::string_view word) const {
    return (status == 400 || status == 422) && message.contains(word);
  }

  int status;
  std::string message;
};

/// The server reported a failure after it had begun to answer.
class StreamFailure : public base::Error {
 public:
  StreamFailure(const std::string& server, std::string quoted)
      : base::Error(server + " failed: " + quoted, "try again"), message(std::move(quoted)) {}

  std::string message;
};

/// Takes an event, and returns whether more are to come.
using EventSink = std::function<bool(const base::Json&)>;

/// POSTs `body` and passes on the reply's events, be they server-sent ones or lines of JSON. Retries only what failed
/// before its first event. Throws a Rejection, a StreamFailure, or an Error if the connection fails.
void stream(const Service& service, std::string_view path, const base::Json& body, const EventSink& on_event,
            const Listener& listener, const std::stop_token& stop);

/// As `stream`, for a reply that is one JSON value.
[[nodiscard]] base::Json call(const Service& service, std::string_view path, const base::Json& body,
                              const std::stop_token& stop);

}  // namespace sleuth::model
