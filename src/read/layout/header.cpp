#include "read/layout/header.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <vector>

#include "read/layout/captions.hpp"
#include "read/layout/series.hpp"

namespace sleuth::read::layout {
namespace {

constexpr std::size_t most_title_rows = 100;
constexpr std::size_t most_header_rows = 3;
constexpr std::size_t most_captions = 3;
constexpr std::size_t rows_compared = 40;

Rows body_under(Rows rows) { return rows.subspan(1, std::min(rows.size() - 1, rows_compared)); }

/// Whether a row's words recur below it, or are addresses, as names do not and are not.
bool has_values_of_text(const Row& row, Rows body, const Profile& profile) {
  std::size_t recurring = 0;
  std::size_t words = 0;
  for (std::size_t column = 0; column < row.cells.size(); ++column) {
    const std::string_view cell = row.cells[column];
    if (cell.empty() || profile.is_typed(column)) continue;
    ++words;
    if ((cell.contains('@') && cell.contains('.') && !cell.contains(' ')) || cell.starts_with("http://") ||
        cell.starts_with("https://"))
      return true;
    const auto repeats = [&](const Row& below) { return below.cell(column) == cell && below.cells != row.cells; };
    recurring += std::ranges::any_of(body, repeats) ? 1 : 0;
  }
  return recurring > 0 && 3 * recurring >= words;
}

bool is_header(Rows rows) {
  const Row& row = rows[0];
  const Rows body = body_under(rows);
  if (body.empty()) return row.is_all_text() || (has_series(row) && row.filled > 2);
  const Profile profile(body);
  const Profile::Fit fit = profile.fit(row);
  if (fit.same > 0) {
    if (has_series_as_names(row, body) || fit.other > fit.same) return true;
    // Sizes or codes as names, as in "Part, 8, 10, 12", have a blank or a word over a column of numbers.
    return profile.is_typed(row.first) && row.shapes[row.first] == Shape::text &&
           !has_values_of_text(row, body, profile);
  }
  return fit.other > 0 || !has_values_of_text(row, body, profile);
}

bool has_repeats(const Row& row) {
  std::vector<std::string_view> names = row.cells;
  std::erase(names, "");
  std::ranges::sort(names);
  return std::ranges::adjacent_find(names) != names.end();
}

/// "Pen, pending, pending".
bool has_one_stray_word(const Row& row, const Profile& profile) {
  std::set<std::string_view> words;
  for (std::size_t column = 0; column < row.cells.size(); ++column) {
    if (profile.is_typed(column)) words.insert(row.cells[column]);
  }
  return words.size() == 1;
}

/// "Account:, 1234" or "# exported at noon, by hand".
bool is_remark(const Row& row) {
  const std::string_view start = row.cells[row.first];
  return (start.ends_with(':') && !row.cell(row.first + 1).ends_with(':')) ||
         (start.starts_with('#') && start.contains(' '));
}

bool has_blank_under(const Row& upper, const Row& lower) {
  for (std::size_t column = lower.first > upper.first ? upper.first : lower.first; column < upper.cells.size();
       ++column) {
    if (!upper.cells[column].empty() && lower.cell(column).empty() && upper.shapes[column] == Shape::text) return true;
  }
  return false;
}

bool labels_span_columns(const Row& upper, const Row& lower) {
  const auto are_both_filled = [](std::string_view left, std::string_view right) {
    return !left.empty() && !right.empty();
  };
  return upper.cells.size() < lower.cells.size() &&
         std::ranges::adjacent_find(upper.cells, are_both_filled) == upper.cells.end();
}

/// Whether `upper`, just above the header's row `lower`, is part of the header and not a title.
bool is_upper_level(const Row& upper, const Row& lower, std::span<const Merge> merges) {
  if (lower.follows_blank || is_remark(upper)) return false;
  const bool is_indented = upper.first > lower.first;
  const bool has_merge = std::ranges::contains(merges, upper.position, &Merge::position);
  if (upper.filled == 1) {
    const auto is_whole_width = [&](const Merge& merge) {
      return merge.position == upper.position && merge.first_column <= lower.first;
    };
    return is_indented && has_merge && std::ranges::none_of(merges, is_whole_width);
  }
  if (!upper.is_all_text() && !is_indented && !has_repeats(lower)) return false;
  const bool shares_first = upper.cell(lower.first) == lower.cells[lower.first];
  return (is_indented && (has_merge || labels_span_columns(upper, lower))) || shares_first || has_repeats(lower) ||
         has_repeats(upper) || has_blank_under(upper, lower) || is_row_of_units(lower);
}

/// How many cells a row of the table has filled. Full rows weigh more, as there may be more titles than rows.
std::size_t usual_filled(Rows rows) {
  std::map<std::size_t, std::size_t> weights;
  std::size_t total = 0;
  for (const Row& row : rows) {
    weights[row.filled] += row.filled * row.filled;
    total += row.filled * row.filled;
  }
  std::size_t below = 0;
  for (const auto& [filled, weight] : weights) {
    below += weight;
    if (2 * below >= total) return filled;
  }
  return 1;
}

/// Whether `rows` are a table by themselves, and so more than a few names and values above one.
bool is_own_table(Rows rows) {
  const Row& top = rows[0];
  if (rows.size() < 3 || !top.is_all_text() || is_remark(top)) return false;
  const Profile profile(rows.subspan(1));
  const auto is_record = [&](const Row& row) { return row.filled > 1 && profile.fit(row).other == 0; };
  const auto records =
      static_cast<std::size_t>(std::ranges::find_if_not(rows.subspan(1), is_record) - rows.subspan(1).begin());
  if (!profile.has_typed()) return records >= 3 && top.filled >= 3;
  return records >= 2 && profile.fit(top).other > 0 && (top.filled > 2 || records > 3 || profile.is_typed(top.first));
}

/// Whether row `later` is the header although the earlier row `held` has several cells too.
bool displaces(Rows rows, std::size_t held, std::size_t later, std::size_t usual) {
  const Row& old = rows[held];
  const Row& row = rows[later];
  if (row.filled < 2 || row.cells == old.cells || later + 1 == rows.size()) return false;
  const Rows between = rows.subspan(held, later - held);
  const bool is_fuller = std::ranges::all_of(between, [&](const Row& above) { return above.filled < row.filled; });
  const bool ends_remarks =
      std::ranges::all_of(between, [](const Row& above) { return is_remark(above) || above.filled == 1; });
  const bool is_adjacent = later == held + 1 && !row.follows_blank;
  if (!is_fuller && !ends_remarks && !is_adjacent && !row.follows_blank) return false;

  const Rows body = body_under(rows.subspan(later));
  const Profile profile(body);
  if (has_values_of_text(row, body, profile)) return false;
  // A title may be as wide as the table, and only its words then tell it from the header.
  if (row.is_all_text() && row.filled >= usual && between.size() == 1 && old.first == row.first && !has_repeats(row) &&
      has_the_names(old, row, body[0]))
    return true;
  if (!heads_typed_columns(rows.subspan(later))) {
    const bool stands_apart = row.follows_blank || 2 * old.filled <= row.filled || !old.is_all_text();
    return !profile.has_typed() && row.is_all_text() && row.filled >= usual &&
           ((is_fuller && stands_apart) || (ends_remarks && !is_remark(row) && !old.cells[old.first].starts_with('#')));
  }
  // A stray word in the only typed column does not make a header of the first row of data.
  const bool may_be_stray =
      is_adjacent && profile.fit(row).other == 1 && profile.fit(old).other == 1 && old.filled + 1 >= row.filled;
  if ((is_fuller && !may_be_stray) || ends_remarks) return true;
  if (is_adjacent) {
    const bool is_lower_level = row.first > old.first || is_row_of_units(row) ||
                                (has_repeats(row) && !has_one_stray_word(row, profile)) ||
                                (has_repeats(old) && row.cell(old.first) == old.cells[old.first]);
    return is_lower_level ||
           (!old.is_all_text() && row.is_all_text() && (!has_series(old) || profile.fit(row).other >= 2));
  }
  // After a blank row: a table's header, unless the rows above were a table already.
  return 2 * row.filled > usual &&
         (between.size() == 1 ? profile.fit(row).other >= 2 || !old.is_all_text() : !heads_typed_columns(between));
}

std::size_t first_full_row(Rows rows) {
  const std::size_t usual = usual_filled(rows);
  const std::size_t searched = std::min(rows.size(), most_title_rows);
  if (usual == 1) {  // One column: only a blank row, or words over values, can set a title apart.
    for (std::size_t later = 1; later < std::min(searched - 1, 5UZ) && rows[later - 1].is_all_text(); ++later) {
      const bool is_apart =
          rows[later].follows_blank && !rows[later + 1].follows_blank && rows[0].cells.back().contains(' ');
      if (rows[later].is_all_text() && rows[later].shapes.back() == Shape::text && is_apart) return later;
    }
    return 0;
  }
  std::size_t held = 0;
  while (held < searched && rows[held].filled < 2) ++held;
  if (held == searched) return 0;
  const Profile profile(rows.subspan(rows.size() / 2));
  for (std::size_t later = held + 1, data_rows = 0; later < searched && data_rows < 3; ++later) {
    if (rows[later].follows_blank && is_own_table(rows.subspan(held, later - held))) break;
    if (displaces(rows, held, later, usual)) held = later;
    const bool is_data =
        4 * rows[later].filled >= 3 * usual && profile.fit(rows[later]).other == 0 && !is_remark(rows[later]);
    data_rows = held == later ? 0 : data_rows + (is_data ? 1 : 0);
  }
  return held;
}

}  // namespace

bool heads_typed_columns(Rows rows) {
  const Rows body = body_under(rows);
  const Profile::Fit fit = Profile(body).fit(rows[0]);
  return fit.same == 0 ? fit.other > 0 : has_series_as_names(rows[0], body);
}

HeaderRows find_header(Rows rows, std::span<const Merge> merges) {
  const std::size_t full = first_full_row(rows);
  if (!is_header(rows.subspan(full))) {
    // One name may head a column beside a nameless one, or a first row may merely be short of values.
    if (full == 0 || rows[full].follows_blank) return {full, full};
    const Row& above = rows[full - 1];
    if (Profile(rows.subspan(full)).fit(above).same > 0 && !(above.first > 0 && above.cells.back() == "0"))
      return {full - 1, full - 1};
    return {above.first > rows[full].first ? full - 1 : full, full};
  }
  HeaderRows header{full, full + 1};
  while (header.first > 0 && header.end - header.first < most_header_rows &&
         is_upper_level(rows[header.first - 1], rows[header.first], merges)) {
    --header.first;
  }
  while (header.captions < most_captions && header.end < rows.size() &&
         is_caption(rows[full], rows[header.end], body_under(rows.subspan(header.end)))) {
    ++header.end;
    ++header.captions;
  }
  return header;
}

}  // namespace sleuth::read::layout
