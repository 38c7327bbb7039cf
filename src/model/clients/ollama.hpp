// Ollama's own API, which unlike its /v1 can be told not to cut a prompt short.
#pragma once

#include <atomic>
#include <memory>
#include <string>

#include "model/clients/service.hpp"
#include "model/model.hpp"

namespace sleuth::model {

[[nodiscard]] Service ollama_service(std::string base_url, std::string when_down);

/// The address of the user's own server: `OLLAMA_HOST`, completed as Ollama completes it.
[[nodiscard]] std::string users_ollama_url();

/// Chats with one model. Safe to call from many threads.
class OllamaChat {
 public:
  /// `model` is Ollama's name for it, `label` ours.
  OllamaChat(std::string model, std::string label) : model_(std::move(model)), label_(std::move(label)) {}

  [[nodiscard]] const std::string& label() const { return label_; }
  Completion complete(const Service& service, const Request& request, const Listener& listener,
                      const std::stop_token& stop);

 private:
  std::string model_;
  std::string label_;
  std::atomic<std::size_t> context_ = 8192;  // It only grows, and by doubling: each change reloads the model.
};

/// The model `name` on the user's own server.
[[nodiscard]] std::shared_ptr<Model> ollama_model(const std::string& name);

}  // namespace sleuth::model
