#pragma once

#include <stop_token>

#include "cli/command.hpp"
#include "model/local.hpp"

namespace sleuth::cli {

/// `sleuth model [pull|stop]`.
[[nodiscard]] Command model_command();

/// Pulls it under a progress bar.
void download_local_model(const model::LocalModel& wanted, const std::stop_token& stop);

}  // namespace sleuth::cli
