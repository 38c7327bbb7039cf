// Any text as a question, as a follow-up and as notes: it is declined, or its SQL runs.
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>

#include "base/text.hpp"
#include "plan/planner.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {  // NOLINT(*-identifier-naming)
  using namespace sleuth;
  const std::string root = SLEUTH_SOURCE;
  static const card::Dataset dataset({.inputs = {root + "/examples/sales.csv", root + "/examples/customers.csv",
                                                 root + "/tests/plan/tables/voyage.csv"}});
  static const plan::Planner planner(dataset);

  // Each line follows the one before, and one with "=" is also read as the notes for the last.
  const auto lines =
      base::split(std::string(reinterpret_cast<const char*>(data), std::min<std::size_t>(size, 300)), '\n');
  plan::Context context{.today = std::chrono::year(2027) / 1 / 2};
  for (const std::string& line : lines) {
    const auto planned = line.contains(" = ")
                             ? plan::Planner(dataset, line).plan(lines.back(), {.today = context.today})
                             : planner.plan(line, context);
    if (!planned) continue;
    for (const reply::Step& step : planned->reply.steps) dataset.engine().parse(step.sql, {});
    context.previous = planned->plan;
  }
  return 0;
}
