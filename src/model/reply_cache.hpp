// Replies kept on disk, so that the same question about the same tables is paid for once.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>

#include "model/model.hpp"

namespace sleuth::model {

struct ReplyCache {
  std::filesystem::path folder;  // Made private to the user.
  std::uintmax_t most_bytes = 32 << 20;
};

/// `replies` in the cache folder.
[[nodiscard]] std::filesystem::path reply_cache_folder();

/// `model`, but a request that was answered before gets that reply, at no cost. A reply enters the cache only through
/// `Completion::keep`, and the least recently used leave it. `settings` is whatever shapes a reply besides the model's
/// name and the request. A cache that cannot be read or written is passed over.
[[nodiscard]] std::shared_ptr<Model> with_reply_cache(std::shared_ptr<Model> model, std::string settings,
                                                      ReplyCache cache);

}  // namespace sleuth::model
