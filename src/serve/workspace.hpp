// One set of files, read, with the conversation about them.
#pragma once

#include <memory>
#include <vector>

#include "ask/conversation.hpp"
#include "card/dataset.hpp"
#include "serve/files.hpp"

namespace sleuth::serve {

struct Contents {
  std::vector<SharedFile> files;
  read::Options reading;
};

/// A question holds on to the one that it began with, so the files can change under it.
struct Workspace {
  Workspace(std::size_t number, Contents given, std::shared_ptr<const card::Dataset> tables,
            const ask::Settings& settings)
      : edition(number), contents(std::move(given)), dataset(std::move(tables)), conversation(*dataset, settings) {}

  const std::size_t edition;  // One more than that of the workspace before it.
  const Contents contents;
  const std::shared_ptr<const card::Dataset> dataset;
  ask::Conversation conversation;
};

}  // namespace sleuth::serve
