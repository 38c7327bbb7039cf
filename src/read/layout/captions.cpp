#include "read/layout/captions.hpp"

#include <algorithm>
#include <set>
#include <string>

#include "base/names.hpp"
#include "base/text.hpp"
#include "infer/units.hpp"

namespace sleuth::read::layout {
namespace {

/// With the types that some exports give in their place.
constexpr std::string_view measures =
    " mg g kg t lb lbs oz mm cm m km in ft mi ml l ms s sec min h hr hrs days years °c °f degc k pa kpa hpa bar v mv a "
    "ma w kw mw kwh mwh hz rpm ppm m/s km/h mph m2 m3 m² m³ mg/l pcs units int integer float double decimal number "
    "date datetime ";

constexpr std::string_view column_words =
    " account action address answer assignee author brand category city class client code color colour comment "
    "comments "
    "company contact country county customer date definition department dept description designation director "
    "district email employee firstname gender genre grade group id item job label language lastname level link "
    "location manager name note notes number office organisation organization owner phone position priority product "
    "project qty quantity price amount question region remarks role school sku source state status street subject "
    "supplier surname task team title town type url user username value vendor website ";

bool is_listed(std::string_view word, std::string_view list) {
  return !word.empty() && !word.contains(' ') && list.contains(' ' + base::lower(word) + ' ');
}

bool is_unit(std::string_view cell) {
  return cell.starts_with('(') || cell.starts_with('[') || is_listed(cell, measures) || infer::unit_spelled(cell) != 0;
}

/// Two for each cell that is a common name, and one for each that ends in one.
std::size_t likeness_to_names(const Row& row) {
  std::size_t points = 0;
  for (const std::string_view cell : row.cells) {
    const std::string name = base::snake_case(cell.substr(0, 40));
    const std::size_t last = name.rfind('_') + 1;
    if (is_listed(std::string_view(name).substr(last), column_words)) points += last == 0 ? 2 : 1;
  }
  return points;
}

}  // namespace

bool is_filler(std::string_view cell) {
  return cell.starts_with(R"({"ImportId")") ||
         base::is_one_of(cell, {"", "-", "--", "---", "–", "—", "[-]", "(-)", "Response", "Open-Ended Response"});
}

bool says_nothing(const Row& row) { return std::ranges::all_of(row.cells, is_filler); }

bool is_row_of_units(const Row& row) {
  const auto is_bracketed = [](std::string_view cell) { return cell.starts_with('(') || cell.starts_with('['); };
  return 2 * static_cast<std::size_t>(std::ranges::count_if(row.cells, is_bracketed)) > row.filled;
}

bool is_caption(const Row& names, const Row& row, Rows body) {
  if (row.follows_blank || body.empty() || names.filled < 2 || !row.is_all_text()) return false;
  if (says_nothing(row)) return std::ranges::none_of(body, says_nothing);
  const Profile profile(body);
  if (row.cells == names.cells || profile.fit(row).same > 0) return false;

  std::set<std::string_view> words;  // Over numbers and dates.
  bool lacks_key = false;
  bool names_more = false;
  for (std::size_t column = 0; column < std::max(names.cells.size(), row.cells.size()); ++column) {
    const std::string_view cell = row.cell(column);
    const auto has_the_same = [&](const Row& below) { return below.cell(column) == cell; };
    const bool recurs = std::ranges::any_of(body, has_the_same);
    if (is_filler(cell)) {
      lacks_key |= cell.empty() && profile.is_typed(column) && !recurs;
    } else if (names.cell(column).empty() && column > names.first) {
      names_more = true;
    } else if (profile.is_typed(column)) {
      if (recurs || row.shape(column) != Shape::text) return false;
      words.insert(cell);
    } else if (recurs && column == row.first && !lacks_key) {
      return false;
    }
  }
  // Other words may be a record's values that are still "pending", unless they stand in place of its date or key too.
  const auto units = static_cast<std::size_t>(std::ranges::count_if(words, is_unit));
  return (units > 0 && 2 * units >= words.size()) ||
         (words.size() > 1 && row.first == names.first && profile.is_typed(row.first)) ||
         (names_more && lacks_key && row.filled > 1);
}

bool has_the_names(const Row& above, const Row& row, const Row& below) {
  const std::size_t points = likeness_to_names(row);
  return points >= std::max(row.filled, 3UZ) && points > 2 * likeness_to_names(above) &&
         points > 2 * likeness_to_names(below);
}

}  // namespace sleuth::read::layout
