#include "model/waiting.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/mman.h>

#include <cerrno>
#include <condition_variable>
#include <format>
#include <mutex>

#include "base/error.hpp"

namespace sleuth::model {
namespace {

constexpr std::chrono::milliseconds between_looks(10);

}  // namespace

void pause(std::chrono::milliseconds time, const std::stop_token& stop) {
  std::mutex mutex;
  std::unique_lock lock(mutex);
  std::condition_variable_any().wait_for(lock, stop, time, [] { return false; });
  base::throw_if_cancelled(stop);
}

base::Fd lock_folder(const std::filesystem::path& folder, const std::stop_token& stop) {
  base::Fd lock(::open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  while (!lock || ::flock(lock.get(), LOCK_EX | LOCK_NB) != 0) {
    if (errno != EWOULDBLOCK) throw base::system_error("cannot lock " + folder.string(), "check its permissions");
    pause(between_looks, stop);
  }
  return lock;
}

Finished run_to_end(base::Launch launch, const std::stop_token& stop) {
  const base::Fd output(::memfd_create("output", MFD_CLOEXEC));
  launch.descriptors[1] = launch.descriptors[2] = output.get();
  launch.own_session = true;  // Ctrl-C reaches it through `stop` alone, and so is not taken for its failure.
  base::Process process(launch);
  while (!process.poll()) pause(between_looks, stop);
  return {.status = process.wait(), .output = base::read_file(std::format("/proc/self/fd/{}", output.get()))};
}

}  // namespace sleuth::model
