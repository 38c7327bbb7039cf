#include "read/input/fingerprint.hpp"

#include <sys/stat.h>

#include <format>

namespace sleuth::read {

std::optional<std::string> fingerprint(std::span<const std::filesystem::path> files) {
  using namespace std::chrono;
  const auto since_epoch = [](const timespec& time) { return seconds(time.tv_sec) + nanoseconds(time.tv_nsec); };
  std::string print;
  for (const auto& file : files) {
    struct stat status{};
    if (::stat(file.c_str(), &status) != 0) return std::nullopt;
    const nanoseconds resolution = status.st_ctim.tv_nsec == 0 ? 2s : clock_resolution;
    if (abs(system_clock::now().time_since_epoch() - since_epoch(status.st_ctim)) < resolution) return std::nullopt;
    print += std::format("{} {} {} {} {} {}\n", file.string(), status.st_dev, status.st_ino, status.st_size,
                         since_epoch(status.st_mtim).count(), since_epoch(status.st_ctim).count());
  }
  return print;
}

}  // namespace sleuth::read
