// Whether this machine can hold a model.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace sleuth::model {

/// "2.5 GB", "271 MB".
[[nodiscard]] std::string size_in_words(std::uint64_t bytes);

/// Throws an Error unless the folder of models has room for `bytes` more of `model`.
void check_disk(std::string_view model, std::uint64_t bytes);

/// Throws an Error if weights of `bytes` could not run even with nothing else running. Ollama checks what is free at
/// the moment when it loads them.
void check_memory(std::string_view model, std::uint64_t bytes);

}  // namespace sleuth::model
