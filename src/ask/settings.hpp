// The options of a question, declared once for every front.
#pragma once

#include <chrono>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/choose.hpp"
#include "ops/parameters.hpp"

namespace sleuth::ask {

/// What a model may see. Each level includes those before it.
enum class Share { schema, card, rows };

[[nodiscard]] std::string_view name_of(Share share);
/// Throws a usage Error for any other name.
[[nodiscard]] Share share_named(std::string_view name);

[[nodiscard]] std::chrono::year_month_day local_date();

struct Settings {
  model::Options model;
  std::optional<Share> share;  // If unset, `rows` for a model that sleuth started, and `card` for any other.
  std::string definitions;     // The text of --notes.
  std::size_t rows_shown = 50;
  std::chrono::duration<double> timeout{30};
  std::chrono::year_month_day today = local_date();
};

/// The model, what it may see, the user's definitions, and the limits.
[[nodiscard]] std::vector<ops::Parameter> settings_parameters();
/// Reads the --notes file. An argument that the command does not take stays at its default.
[[nodiscard]] Settings settings_from(const ops::Arguments& arguments);

}  // namespace sleuth::ask
