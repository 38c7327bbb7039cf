// Everything that was asked, with its events, so that a reloaded page can show it again.
#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "ask/answer.hpp"
#include "base/json.hpp"
#include "serve/workspace.hpp"

namespace sleuth::serve {

/// Safe to use from many threads. Notes on an entry that was cleared away are dropped.
class Journal {
 public:
  /// Returns the new entry's id.
  std::size_t begin(const Workspace& workspace);
  void add_event(std::size_t id, const base::Json& event);
  void add_step(std::size_t id, std::size_t number, const ask::Step& step);
  void add_answer(std::size_t id, ask::Answer answer, ask::Topic topic);
  void clear();

  /// A list of events for each entry, oldest first.
  [[nodiscard]] base::Json events() const;
  [[nodiscard]] std::vector<ask::Answer> answers() const;
  /// For following up an answer; nothing unless it was given in the conversation of `workspace`.
  [[nodiscard]] std::optional<ask::Topic> topic(std::size_t id, const Workspace& workspace) const;
  /// A query to run again. Throws an Error unless the files that it ran on are all `open`, and read as they were.
  [[nodiscard]] ask::Step step(std::size_t id, std::size_t number, const Contents& open) const;

 private:
  struct Entry {
    std::size_t edition = 0;
    std::vector<std::weak_ptr<const File>> files;
    read::Options reading;
    base::Json events = base::Json::array();
    std::map<std::size_t, ask::Step> steps;
    std::optional<ask::Answer> answer;
    std::optional<ask::Topic> topic;
  };

  mutable std::mutex mutex_;
  std::map<std::size_t, Entry> entries_;
  std::size_t last_id_ = 0;
};

}  // namespace sleuth::serve
