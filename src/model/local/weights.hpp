// A model from the user's own GGUF file or safetensors folder.
#pragma once

#include <cstdint>
#include <filesystem>
#include <stop_token>
#include <string>

#include "model/local/server.hpp"

namespace sleuth::model {

struct Weights {
  std::filesystem::path path;
  std::uint64_t bytes = 0;
  std::string name;  // What Ollama calls its copy. It changes when the files do.
};

/// Throws an Error if `path` is neither.
[[nodiscard]] Weights find_weights(const std::filesystem::path& path);

/// Copies them into the folder of models, unless they are there. Throws an Error if Ollama cannot read them.
void import_weights(const Weights& weights, const ServerLease& server, const Listener& listener,
                    const std::stop_token& stop);

}  // namespace sleuth::model
