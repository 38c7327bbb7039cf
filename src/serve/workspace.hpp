// One set of files, read, with the conversation about them.
#pragma once

#include <memory>
#include <vector>

#include "ask/conversation.hpp"
#include "card/dataset.hpp"
#include "serve/files.hpp"

namespace sleuth::serve {

/// A question holds on to the one that it began with, so the files can change under it.
struct Workspace {
  Workspace(std::vector<SharedFile> given, std::shared_ptr<const card::Dataset> tables, const ask::Settings& settings)
      : files(std::move(given)), dataset(std::move(tables)), conversation(*dataset, settings) {}

  const std::vector<SharedFile> files;
  const std::shared_ptr<const card::Dataset> dataset;
  ask::Conversation conversation;
};

}  // namespace sleuth::serve
