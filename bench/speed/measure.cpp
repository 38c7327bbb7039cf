#include "measure.hpp"

#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#include <algorithm>
#include <chrono>
#include <format>
#include <fstream>
#include <thread>

#include "base/error.hpp"
#include "base/file.hpp"
#include "base/process.hpp"
#include "base/text.hpp"

namespace sleuth::speed {
namespace {

std::uint64_t memory_of_family(pid_t process) {
  std::uint64_t bytes = 0;
  std::ifstream status(std::format("/proc/{}/status", process));
  for (std::string line; std::getline(status, line);) {
    if (line.starts_with("RssAnon:")) bytes = std::stoull(line.substr(line.find(':') + 1)) << 10;
  }
  std::ifstream children(std::format("/proc/{0}/task/{0}/children", process));
  for (pid_t child = 0; children >> child;) bytes += memory_of_family(child);
  return bytes;
}

std::string contents(const base::Fd& file) { return base::read_file(std::format("/proc/self/fd/{}", file.get())); }

}  // namespace

Run run(const Command& command, bool watches_memory) {
  const base::Fd out(::memfd_create("out", MFD_CLOEXEC));
  const base::Fd errors(::memfd_create("errors", MFD_CLOEXEC));
  const base::Launch launch{.command = command,
                            .environment = base::current_environment(),
                            .descriptors = {{1, out.get()}, {2, errors.get()}}};
  ::prctl(PR_SET_CHILD_SUBREAPER, 1);
  Run run;
  const auto start = std::chrono::steady_clock::now();
  base::Process process(launch);
  for (; watches_memory && !process.poll(); std::this_thread::sleep_for(std::chrono::milliseconds(2)))
    run.peak_bytes = std::max(run.peak_bytes, memory_of_family(process.id()));
  const int status = process.wait();
  run.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  run.printed = contents(out);
  if (status != 0) {
    throw base::Error(std::format("{} ended with status {}: {}", base::clip(base::join(command, " "), 300), status,
                                  base::clip(contents(errors) + run.printed, 1000)));
  }
  return run;
}

void wait_for_orphans() {
  while (::wait(nullptr) > 0) {
  }
}

}  // namespace sleuth::speed
