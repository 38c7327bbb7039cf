// Finds the expressions whose value no row can change, such as `40 + 2.7 * count(*) / count(*)`.
#include <algorithm>
#include <cmath>
#include <format>
#include <limits>
#include <numbers>

#include "base/names.hpp"
#include "engine/outline/walk.hpp"

namespace sleuth::engine::outlining {
namespace {

constexpr double unknown = std::numeric_limits<double>::quiet_NaN();

// Two arbitrary values stand for what is read from rows: the same two wherever the expression is the same.
Trials trials_of(const Term& term, const Json& node) {
  if (term.fixed) {
    const double value = std::isnan(*term.fixed) ? std::numbers::pi : *term.fixed;
    return {value, value};
  }
  if (term.trials) return *term.trials;
  const std::size_t hash = std::hash<Json>()(without_places(node)) * 0x9E3779B97F4A7C15;
  return {1 + static_cast<double>(hash >> 48U) / 1000, 70 + static_cast<double>((hash >> 32U) & 0xFFFFU) / 1000};
}

double apply(char sign, double left, double right) {
  if (sign == '+') return left + right;
  if (sign == '-') return left - right;
  return sign == '*' ? left * right : left / right;
}

}  // namespace

void Walk::fold(const std::string& name, const Json& children, const std::vector<Term>& arguments, Term& term) {
  const auto is_fixed = [](const Term& argument) { return argument.fixed.has_value(); };
  if (arguments.size() != 2 || !base::is_one_of(name, {"+", "-", "*", "/"})) {
    const bool depends_on_rows = arguments.empty() || name.starts_with("count") ||
                                 base::is_one_of(name, {"sum", "product", "list", "string_agg", "ntile"});
    if (!depends_on_rows && std::ranges::all_of(arguments, is_fixed)) term.fixed = unknown;
    return;
  }
  const Trials left = trials_of(arguments[0], children[0]);
  const Trials right = trials_of(arguments[1], children[1]);
  const Trials trials{apply(name[0], left[0], right[0]), apply(name[0], left[1], right[1])};
  term.trials = trials;
  if (std::abs(trials[0] - trials[1]) <= 1e-12 * std::abs(trials[0])) {
    const auto is_unknown = [](const Term& argument) { return std::isnan(argument.fixed.value_or(0)); };
    term.fixed = std::ranges::any_of(arguments, is_unknown) ? unknown : trials[0];
    if (!std::isnan(*term.fixed)) term.constants.insert(std::format("{}", *term.fixed));
    return;
  }
  for (const Term& argument : arguments) {
    if (argument.fixed) facts.operands.insert_range(argument.constants);
  }
}

}  // namespace sleuth::engine::outlining
