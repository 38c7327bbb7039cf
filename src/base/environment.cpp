#include "base/environment.hpp"

#include <sched.h>

#include <cstdlib>

namespace sleuth::base {

std::string_view version() { return SLEUTH_VERSION; }

std::optional<std::string> environment_variable(const std::string& name) {
  const char* value = std::getenv(name.c_str());
  if (value == nullptr || *value == '\0') return std::nullopt;
  return value;
}

std::size_t usable_cores() {
  cpu_set_t cores{};
  return ::sched_getaffinity(0, sizeof cores, &cores) == 0 ? static_cast<std::size_t>(CPU_COUNT(&cores)) : 1;
}

std::filesystem::path home_folder() { return environment_variable("HOME").value_or("/"); }

std::filesystem::path temp_folder() { return environment_variable("TMPDIR").value_or("/tmp"); }

std::filesystem::path cache_folder() {
  if (const auto chosen = environment_variable("SLEUTH_CACHE")) return *chosen;
  return std::filesystem::path(environment_variable("XDG_CACHE_HOME").value_or(home_folder() / ".cache")) / "sleuth";
}

std::filesystem::path libexec_folder() {
  return std::filesystem::read_symlink("/proc/self/exe").parent_path().parent_path() / "libexec" / "sleuth";
}

}  // namespace sleuth::base
