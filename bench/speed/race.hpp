// sleuth and its peers on one piece of work, side by side.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "peers.hpp"

namespace sleuth::speed {

/// `settled` is cold, but what the call before leaves running is given time to finish.
enum class Cache { cold, settled, warm };

struct Race {
  std::string work;
  std::string input;
  double target = 0;  // For the fastest peer's time over sleuth's; zero if there is none.
  Cache cache = Cache::cold;
  std::vector<Contender> contenders;  // sleuth comes first.
  Command before;  // The call of sleuth, if any, that precedes a timed one: once for a warm cache, else each time.
  std::filesystem::path removed;  // Before each run, so that each contender writes a new file there.
};

struct Showing {
  std::string name;
  double seconds = 0;  // The median.
  std::uint64_t peak_bytes = 0;
};

/// Runs the contenders in turn, `rounds` times. Throws an Error if their answers differ.
[[nodiscard]] std::vector<Showing> hold(const Race& race, std::size_t rounds);

/// A Markdown table, a line at a time.
void print_heading();
void print_line(const Race& race, const std::vector<Showing>& showings);

}  // namespace sleuth::speed
