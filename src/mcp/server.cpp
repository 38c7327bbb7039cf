#include "mcp/server.hpp"

#include <poll.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <condition_variable>
#include <cstdio>
#include <list>
#include <mutex>
#include <thread>

#include "base/file.hpp"
#include "base/text.hpp"
#include "mcp/protocol.hpp"

namespace sleuth::mcp {
namespace {

using base::Json;

constexpr std::size_t longest_line = 4 << 20;
constexpr int deepest_nesting = 64;
constexpr std::size_t calls_at_once = 4;

void send(const Json& message) {
  const std::string line = base::dump(message) + "\n";
  // One call holds the stream's lock, so lines from different threads cannot mix.
  std::fwrite(line.data(), 1, line.size(), stdout);
  std::fflush(stdout);
}

/// Hands over each line of standard input, cut short if it is over the limit.
void read_lines(const std::stop_token& stop, const std::function<void(const std::string&)>& take) {
  const base::Fd stopped(::eventfd(0, EFD_CLOEXEC));
  const std::stop_callback on_stop(stop, [&] { ::eventfd_write(stopped.get(), 1); });
  std::string line;
  std::array<char, 65536> buffer{};
  while (true) {
    std::array<pollfd, 2> watched{{{STDIN_FILENO, POLLIN}, {stopped.get(), POLLIN}}};
    if (::poll(watched.data(), watched.size(), -1) < 0) continue;
    if (stop.stop_requested()) return;
    const ssize_t size = ::read(STDIN_FILENO, buffer.data(), buffer.size());
    if (size <= 0) return take(line);
    for (const char c : std::span(buffer).first(static_cast<std::size_t>(size))) {
      if (c == '\n') {
        take(std::exchange(line, {}));
      } else if (line.size() < longest_line) {
        line += c;
      }
    }
  }
}

std::optional<Json> parsed(const std::string& line) {
  bool is_too_deep = false;
  Json message = Json::parse(
      line,
      [&](int depth, auto /*event*/, const Json& /*value*/) {
        is_too_deep |= depth > deepest_nesting;
        return !is_too_deep;
      },
      false);
  if (message.is_discarded() || is_too_deep) return std::nullopt;
  return message;
}

/// Runs tool calls off the reading thread, a few at a time, so that a cancellation can overtake them.
class Calls {
 public:
  explicit Calls(Protocol& protocol) : protocol_(protocol) {
    for (std::jthread& thread : threads_)
      thread = std::jthread([this](const std::stop_token& closing) { work(closing); });
  }

  void add(Json request) {
    const std::scoped_lock lock(mutex_);
    calls_.push_back({.request = std::move(request)});
    added_.notify_one();
  }

  /// With no id, all of them.
  void cancel(const std::optional<Json>& id) {
    const std::scoped_lock lock(mutex_);
    for (Call& call : calls_) {
      if (!id || call.request.value("id", Json()) == *id) call.stop.request_stop();
    }
  }

 private:
  struct Call {
    Json request;
    std::stop_source stop;
    bool is_taken = false;
  };

  void work(const std::stop_token& closing) {
    std::unique_lock lock(mutex_);
    const auto next = [&] { return std::ranges::find(calls_, false, &Call::is_taken); };
    while (added_.wait(lock, closing, [&] { return next() != calls_.end(); })) {
      const auto call = next();
      call->is_taken = true;
      lock.unlock();
      const auto response = protocol_.respond(call->request, call->stop.get_token());
      if (response && !call->stop.stop_requested()) send(*response);
      lock.lock();
      calls_.erase(call);
    }
  }

  Protocol& protocol_;
  std::mutex mutex_;
  std::condition_variable_any added_;
  std::list<Call> calls_;
  std::array<std::jthread, calls_at_once> threads_;  // Last, so that they finish the calls before those are destroyed.
};

void respond_to_batch(Protocol& protocol, const Json& batch, const std::stop_token& stop) {
  Json responses = Json::array();
  for (const Json& message : batch) {
    if (auto response = protocol.respond(message, stop)) responses.push_back(std::move(*response));
  }
  if (!responses.empty()) send(responses);
}

}  // namespace

void serve(Roots roots, const std::stop_token& stop) {
  Protocol protocol(std::move(roots), send);
  Calls calls(protocol);
  read_lines(stop, [&](const std::string& line) {
    if (base::trim(line).empty()) return;
    std::optional<Json> message = parsed(line);
    if (!message)
      return send(error_response(nullptr, Code::parse_error, "the line is not JSON, or is too long or too deep"));
    if (message->is_array() && !message->empty()) return respond_to_batch(protocol, *message, stop);

    const Json method = message->is_object() ? message->value("method", Json()) : Json();
    if (method == "tools/call") return calls.add(std::move(*message));
    const Json::json_pointer cancelled("/params/requestId");
    if (method == "notifications/cancelled" && message->contains(cancelled))
      calls.cancel(std::make_optional(message->at(cancelled)));
    if (const auto response = protocol.respond(*message, stop)) send(*response);
  });
  if (stop.stop_requested()) calls.cancel(std::nullopt);
}

}  // namespace sleuth::mcp
