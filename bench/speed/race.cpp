#include "race.hpp"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <format>
#include <limits>
#include <print>

#include "base/error.hpp"

namespace sleuth::speed {
namespace {

/// A peer that fails never finishes.
Run run_peer(const Command& command, bool watches_memory) try {
  return run(command, watches_memory);
} catch (const base::Error& error) {
  std::println(stderr, "{}", error.what());
  return {.seconds = std::numeric_limits<double>::infinity()};
}

std::string worded(const Showing& showing) {
  const double seconds = showing.seconds;
  if (std::isinf(seconds)) return "failed";
  return std::format("{}, {} MB",
                     seconds < 1 ? std::format("{:.3g} ms", seconds * 1000) : std::format("{:.3g} s", seconds),
                     showing.peak_bytes / 1'000'000);
}

}  // namespace

std::vector<Showing> hold(const Race& race, std::size_t rounds) {
  const Command& sleuth = race.contenders[0].command;
  if (race.cache == Cache::warm) run(race.before);
  std::vector<Showing> showings;
  std::vector<std::vector<double>> times(race.contenders.size());
  Figures ours;
  for (std::size_t round = 0; round < rounds; ++round) {
    if (race.cache != Cache::warm) run({sleuth[0], "cache", "clear"});
    if (race.cache != Cache::warm && !race.before.empty()) run(race.before);
    if (race.cache == Cache::settled) wait_for_orphans();
    for (std::size_t i = 0; i < times.size(); ++i) {
      const Contender& contender = race.contenders[i];
      if (!race.removed.empty()) std::filesystem::remove(race.removed);
      const Run done = i == 0 ? run(contender.command, round == 0) : run_peer(contender.command, round == 0);
      wait_for_orphans();  // They would slow the next contender.
      times[i].push_back(done.seconds);
      if (round > 0) continue;
      showings.push_back({.name = contender.name, .peak_bytes = done.peak_bytes});
      if (!contender.figures || std::isinf(done.seconds)) continue;
      const Figures figures = contender.figures(base::Json::parse(done.printed));
      if (i == 0) ours = figures;
      if (const auto difference = disagreement(ours, figures)) {
        throw base::Error(
            std::format("{} of {}: sleuth and {} disagree on {}", race.work, race.input, contender.name, *difference));
      }
    }
  }
  for (std::size_t i = 0; i < times.size(); ++i) {
    std::ranges::sort(times[i]);
    showings[i].seconds = times[i][times[i].size() / 2];
  }
  return showings;
}

void print_heading() {
  std::println("| Work | Input | sleuth | Fastest peer | Other peer | Ratio | Target |\n|---|---|---|---|---|---|---|");
}

void print_line(const Race& race, const std::vector<Showing>& showings) {
  std::vector<Showing> peers(showings.begin() + 1, showings.end());
  std::ranges::sort(peers, {}, &Showing::seconds);
  const auto peer = [&](std::size_t i) { return i < peers.size() ? peers[i].name + " " + worded(peers[i]) : ""; };
  const double ratio = peers.empty() ? 0 : peers[0].seconds / showings[0].seconds;
  std::println("| {} | {} | {} | {} | {} | {} | {} |", race.work, race.input, worded(showings[0]), peer(0), peer(1),
               peers.empty() ? "" : std::format("{:.2f}", ratio),
               race.target == 0 ? "" : std::format("{}{}", race.target, ratio < race.target ? ", **missed**" : ""));
  std::fflush(stdout);
}

}  // namespace sleuth::speed
