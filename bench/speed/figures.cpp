#include "figures.hpp"

#include <algorithm>
#include <cmath>
#include <format>

namespace sleuth::speed {
namespace {

using base::Json;

/// Programs differ in the T of a timestamp, and in how many zeros they end it with.
std::string plain_moment(std::string text) {
  std::erase_if(text, [](char c) { return c < '0' || c > '9'; });
  return text.substr(0, text.find_last_not_of('0') + 1);
}

bool are_same(const Json& ours, const Json& theirs) {
  if (ours.is_string() && theirs.is_string()) return plain_moment(ours) == plain_moment(theirs);
  if (!ours.is_number() || theirs.is_null()) return ours == theirs;
  const double other = theirs.is_string() ? std::stod(theirs.get<std::string>()) : theirs.get<double>();
  return std::abs(ours.get<double>() - other) <= 1e-8 * std::abs(other);
}

}  // namespace

Figures figures_of_profile(const Json& printed) {
  Figures figures{{"rows", printed.at("total_rows")}};
  for (const Json& column : printed.at("columns")) {
    const std::string name = column.at("column");
    figures[name + " nulls"] = column.at("null_count");
    for (const char* figure : {"min", "max", "mean"}) {
      if (column.contains(figure)) figures[name + " " + figure] = column[figure];
    }
  }
  return figures;
}

Figures figures_of_record(const Json& printed) { return printed.is_array() ? printed.at(0) : printed; }

Figures figures_of_cell(const Json& printed) {
  return {{"cell", (printed.is_array() ? printed : printed.at("result").at("rows")).at(0).front()}};
}

Figures figures_of_rows(const Json& printed) {
  if (printed.contains("result")) return figures_of_rows(printed["result"]);
  Figures figures;
  for (const Json& row : printed.is_array() ? printed : printed.at(printed.contains("rows") ? "rows" : "schema"))
    figures[row.front().is_string() ? row.front().get<std::string>() : row.front().dump()] = *std::next(row.begin());
  return figures;
}

Figures figures_of_names(const Json& printed) {
  Figures figures = figures_of_rows(printed);
  for (auto& [name, value] : figures) value = nullptr;
  return figures;
}

std::optional<std::string> disagreement(const Figures& ours, const Figures& theirs) {
  std::size_t shared = 0;
  for (const auto& [name, value] : theirs) {
    const auto own = ours.find(name);
    if (own == ours.end() && name.ends_with(" distinct")) continue;
    if (own == ours.end() || !are_same(own->second, value))
      return std::format("{}: {} against {}", name, own == ours.end() ? "nothing" : own->second.dump(), value.dump());
    ++shared;
  }
  return shared > 0 ? std::nullopt : std::optional<std::string>("no figure");
}

}  // namespace sleuth::speed
