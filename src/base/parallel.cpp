#include "base/parallel.hpp"

#include <algorithm>
#include <atomic>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

#include "base/environment.hpp"
#include "base/error.hpp"

namespace sleuth::base {

std::size_t workers_for(std::size_t count) {
  constexpr std::size_t most_workers = 16;  // Each holds some tens of megabytes at worst.
  return std::clamp(count, 1UZ, std::min(usable_cores(), most_workers));
}

void in_parallel(std::size_t count, const std::stop_token& stop,
                 const std::function<void(std::size_t index, std::size_t worker)>& job) {
  std::atomic<std::size_t> next = 0;
  std::mutex mutex;
  std::exception_ptr failure;
  std::size_t failed_index = count;
  const auto work = [&](std::size_t worker) {
    for (std::size_t index = 0; !stop.stop_requested() && (index = next++) < count;) {
      try {
        job(index, worker);
      } catch (...) {
        next = count;
        const std::scoped_lock lock(mutex);
        if (index < failed_index) failure = std::current_exception();
        failed_index = std::min(failed_index, index);
      }
    }
  };
  {
    std::vector<std::jthread> helpers;
    for (std::size_t worker = workers_for(count) - 1; worker > 0; --worker) helpers.emplace_back(work, worker);
    work(0);
  }
  throw_if_cancelled(stop);
  if (failure) std::rethrow_exception(failure);
}

}  // namespace sleuth::base
