#include "serve/http.hpp"

#define CPPHTTPLIB_LISTEN_BACKLOG 128
#include <httplib.h>

#include <chrono>
#include <condition_variable>
#include <format>
#include <limits>
#include <mutex>
#include <thread>

#include "base/error.hpp"
#include "base/text.hpp"

namespace sleuth::serve {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t most_requests_at_once = 64;

/// The stop of one request.
class Cancellation {
 public:
  explicit Cancellation(const std::stop_token& server) : with_server_(server, [this] { source_.request_stop(); }) {}

  [[nodiscard]] std::stop_token token() const { return source_.get_token(); }

  /// A question can be silent for minutes, so a failed write would tell too late that nobody waits for it.
  void watch(std::function<bool()> has_left) {
    watcher_ = std::jthread([this, has_left = std::move(has_left)](const std::stop_token& finished) {
      std::mutex mutex;
      std::unique_lock lock(mutex);
      std::condition_variable_any timer;
      while (!finished.stop_requested()) {
        if (timer.wait_for(lock, finished, 50ms, has_left)) break;
      }
      source_.request_stop();
    });
  }

 private:
  std::stop_source source_;
  std::stop_callback<std::function<void()>> with_server_;
  std::jthread watcher_;
};

Request request_from(const httplib::Request& received, const Cancellation& cancellation) {
  Request request{.method = received.method,
                  .path = received.path,
                  .query = {received.params.begin(), received.params.end()},
                  .client_port = received.remote_port,
                  .read_body = [](const Sink&) {},
                  .stop = cancellation.token()};
  for (const auto& [name, value] : received.headers) request.headers.emplace(base::lower(name), value);
  return request;
}

void send(Response response, httplib::Response& out, std::shared_ptr<Cancellation> cancellation) {
  out.status = response.status;
  if (!response.stream) return out.set_content(std::move(response.body), response.type);
  out.set_chunked_content_provider(
      response.type,
      [stream = std::move(response.stream), watched = std::move(cancellation)](std::size_t, httplib::DataSink& sink) {
        try {
          stream([&](std::string_view bytes) {
            if (!bytes.empty()) sink.write(bytes.data(), bytes.size());
          });
        } catch (const std::exception&) {
          return false;  // The connection drops, so the client cannot take a part for the whole.
        }
        sink.done();
        return true;
      });
}

}  // namespace

struct HttpServer::Library : httplib::Server {};

std::string Request::header(const std::string& name) const {
  const auto found = headers.find(name);
  return found == headers.end() ? "" : found->second;
}

HttpServer::HttpServer(int port, const std::map<std::string, std::string>& headers_for_all)
    : library_(std::make_unique<Library>()), port_(port) {
  library_->new_task_queue = [] { return new httplib::ThreadPool(most_requests_at_once); };
  library_->set_default_headers({headers_for_all.begin(), headers_for_all.end()})
      .set_payload_max_length(std::numeric_limits<std::size_t>::max())
      .set_keep_alive_max_count(1)
      .set_tcp_nodelay(true)
      .set_read_timeout(60s)
      .set_write_timeout(60s)
      // The library's own choice, SO_REUSEPORT, would let two notebooks share one port.
      .set_socket_options([](int socket) { httplib::set_socket_opt(socket, SOL_SOCKET, SO_REUSEADDR, 1); });
  if (port == 0) port_ = library_->bind_to_any_port("127.0.0.1");
  if (port == 0 ? port_ < 0 : !library_->bind_to_port("127.0.0.1", port)) {
    throw base::system_error(std::format("cannot listen on port {}", port), "choose another with --port, or 0 for any");
  }
}

HttpServer::~HttpServer() = default;

void HttpServer::run(const Handler& handler, const std::stop_token& stop) {
  library_->set_pre_routing_handler([&](const httplib::Request& received, httplib::Response& out) {
    const bool is_call =
        received.path.starts_with("/api/") && received.path.size() > 5 && received.path.rfind('/') == 4;
    if (received.method == "POST" && is_call) return Library::HandlerResponse::Unhandled;
    // Left to the library, the body of any other request would be read into memory.
    const auto cancellation = std::make_shared<Cancellation>(stop);
    send(handler(request_from(received, *cancellation)), out, cancellation);
    return Library::HandlerResponse::Handled;
  });
  library_->Post("/api/:name", [&](const httplib::Request& received, httplib::Response& out,
                                   const httplib::ContentReader& reader) {
    const auto cancellation = std::make_shared<Cancellation>(stop);
    Request request = request_from(received, *cancellation);
    request.read_body = [&](const Sink& sink) {
      const bool is_whole = !received.is_multipart_form_data() && reader([&](const char* bytes, std::size_t size) {
        sink({bytes, size});
        return !stop.stop_requested();
      });
      if (!is_whole) throw base::Error(base::Fault::usage, "the request's body did not arrive whole", "send it again");
      cancellation->watch(received.is_connection_closed);
    };
    send(handler(request), out, cancellation);
  });

  const std::jthread listener([this] { library_->listen_after_bind(); });
  library_->wait_until_ready();
  std::mutex mutex;
  std::unique_lock lock(mutex);
  std::condition_variable_any().wait(lock, stop, [] { return false; });
  library_->stop();
}

}  // namespace sleuth::serve
