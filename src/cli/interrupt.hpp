#pragma once

#include <stop_token>

namespace sleuth::cli {

/// Starts handling SIGINT, SIGTERM and SIGHUP; call it before any thread exists. A signal stops the returned token,
/// and ends the program if that has not done so within half a second.
[[nodiscard]] std::stop_token watch_signals();

/// While one lives, Ctrl-C stops its token alone and the program goes on: one question of a shell.
class Interruptible {
 public:
  Interruptible();
  Interruptible(const Interruptible&) = delete;
  Interruptible& operator=(const Interruptible&) = delete;
  ~Interruptible();

  [[nodiscard]] std::stop_token token() const { return source_.get_token(); }

 private:
  std::stop_source source_;
};

}  // namespace sleuth::cli
