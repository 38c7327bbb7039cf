#pragma once

#include <list>
#include <memory>
#include <mutex>
#include <string>

#include "card/dataset.hpp"

namespace sleuth::card {

/// Keeps the last few datasets open, for as long as their files stay as they were. Safe to use from many threads.
class WarmDatasets {
 public:
  [[nodiscard]] std::shared_ptr<const Dataset> open(const Sources& sources, const read::Watch& watch);

 private:
  struct Entry {
    Sources sources;
    std::string fingerprint;
    std::shared_ptr<const Dataset> dataset;
  };

  std::mutex mutex_;
  std::list<Entry> entries_;  // Most recently used first.
};

}  // namespace sleuth::card
