#include "model/waiting.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/mman.h>

#include <cerrno>
#include <chrono>
#include <format>

#include "base/error.hpp"

namespace sleuth::model {
namespace {

constexpr std::chrono::milliseconds between_looks(10);

}  // namespace

base::Fd lock_folder(const std::filesystem::path& folder, const std::stop_token& stop) {
  base::Fd lock(::open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  while (!lock || ::flock(lock.get(), LOCK_EX | LOCK_NB) != 0) {
    if (errno != EWOULDBLOCK) throw base::system_error("cannot lock " + folder.string(), "check its permissions");
    base::pause(between_looks, stop);
  }
  return lock;
}

Finished run_to_end(base::Launch launch, const std::stop_token& stop) {
  const base::Fd output(::memfd_create("output", MFD_CLOEXEC));
  launch.descriptors[1] = launch.descriptors[2] = output.get();
  launch.own_session = true;  // Ctrl-C reaches it through `stop` alone, and so is not taken for its failure.
  base::Process process(launch);
  while (!process.poll()) base::pause(between_looks, stop);
  return {.status = process.wait(), .output = base::read_file(std::format("/proc/self/fd/{}", output.get()))};
}

}  // namespace sleuth::model
