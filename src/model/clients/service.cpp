#include "model/clients/service.hpp"

#include <format>

#include "base/text.hpp"
#include "model/clients/retry.hpp"
#include "model/fields.hpp"

namespace sleuth::model {
namespace {

using base::Error;
using base::Json;
using http::Trouble;

std::string message_in(const Json& body) {
  for (const char* pointer : {"/error/message", "/error", "/message", "/detail", "/0/error/message"}) {
    if (std::string message = text_at(body, pointer); !message.empty()) return message;
  }
  return body.is_null() ? "" : base::dump(body);
}

Error not_a_model_server(const Service& service) {
  return Error(service.name() + " did not answer as a model server does",
               "check the address; that of an OpenAI-compatible server usually ends in /v1");
}

Error wrong_key(const Service& service) {
  if (service.key.secret.empty()) {
    return Error(service.name() + " wants a key",
                 "give its OpenAI-compatible address as --base-url, and the key in SLEUTH_API_KEY");
  }
  return Error(std::format("{} did not accept {}", service.name(), service.key.source),
               "replace it with a valid key, or answer without one: --model builtin");
}

std::string remedy_for(const Service& service, const http::Response& response, std::string_view message) {
  if (is_out_of_credit(response)) return "add credit to the account, or raise its spending limit";
  if (response.status / 100 == 3) return "sleuth follows no redirect; give the server's final address";
  if (response.status == 403) return "check that the key may use this model";
  if (response.status == 404) return "check the model's name and the server's address";
  if (response.status == 429) return "wait a minute and ask again";
  if (response.status == 413 || message.contains("context") || message.contains("too long")) {
    return "give fewer files, use --share schema, or choose a model with a longer context";
  }
  if (message.contains("memory")) return "close other programs, or choose a smaller model";
  return response.status >= 500 ? service.when_down : "choose another model with --model";
}

Rejection rejection(const Service& service, const http::Response& response) {
  const std::string message = message_in(parse_or_null(response.body));
  // A server that dislikes a key tends to repeat a part of it, so its words are left out. xAI says so with a 400.
  if (response.status == 401 || (response.status == 400 && base::lower(message).contains("api key"))) {
    return {wrong_key(service), response.status, ""};
  }
  const std::string cause = std::format("{} answered {}", service.name(), response.status);
  return {
      Error(message.empty() ? cause : cause + ": " + service.quote(message), remedy_for(service, response, message)),
      response.status, message};
}

void throw_if_failed(const Service& service, const http::Request& request, const http::Response& response) {
  if (response.status >= 300) throw rejection(service, response);
  const std::string host = service.name();
  const std::string reason = base::lower(response.ending.reason);
  switch (response.ending.trouble) {
    case Trouble::none:
      return;
    case Trouble::bad_address:
      throw not_a_model_server(service);
    case Trouble::untrusted:
      throw Error(std::format("the certificate of {} is not trusted", host),
                  "check the address, or name your organisation's certificates in SSL_CERT_FILE");
    case Trouble::connection:
      throw Error(response.status == 0 ? std::format("cannot reach {}: {}", host, reason)
                                       : std::format("the connection to {} broke in the middle of the reply", host),
                  service.when_down);
    case Trouble::silence:
      throw Error(std::format("{} sent nothing for {} s", host, request.patience.count()),
                  "try again, or allow more seconds with SLEUTH_MODEL_TIMEOUT");
    case Trouble::too_long:
      throw Error(std::format("the reply from {} does not end", host), "try again, or choose another model");
  }
}

/// Makes events of lines. Returns whether more are wanted.
class EventReader {
 public:
  EventReader(const Service& service, const EventSink& on_event) : service_(service), on_event_(on_event) {}

  bool read(std::string_view line) {
    if (line.starts_with('{')) return pass(line);
    if (line.starts_with("data:")) data_ += base::trim(line.substr(5));
    if (!line.empty() || data_.empty()) return true;
    const std::string data = std::exchange(data_, {});
    return data != "[DONE]" && pass(data);
  }

  [[nodiscard]] bool has_begun() const { return has_begun_; }

 private:
  bool pass(std::string_view text) {
    const Json event = parse_or_null(text);
    if (!event.is_object()) {
      if (!has_begun_) throw not_a_model_server(service_);
      throw Error(service_.name() + " sent a damaged reply", "ask again");
    }
    if (!value_at(event, "/error").is_null()) {
      throw StreamFailure(service_.name(), service_.quote(message_in(event)));
    }
    has_begun_ = true;
    return on_event_(event);
  }

  const Service& service_;
  const EventSink& on_event_;
  std::string data_;
  bool has_begun_ = false;
};

http::Request post_to(const Service& service, std::string_view path, const Json& body) {
  std::string url = service.base_url;
  const std::size_t query = std::min(url.find('?'), url.size());
  const std::size_t end = url.find_last_not_of('/', query - 1) + 1;
  return {.url = url.replace(end, query - end, path),
          .headers = service.headers,
          .body = base::dump(body),
          .patience = seconds_in_environment("SLEUTH_MODEL_TIMEOUT", service.patience),
          .open_ended = service.open_ended};
}

void wait_to_retry(const http::Response& response, int earlier_retries, const Listener& listener,
                   const std::stop_token& stop) {
  const auto delay = retry_delay(response, earlier_retries);
  const char* why = response.status == 429  ? "rate limited"
                    : response.status > 200 ? "the server is busy"
                                            : "no answer";
  if (listener.on_status) {
    listener.on_status(
        std::format("{}; trying again in {} s", why, std::chrono::ceil<std::chrono::seconds>(delay).count()));
  }
  base::pause(delay, stop);
}

}  // namespace

std::string Service::name() const {
  if (!title.empty()) return title;
  std::string_view rest = base_url;
  if (const std::size_t scheme = rest.find("://"); scheme != std::string_view::npos) rest.remove_prefix(scheme + 3);
  rest = rest.substr(0, rest.find_first_of("/?#"));
  return std::string(rest.substr(rest.rfind('@') + 1));
}

std::string Service::quote(std::string_view words) const {
  constexpr std::size_t most_width = 300;
  const std::string safe = key.secret.empty() ? std::string(words) : base::replace_all(words, key.secret, "[key]");
  return base::clip(base::printable(base::trim(safe)), most_width);
}

void stream(const Service& service, std::string_view path, const Json& body, const EventSink& on_event,
            const Listener& listener, const std::stop_token& stop) {
  const http::Request request = post_to(service, path, body);
  for (int retries = 0;; ++retries) {
    EventReader events(service, on_event);
    const auto response = http::send(request, [&](std::string_view line) { return events.read(line); }, stop);
    if (events.has_begun() || retries == service.retries || !is_worth_retrying(response)) {
      throw_if_failed(service, request, response);
      if (!events.has_begun()) throw not_a_model_server(service);
      return;
    }
    wait_to_retry(response, retries, listener, stop);
  }
}

Json call(const Service& service, std::string_view path, const Json& body, const std::stop_token& stop) {
  const http::Request request = post_to(service, path, body);
  const http::Response response = http::send(request, {}, stop);
  throw_if_failed(service, request, response);
  return parse_or_null(response.body);
}

}  // namespace sleuth::model
