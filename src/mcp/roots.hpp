#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace sleuth::mcp {

/// The folders that the server may read under. Hidden files and folders there are not part of them.
/// A root can also be a Trino address, and no other host, schema or user is then reached.
class Roots {
 public:
  /// With no roots, the working folder. Throws a usage Error if that is the home folder or above it.
  explicit Roots(const std::vector<std::string>& folders);

  /// The folders and the addresses.
  [[nodiscard]] std::vector<std::string> names() const;
  /// Whether the file at this canonical path may be read.
  [[nodiscard]] bool admits(const std::filesystem::path& file) const;
  /// An agent's path or glob as an absolute one; a relative one starts from the first root that has it. Throws the
  /// same Error for anything outside the roots, whether or not it exists.
  [[nodiscard]] std::string locate(const std::string& input) const;

 private:
  [[nodiscard]] bool covers(const std::filesystem::path& path) const;

  std::vector<std::filesystem::path> folders_;
  std::vector<std::string> addresses_;
};

}  // namespace sleuth::mcp
