#include "model/clients/chat.hpp"

#include <format>

#include "base/error.hpp"
#include "base/text.hpp"
#include "base/tokens.hpp"

namespace sleuth::model {

using base::Error;
using base::Json;

Json chat_messages(const Request& request, bool with_system) {
  Json messages = Json::array();
  if (with_system && !request.system.empty()) messages.push_back({{"role", "system"}, {"content", request.system}});
  for (const Message& message : request.messages) {
    messages.push_back(
        {{"role", message.role == Message::Role::user ? "user" : "assistant"}, {"content", message.text}});
  }
  return messages;
}

std::size_t estimate_prompt_tokens(const Request& request) {
  std::size_t tokens = base::estimate_tokens(request.system);
  for (const Message& message : request.messages) tokens += base::estimate_tokens(message.text);
  return tokens;
}

std::size_t room_for_thinking(std::string_view effort) {
  if (effort == "none" || effort == "minimal" || effort == "low") return 6'000;
  if (effort == "medium") return 14'000;
  if (effort == "high" || effort == "xhigh" || effort == "max") return 30'000;
  throw Error(base::Fault::usage, std::format("there is no effort \"{}\"", effort),
              "use none, minimal, low, medium, high, xhigh or max");
}

void Draft::add_text(std::string_view text) {
  text_ += text;
  if (!text.empty() && listener_.on_text) listener_.on_text(text);
}

void Draft::add_thinking(std::string_view text) const {
  if (!text.empty() && listener_.on_thinking) listener_.on_thinking(text);
}

Completion Draft::finish(std::string_view model) && {
  const char* remedy = "ask again in other words, or choose another model with --model";
  const std::string why = reason.empty() ? "" : ": " + reason;
  switch (end) {
    case End::none:
      throw Error(std::format("the reply of {} broke off before its end", model), remedy);
    case End::out_of_tokens:
      throw Error(std::format("the reply of {} was cut off at its limit of tokens", model),
                  "ask for less at once, or choose another model with --model");
    case End::refused:
      throw Error(std::format("{} refused to answer{}", model, why), remedy);
    case End::other:
      throw Error(std::format("{} stopped before the end of its reply{}", model, why), remedy);
    case End::whole:
      break;
  }
  if (base::trim(text_).empty()) throw Error(std::format("{} gave an empty reply", model), remedy);
  return {.text = std::move(text_), .usage = usage};
}

}  // namespace sleuth::model
