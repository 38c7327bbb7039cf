// The options that every command with files takes.
#pragma once

#include <stop_token>
#include <string>
#include <vector>

#include "card/dataset.hpp"
#include "engine/engine.hpp"
#include "ops/parameters.hpp"

namespace sleuth::ops {

/// `table`, and the options that override how a file is read.
[[nodiscard]] const std::vector<Parameter>& reading_parameters();
[[nodiscard]] card::Sources sources_from(std::vector<std::string> inputs, const Arguments& arguments);

[[nodiscard]] Parameter limit_parameter();
[[nodiscard]] Parameter timeout_parameter();
[[nodiscard]] engine::Limits limits_from(const Arguments& arguments, std::stop_token stop);

}  // namespace sleuth::ops
