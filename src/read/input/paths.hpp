// From what the user named to open files.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "read/input/bytes.hpp"
#include "read/options.hpp"

namespace sleuth::read {

struct FileName {
  std::string shown;                // As the user would write it; "-" is standard input.
  std::filesystem::path canonical;  // Empty for a pipe.
};

/// Throws an Error if `input` names no file that may be read; the same one whether or not a refused file exists.
[[nodiscard]] std::vector<FileName> list_files(const std::string& input, const Watch& watch);

/// A pipe is copied first, as its bytes may be needed twice.
[[nodiscard]] Bytes open_file(const FileName& file, const Watch& watch);

}  // namespace sleuth::read
