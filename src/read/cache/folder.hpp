// The column cache on disk. Each entry is a folder that comes and goes whole, by renaming, and holds the list of its
// sources, the description of its tables, and a block file for each.
#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <vector>

namespace sleuth::read::cache {

struct Entry {
  std::filesystem::path folder;
  std::vector<std::filesystem::path> sources;
  std::uint64_t size = 0;
  std::filesystem::file_time_type used;
};

[[nodiscard]] std::uint64_t most_cached_bytes();
/// `columns` in the cache folder. It may not exist.
[[nodiscard]] std::filesystem::path folder();
/// The same, made if it can be, and private to the user.
[[nodiscard]] std::filesystem::path made_folder();

/// A new folder to fill and rename. `print` is the fingerprint that the sources had when they were read.
[[nodiscard]] std::filesystem::path draft_entry(std::span<const std::filesystem::path> sources,
                                                const std::string& print);
void drop(const std::filesystem::path& entry);

/// Drops entries whose sources have changed or gone, those that a killed process left, and the least recently used
/// beyond the limit. Returns the rest, the latest used first.
std::vector<Entry> sweep();

}  // namespace sleuth::read::cache
