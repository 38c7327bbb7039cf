#include "cli/interrupt.hpp"

#include <chrono>
#include <csignal>
#include <cstdlib>
#include <mutex>
#include <thread>

namespace sleuth::cli {
namespace {

std::mutex innermost_mutex;
std::stop_source* innermost = nullptr;

// Returns whether the program goes on.
bool stop_innermost(int signal) {
  const std::scoped_lock lock(innermost_mutex);
  if (innermost != nullptr) innermost->request_stop();
  return innermost != nullptr && signal == SIGINT;
}

}  // namespace

std::stop_token watch_signals() {
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  sigset_t signals;
  sigemptyset(&signals);
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) sigaddset(&signals, signal);
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);

  std::stop_source program;
  std::thread([signals, program] mutable {
    int signal = 0;
    while (sigwait(&signals, &signal) != 0 || stop_innermost(signal)) {
    }
    program.request_stop();
    // A read from a terminal or a pipe heeds no token.
    std::this_thread::sleep_for(std::chrono::milliseconds(500));
    std::_Exit(128 + signal);
  }).detach();
  return program.get_token();
}

Interruptible::Interruptible() {
  const std::scoped_lock lock(innermost_mutex);
  innermost = &source_;
}

Interruptible::~Interruptible() {
  const std::scoped_lock lock(innermost_mutex);
  innermost = nullptr;
}

}  // namespace sleuth::cli
