#include "model/local/room.hpp"

#include <unistd.h>

#include <algorithm>
#include <format>
#include <fstream>

#include "base/error.hpp"
#include "model/local/store.hpp"

namespace sleuth::model {
namespace {

std::uint64_t memory_bytes() {
  const auto installed = static_cast<std::uint64_t>(::sysconf(_SC_PHYS_PAGES) * ::sysconf(_SC_PAGESIZE));
  std::uint64_t container = 0;
  return std::ifstream("/sys/fs/cgroup/memory.max") >> container ? std::min(container, installed) : installed;
}

}  // namespace

std::string size_in_words(std::uint64_t bytes) {
  const double megabytes = static_cast<double>(bytes) / 1e6;
  return megabytes < 999.5 ? std::format("{:.0f} MB", std::max(megabytes, 1.0))
                           : std::format("{:.1f} GB", megabytes / 1000);
}

void check_disk(std::string_view model, std::uint64_t bytes) {
  std::filesystem::path folder = models_folder();
  std::error_code unknown;
  while (!std::filesystem::exists(folder, unknown) && folder.has_relative_path()) folder = folder.parent_path();
  const std::uintmax_t free = std::filesystem::space(folder, unknown).available;
  if (bytes <= free) return;
  throw base::Error(std::format("{} needs {} more on the disk, and {} has {} free", model, size_in_words(bytes),
                                folder.string(), size_in_words(free)),
                    "make room, or set OLLAMA_MODELS to a folder on another disk");
}

void check_memory(std::string_view model, std::uint64_t bytes) {
  constexpr std::uint64_t most_for_context = 1'500'000'000;
  const std::uint64_t needed = bytes + std::min(bytes / 2, most_for_context);
  if (needed <= memory_bytes()) return;
  throw base::Error(std::format("{} needs about {} of memory, and this machine has {}", model, size_in_words(needed),
                                size_in_words(memory_bytes())),
                    "choose a smaller model, or set a key such as ANTHROPIC_API_KEY for a hosted one");
}

}  // namespace sleuth::model
