#include "model/local/model.hpp"

#include <optional>

#include "base/environment.hpp"
#include "model/clients/ollama.hpp"
#include "model/local.hpp"
#include "model/local/server.hpp"
#include "model/local/store.hpp"
#include "model/local/weights.hpp"

namespace sleuth::model {
namespace {

class Local final : public Model {
 public:
  Local(const std::string& stored_name, const std::string& shown_name, std::optional<Weights> weights)
      : chat_(stored_name, "local:" + shown_name), weights_(std::move(weights)) {}

  [[nodiscard]] std::string name() const override { return chat_.label(); }
  [[nodiscard]] bool is_private() const override { return true; }

  Completion complete(const Request& request, const Listener& listener, const std::stop_token& stop) override {
    if (listener.on_status && !is_local_server_running()) listener.on_status("loading the local model");
    const ServerLease server(stop);
    if (weights_) import_weights(*weights_, server, listener, stop);
    return chat_.complete(server.service(), request, listener, stop);
  }

 private:
  OllamaChat chat_;
  std::optional<Weights> weights_;
};

bool is_path(const std::string& source) {
  std::error_code absent;
  return !is_model_name(source) || source.ends_with(".gguf") || std::filesystem::exists(source, absent);
}

}  // namespace

LocalChoice local_model(const std::string& source) {
  const LocalModel found = find_local_model(source);
  // The default's name is never taken for a path: a stranger's folder must not supply the weights.
  if (found.is_downloaded || (source.empty() && is_model_name(found.name)) || !is_path(found.name)) {
    return {std::make_shared<Local>(found.name, found.name, std::nullopt), found.name, found.is_downloaded};
  }
  // The shell leaves a tilde after `local:` as it is.
  const Weights weights =
      find_weights(found.name.starts_with("~/") ? (base::home_folder() / found.name.substr(2)).string() : found.name);
  return {std::make_shared<Local>(weights.name, weights.path.filename(), weights), weights.name, true};
}

}  // namespace sleuth::model
