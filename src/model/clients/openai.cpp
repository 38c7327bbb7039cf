#include "model/clients/openai.hpp"

#include <bit>
#include <format>
#include <mutex>

#include "base/text.hpp"
#include "model/clients/chat.hpp"
#include "model/clients/service.hpp"
#include "model/fields.hpp"
#include "model/prices.hpp"

namespace sleuth::model {
namespace {

using base::Json;

/// The optional parts of a request. Which of them a model takes shows only when it objects.
struct Manners {
  bool effort = true;
  bool temperature = false;
  bool old_cap = false;  // `max_tokens`, the only cap that Ollama and older servers heed.

  /// Gives up what the server objected to, if that was one of them.
  bool yield_to(const Rejection& rejection) {
    if (rejection.objects_to("max_tokens") && std::exchange(old_cap, false)) return true;
    if (rejection.objects_to("temperature") && std::exchange(temperature, false)) return true;
    return (rejection.objects_to("reasoning") || rejection.objects_to("think")) && std::exchange(effort, false);
  }
};

Draft::End end_for_finish_reason(std::string_view finish_reason) {
  if (finish_reason == "stop" || finish_reason == "end_turn") return Draft::End::whole;
  if (finish_reason == "length") return Draft::End::out_of_tokens;
  return finish_reason == "content_filter" ? Draft::End::refused : Draft::End::other;
}

class OpenAi final : public Model {
 public:
  OpenAi(std::string name, const ChatServer& server, std::string effort)
      : name_(std::move(name)),
        vendor_(server.vendor),
        service_{.base_url = server.base_url, .key = server.key},
        effort_(std::move(effort)) {
    if (!server.key.secret.empty()) service_.headers.push_back("authorization: Bearer " + server.key.secret);
    if (vendor_ != Vendor::other) return;
    manners_ = {.temperature = true, .old_cap = true};
    service_.when_down = "check that the server is running, and --base-url";
    service_.patience = patience_with_own_server;
  }

  [[nodiscard]] std::string name() const override { return name_; }

  Completion complete(const Request& request, const Listener& listener, const std::stop_token& stop) override {
    Manners manners = known_manners();
    while (true) {
      try {
        return exchange(request, manners, listener, stop);
      } catch (const Rejection& rejection) {
        if (!manners.yield_to(rejection)) throw;
        const std::scoped_lock lock(mutex_);
        manners_ = manners;
      }
    }
  }

 private:
  Manners known_manners() {
    const std::scoped_lock lock(mutex_);
    return manners_;
  }

  [[nodiscard]] Json body_for(const Request& request, const Manners& manners) const {
    Json body = {{"model", name_},
                 {"messages", chat_messages(request, true)},
                 {"stream", true},
                 {"stream_options", {{"include_usage", true}}}};
    if (!request.schema.is_null()) {
      body["response_format"] = {{"type", "json_schema"},
                                 {"json_schema", {{"name", "reply"}, {"strict", true}, {"schema", request.schema}}}};
    }
    // xAI's cap leaves reasoning out, and a model of another vendor that takes no effort does not reason.
    const bool needs_room = vendor_ == Vendor::openai || (vendor_ == Vendor::other && manners.effort);
    body[manners.old_cap ? "max_tokens" : "max_completion_tokens"] =
        request.most_tokens + (needs_room ? room_for_thinking(effort_) : 0);
    if (manners.effort) body["reasoning_effort"] = effort_;
    if (manners.temperature) body["temperature"] = 0;
    return body;
  }

  [[nodiscard]] Usage usage_from(const Json& counts) const {
    Usage usage{.input_tokens = count_at(counts, "/prompt_tokens"),
                .cached_tokens = count_at(counts, "/prompt_tokens_details/cached_tokens"),
                .output_tokens = count_at(counts, "/completion_tokens")};
    if (vendor_ == Vendor::openai) {
      usage.dollars = dollars_for(name_, usage, count_at(counts, "/prompt_tokens_details/cache_write_tokens"));
    }
    // Only xAI states the cost, and it counts reasoning apart.
    if (counts.contains("cost_in_usd_ticks")) {
      usage.dollars = static_cast<double>(count_at(counts, "/cost_in_usd_ticks")) / 1e10;
    }
    if (vendor_ == Vendor::xai || counts.contains("cost_in_usd_ticks")) {
      usage.output_tokens += count_at(counts, "/completion_tokens_details/reasoning_tokens");
    }
    return usage;
  }

  // Ollama's /v1 drops what does not fit its context, and the only sign is its count of the prompt.
  void check_prompt_was_read(const Request& request, const Usage& usage) const {
    constexpr std::size_t fits_any_context = 2048;
    const std::size_t sent = estimate_prompt_tokens(request);
    if (vendor_ != Vendor::other || sent <= fits_any_context || usage.input_tokens == 0) return;
    const bool fills_a_context = usage.input_tokens >= fits_any_context && std::has_single_bit(usage.input_tokens);
    if (usage.input_tokens < sent / 2 || (fills_a_context && usage.input_tokens < sent)) {
      throw base::Error(
          std::format("{} read only {} of the prompt's {} or so", service_.name(),
                      base::counted(usage.input_tokens, "token"), base::group_digits(std::to_string(sent))),
          "give the server a longer context; for Ollama, use --model ollama:NAME without --base-url");
    }
  }

  [[nodiscard]] Completion exchange(const Request& request, const Manners& manners, const Listener& listener,
                                    const std::stop_token& stop) const {
    Draft draft(listener);
    std::string refusal;
    const auto on_event = [&](const Json& event) {
      const Json& delta = value_at(event, "/choices/0/delta");
      draft.add_thinking(text_at(delta, delta.contains("reasoning_content") ? "/reasoning_content" : "/reasoning"));
      draft.add_text(text_at(delta, "/content"));
      refusal += text_at(delta, "/refusal");
      if (const std::string reason = text_at(event, "/choices/0/finish_reason"); !reason.empty()) {
        draft.end = end_for_finish_reason(reason);
        draft.reason = service_.quote(reason);
      }
      if (const Json& counts = value_at(event, "/usage"); counts.is_object()) draft.usage = usage_from(counts);
      return true;
    };
    stream(service_, "/chat/completions", body_for(request, manners), on_event, listener, stop);
    if (!refusal.empty()) {
      draft.end = Draft::End::refused;
      draft.reason = service_.quote(refusal);
    }
    check_prompt_was_read(request, draft.usage);
    return std::move(draft).finish(name_);
  }

  std::string name_;
  Vendor vendor_;
  Service service_;
  std::string effort_;
  std::mutex mutex_;
  Manners manners_;
};

}  // namespace

std::shared_ptr<Model> openai_model(std::string name, const ChatServer& server, std::string effort) {
  return std::make_shared<OpenAi>(std::move(name), server, std::move(effort));
}

}  // namespace sleuth::model
