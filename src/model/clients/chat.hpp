// The parts of a request and of its reply that are the same in every protocol.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "base/json.hpp"
#include "model/model.hpp"

namespace sleuth::model {

/// `[{role, content}…]`, led by the system prompt if `with_system`.
[[nodiscard]] base::Json chat_messages(const Request& request, bool with_system);

[[nodiscard]] std::size_t estimate_prompt_tokens(const Request& request);

/// The tokens that a model may spend on thinking. Throws a usage Error for an unknown effort.
[[nodiscard]] std::size_t room_for_thinking(std::string_view effort);

/// A reply as it streams in.
class Draft {
 public:
  enum class End { none, whole, out_of_tokens, refused, other };

  explicit Draft(const Listener& listener) : listener_(listener) {}

  void add_text(std::string_view text);
  void add_thinking(std::string_view text) const;

  /// Throws an Error that names `model` unless the reply is whole.
  [[nodiscard]] Completion finish(std::string_view model) &&;

  End end = End::none;
  std::string reason;  // The server's words on a refusal or another end, already quoted.
  Usage usage;

 private:
  const Listener& listener_;
  std::string text_;
};

}  // namespace sleuth::model
