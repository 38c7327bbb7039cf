#include "cli/cache.hpp"

#include <sched.h>

#include <filesystem>
#include <format>

#include "base/environment.hpp"
#include "base/process.hpp"
#include "base/text.hpp"
#include "cli/console.hpp"
#include "model/reply_cache.hpp"
#include "ops/sources.hpp"
#include "read/cache/folder.hpp"
#include "read/load.hpp"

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

/// On processors and disks that nothing else wants.
void complete(const std::string& input, const Call& call) {
  const sched_param no_priority{};
  ::sched_setscheduler(0, SCHED_IDLE, &no_priority);
  read::complete_cached(input, ops::sources_from({}, call.arguments).reading, call.stop);
}

void run_cache(const Call& call) {
  if (call.operands.size() == 2 && call.operands[0] == "complete") return complete(call.operands[1], call);
  const bool clears = call.operands == std::vector<std::string>{"clear"};
  if (!clears && !call.operands.empty()) {
    throw base::Error(base::Fault::usage, "cache takes no other words than clear, or complete and a file",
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

void complete_in_background(const std::string& input, const ops::Arguments& arguments) try {
  std::vector<std::string> command{std::filesystem::read_symlink("/proc/self/exe"), "cache", "complete"};
  for (const ops::Parameter& parameter : ops::reading_parameters()) command.append_range(arguments.words(parameter));
  command.insert(command.end(), {"--", input});
  base::Process({.command = std::move(command), .environment = base::current_environment()}).release();
} catch (const std::runtime_error&) {  // NOLINT(bugprone-empty-catch): the next call reads what it lacks.
}

Command cache_command() {
  return {.name = "cache",
          .operands = "[clear | complete FILE]",
          .summary = "Say what is cached, remove it, or add the columns that it lacks of a file",
          .parameters = {{"json", ops::Parameter::Kind::flag, "Print one line of JSON"}},
          .reads_files = true,
          .run = run_cache};
}

}  // namespace sleuth::cli
