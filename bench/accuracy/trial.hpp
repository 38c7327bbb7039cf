#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "base/json.hpp"
#include "questions.hpp"

namespace sleuth::accuracy {

struct Trial {
  base::Json printed;  // As `sleuth --json` prints it; not an object if the program printed no JSON.
  double seconds = 0;
};

/// Puts one question to `program`, with `extra` after the usual arguments.
[[nodiscard]] Trial ask(const std::string& program, const std::filesystem::path& folder, const Question& question,
                        const std::vector<std::string>& extra);

}  // namespace sleuth::accuracy
