// Lays sleuth down as a user would.
#pragma once

#include <filesystem>

#include "support/workdir.hpp"

namespace sleuth::test {

/// Runs a tool with this process's environment, and returns what it printed. Throws if it fails.
std::string run_tool(const Words& command);

/// What `make install` does after building.
void install_from_build(const std::filesystem::path& prefix);
void install_from_archive(const std::filesystem::path& prefix);
void install_from_conda(const std::filesystem::path& prefix);

/// Makes `folders` empty, for this process and its children alone, until it ends.
void hide(const std::vector<std::filesystem::path>& folders);

}  // namespace sleuth::test
