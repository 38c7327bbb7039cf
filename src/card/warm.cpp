#include "card/warm.hpp"

#include <algorithm>
#include <optional>

#include "engine/trino/address.hpp"
#include "read/input/fingerprint.hpp"
#include "read/load.hpp"

namespace sleuth::card {
namespace {

constexpr std::size_t most_kept = 8;

std::optional<std::string> fingerprint(const Sources& sources, const read::Watch& watch) {
  std::vector<std::filesystem::path> files;
  for (const std::string& input : sources.inputs) files.append_range(read::expand(input, watch));
  return read::fingerprint(files);
}

}  // namespace

std::shared_ptr<const Dataset> WarmDatasets::open(const Sources& sources, const read::Watch& watch) {
  // Nothing tells when a cluster's tables change.
  if (std::ranges::any_of(sources.inputs, engine::trino::is_address))
    return std::make_shared<const Dataset>(sources, watch);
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
