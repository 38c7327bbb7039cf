// Ollama's folder of models, which sleuth shares with the user's own Ollama.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

namespace sleuth::model {

/// `OLLAMA_MODELS`, else `~/.ollama/models`.
[[nodiscard]] std::filesystem::path models_folder();

/// Where the layer with this digest is once it is whole. Empty if `digest` is not one.
[[nodiscard]] std::filesystem::path blob_path(std::string_view digest);

/// Whether `name` has the form `[[host/]owner/]model[:tag]`.
[[nodiscard]] bool is_model_name(std::string_view name);

/// The size of the model's weights; 0 if they are not on this disk, as those of a cloud model never are.
[[nodiscard]] std::uint64_t stored_bytes(const std::string& name);

}  // namespace sleuth::model
