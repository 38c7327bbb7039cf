// Which files are open, and the changes to that.
#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "base/error.hpp"
#include "serve/workspace.hpp"

namespace sleuth::serve {

/// Safe to use from many threads. Each change of files starts a conversation of its own.
class Desk {
 public:
  using Refusal = std::function<void(const File&, const base::Error&)>;

  /// `dataset` is `sources`, read. Throws an Error for an unknown model or a missing key.
  Desk(card::Sources sources, std::shared_ptr<const card::Dataset> dataset, ask::Settings settings);

  [[nodiscard]] std::shared_ptr<Workspace> workspace() const;

  /// Each takes the place of a file of its name, and of the samples. One that cannot be read goes to `refuse`.
  void add(std::vector<SharedFile> files, const read::Watch& watch, const Refusal& refuse);
  void remove(const std::string& name, const read::Watch& watch);
  void read_again(read::Options reading, const read::Watch& watch);
  void forget_conversation();
  void set_share(ask::Share share);

 private:
  [[nodiscard]] Contents contents() const;
  void open(Contents contents, const read::Watch& watch);
  void install(Contents contents, std::shared_ptr<const card::Dataset> dataset);

  std::mutex changing_;  // Held for all of a change, which can be long.
  mutable std::mutex mutex_;
  ask::Settings settings_;
  std::shared_ptr<Workspace> workspace_;
};

}  // namespace sleuth::serve
