#include "base/error.hpp"

#include <cerrno>
#include <condition_variable>
#include <mutex>
#include <system_error>

namespace sleuth::base {

Error system_error(std::string_view action, std::string hint) {
  const std::string reason = std::generic_category().message(errno);
  return Error(std::string(action) + ": " + reason, std::move(hint));
}

void throw_if_cancelled(const std::stop_token& stop) {
  if (stop.stop_requested()) throw Error(Fault::cancelled, "cancelled");
}

void pause(std::chrono::milliseconds time, const std::stop_token& stop) {
  std::mutex mutex;
  std::unique_lock lock(mutex);
  std::condition_variable_any().wait_for(lock, stop, time, [] { return false; });
  throw_if_cancelled(stop);
}

}  // namespace sleuth::base
