#include "serve/journal.hpp"

#include <algorithm>

#include "base/error.hpp"

namespace sleuth::serve {

std::size_t Journal::begin(const Workspace& workspace) {
  const Contents& contents = workspace.contents;
  const std::scoped_lock lock(mutex_);
  entries_[++last_id_] = {.edition = workspace.edition,
                          .files = {contents.files.begin(), contents.files.end()},
                          .reading = contents.reading};
  return last_id_;
}

void Journal::add_event(std::size_t id, const base::Json& event) {
  const std::scoped_lock lock(mutex_);
  if (entries_.contains(id)) entries_[id].events.push_back(event);
}

void Journal::add_step(std::size_t id, std::size_t number, const ask::Step& step) {
  const std::scoped_lock lock(mutex_);
  if (entries_.contains(id)) entries_[id].steps[number] = step.cut_to(0);
}

void Journal::add_answer(std::size_t id, ask::Answer answer, ask::Topic topic) {
  const std::scoped_lock lock(mutex_);
  if (!entries_.contains(id)) return;
  entries_[id].answer = std::move(answer);
  entries_[id].topic = std::move(topic);
}

void Journal::clear() {
  const std::scoped_lock lock(mutex_);
  entries_.clear();
}

base::Json Journal::events() const {
  const std::scoped_lock lock(mutex_);
  base::Json all = base::Json::array();
  for (const auto& [id, entry] : entries_) {
    if (!entry.events.empty()) all.push_back(entry.events);
  }
  return all;
}

std::vector<ask::Answer> Journal::answers() const {
  const std::scoped_lock lock(mutex_);
  std::vector<ask::Answer> all;
  for (const auto& [id, entry] : entries_) {
    if (entry.answer) all.push_back(*entry.answer);
  }
  return all;
}

std::optional<ask::Topic> Journal::topic(std::size_t id, const Workspace& workspace) const {
  const std::scoped_lock lock(mutex_);
  const auto entry = entries_.find(id);
  return entry != entries_.end() && entry->second.edition == workspace.edition ? entry->second.topic : std::nullopt;
}

ask::Step Journal::step(std::size_t id, std::size_t number, const Contents& open) const {
  const std::scoped_lock lock(mutex_);
  const auto entry = entries_.find(id);
  if (entry == entries_.end() || !entry->second.steps.contains(number)) {
    throw base::Error("that result is no longer in the notebook", "reload the page");
  }
  const auto is_open = [&](const std::weak_ptr<const File>& file) {
    return std::ranges::contains(open.files, file.lock());
  };
  if (!std::ranges::all_of(entry->second.files, is_open) || entry->second.reading != open.reading) {
    throw base::Error("a file has been removed, replaced or read differently since this answer",
                      "ask the question again");
  }
  return entry->second.steps.at(number);
}

}  // namespace sleuth::serve
