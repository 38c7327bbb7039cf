// The local model, offered to a person whose question the planner has declined.
#pragma once

#include <stop_token>
#include <string>
#include <utility>

#include "ask/conversation.hpp"
#include "cli/command.hpp"

namespace sleuth::cli {

/// It is made once at most, and only on a terminal.
class Offer {
 public:
  explicit Offer(const Call& call);

  /// Asks; and if that is declined and the download agreed to, asks again.
  [[nodiscard]] ask::Answer ask(ask::Conversation& conversation, const std::string& question,
                                const ask::Listener& listener, const std::stop_token& stop);
  /// What was typed instead of yes or no, by someone who had gone on to their next question.
  [[nodiscard]] std::string take_other_reply() { return std::exchange(other_reply_, ""); }

 private:
  [[nodiscard]] bool is_accepted(const std::string& model);

  bool is_open_;
  std::string other_reply_;
};

}  // namespace sleuth::cli
