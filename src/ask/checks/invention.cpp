#include "ask/checks/invention.hpp"

#include <algorithm>
#include <cmath>
#include <format>

#include "ask/wording/prose.hpp"
#include "base/text.hpp"

namespace sleuth::ask {
namespace {

constexpr int largest_ordinal = 12;
constexpr std::string_view everyday_factors =
    "0; 0.01; 0.5; 1; 2; 3; 4; 5; 7; 10; 12; 24; 30; 52; 60; 100; 365; 365.25; 1000; 1024; 1440; 3600; 86400; 1000000";

// "18-34" may label `age < 35`, and "1. Low" a row that sorts first.
Grounds for_labels(Grounds grounds, const std::set<std::string>& constants) {
  for (const std::string& constant : constants) {
    grounds.add_name(constant);
    for (const Figure& figure : figures_in(constant)) {
      for (const double step : {-1.0, -0.1, -0.01, 0.0, 0.01, 1.0}) grounds.add(figure.value + step);
      grounds.add(figure.value / 1000);
      grounds.add(figure.value * 100);
    }
  }
  for (int ordinal = 0; ordinal <= largest_ordinal; ++ordinal) grounds.add(ordinal);
  return grounds;
}

struct Sources {
  Grounds for_numbers;
  Grounds for_text;
};

Sources sources_of(const Inquiry& inquiry, const Worked& worked) {
  Grounds given = given_by_user(inquiry, worked.outline);
  given.add(static_cast<int>(inquiry.settings.today.year()));
  if (worked.step.result.total > 1) {
    const Grounds labels = for_labels(given, worked.outline.tested);
    return {labels, labels};
  }
  Sources sources{given, given};
  for (const std::string& constant : worked.outline.tested) {
    sources.for_text.add_figures_of(constant);
    for (const Figure& figure : figures_in(constant)) {
      if (figure.value >= 1900 && figure.value <= 2100) sources.for_numbers.add(figure.value);
    }
  }
  return sources;
}

bool is_invented(const engine::Cell& cell, const table::Type& type, const engine::Lineage& lineage,
                 const Sources& sources) {
  if (!cell || type.kind == table::Kind::boolean) return false;
  if (type.is_number()) {
    const double value = std::abs(engine::to_number(cell).value_or(0));
    if (sources.for_numbers.cover(Figure{.value = value})) return false;
    if (!lineage.reads_rows || lineage.fixed) return true;
    const bool is_flag_or_whole = value == 0 || value == 1 || value == 100;
    return !is_flag_or_whole && std::ranges::any_of(lineage.constants, [&](const std::string& constant) {
      const auto number = engine::to_number(constant);
      return number && std::abs(std::abs(*number) - value) <= value * 1e-9;
    });
  }
  if (type.is_dated()) {
    const bool is_written = !lineage.reads_rows && lineage.constants.contains(cell->substr(0, 10));
    // The first of a month names a period, such as the one that a forecast is for.
    return is_written && cell->substr(8, 2) != "01" && !sources.for_text.cover(cell->substr(0, 4));
  }
  if (!lineage.reads_rows) return !sources.for_text.cover(*cell);
  return std::ranges::any_of(lineage.constants,
                             [&](const std::string& constant) {
                               return cell->contains(constant) && !engine::to_number(constant) &&
                                      !sources.for_text.cover(constant);
                             }) ||
         (lineage.constants.contains(*cell) && !sources.for_text.cover(*cell));
}

}  // namespace

std::optional<Problem> find_invention(const Inquiry& inquiry, const Worked& worked) {
  const engine::Outline& outline = worked.outline;
  const engine::Result& result = worked.step.result;
  if (outline.tables.empty() || !outline.any_output.reads_rows) {
    return Problem{"the query computes nothing from the files",
                   "The query must compute its result from the tables, not state it."};
  }
  const Sources sources = sources_of(inquiry, worked);
  Grounds for_names = for_labels(sources.for_text, outline.constants);
  for (const std::string_view span : {"3m", "6m", "12m", "14d", "28d", "30d", "90d", "365d", "100"})
    for_names.add_figures_of(span);
  for (std::size_t i = 0; i < result.schema.size(); ++i) {
    const engine::Field& field = result.schema[i];
    const engine::Lineage& lineage = outline.output(i, result.schema.size());
    const auto states_a_number = [&](const engine::Row& row) {
      return is_invented(row[i], field.type, lineage, sources);
    };
    if (std::ranges::any_of(result.rows, states_a_number)) {
      return Problem{
          "the query states a number instead of computing it",
          std::format(
              "Column {} of the result holds a number written into the query. Compute every number from the tables.",
              i + 1)};
    }
    // Where the tree does not give the columns, they are named after data, as by PIVOT.
    const bool is_own_name = lineage.same_as && column_at(inquiry.dataset, *lineage.same_as).name == field.name;
    if (!outline.outputs.empty() && !is_own_name && !for_names.cover(field.name)) {
      return Problem{"the query states a number in a column's name",
                     std::format("Name column {} of the result without a number.", i + 1)};
    }
  }
  return std::nullopt;
}

std::vector<std::string> unexplained_operands(const Inquiry& inquiry, const engine::Outline& outline) {
  Grounds known = given_by_user(inquiry, outline);
  known.add(static_cast<int>(inquiry.settings.today.year()));
  Grounds everyday;
  everyday.add_figures_of(everyday_factors);
  std::vector<std::string> unexplained;
  for (const std::string& operand : outline.operands) {
    const double value = std::abs(engine::to_number(operand).value_or(0));
    // 15% more is a factor of 1.15.
    const auto is_known = [&](double form) { return known.cover(Figure{.value = std::round(form * 1e6) / 1e6}); };
    if (!everyday.cover(Figure{.value = value}) && !is_known(value) && !is_known(value * 100) &&
        !is_known(std::abs(value - 1) * 100))
      unexplained.push_back(operand);
  }
  return unexplained;
}

}  // namespace sleuth::ask
