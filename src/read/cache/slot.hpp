#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/file.hpp"
#include "read/input/paths.hpp"
#include "read/options.hpp"
#include "table/table.hpp"

namespace sleuth::read::cache {

/// Whether these are files, not pipes, that take long enough to read to be worth caching.
[[nodiscard]] bool is_large(std::span<const FileName> listing);

/// Whether the entry that `Slot::claim` gave has since been removed or replaced.
[[nodiscard]] bool is_gone(const base::Fd& claimed);

/// Where the cache has the tables of one input, as its files are now and as this program reads them with these options.
/// A cache that cannot be read or written is passed over.
class Slot {
 public:
  /// For a large input. Nothing if it has Parquet, whose values the engine reads itself.
  [[nodiscard]] static std::optional<Slot> of(const std::string& input, std::span<const FileName> listing,
                                              const Options& options, Caching caching);

  /// For the statistics alone of a Parquet table, if it is large.
  [[nodiscard]] static std::optional<Slot> of_statistics(const table::Table& parquet, Caching caching);

  [[nodiscard]] std::optional<std::vector<table::Table>> find() const;
  /// The tables' values must have been written in `made_folder()`. Keeps nothing if the files have changed meanwhile.
  void keep(std::span<const table::Table> tables) const;
  /// The entry as it is now, locked for as long as this lasts. Nothing if there is none, or another process has it.
  [[nodiscard]] base::Fd claim() const;

 private:
  [[nodiscard]] static std::optional<Slot> of_files(std::vector<std::filesystem::path> files, Caching caching);
  [[nodiscard]] std::filesystem::path place() const;

  std::vector<std::filesystem::path> files_;
  std::string fingerprint_;
  std::string key_;
  bool is_read_only_ = false;
  bool holds_values_ = true;
  std::optional<std::string> path_as_given_;  // Of a single file, which is found by whatever path leads to it.
};

}  // namespace sleuth::read::cache
