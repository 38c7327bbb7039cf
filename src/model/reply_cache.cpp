#include "model/reply_cache.hpp"

#include <algorithm>
#include <format>
#include <optional>

#include "base/environment.hpp"
#include "base/file.hpp"
#include "model/clients/chat.hpp"

namespace sleuth::model {
namespace {

namespace fs = std::filesystem;

// An entry is its key on one line and then the reply, so that a collision of names is only a miss.
fs::path entry_for(const ReplyCache& cache, const std::string& key) {
  return cache.folder / std::format("{:016x}", std::hash<std::string>()(key));
}

std::optional<std::string> look_up(const ReplyCache& cache, const std::string& key) try {
  const fs::path entry = entry_for(cache, key);
  const std::string content = base::read_file(entry);
  if (!content.starts_with(key) || content.size() == key.size()) return std::nullopt;
  base::mark_used(entry);
  return content.substr(key.size());
} catch (const std::runtime_error&) {
  return std::nullopt;
}

void evict(const ReplyCache& cache) {
  std::vector<std::pair<fs::file_time_type, fs::path>> entries;
  std::error_code gone;
  for (const auto& entry : fs::directory_iterator(cache.folder))
    entries.emplace_back(entry.last_write_time(gone), entry);
  std::ranges::sort(entries, std::greater());
  std::uintmax_t bytes = 0;
  for (const auto& [used, entry] : entries) {
    if (const std::uintmax_t size = fs::file_size(entry, gone); !gone) bytes += size;
    if (bytes > cache.most_bytes) fs::remove(entry, gone);
  }
}

bool store(const ReplyCache& cache, const std::string& key, const std::string& text) try {
  base::make_private_folder(cache.folder);
  base::AtomicFile file(entry_for(cache, key), 0600);
  file.write(key + text);
  file.commit();
  evict(cache);
  return true;
} catch (const std::runtime_error&) {
  return false;
}

class Cached final : public Model {
 public:
  Cached(std::shared_ptr<Model> model, std::string settings, ReplyCache cache)
      : model_(std::move(model)), settings_(std::move(settings)), cache_(std::move(cache)) {}

  [[nodiscard]] std::string name() const override { return model_->name(); }
  [[nodiscard]] bool is_private() const override { return model_->is_private(); }

  Completion complete(const Request& request, const Listener& listener, const std::stop_token& stop) override {
    // The settings go in as a hash, since an address can hold a password.
    const std::string key = base::dump({name(), std::hash<std::string>()(settings_), request.most_tokens,
                                        request.schema, chat_messages(request, true)}) +
                            "\n";
    if (auto text = look_up(cache_, key)) {
      if (listener.on_text) listener.on_text(*text);
      return {.text = std::move(*text), .from_cache = true};
    }
    Completion completion = model_->complete(request, listener, stop);
    completion.keep = [cache = cache_, key, text = completion.text] { store(cache, key, text); };
    return completion;
  }

 private:
  std::shared_ptr<Model> model_;
  std::string settings_;
  ReplyCache cache_;
};

}  // namespace

fs::path reply_cache_folder() { return base::cache_folder() / "replies"; }

std::shared_ptr<Model> with_reply_cache(std::shared_ptr<Model> model, std::string settings, ReplyCache cache) {
  return std::make_shared<Cached>(std::move(model), std::move(settings), std::move(cache));
}

}  // namespace sleuth::model
