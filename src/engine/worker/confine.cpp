#include "engine/worker/confine.hpp"

#include <fcntl.h>
#include <linux/landlock.h>
#include <seccomp.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <format>

#include "base/environment.hpp"
#include "base/file.hpp"
#include "base/text.hpp"
#include "engine/sql.hpp"

namespace sleuth::engine::worker {
namespace {

namespace fs = std::filesystem;

/// What DuckDB may hold before it spills.
std::size_t working_megabytes(std::size_t threads) {
  const auto chosen = std::strtoull(base::environment_variable("SLEUTH_MEMORY_MB").value_or("").c_str(), nullptr, 10);
  if (chosen > 0) return chosen;
  const auto installed = static_cast<std::size_t>(::sysconf(_SC_PHYS_PAGES) * ::sysconf(_SC_PAGESIZE)) >> 20;
  return std::min(std::max<std::size_t>(700, 175 * threads), installed / 2);
}

// Some allocations bypass DuckDB's own count. Mapped tables are read-only, so this limit leaves them out.
void cap_memory([[maybe_unused]] std::size_t working_megabytes, [[maybe_unused]] std::size_t threads) {
#if !__has_feature(address_sanitizer) && !__has_feature(thread_sanitizer)
  const rlim_t bytes = (2 * working_megabytes + 256 + 32 * threads) << 20;
  const rlimit memory{bytes, bytes};
  ::setrlimit(RLIMIT_DATA, &memory);
#endif
  const rlimit no_core{0, 0};
  ::setrlimit(RLIMIT_CORE, &no_core);
}

void restrict_files(const std::vector<fs::path>& inputs, const fs::path& spill) {
  const long version = ::syscall(SYS_landlock_create_ruleset, nullptr, 0, LANDLOCK_CREATE_RULESET_VERSION);
  if (version < 1) return;
  constexpr std::uint64_t first_rights = (LANDLOCK_ACCESS_FS_MAKE_SYM << 1) - 1;
  constexpr std::uint64_t truncate = 1ULL << 14;  // Newer than the headers that sleuth builds with.
  const landlock_ruleset_attr handled{.handled_access_fs = first_rights | (version >= 3 ? truncate : 0)};
  const base::Fd rules(static_cast<int>(::syscall(SYS_landlock_create_ruleset, &handled, sizeof handled, 0)));
  const auto allow = [&](const fs::path& path, std::uint64_t rights) {
    const base::Fd file(::open(path.c_str(), O_PATH | O_CLOEXEC));
    const landlock_path_beneath_attr rule{.allowed_access = rights, .parent_fd = file.get()};
    ::syscall(SYS_landlock_add_rule, rules.get(), LANDLOCK_RULE_PATH_BENEATH, &rule, 0);
  };
  for (const fs::path& input : inputs) allow(input, LANDLOCK_ACCESS_FS_READ_FILE);
  allow(spill, handled.handled_access_fs & ~LANDLOCK_ACCESS_FS_EXECUTE);
  ::syscall(SYS_landlock_restrict_self, rules.get(), 0);
}

void restrict_calls() {
  scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ALLOW);
  for (const int call :
       {SCMP_SYS(socket), SCMP_SYS(connect), SCMP_SYS(io_uring_setup), SCMP_SYS(execve), SCMP_SYS(execveat),
        SCMP_SYS(ptrace), SCMP_SYS(process_vm_readv), SCMP_SYS(process_vm_writev), SCMP_SYS(kill)}) {
    seccomp_rule_add(filter, SCMP_ACT_ERRNO(EPERM), call, 0);
  }
  seccomp_load(filter);
  seccomp_release(filter);
}

}  // namespace

void confine(const Database& database, const std::vector<fs::path>& inputs, const fs::path& spill) {
  const std::size_t threads = base::usable_cores();
  const std::size_t megabytes = working_megabytes(threads);
  cap_memory(megabytes, threads);
  ::prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
  restrict_files(inputs, spill);
  restrict_calls();

  std::vector<std::string> paths;
  paths.reserve(inputs.size());
  for (const fs::path& input : inputs) paths.push_back(literal(input.string()));

  database.execute(
      std::format("SET threads = {}; SET memory_limit = '{}MiB'; SET temp_directory = {}; {}"

                  "SET enable_external_access = false; SET lock_configuration = true",
                  threads, megabytes, literal(spill.string()),
                  paths.empty() ? "" : std::format("SET allowed_paths = [{}]; ", base::join(paths, ", "))));
}

}  // namespace sleuth::engine::worker
