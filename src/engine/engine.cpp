#include "engine/engine.hpp"

#include <algorithm>
#include <format>

namespace sleuth::engine {

std::chrono::steady_clock::time_point Limits::deadline() const {
  using Clock = std::chrono::steady_clock;
  constexpr std::chrono::duration<double> forever = std::chrono::years(1);
  return Clock::now() + std::chrono::ceil<Clock::duration>(std::min(timeout, forever));
}

base::Error out_of_time(const Limits& limits) {
  return {base::Fault::stopped, std::format("the query was stopped at its time limit of {} s", limits.timeout.count()),
          "ask for less, or raise --timeout"};
}

}  // namespace sleuth::engine
