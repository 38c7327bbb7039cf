#include "model/clients/ollama.hpp"

#include <algorithm>
#include <bit>
#include <format>

#include "base/environment.hpp"
#include "base/text.hpp"
#include "model/clients/chat.hpp"
#include "model/fields.hpp"

namespace sleuth::model {
namespace {

using base::Json;

Json body_for(const std::string& model, const Request& request, std::size_t context) {
  // SQL repeats its names, so repetition must cost nothing.
  const Json options = {
      {"num_ctx", context}, {"num_predict", request.most_tokens}, {"temperature", 0}, {"repeat_penalty", 1}};
  Json body = {{"model", model},    {"messages", chat_messages(request, true)},
               {"stream", true},    {"think", false},
               {"truncate", false}, {"shift", false},
               {"options", options}};
  if (!request.schema.is_null()) body["format"] = request.schema;
  return body;
}

Draft exchange(const Service& service, const Json& body, const Listener& listener, const std::stop_token& stop) {
  Draft draft(listener);
  const auto on_event = [&](const Json& event) {
    draft.add_thinking(text_at(event, "/message/thinking"));
    draft.add_text(text_at(event, "/message/content"));
    if (value_at(event, "/done") != true) return true;
    const std::string reason = text_at(event, "/done_reason");
    draft.end = reason == "stop"     ? Draft::End::whole
                : reason == "length" ? Draft::End::out_of_tokens
                                     : Draft::End::other;
    draft.reason = service.quote(reason);
    draft.usage = {.input_tokens = count_at(event, "/prompt_eval_count"),
                   .output_tokens = count_at(event, "/eval_count")};
    return false;
  };
  stream(service, "/api/chat", body, on_event, listener, stop);
  return draft;
}

class UsersOllama final : public Model {
 public:
  explicit UsersOllama(const std::string& name) : model_(name), chat_(name, "ollama:" + name) {}

  [[nodiscard]] std::string name() const override { return chat_.label(); }

  Completion complete(const Request& request, const Listener& listener, const std::stop_token& stop) override {
    try {
      return chat_.complete(service_, request, listener, stop);
    } catch (Rejection& rejection) {
      if (rejection.status == 404) rejection.hint = std::format("see `ollama list`, or run `ollama pull {}`", model_);
      throw;
    }
  }

 private:
  std::string model_;
  Service service_ = ollama_service(users_ollama_url(), "start it with `ollama serve`, or set OLLAMA_HOST");
  OllamaChat chat_;
};

}  // namespace

Service ollama_service(std::string base_url, std::string when_down) {
  // Ollama queues requests itself, so what it reports would only happen again.
  return {.base_url = std::move(base_url),
          .when_down = std::move(when_down),
          .patience = patience_with_own_server,
          .retries = 0};
}

std::string users_ollama_url() {
  std::string address(base::trim(base::environment_variable("OLLAMA_HOST").value_or("")));
  if (address.contains("://")) return address;
  const std::size_t path = std::min(address.find('/'), address.size());
  std::string host = address.substr(0, path);
  if (std::ranges::count(host, ':') > 1 && !host.starts_with('[')) host = "[" + host + "]";
  if (host.empty() || host.starts_with(':')) host.insert(0, "127.0.0.1");
  if (host.ends_with(']') || !host.contains(':')) host += ":11434";
  return "http://" + host + address.substr(path);
}

Completion OllamaChat::complete(const Service& service, const Request& request, const Listener& listener,
                                const std::stop_token& stop) {
  const std::size_t needed = estimate_prompt_tokens(request) * 5 / 4 + request.most_tokens;
  const auto attempt = [&](std::size_t context) {
    Draft draft = exchange(service, body_for(model_, request, context), listener, stop);
    context_ = std::max(context_.load(), context);
    return std::move(draft).finish(label_);
  };
  const std::size_t context = std::max(context_.load(), std::bit_ceil(needed));
  try {
    return attempt(context);
  } catch (const Rejection& rejection) {
    if (!rejection.objects_to("context")) throw;
  }
  // Some tokenizers make far more of a prompt than the estimate.
  return attempt(2 * context);
}

std::shared_ptr<Model> ollama_model(const std::string& name) { return std::make_shared<UsersOllama>(name); }

}  // namespace sleuth::model
