#include "cli/cache.hpp"

#include <filesystem>
#include <format>

#include "base/text.hpp"
#include "cli/console.hpp"
#include "model/reply_cache.hpp"

namespace sleuth::cli {
namespace {

void run_cache(const Call& call) {
  const bool clears = call.operands == std::vector<std::string>{"clear"};
  if (!clears && !call.operands.empty()) {
    throw base::Error(base::Fault::usage, "cache takes no other word than clear",
                      "use `sleuth cache` or `sleuth cache clear`");
  }
  // Only sleuth's own subfolder: SLEUTH_CACHE may name a folder that holds other things.
  const std::filesystem::path folder = model::reply_cache_folder();
  std::uint64_t replies = 0;
  std::uint64_t bytes = 0;
  std::error_code absent;
  for (const auto& entry : std::filesystem::directory_iterator(folder, absent)) {
    const auto size = entry.file_size(absent);
    if (absent) continue;
    ++replies;
    bytes += size;
  }
  if (clears) std::filesystem::remove_all(folder);

  if (call.json) {
    print(base::dump({{"folder", folder.string()}, {"replies", replies}, {"size_bytes", bytes}, {"cleared", clears}}) +
          "\n");
  } else {
    print(std::format("{}{} ({}) {} {}\n", clears ? "Removed " : "", base::counted(replies, "cached model response"),
                      base::counted(bytes, "byte"), clears ? "from" : "in", base::printable(folder.string())));
  }
}

}  // namespace

Command cache_command() {
  return {.name = "cache",
          .operands = "[clear]",
          .summary = "Say what is cached, or remove it",
          .parameters = {{"json", ops::Parameter::Kind::flag, "Print one line of JSON"}},
          .run = run_cache};
}

}  // namespace sleuth::cli
