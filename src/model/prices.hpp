#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "model/model.hpp"

namespace sleuth::model {

/// What `usage` costs at list prices; nothing for a model that is not in the table.
/// `written_tokens` is the part of the prompt that went into the service's cache.
[[nodiscard]] std::optional<double> dollars_for(std::string_view model, const Usage& usage,
                                                std::uint64_t written_tokens);

}  // namespace sleuth::model
