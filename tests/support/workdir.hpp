// Runs the real program in a folder of its own.
#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "base/file.hpp"
#include "base/json.hpp"
#include "base/process.hpp"

namespace sleuth::test {

using Words = std::vector<std::string>;

/// A path in the checkout, such as "examples/sales.csv".
std::filesystem::path source_path(std::string_view relative);
/// A path in the build folder, such as "bin/sleuth".
std::filesystem::path build_path(std::string_view relative);

struct Outcome {
  int status = 0;
  std::string out;
  std::string err;

  /// Standard output parsed. Throws, quoting both streams, if it is not JSON.
  [[nodiscard]] base::Json json() const;
};

/// A program that is still running; its output goes to files.
class Running {
 public:
  Running(base::Launch launch, std::string_view input);

  base::Process& process() { return *process_; }
  /// What it has printed so far.
  [[nodiscard]] Outcome so_far() const;
  Outcome finish();

 private:
  base::TempFolder streams_;
  std::unique_ptr<base::Process> process_;
};

class Workdir {
 public:
  Workdir();

  [[nodiscard]] const std::filesystem::path& path() const { return work_; }
  /// Writes a file, making its folders, and returns its full path.
  std::filesystem::path write(const std::string& name, std::string_view content) const;
  [[nodiscard]] std::string read(const std::string& name) const;

  /// How `run` would start sleuth, for a test that connects the streams itself.
  [[nodiscard]] base::Launch launch(const Words& arguments) const;
  [[nodiscard]] std::unique_ptr<Running> start(const Words& arguments, std::string_view input = {}) const;
  Outcome run(const Words& arguments, std::string_view input = {}) const;

  std::filesystem::path program = build_path("bin/sleuth");
  /// All that the program gets: an empty HOME, its own TMPDIR, a PATH, and no key.
  std::map<std::string, std::string> environment;

 private:
  base::TempFolder root_;
  std::filesystem::path work_;
};

}  // namespace sleuth::test
