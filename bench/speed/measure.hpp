// One whole process, timed.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace sleuth::speed {

using Command = std::vector<std::string>;

struct Run {
  std::string printed;
  double seconds = 0;
  std::uint64_t peak_bytes = 0;  // Of it and its children together, besides mapped files. Zero unless watched.
};

/// Throws an Error, with what the command said, if it fails.
Run run(const Command& command, bool watches_memory = false);
/// For what those commands left running.
void wait_for_orphans();

}  // namespace sleuth::speed
