#include "read/layout/tables.hpp"

#include <algorithm>
#include <array>
#include <format>
#include <optional>
#include <ranges>
#include <utility>

#include "base/error.hpp"
#include "read/layout/header.hpp"
#include "read/layout/series.hpp"
#include "read/layout/window.hpp"

namespace sleuth::read::layout {
namespace {

constexpr std::size_t most_stacked_tables = 100;
constexpr std::size_t fewest_table_rows = 3;

struct Place {
  std::size_t block = 0;
  std::size_t row = 0;
};

/// Loads blocks until `first_wanted` finds a row in one.
template <class Finding>
std::optional<Place> find_row(const Source& source, Batch& batch, Finding first_wanted) {
  for (std::size_t block = 0; block < source.block_count(); ++block) {
    batch.load(block);
    if (const std::size_t row = first_wanted(); row < batch.rows()) return Place{block, row};
  }
  return std::nullopt;
}

std::optional<Place> first_filled_row(const Source& source, Batch& batch) {
  return find_row(source, batch, [&] {
    std::size_t row = 0;
    while (row < batch.rows() && is_blank(batch, row)) ++row;
    return row;
  });
}

/// The row that --header-row names; nothing in a sheet that lacks it, as it may be meant for another.
std::optional<Place> chosen_row(const Source& source, Batch& batch, std::uint64_t line) {
  const auto line_of = [&](std::size_t row) { return source.line_at(batch.position(row)); };
  const auto found = find_row(source, batch, [&] {
    const auto rows = std::views::iota(0UZ, batch.rows());
    return static_cast<std::size_t>(std::ranges::lower_bound(rows, line, {}, line_of) - rows.begin());
  });
  if (found && line_of(found->row) == line && !is_blank(batch, found->row)) return found;
  if (!source.sheet.empty()) return std::nullopt;
  throw base::Error(base::Fault::usage, std::format("{} has nothing on line {}", source.name, line),
                    "give --header-row the number of the line that has the names");
}

/// "Region, 2024, 2025" fits a table of labels and numbers, but is a header if the years run on or the label is a name.
bool has_years_as_names(const Row& row, const Layout& above) {
  if (!has_series(row) || row.shapes[row.first] != Shape::text) return false;
  const auto is_label = [&](const Heading& heading) { return heading.header == row.cells[row.first]; };
  return has_consecutive_years(row) || std::ranges::any_of(above.headings, is_label);
}

/// Whether row `index`, which follows a blank one, starts the titles or the header of a different table.
bool starts_table(Batch& batch, std::size_t index, const Layout& above) {
  const Row start = read_row(batch, index);
  if (start.filled > 1 && above.profile.fit(start).same > 0 && above.profile.fit(start).other == 0 &&
      !has_years_as_names(start, above))
    return false;
  std::vector<Row> rows = read_head(batch, index, index + 12);
  const auto header = std::ranges::find_if(rows, [](const Row& row) { return row.filled > 1; });
  if (header == rows.end()) return false;
  const auto end = std::find_if(header + 1, rows.end(), [](const Row& row) { return row.follows_blank; });
  const auto is_repeat = [&](const auto& top) { return std::ranges::equal(top, header->cells); };
  const Rows table(header, end);
  const Profile profile(table.subspan(1));
  const auto is_unlike = [&](const Row& row) { return profile.fit(row).same == 0; };
  if (table.size() < fewest_table_rows || header->cell(header->first).ends_with(':') ||
      std::ranges::any_of(table.subspan(1), is_unlike) || std::ranges::any_of(above.page_tops, is_repeat) ||
      !heads_typed_columns(table)) {
    return false;
  }
  if (!header->is_all_text()) return has_years_as_names(*header, above);
  return header->cells.size() > above.first_column + above.headings.size() ||
         above.profile.fit(*header).other >= std::min(2UZ, header->filled - 1) || !above.profile.has_typed();
}

/// Goes down a source, table by table.
class Stack {
 public:
  Stack(Source& source, std::span<const std::size_t> blocks_with_gaps, const Options& options)
      : source_(source), window_(source), blocks_with_gaps_(blocks_with_gaps), options_(options) {}

