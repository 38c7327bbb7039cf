#include "model/clients/anthropic.hpp"

#include <atomic>
#include <format>

#include "base/environment.hpp"
#include "model/clients/chat.hpp"
#include "model/clients/service.hpp"
#include "model/fields.hpp"
#include "model/prices.hpp"

namespace sleuth::model {
namespace {

using base::Json;

/// Each count is a running total, and a later event may leave it out.
struct Counts {
  std::uint64_t uncached = 0;
  std::uint64_t written = 0;
  std::uint64_t read = 0;
  std::uint64_t output = 0;

  void update(const Json& usage) {
    uncached = std::max(uncached, count_at(usage, "/input_tokens"));
    written = std::max(written, count_at(usage, "/cache_creation_input_tokens"));
    read = std::max(read, count_at(usage, "/cache_read_input_tokens"));
    output = std::max(output, count_at(usage, "/output_tokens"));
  }
};

Draft::End end_for_stop_reason(std::string_view stop_reason) {
  if (stop_reason.empty()) return Draft::End::none;
  if (stop_reason == "end_turn") return Draft::End::whole;
  if (stop_reason == "max_tokens" || stop_reason == "model_context_window_exceeded") return Draft::End::out_of_tokens;
  return stop_reason == "refusal" ? Draft::End::refused : Draft::End::other;
}

class Anthropic final : public Model {
 public:
  Anthropic(std::string name, AnthropicLogin login, std::string effort)
      : name_(std::move(name)),
        login_(std::move(login)),
        effort_(effort == "none" || effort == "minimal" ? "low" : std::move(effort)),
        takes_effort_(!name_.starts_with("claude-haiku-4")) {}

  [[nodiscard]] std::string name() const override { return name_; }

  Completion complete(const Request& request, const Listener& listener, const std::stop_token& stop) override {
    std::string rejected_token;
    while (true) {
      const Service service = logged_in(rejected_token, stop);
      const bool with_effort = takes_effort_;
      try {
        return exchange(service, body_for(request, with_effort), listener, stop);
      } catch (Rejection& rejection) {
        if (with_effort && rejection.objects_to("effort")) {
          takes_effort_ = false;
        } else if (rejection.status != 401 || !login_.profile) {
          throw;
        } else if (rejected_token.empty()) {
          rejected_token = service.key.secret;
        } else {
          rejection.hint = "log in again with `ant auth login`";
          throw;
        }
      }
    }
  }

 private:
  [[nodiscard]] Service logged_in(const std::string& rejected_token, const std::stop_token& stop) const {
    Service service{.base_url = login_.base_url(), .key = login_.key, .headers = {"anthropic-version: 2026-10-21"}};
    if (const auto& profile = login_.profile) {
      service.key = access_token(*profile, service.base_url, rejected_token, stop);
      service.headers.emplace_back(oauth_header);
      if (!profile->workspace_id.empty()) service.headers.push_back("anthropic-workspace-id: " + profile->workspace_id);
    }
    service.headers.push_back((login_.is_bearer ? "authorization: Bearer " : "x-api-key: ") + service.key.secret);
    return service;
  }

  [[nodiscard]] Json body_for(const Request& request, bool with_effort) const {
    Json body = {{"model", name_}, {"max_tokens", request.most_tokens + room_for_thinking(effort_)}, {"stream", true}};
    if (!request.system.empty()) {
      body["system"].push_back(
          {{"type", "text"}, {"text", request.system}, {"cache_control", {{"type", "ephemeral"}}}});
    }
    body["messages"] = chat_messages(request, false);
    if (!request.schema.is_null())
      body["output_config"]["format"] = {{"type", "json_schema"}, {"schema", request.schema}};
    if (with_effort) body["output_config"]["effort"] = effort_;
    return body;
  }

  [[nodiscard]] Completion exchange(const Service& service, const Json& body, const Listener& listener,
                                    const std::stop_token& stop) const {
    Draft draft(listener);
    Counts counts;
    const auto on_event = [&](const Json& event) {
      const std::string type = text_at(event, "/type");
      if (type == "message_start") {
        counts.update(value_at(event, "/message/usage"));
      } else if (type == "content_block_delta") {
        const std::string kind = text_at(event, "/delta/type");
        if (kind == "text_delta") draft.add_text(text_at(event, "/delta/text"));
        if (kind == "thinking_delta") draft.add_thinking(text_at(event, "/delta/thinking"));
      } else if (type == "message_delta") {
        counts.update(value_at(event, "/usage"));
        const std::string stop_reason = text_at(event, "/delta/stop_reason");
        draft.end = end_for_stop_reason(stop_reason);
        draft.reason =
            service.quote(stop_reason == "refusal" ? text_at(event, "/delta/stop_details/explanation") : stop_reason);
      }
      return type != "message_stop";
    };
    stream(service, "/v1/messages", body, on_event, listener, stop);
    draft.usage = {.input_tokens = counts.uncached + counts.written + counts.read,
                   .cached_tokens = counts.read,
                   .output_tokens = counts.output};
    draft.usage.dollars = dollars_for(name_, draft.usage, counts.written);
    return std::move(draft).finish(name_);
  }

  std::string name_;
  AnthropicLogin login_;
  std::string effort_;
  std::atomic<bool> takes_effort_;
};

std::optional<AnthropicLogin> login_from(std::optional<Key> (*find_key)(const std::string&)) {
  if (auto key = find_key("ANTHROPIC_API_KEY")) return AnthropicLogin{.key = std::move(*key)};
  if (auto key = find_key("ANTHROPIC_AUTH_TOKEN")) return AnthropicLogin{.key = std::move(*key), .is_bearer = true};
  return std::nullopt;
}

}  // namespace

std::string AnthropicLogin::base_url() const {
  return base::environment_variable("ANTHROPIC_BASE_URL")
      .value_or(profile && !profile->base_url.empty() ? profile->base_url : "https://api.anthropic.com");
}

std::optional<AnthropicLogin> find_anthropic_login(bool with_dotenv) {
  if (auto login = login_from(key_in_environment)) return login;
  if (const auto profile = find_profile()) {
    return AnthropicLogin{
        .key = {.source = std::format("the ant profile \"{}\"", profile->name)}, .is_bearer = true, .profile = profile};
  }
  return with_dotenv ? login_from(key_in_dotenv) : std::nullopt;
}

std::shared_ptr<Model> anthropic_model(std::string name, AnthropicLogin login, std::string effort) {
  return std::make_shared<Anthropic>(std::move(name), std::move(login), std::move(effort));
}

}  // namespace sleuth::model
