#include "http/send.hpp"

#include <dlfcn.h>
#include <unistd.h>

#include <charconv>
#include <exception>
#include <format>

#include "base/environment.hpp"
#include "base/error.hpp"
#include "base/text.hpp"

namespace sleuth::http {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::size_t most_streamed_bytes = 32 << 20;

auto* load_transport() {
  void* library = ::dlopen((base::libexec_folder() / "sleuth-http.so").c_str(), RTLD_NOW | RTLD_LOCAL);
  void* function = library != nullptr ? ::dlsym(library, "sleuth_http_send") : nullptr;
  if (function == nullptr) {
    throw base::Error(std::format("cannot load the HTTP client: {}", ::dlerror()), "install sleuth again");
  }
  return reinterpret_cast<decltype(&sleuth_http_send)>(function);
}

// libcurl's own default is a file of the environment that it was built for, which no administrator keeps current.
std::string system_certificates() {
  if (const auto chosen = base::environment_variable("SSL_CERT_FILE")) return *chosen;
  for (const char* bundle : {"/etc/ssl/certs/ca-certificates.crt", "/etc/pki/tls/certs/ca-bundle.crt",
                             "/etc/ssl/ca-bundle.pem", "/etc/ssl/cert.pem"}) {
    if (::access(bundle, R_OK) == 0) return bundle;
  }
  return {};
}

std::string hosts_without_proxy() {
  const std::string theirs =
      base::environment_variable("no_proxy").value_or(base::environment_variable("NO_PROXY").value_or(""));
  return theirs == "*" ? theirs : "localhost,127.0.0.0/8,0.0.0.0,::1," + theirs;
}

class Collector final : public Receiver {
 public:
  Collector(const Request& request, const LineSink& on_line, const std::stop_token& stop)
      : request_(request), on_line_(on_line), stop_(stop) {}

  bool on_header(std::string_view line) noexcept override {
    if (line.starts_with("HTTP/")) {
      const std::string_view status = line.substr(line.find(' ') + 1);
      std::from_chars(status.begin(), status.end(), response_.status);
      response_.headers.clear();
    } else if (const std::size_t colon = line.find(':'); colon != std::string_view::npos) {
      response_.headers[base::lower(line.substr(0, colon))] = base::trim(line.substr(colon + 1));
    }
    return true;
  }

  bool on_body(std::string_view bytes) noexcept override {
    received_ += bytes.size();
    response_.body += bytes;
    if (is_streaming()) pass_lines();
    last_heard_ = Clock::now();
    const bool runs_on = is_streaming() && received_ > most_streamed_bytes && !request_.open_ended;
    if (response_.body.size() > request_.most_held_bytes || runs_on) trouble_ = Trouble::too_long;
    return wants_more();
  }

  bool on_tick() noexcept override {
    const auto now = Clock::now();
    if (now - last_heard_ > request_.patience) trouble_ = Trouble::silence;
    if (now - started_ > 10 * request_.patience && !request_.open_ended) trouble_ = Trouble::too_long;
    return wants_more();
  }

  Response finish(const Ending& ending) && {
    base::throw_if_cancelled(stop_);
    if (is_streaming() && wants_more() && ending.trouble == Trouble::none) on_body("\n");
    if (thrown_) std::rethrow_exception(thrown_);
    if (!satisfied_) response_.ending = trouble_ == Trouble::none ? ending : Ending{.trouble = trouble_};
    return std::move(response_);
  }

 private:
  [[nodiscard]] bool is_streaming() const { return response_.status == 200 && on_line_; }
  [[nodiscard]] bool wants_more() const {
    return !satisfied_ && !thrown_ && trouble_ == Trouble::none && !stop_.stop_requested();
  }

  void pass_lines() noexcept try {
    std::string_view rest = response_.body;
    for (std::size_t end = 0; !satisfied_ && (end = rest.find('\n')) != std::string_view::npos;) {
      satisfied_ = !on_line_(base::trim(rest.substr(0, end)));
      rest.remove_prefix(end + 1);
    }
    response_.body.erase(0, response_.body.size() - rest.size());
  } catch (...) {
    thrown_ = std::current_exception();
  }

  const Request& request_;
  const LineSink& on_line_;
  const std::stop_token& stop_;
  Response response_;
  Clock::time_point started_ = Clock::now();
  Clock::time_point last_heard_ = started_;
  std::size_t received_ = 0;
  Trouble trouble_ = Trouble::none;
  bool satisfied_ = false;
  std::exception_ptr thrown_;
};

}  // namespace

Response send(const Request& request, const LineSink& on_line, const std::stop_token& stop) {
  base::throw_if_cancelled(stop);
  static auto* const transport = load_transport();

  const std::string agent = std::format("user-agent: sleuth/{}", base::version());
  const std::string type = "content-type: " + request.type;
  std::vector<const char*> headers = {type.c_str(), "expect:", agent.c_str()};
  for (const std::string& header : request.headers) headers.push_back(header.c_str());
  const std::string certificates = system_certificates();
  const std::string without_proxy = hosts_without_proxy();

  Collector collector(request, on_line, stop);
  Ending ending;
  transport({.method = request.method.c_str(),
             .url = request.url.c_str(),
             .headers = headers,
             .body = request.body,
             .certificates = certificates.empty() ? nullptr : certificates.c_str(),
             .without_proxy = without_proxy.c_str(),
             .login = request.login.empty() ? nullptr : request.login.c_str(),
             .keeps_connection = request.keeps_connection},
            collector, ending);
  return std::move(collector).finish(ending);
}

}  // namespace sleuth::http
