#include "read/cache/slot.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <format>
#include <thread>

#include "base/environment.hpp"
#include "base/error.hpp"
#include "base/file.hpp"
#include "base/names.hpp"
#include "base/text.hpp"
#include "read/cache/folder.hpp"
#include "read/input/fingerprint.hpp"
#include "table/blocks.hpp"
#include "table/record.hpp"

namespace sleuth::read::cache {
namespace {

namespace fs = std::filesystem;

std::vector<fs::path> paths_of(std::span<const FileName> listing) {
  std::vector<fs::path> files;
  for (const FileName& file : listing) files.push_back(file.canonical);
  return files;
}

bool is_named_as_parquet(const fs::path& file) {
  return base::is_one_of(base::lower(file.extension().string()), {".parquet", ".pq"});
}

bool is_slow_to_read(std::span<const fs::path> files) {
  constexpr std::uint64_t least_text_cached = 8'000'000;
  constexpr std::uint64_t usual_compression = 8;
  std::uint64_t text = 0;
  for (const fs::path& file : files) {
    std::error_code gone;
    const std::string extension = base::lower(file.extension().string());
    const bool is_packed =
        is_named_as_parquet(file) || base::is_one_of(extension, {".xlsx", ".xlsm", ".gz", ".zst", ".zip"});
    text += fs::file_size(file, gone) * (is_packed ? usual_compression : 1);
  }
  return text >= least_text_cached;
}

std::string spelled(const Options& options) {
  const auto& [delimiter, encoding, header_row, no_header, date_order, decimal, types, keep_totals, all_text,
               source_column] = options;
  return std::format("{:?} {:?} {} {} {:?} {:?} {} {} {} {}", delimiter, encoding, header_row.value_or(0), no_header,
                     date_order, decimal, types, keep_totals, all_text, source_column);
}

/// Tells a file from one that has been written to since, or put in its place.
std::string stamp_of(int file) {
  struct stat status{};
  if (::fstat(file, &status) != 0) throw base::system_error("cannot read a cached table");
  return std::format("{} {} {} {}\n", status.st_ino, status.st_size, status.st_mtim.tv_sec, status.st_mtim.tv_nsec);
}

}  // namespace

bool is_large(std::span<const FileName> listing) {
  const std::vector<fs::path> files = paths_of(listing);
  return std::ranges::none_of(files, &fs::path::empty) && is_slow_to_read(files);
}

bool is_gone(const base::Fd& claimed) {
  struct stat status{};
  return ::fstat(claimed.get(), &status) != 0 || status.st_nlink == 0;
}

std::optional<Slot> Slot::of_files(std::vector<fs::path> files, Caching caching) {
  Slot slot;
  slot.files_ = std::move(files);
  slot.is_read_only_ = caching == Caching::read_only;
  if (caching == Caching::off || most_cached_bytes() == 0) return std::nullopt;
  auto print = fingerprint(slot.files_);
  if (!print) {
    std::this_thread::sleep_for(clock_resolution);  // A file is often asked about as soon as it is written.
    print = fingerprint(slot.files_);
  }
  if (!print) return std::nullopt;
  slot.fingerprint_ = *print;

  const base::Fd program(::open("/proc/self/exe", O_PATH | O_CLOEXEC));
  slot.key_ = std::format("{} {}{}", base::version(), stamp_of(program.get()), *print);
  return slot;
}

std::optional<Slot> Slot::of(const std::string& input, std::span<const FileName> listing, const Options& options,
                             Caching caching) {
  std::vector<fs::path> files = paths_of(listing);
  std::optional<Slot> slot =
      std::ranges::any_of(files, is_named_as_parquet) ? std::nullopt : of_files(std::move(files), caching);
  if (!slot) return slot;
  slot->key_ += spelled(options);
  // Tables are named, and notes worded, after the paths as they were typed.
  if (listing.size() == 1 && !options.source_column) {
    slot->path_as_given_ = input;
    slot->key_ += std::format("{:?}\n", fs::path(listing[0].shown).filename().string());
  } else {
    slot->key_ += std::format("{:?}\n", input);
    for (const FileName& file : listing) slot->key_ += std::format("{:?}\n", file.shown);
  }
  return slot;
}

std::optional<Slot> Slot::of_statistics(const table::Table& parquet, Caching caching) {
  std::optional<Slot> slot =
      parquet.spool || !is_slow_to_read(parquet.files) ? std::nullopt : of_files(parquet.files, caching);
  if (!slot) return slot;
  slot->holds_values_ = false;
  for (const table::Column& column : parquet.columns)
    slot->key_ += std::format("{:?} {}\n", column.header, table::type_name(column.type));
  return slot;
}

fs::path Slot::place() const { return folder() / std::format("{:016x}", std::hash<std::string>()(key_)); }

// `key` holds the whole key and the stamps of the other files, so that a collision of names, a file that was touched,
// and an entry that another process replaces meanwhile are all just misses.
std::optional<std::vector<table::Table>> Slot::find() const try {
  const fs::path entry = place();
  std::vector<table::Table> tables = table::from_record(base::read_file(entry / "tables"));
  std::string expected = key_;
  for (std::size_t i = 0; holds_values_ && i < tables.size(); ++i) {
    base::Fd values(::open((entry / std::to_string(i)).c_str(), O_RDONLY | O_CLOEXEC));
    expected += stamp_of(values.get());
    base::Fd source(files_.size() == 1 ? ::open(files_[0].c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK) : -1);
    tables[i].blocks = std::make_shared<const table::Blocks>(std::move(values), std::move(source));
    if (path_as_given_) tables[i].path = *path_as_given_;
  }
  if (base::read_file(entry / "key") != expected) return std::nullopt;
  if (!is_read_only_) base::mark_used(entry);
  return tables;
} catch (const std::runtime_error&) {
  return std::nullopt;
}

base::Fd Slot::claim() const {
  base::Fd key(::open((place() / "key").c_str(), O_RDONLY | O_CLOEXEC));
  return ::flock(key.get(), LOCK_EX | LOCK_NB) == 0 ? std::move(key) : base::Fd();
}

void Slot::keep(std::span<const table::Table> tables) const {
  const auto has_values = [](const table::Table& table) { return table.blocks != nullptr; };
  if (is_read_only_ || (holds_values_ && !std::ranges::all_of(tables, has_values)) ||
      fingerprint(files_) != fingerprint_)
    return;
  fs::path draft;
  try {
    draft = draft_entry(files_, fingerprint_);
    std::string key = key_;
    for (std::size_t i = 0; holds_values_ && i < tables.size(); ++i) {
      const int values = tables[i].blocks->descriptor();
      if (::linkat(AT_FDCWD, std::format("/proc/self/fd/{}", values).c_str(), AT_FDCWD,
                   (draft / std::to_string(i)).c_str(), AT_SYMLINK_FOLLOW) != 0) {
        throw base::system_error("cannot cache a table");
      }
      key += stamp_of(values);
    }
    base::write_new_file(draft / "tables", table::to_record(tables));
    base::write_new_file(draft / "key", key);
    base::mark_used(draft);
    drop(place());
    fs::rename(draft, place());
  } catch (const std::runtime_error&) {
    drop(draft);
  }
  sweep();
}

}  // namespace sleuth::read::cache
