// Waits that a stop token cuts short, with a `cancelled` Error.
#pragma once

#include <filesystem>
#include <stop_token>

#include "base/file.hpp"
#include "base/process.hpp"

namespace sleuth::model {

/// Takes the lock on an existing folder, which is held until the descriptor closes.
[[nodiscard]] base::Fd lock_folder(const std::filesystem::path& folder, const std::stop_token& stop);

struct Finished {
  int status = 0;
  std::string output;  // Both streams.
};

[[nodiscard]] Finished run_to_end(base::Launch launch, const std::stop_token& stop);

}  // namespace sleuth::model
