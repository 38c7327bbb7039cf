#pragma once

#include <memory>
#include <string>

#include "model/model.hpp"

namespace sleuth::model {

struct LocalChoice {
  std::shared_ptr<Model> model;  // Starts the server when it is first called.
  std::string stored_name;       // Ollama's name for it.
  bool is_at_hand = false;       // Nothing has to be downloaded.
};

/// `source` is a model's name, the path of its weights, or empty for what `--model local` means.
/// Throws an Error for a path that holds no weights.
[[nodiscard]] LocalChoice local_model(const std::string& source);

}  // namespace sleuth::model
