#include "installing.hpp"

#include <sched.h>
#include <sys/mount.h>
#include <unistd.h>

#include <format>
#include <fstream>

#include "base/environment.hpp"
#include "base/error.hpp"
#include "base/text.hpp"

namespace sleuth::test {
namespace {

namespace fs = std::filesystem;

fs::path package(std::string_view ending) {
  for (const fs::path& file : fs::directory_iterator(build_path("packages"))) {
    const std::string name = file.filename();
    if (name.starts_with(std::format("sleuth-{}-", base::version())) && name.ends_with(ending)) return file;
  }
  throw base::Error(std::format("there is no {} package", ending), "run make test-packages");
}

}  // namespace

std::string run_tool(const Words& command) {
  const Outcome outcome = Running({.command = command, .environment = base::current_environment()}, "").finish();
  if (outcome.status != 0) throw base::Error(base::join(command, " ") + " failed: " + outcome.out + outcome.err);
  return outcome.out;
}

void install_from_build(const fs::path& prefix) {
  run_tool({source_path(".deps/env/bin/cmake"), "--install", build_path(""), "--prefix", prefix});
}

void install_from_archive(const fs::path& prefix) {
  fs::create_directories(prefix);
  run_tool({"tar", "-xf", package(".tar.gz"), "--strip-components=1", "-C", prefix});
}

// The cache is its own, since conda would take an earlier build of the same version from the shared one.
void install_from_conda(const fs::path& prefix) {
  const base::TempFolder home;
  run_tool({"env", "HOME=" + home.path().string(), "CONDA_PKGS_DIRS=" + home.path().string(), "sh", "-c",
            R"sh("$(command -v micromamba || command -v mamba || command -v conda)" create -y -q -p "$0" "$1")sh",
            prefix, package(".conda")});
}

void hide(const std::vector<fs::path>& folders) {
  const std::string user = std::format("0 {} 1", ::getuid());
  const std::string group = std::format("0 {} 1", ::getgid());
  if (::unshare(CLONE_NEWUSER | CLONE_NEWNS) != 0) throw base::system_error("cannot enter a user namespace");
  std::ofstream("/proc/self/setgroups") << "deny";
  std::ofstream("/proc/self/uid_map") << user;
  std::ofstream("/proc/self/gid_map") << group;
  fs::current_path("/");
  for (const fs::path& folder : folders) {
    if (::mount("empty", folder.c_str(), "tmpfs", 0, nullptr) != 0)
      throw base::system_error("cannot hide " + folder.string());
  }
}

}  // namespace sleuth::test
