#include "read/input/mapping.hpp"

#include <sys/mman.h>

#include <array>
#include <csignal>
#include <mutex>

namespace sleuth::read {
namespace {

/// What the signal handler knows of a mapping. It can take no lock, so there is a fixed number of them.
struct Guard {
  std::atomic<std::atomic<bool>*> has_lost_pages = nullptr;  // Null if the guard is free.
  std::atomic<char*> start = nullptr;
  std::atomic<std::size_t> size = 0;
};

constinit std::array<Guard, 128> guards;

void on_bus_error(int number, siginfo_t* cause, void*) {
  for (Guard& guard : guards) {
    char* start = guard.start;
    const std::size_t size = guard.size;
    if (start == nullptr || cause->si_addr < start || cause->si_addr >= start + size) continue;
    *guard.has_lost_pages = true;
    if (::mmap(start, size, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED, -1, 0) != MAP_FAILED) return;
  }
  std::signal(number, SIG_DFL);
  std::raise(number);
}

void watch_for_bus_errors() {
  struct sigaction action{};
  action.sa_sigaction = on_bus_error;
  action.sa_flags = SA_SIGINFO;
  ::sigaction(SIGBUS, &action, nullptr);
}

}  // namespace

Mapping::Mapping(int file, std::uint64_t offset, std::size_t size, std::atomic<bool>& has_lost_pages) : size_(size) {
  static std::once_flag once;
  std::call_once(once, watch_for_bus_errors);
  void* start = ::mmap(nullptr, size, PROT_READ, MAP_SHARED, file, static_cast<off_t>(offset));
  if (start == MAP_FAILED) return;
  ::madvise(start, size, MADV_SEQUENTIAL);
  for (; guard_ < guards.size(); ++guard_) {
    std::atomic<bool>* free = nullptr;
    if (!guards[guard_].has_lost_pages.compare_exchange_strong(free, &has_lost_pages)) continue;
    guards[guard_].size = size;
    guards[guard_].start = data_ = static_cast<char*>(start);
    return;
  }
  ::munmap(start, size);
}

Mapping::~Mapping() {
  if (data_ == nullptr) return;
  guards[guard_].start = nullptr;
  guards[guard_].has_lost_pages = nullptr;
  ::munmap(data_, size_);
}

}  // namespace sleuth::read