  std::vector<Layout> layouts() {
    std::vector<Layout> layouts;
    for (std::optional<Place> start = first_filled_row(source_, window_); start;) {
      start = in_own_block(*start);
      const std::optional<Place> next = layouts.size() < most_stacked_tables ? next_table(*start) : std::nullopt;
      layouts.push_back(layout_between(*start, next));
      start = next;
    }
    return layouts;
  }

 private:
  /// The same row, which may have been counted on past the seam of the window.
  Place in_own_block(Place place) {
    window_.load(place.block);
    const bool is_past = place.row >= window_.seam() && place.block + 1 < source_.block_count();
    return is_past ? Place{place.block + 1, place.row - window_.seam()} : place;
  }

  Layout layout_until(Place start, std::size_t end) {
    window_.load(start.block);
    return layout_of(source_, read_head(window_, start.row, end), options_);
  }

  std::optional<Place> next_table(Place start) {
    const Layout whole = layout_until(start, ~0UZ);
    if (whole.is_double_spaced) return std::nullopt;
    // What the table is like is judged from its rows before the first blank one.
    std::size_t gap = whole.first_row + 2;
    while (gap < window_.rows() && !is_blank(window_, gap)) ++gap;
    const Layout above = layout_until(start, gap);
    if (!above.has_header || above.is_double_spaced) return std::nullopt;
    const Place from = in_own_block({start.block, whole.first_row + fewest_table_rows - 1});
    for (const std::size_t block : blocks_with_gaps_) {
      if (block < from.block) continue;
      window_.load(block);
      const std::size_t end = std::min(window_.seam() + 1, window_.rows());
      for (std::size_t row = (block == from.block ? from.row : 0) + 1; row < end; ++row) {
        if (is_blank(window_, row - 1) && !is_blank(window_, row) && starts_table(window_, row, above))
          return in_own_block({block, row});
      }
    }
    return std::nullopt;
  }

  Layout layout_between(Place start, std::optional<Place> next) {
    window_.load(start.block);
    const bool is_near = next && next->block <= start.block + 1;
    Layout layout = layout_until(start, is_near ? next->row + (next->block - start.block) * window_.seam() : ~0UZ);
    const Place data = in_own_block({start.block, layout.first_row});
    layout.first_block = data.block;
    layout.first_row = data.row;
    layout.last_block = next ? next->block : source_.block_count() - 1;
    if (!next) return layout;
    layout.end_row = next->row;
    window_.load(next->block);
    layout.notes.push_back({std::format("another table starts at {} {} (--keep-totals reads them as one)",
                                        source_.line_word(), source_.line_at(window_.position(next->row)))});
    return layout;
  }

  const Source& source_;
  Window window_;
  std::span<const std::size_t> blocks_with_gaps_;
  const Options& options_;
};

}  // namespace

std::vector<Layout> find_layouts(Source& source, Batch& batch, const Options& options) {
  if (source.names_cells) {
    batch.load(0);
    return {{.last_block = source.block_count() - 1}};
  }
  const auto start =
      options.header_row ? chosen_row(source, batch, *options.header_row) : first_filled_row(source, batch);
  if (!start) return {};
  Layout layout = layout_of(source, read_head(batch, start->row, batch.rows()), options);
  layout.first_block = start->block;
  layout.last_block = source.block_count() - 1;
  layout.may_hold_more = !options.header_row && !options.no_header && !options.keep_totals;
  if (layout.may_hold_more && source.block_count() == 1) {
    const auto rows = std::views::iota(layout.first_row, batch.rows());
    if (std::ranges::any_of(rows, [&](std::size_t row) { return is_blank(batch, row); }))
      return find_stacked_layouts(source, std::array{0UZ}, options);
  }
  return {std::move(layout)};
}

std::vector<Layout> find_stacked_layouts(Source& source, std::span<const std::size_t> blocks_with_gaps,
                                         const Options& options) {
  return Stack(source, blocks_with_gaps, options).layouts();
}

}  // namespace sleuth::read::layout
