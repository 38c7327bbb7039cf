// Which races are held, on which inputs.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace sleuth::speed {

struct Options {
  std::filesystem::path peers;
  std::filesystem::path folder;
  std::string program = SLEUTH_PROGRAM;
  std::vector<std::string> sizes{"small", "large", "huge"};
  std::vector<std::string> shapes;
  std::string work;
  std::uint64_t seed = 1;
  std::optional<std::size_t> rounds;
};

/// Prints a Markdown table as it goes.
void run_all(const Options& options);

}  // namespace sleuth::speed
