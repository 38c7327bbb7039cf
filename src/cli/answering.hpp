// What the commands that answer questions share: their options, and how they show an answer as it is made.
#pragma once

#include <chrono>
#include <stop_token>
#include <string>
#include <vector>

#include "ask/conversation.hpp"
#include "cli/command.hpp"
#include "render/answer.hpp"

namespace sleuth::cli {

/// --sql, --chart, --verbose and --json.
[[nodiscard]] std::vector<ops::Parameter> showing_parameters();
/// --export and --save.
[[nodiscard]] std::vector<ops::Parameter> keeping_parameters();

/// Shows one question's progress on stderr and its answer on stdout.
class Presenter {
 public:
  explicit Presenter(const Call& call);
  Presenter(const Presenter&) = delete;
  Presenter& operator=(const Presenter&) = delete;
  ~Presenter();

  /// Valid while this lives.
  [[nodiscard]] ask::Listener listener();
  void show(const ask::Answer& answer);
  /// Under --verbose, says how long `what` took since this was made or last asked.
  void time(std::string_view what);

  bool shows_reading_notes = true;

 private:
  void on(const ask::event::Status& status);
  void on(const ask::event::Request& request);
  void on(const ask::event::Thinking& thinking);
  void on(const ask::event::Usage& call);
  void on(const ask::event::Result& result);
  void on(const auto& /*shown_with_the_answer*/) {}
  /// A line on a terminal that the next output replaces.
  void status(const std::string& text);

  render::Parts parts_;
  bool is_json_;
  bool is_verbose_;
  bool has_status_ = false;
  std::string thinking_;
  std::chrono::steady_clock::time_point since_ = std::chrono::steady_clock::now();
};

/// Writes the whole of the answer's result, and says so.
void export_answer(const ask::Answer& answer, const card::Dataset& dataset, const std::string& path,
                   const engine::Limits& limits);

/// Checks --export and --save, calls `answer`, writes those files, and shows the answer.
void deliver(const Call& call, const card::Dataset& dataset, const card::Sources& sources,
             const std::string& definitions, Presenter& presenter, const std::function<ask::Answer()>& answer);

}  // namespace sleuth::cli
