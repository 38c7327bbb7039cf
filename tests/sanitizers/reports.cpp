// Linked into every program of a sanitized build. The tests keep a program's stderr to themselves, and the engine has
// none, gets no variables and can open no file once it is confined. So each opens one common log as it starts.
#include <fcntl.h>
#include <sanitizer/common_interface_defs.h>

#include <cerrno>
#include <cstdint>
#include <cstring>

namespace {

[[gnu::constructor]] void report_to_log() {
  const std::intptr_t log = ::open(SANITIZER_LOG, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
  __sanitizer_set_report_fd(reinterpret_cast<void*>(log));  // NOLINT(performance-no-int-to-ptr)
}

}  // namespace

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming): the runtime looks for these names.

// Looking for leaks takes ptrace, which the engine gives up.
extern "C" int __lsan_is_turned_off() { return std::strcmp(program_invocation_short_name, "sleuth-engine") == 0; }

// libedit never frees the names of the functions that are added to it.
extern "C" const char* __lsan_default_suppressions() { return "leak:wcsdup"; }

extern "C" const char* __lsan_default_options() { return "print_suppressions=0"; }

extern "C" const char* __ubsan_default_options() { return "print_stacktrace=1"; }

// DuckDB is not instrumented, so TSan does not see how its threads hand objects over.
extern "C" const char* __tsan_default_suppressions() { return "race:libduckdb.so"; }

// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)
