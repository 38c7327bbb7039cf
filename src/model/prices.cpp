#include "model/prices.hpp"

#include <algorithm>
#include <array>

namespace sleuth::model {
namespace {

struct Price {
  std::string_view model;
  std::uint64_t prompt_above;  // Tokens.
  double input;                // Dollars for a million tokens.
  double output;
};

// As of October 2026, a model's dearer tier first. xAI states the cost in each reply.
constexpr std::array prices = {
    Price{"claude-haiku-5-5", 100'000, 0.50, 2.50},
    Price{"claude-haiku-5-5", 0, 0.10, 0.50},
    Price{"gpt-5.6-luna", 272'000, 0.40, 1.80},
    Price{"gpt-5.6-luna", 0, 0.20, 1.20},
};
constexpr double cache_read_factor = 0.1;
constexpr double cache_write_factor = 1.25;

}  // namespace

std::optional<double> dollars_for(std::string_view model, const Usage& usage, std::uint64_t written_tokens) {
  const auto* price = std::ranges::find_if(
      prices, [&](const Price& row) { return row.model == model && usage.input_tokens > row.prompt_above; });
  if (price == prices.end()) return std::nullopt;
  const double input = static_cast<double>(usage.input_tokens) +
                       (cache_read_factor - 1) * static_cast<double>(usage.cached_tokens) +
                       (cache_write_factor - 1) * static_cast<double>(written_tokens);
  return (input * price->input + static_cast<double>(usage.output_tokens) * price->output) / 1e6;
}

}  // namespace sleuth::model
