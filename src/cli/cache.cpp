#include "cli/cache.hpp"

#include <filesystem>
#include <format>

#include "base/environment.hpp"
#include "base/text.hpp"
#include "cli/console.hpp"
#include "model/reply_cache.hpp"
#include "read/cache/folder.hpp"

namespace sleuth::cli {
namespace {

namespace fs = std::filesystem;

struct Holdings {
  std::vector<read::cache::Entry> entries = read::cache::sweep();
  std::uint64_t replies = 0;
  std::uint64_t bytes = 0;
};

Holdings holdings() {
  Holdings held;
  for (const read::cache::Entry& entry : held.entries) held.bytes += entry.size;
  std::error_code absent;
  for (const auto& reply : fs::directory_iterator(model::reply_cache_folder(), absent)) {
    const auto size = reply.file_size(absent);
    if (absent) continue;
    ++held.replies;
    held.bytes += size;
  }
  return held;
}

base::Json as_json(const Holdings& held, bool cleared) {
  base::Json columns = base::Json::array();
  for (const read::cache::Entry& entry : held.entries) {
    columns.push_back(
        {{"files", std::vector<std::string>(entry.sources.begin(), entry.sources.end())}, {"size_bytes", entry.size}});
  }
  return {{"folder", base::cache_folder().string()},
          {"columns", std::move(columns)},
          {"replies", held.replies},
          {"size_bytes", held.bytes},
          {"cleared", cleared}};
}

std::string megabytes(std::uint64_t bytes) { return std::format("{:.1f} MB", static_cast<double>(bytes) / 1e6); }

std::string as_text(const Holdings& held, bool cleared) {
  std::string text = std::format("{}{} and {} ({}) {} {}\n", cleared ? "Removed " : "",
                                 base::counted(held.entries.size(), "cached input"),
                                 base::counted(held.replies, "cached model response"), megabytes(held.bytes),
                                 cleared ? "from" : "in", base::printable(base::cache_folder().string()));
  for (const read::cache::Entry& entry : held.entries) {
    const std::size_t others = entry.sources.size() - 1;
    text += std::format("{:>12}  {}{}\n", megabytes(entry.size), base::printable(entry.sources[0].string()),
                        others == 0 ? "" : " and " + base::counted(others, "more file"));
  }
  return text;
}

void run_cache(const Call& call) {
  const bool clears = call.operands == std::vector<std::string>{"clear"};
  if (!clears && !call.operands.empty()) {
    throw base::Error(base::Fault::usage, "cache takes no other word than clear",
                      "use `sleuth cache` or `sleuth cache clear`");
  }
  const Holdings held = holdings();
  // Only sleuth's own things: SLEUTH_CACHE may name a folder that holds others.
  if (clears) {
    for (const read::cache::Entry& entry : held.entries) fs::remove_all(entry.folder);
    fs::remove_all(model::reply_cache_folder());
  }
  print(call.json ? base::dump(as_json(held, clears)) + "\n" : as_text(held, clears));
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
