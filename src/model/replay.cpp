#include "model/replay.hpp"

#include <format>
#include <ranges>

#include "base/error.hpp"
#include "base/file.hpp"
#include "base/text.hpp"
#include "model/fields.hpp"

namespace sleuth::model {
namespace {

using base::Error;
using base::Json;

struct Recording {
  std::string question;
  std::vector<std::string> replies;
};

std::vector<Recording> read_recordings(const std::filesystem::path& file) {
  const auto malformed = [&] {
    return Error(file.string() + " is not a list of recorded replies",
                 R"(write it as [{"question": "…", "replies": [{…}]}])");
  };
  const Json entries = parse_or_null(base::read_file(file));
  if (!entries.is_array()) throw malformed();
  std::vector<Recording> recordings;
  for (const Json& entry : entries) {
    Recording& recording = recordings.emplace_back(text_at(entry, "/question"));
    const Json& replies = value_at(entry, "/replies");
    if (base::trim(recording.question).empty() || !replies.is_array() || replies.empty()) throw malformed();
    for (const Json& reply : replies) {
      recording.replies.push_back(reply.is_string() ? reply.get<std::string>() : base::dump(reply));
    }
  }
  return recordings;
}

class Replay final : public Model {
 public:
  explicit Replay(const std::filesystem::path& file) : file_(file.filename()), recordings_(read_recordings(file)) {}

  [[nodiscard]] std::string name() const override { return "replay of " + file_; }

  Completion complete(const Request& request, const Listener& listener, const std::stop_token& stop) override {
    base::throw_if_cancelled(stop);
    const std::string& text = reply_to(request);
    if (listener.on_text) listener.on_text(text);
    return {.text = text};
  }

 private:
  [[nodiscard]] const Recording* last_asked_in(const Message& message) const {
    const std::string text = base::fold(message.text);
    const Recording* last = nullptr;
    std::pair<std::size_t, std::size_t> its_end_and_size;
    for (const Recording& recording : recordings_) {
      const std::string question = base::fold(recording.question);
      const std::size_t start = text.rfind(question);
      const std::pair end_and_size(start + question.size(), question.size());
      if (start == std::string::npos || end_and_size <= its_end_and_size) continue;
      last = &recording;
      its_end_and_size = end_and_size;
    }
    return last;
  }

  [[nodiscard]] const std::string& reply_to(const Request& request) const {
    std::size_t turn = 0;
    for (const Message& message : std::views::reverse(request.messages)) {
      if (message.role == Message::Role::assistant) {
        ++turn;
      } else if (const Recording* recording = last_asked_in(message)) {
        if (turn < recording->replies.size()) return recording->replies[turn];
        break;
      }
    }
    Error error(file_ + " has no recorded reply for this", "ask one of its questions, or leave out --fixtures");
    for (const Recording& recording : recordings_ | std::views::take(5))
      error.suggestions.push_back(recording.question);
    throw Error(std::move(error));
  }

  std::string file_;
  std::vector<Recording> recordings_;
};

}  // namespace

std::shared_ptr<Model> replay_model(const std::filesystem::path& file) { return std::make_shared<Replay>(file); }

}  // namespace sleuth::model
