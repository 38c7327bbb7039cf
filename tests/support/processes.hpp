#pragma once

#include <sys/types.h>

#include <format>
#include <fstream>
#include <string>

namespace sleuth::test {

/// Whether the process exists, and is more than an exit status that nobody has collected.
inline bool is_running(pid_t id) {
  std::string status;
  std::getline(std::ifstream(std::format("/proc/{}/stat", id)), status);
  return !status.empty() && !status.contains(") Z ");
}

}  // namespace sleuth::test
