#include "card/warm.hpp"

#include <sys/stat.h>

#include <algorithm>
#include <chrono>
#include <format>
#include <optional>

#include "read/load.hpp"

namespace sleuth::card {
namespace {

using namespace std::chrono;

constexpr std::size_t most_kept = 8;

nanoseconds since_epoch(const timespec& time) { return seconds(time.tv_sec) + nanoseconds(time.tv_nsec); }

/// Changes whenever a file does, or the set of files. Nothing for a file changed so lately that another change could
/// get the same time stamp.
std::optional<std::string> fingerprint(const Sources& sources, const read::Watch& watch) {
  std::string print;
  for (const std::string& input : sources.inputs) {
    for (const auto& file : read::expand(input, watch)) {
      struct stat status{};
      if (::stat(file.c_str(), &status) != 0) return std::nullopt;
      const nanoseconds resolution = status.st_ctim.tv_nsec == 0 ? 2s : 20ms;
      if (abs(system_clock::now().time_since_epoch() - since_epoch(status.st_ctim)) < resolution) return std::nullopt;
      print += std::format("{} {} {} {} {} {}\n", file.string(), status.st_dev, status.st_ino, status.st_size,
                           since_epoch(status.st_mtim).count(), since_epoch(status.st_ctim).count());
    }
  }
  return print;
}

}  // namespace

std::shared_ptr<const Dataset> WarmDatasets::open(const Sources& sources, const read::Watch& watch) {
  // Taken before reading, so that a change during the read makes the entry stale.
  const std::optional<std::string> print = fingerprint(sources, watch);
  const auto has_same_sources = [&](const Entry& entry) {
    return entry.sources.inputs == sources.inputs && entry.sources.reading == sources.reading &&
           entry.sources.table == sources.table;
  };
  {
    const std::scoped_lock lock(mutex_);
    const auto found = std::ranges::find_if(entries_, has_same_sources);
    if (found != entries_.end() && found->fingerprint == print) {
      entries_.splice(entries_.begin(), entries_, found);
      return found->dataset;
    }
  }
  auto dataset = std::make_shared<const Dataset>(sources, watch);
  const std::scoped_lock lock(mutex_);
  entries_.remove_if(has_same_sources);
  if (print) entries_.push_front({sources, *print, dataset});
  if (entries_.size() > most_kept) entries_.pop_back();
  return dataset;
}

}  // namespace sleuth::card
