#include "support/processes.hpp"

#include <filesystem>
#include <format>
#include <fstream>
#include <thread>

#include "base/error.hpp"

namespace sleuth::test {
namespace {

bool status_says(pid_t process, std::string_view text) {
  std::ifstream status(std::format("/proc/{}/status", process));
  for (std::string line; std::getline(status, line);) {
    if ((line + "\n").starts_with(text)) return true;
  }
  return false;
}

}  // namespace

bool eventually(const std::function<bool()>& condition) {
  for (int tries = 0; tries < 2000; ++tries) {
    if (condition()) return true;
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  return false;
}

std::vector<pid_t> children_of(pid_t parent) {
  std::vector<pid_t> children;
  for (const auto& entry : std::filesystem::directory_iterator("/proc")) {
    const auto process = static_cast<pid_t>(std::strtol(entry.path().filename().c_str(), nullptr, 10));
    if (process > 0 && status_says(process, std::format("PPid:\t{}\n", parent))) children.push_back(process);
  }
  return children;
}

pid_t engine_of(pid_t parent) {
  pid_t engine = 0;
  const bool found = eventually([&] {
    for (const pid_t child : children_of(parent)) {
      if (status_says(child, "Name:\tsleuth-engine") && status_says(child, "Seccomp:\t2")) engine = child;
    }
    return engine != 0;
  });
  if (!found) throw base::Error("no engine process appeared");
  return engine;
}

bool is_running(pid_t process) { return status_says(process, "State:") && !status_says(process, "State:\tZ"); }

}  // namespace sleuth::test
