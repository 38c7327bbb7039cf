// What the page can ask for. docs/notebook.md lists the calls.
#pragma once

#include <functional>
#include <map>
#include <mutex>
#include <stop_token>
#include <string>

#include "serve/desk.hpp"
#include "serve/files.hpp"
#include "serve/http.hpp"
#include "serve/journal.hpp"

namespace sleuth::serve {

/// Safe to use from many threads.
class Notebook {
 public:
  /// As for Desk.
  Notebook(card::Sources sources, std::shared_ptr<const card::Dataset> dataset, const ask::Settings& settings);

  /// Answers POST /api/`name`. A failure becomes a response, or the last event of a stream.
  [[nodiscard]] Response call(const std::string& name, const Request& request);
  void delete_uploads() const { uploads_.close(); }

 private:
  using Emit = std::function<void(const base::Json& event)>;

  struct Call {
    base::Json given;
    std::stop_token stop;
  };

  [[nodiscard]] Response dispatch(const std::string& name, const Request& request);
  [[nodiscard]] Response streamed(void (Notebook::*work)(const Call&, const Emit&), Call call);

  [[nodiscard]] base::Json state() const;
  [[nodiscard]] base::Json upload(const Request& request);
  [[nodiscard]] std::vector<SharedFile> files_to_add(const Call& call);
  [[nodiscard]] base::Json suggestions(const Call& call) const;
  [[nodiscard]] base::Json sorted(const Call& call) const;
  [[nodiscard]] Response csv(const Call& call) const;

  void change_files(const Call& call, const Emit& emit);
  void answer(const Call& call, const Emit& emit);
  void download_model(const Call& call, const Emit& emit);

  const engine::Limits limits_;
  Uploads uploads_;
  Desk desk_;
  Journal journal_;

  std::mutex mutex_;
  std::map<std::size_t, SharedFile> arrived_;  // Uploaded, and not yet opened.
  std::size_t last_upload_ = 0;
};

}  // namespace sleuth::serve
