// From what the user named to a list of files.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "base/error.hpp"
#include "read/options.hpp"

namespace sleuth::read {

struct FileName {
  std::string shown;                // As the user would write it; "-" is standard input.
  std::filesystem::path canonical;  // Empty for a pipe.
};

/// Throws an Error if `input` names no file that may be read; the same one whether or not a refused file exists.
[[nodiscard]] std::vector<FileName> list_files(const std::string& input, const Watch& watch);

/// For a file that `Watch::may_read` refuses, whether or not it exists.
[[nodiscard]] base::Error out_of_reach(const std::string& input);

}  // namespace sleuth::read
