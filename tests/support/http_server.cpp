#include "support/http_server.hpp"

#include <httplib.h>

#include <atomic>
#include <chrono>
#include <mutex>
#include <thread>

#include "base/text.hpp"
#include "support/processes.hpp"

namespace sleuth::test {

using namespace std::chrono_literals;

struct HttpServer::State {
  std::function<Served(const Received&)> respond;
  httplib::Server server;
  int port = 0;
  std::mutex mutex;
  std::vector<Received> requests;
  std::atomic<bool> is_hanging = false;
  std::atomic<bool> was_left = false;
  std::atomic<bool> is_closing = false;
  std::jthread thread;

  Served record_and_respond(const httplib::Request& request) {
    Received received{.method = request.method, .path = request.target, .body = request.body};
    for (const auto& [name, value] : request.headers) received.headers[base::lower(name)] = value;
    const std::scoped_lock lock(mutex);
    requests.push_back(received);
    return respond(received);
  }

  /// Returns whether the reply ends properly.
  bool write(const Served& served, const std::function<bool()>& client_left, httplib::DataSink& sink) {
    for (const std::string& piece : served.pieces) {
      if (!piece.empty()) sink.write(piece.data(), piece.size());
    }
    if (served.then == Served::Then::repeat) {
      while (!is_closing && sink.write(served.pieces.back().data(), served.pieces.back().size())) continue;
    } else if (served.then == Served::Then::hang) {
      is_hanging = true;
      while (!is_closing && !client_left()) std::this_thread::sleep_for(5ms);
      was_left = true;
    }
    return served.then == Served::Then::finish;
  }

  void handle(const httplib::Request& request, httplib::Response& response) {
    const Served served = record_and_respond(request);
    // A range is the script's business, which the library must not apply a second time.
    const_cast<httplib::Request&>(request).ranges.clear();
    response.status = served.status;
    for (const auto& [name, value] : served.headers) response.set_header(name, value);
    const auto client_left = request.is_connection_closed;
    if (served.states_length) {
      response.set_content_provider(base::join(served.pieces, "").size() + served.unsent, "application/octet-stream",
                                    [this, served, client_left](std::size_t, std::size_t, httplib::DataSink& sink) {
                                      return write(served, client_left, sink);
                                    });
      return;
    }
    response.set_chunked_content_provider("text/event-stream",
                                          [this, served, client_left](std::size_t, httplib::DataSink& sink) {
                                            if (!write(served, client_left, sink)) return false;
                                            sink.done();
                                            return true;
                                          });
  }
};

std::string Received::header(const std::string& name) const { return headers.contains(name) ? headers.at(name) : ""; }

HttpServer::HttpServer(std::function<Served(const Received&)> respond) : state_(std::make_unique<State>()) {
  state_->respond = std::move(respond);
  const auto handler = [this](const httplib::Request& request, httplib::Response& response) {
    state_->handle(request, response);
  };
  state_->server.Get(".*", handler)
      .Post(".*", handler)
      .Delete(".*", handler)
      .set_keep_alive_max_count(1)
      .set_tcp_nodelay(true);
  state_->port = state_->server.bind_to_any_port("127.0.0.1");
  state_->thread = std::jthread([this] { state_->server.listen_after_bind(); });
  state_->server.wait_until_ready();
}

HttpServer::~HttpServer() {
  state_->is_closing = true;
  state_->server.stop();
  state_->thread.join();
}

int HttpServer::port() const { return state_->port; }

std::string HttpServer::address() const { return "127.0.0.1:" + std::to_string(port()); }

std::vector<Received> HttpServer::requests() const {
  const std::scoped_lock lock(state_->mutex);
  return state_->requests;
}

bool HttpServer::wait_until_hanging() const {
  return eventually([this] { return state_->is_hanging.load(); });
}

bool HttpServer::wait_for_disconnect() const {
  return eventually([this] { return state_->was_left.load(); });
}

}  // namespace sleuth::test
