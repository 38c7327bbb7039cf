#include "read/layout/layout.hpp"

#include <algorithm>
#include <format>
#include <optional>
#include <ranges>

#include "base/error.hpp"
#include "base/text.hpp"
#include "read/layout/header.hpp"

namespace sleuth::read::layout {
namespace {

using Rows = std::span<const Row>;

constexpr std::size_t most_stacked_tables = 100;

/// The first rows that are not blank, from row `from` to before row `end` of the batch.
std::vector<Row> read_head(Batch& batch, std::size_t from, std::size_t end) {
  constexpr std::size_t most_rows = 160;
  constexpr std::size_t fewest_full_rows = 24;
  constexpr std::size_t enough_cells = 400;
  std::vector<Row> rows;
  std::size_t cells = 0;
  std::size_t alike = 0;  // How many rows in a run have been as wide, and of more than a name and a value.
  for (std::size_t index = from; index < std::min(end, batch.rows()) && rows.size() < most_rows; ++index) {
    if (is_blank(batch, index)) continue;
    Row row = read_row(batch, index);
    row.follows_blank = !rows.empty() && rows.back().index + 1 != index;
    alike = row.filled > 3 && !rows.empty() && row.width == rows.back().width ? alike + 1 : 0;
    cells += row.filled;
    rows.push_back(std::move(row));
    if (alike >= fewest_full_rows && cells >= enough_cells) break;
  }
  return rows;
}

/// Where, after row `from`, a blank row is followed by the titles or the header of a different table; or the end.
std::size_t next_table(Batch& batch, std::size_t from, const Layout& above) {
  constexpr std::size_t fewest_rows = 3;
  if (!above.has_header || above.is_double_spaced) return batch.rows();
  for (std::size_t index = from + fewest_rows; index < batch.rows(); ++index) {
    if (!is_blank(batch, index - 1) || is_blank(batch, index)) continue;
    const Row start = read_row(batch, index);
    if (start.filled > 1 && above.profile.fit(start).same > 0 && above.profile.fit(start).other == 0) continue;
    std::vector<Row> rows = read_head(batch, index, index + 12);
    const auto header = std::ranges::find_if(rows, [](const Row& row) { return row.filled > 1; });
    if (header == rows.end()) continue;
    const auto end = std::find_if(header + 1, rows.end(), [](const Row& row) { return row.follows_blank; });
    const auto is_repeat = [&](const auto& top) { return std::ranges::equal(top, header->cells); };
    const Rows table(header, end);
    const Profile profile(table.subspan(1));
    const auto is_unlike = [&](const Row& row) { return profile.fit(row).same == 0; };
    if (table.size() >= fewest_rows && header->is_all_text() && !header->cell(header->first).ends_with(':') &&
        std::ranges::none_of(table.subspan(1), is_unlike) && std::ranges::none_of(above.page_tops, is_repeat) &&
        heads_typed_columns(table) &&
        (header->cells.size() > above.first_column + above.headings.size() ||
         above.profile.fit(*header).other >= std::min(2UZ, header->filled - 1) || !above.profile.has_typed())) {
      return index;
    }
  }
  return batch.rows();
}

class Finder {
 public:
  Finder(const Source& source, Rows rows, HeaderRows header)
      : source_(source),
        titles_(rows.first(header.first)),
        header_(rows.subspan(header.first, header.end - header.first)),
        body_(rows.subspan(header.end)) {}

  Layout layout(bool is_chosen) {
    layout_.first_row = header_.empty() ? body_[0].index : header_.back().index + 1;
    layout_.has_header = !header_.empty();
    layout_.profile = Profile(body_);
    layout_.has_comments = std::ranges::any_of(titles_, [](const Row& row) { return row.cell(0).starts_with('#'); });
    const auto gaps = static_cast<std::size_t>(std::ranges::count_if(body_, &Row::follows_blank));
    layout_.is_double_spaced = gaps > 2 && 2 * gaps > body_.size();

    for (const Rows rows : {header_, titles_.first(std::min(titles_.size(), 4UZ))}) {
      for (const Row& row : rows) layout_.page_tops.emplace_back(row.cells.begin(), row.cells.end());
    }
    measure();
    name_columns();
    if (!is_chosen) explain_header();
    return std::move(layout_);
  }

 private:
  void note(std::string text, bool is_assumed = false) { layout_.notes.push_back({std::move(text), {}, is_assumed}); }
  [[nodiscard]] std::uint64_t line(const Row& row) const { return source_.line_at(row.position); }

  void measure() {
    layout_.first_column = ~0UZ;
    for (const Row& row : header_) {
      layout_.first_column = std::min(layout_.first_column, row.first);
      layout_.width = std::max(layout_.width, row.width);
    }
    std::vector<std::size_t> extents;
    for (const Row& row : body_) {
      if (row.filled > 1 || header_.empty()) layout_.first_column = std::min(layout_.first_column, row.first);
      extents.push_back(header_.empty() ? row.width : row.cells.size());
    }
    std::ranges::sort(extents);
    const std::size_t usual = extents.empty() ? 0 : extents[(extents.size() - 1) / 2];
    if (usual > layout_.width && !header_.empty() && source_.delimiter != 0) {
      note(std::format("the header has {} but most rows have {}; the names were given to the first cells, and the rest "
                       "are numbered (--no-header numbers them all)",
                       base::counted(layout_.width, "name"), base::counted(usual, "cell")),
           true);
    }
    layout_.width = std::max(layout_.width, header_.empty() ? extents.back() : usual);
  }

  void name_columns() {
    std::vector<std::string> headers = join_header(header_, source_.merges);
    headers.resize(std::max(headers.size(), layout_.width));
    headers.erase(headers.begin(), headers.begin() + static_cast<std::ptrdiff_t>(layout_.first_column));
    const std::vector<std::string> names = table::column_names(headers);
    std::vector<std::string> repeats;
    for (std::size_t i = 0; i < headers.size(); ++i) {
      const std::string plain = base::snake_case(headers[i]);
      if (!plain.empty() && plain != names[i] && repeats.size() < 5) repeats.push_back(names[i]);
      layout_.headings.push_back({names[i], std::move(headers[i])});
    }
    if (!repeats.empty()) note(std::format("repeated names were numbered: {}", base::join(repeats, ", ")));
  }

  void explain_header() {
    const std::string word = source_.line_word();
    if (!titles_.empty()) {
      note(std::format("{} above the table {} set aside, starting {} (--header-row {} makes that the header)",
                       base::counted(titles_.size(), word), titles_.size() == 1 ? "was" : "were", titles_[0].quoted(),
                       line(titles_[0])));
    }
    if (header_.empty()) {
      note(std::format("{0} {1} looks like data, so the columns are numbered (--header-row {1} makes it the header)",
                       word, line(body_[0])));
    } else if (header_.size() > 1) {
      note(std::format("{0}s {1} to {2} were joined into one header (--header-row {2} uses the last alone)", word,
                       line(header_[0]), line(header_.back())));
    } else if (layout_.profile.fit(header_[0]).same > 0) {
      note(std::format("the numbers in {} {} were taken as names (--no-header keeps them as data)", word,
                       line(header_[0])));
    }
  }

  const Source& source_;
  Rows titles_;
  Rows header_;
  Rows body_;
  Layout layout_;
};

/// Loads the block that has the row that `first_wanted` finds, and returns both; or nothing.
template <class Predicate>
std::optional<std::pair<std::size_t, std::size_t>> find_block(const Source& source, Batch& batch,
                                                              Predicate first_wanted) {
  for (std::size_t block = 0; block < source.block_count(); ++block) {
    batch.load(block);
    if (const std::size_t row = first_wanted(); row < batch.rows()) return std::pair(block, row);
  }
  return std::nullopt;
}

std::vector<Layout> chosen_layout(const Source& source, Batch& batch, const Options& options) {
  const std::uint64_t line = *options.header_row;
  const auto found = find_block(source, batch, [&] {
    const auto is_before = [&](std::size_t row) { return source.line_at(batch.position(row)) < line; };
    const auto rows = std::views::iota(0UZ, batch.rows());
    return static_cast<std::size_t>(std::ranges::partition_point(rows, is_before) - rows.begin());
  });
  const std::vector<Row> rows = found ? read_head(batch, found->second, batch.rows()) : std::vector<Row>();
  if (rows.empty() || source.line_at(rows[0].position) != line) {
    if (!source.sheet.empty()) return {};  // The row may be meant for another sheet.
    throw base::Error(base::Fault::usage, std::format("{} has nothing on line {}", source.name, line),
                      "give --header-row the number of the line that has the names");
  }
  Layout layout = Finder(source, rows, {0, 1}).layout(true);
  layout.first_block = found->first;
  layout.keeps_all_rows = options.keep_totals;
  return {std::move(layout)};
}

}  // namespace

Heading Layout::heading(std::size_t column) const {
  if (column < first_column) return {.name = std::format("margin_{}", first_column - column)};
  column -= first_column;
  return column < headings.size() ? headings[column] : Heading{.name = std::format("column_{}", column + 1)};
}

std::vector<Layout> find_layouts(const Source& source, Batch& batch, const Options& options) {
  if (source.names_cells) {
    batch.load(0);
    return {Layout{}};
  }
  if (options.header_row) return chosen_layout(source, batch, options);
  const auto found = find_block(source, batch, [&] {
    std::size_t row = 0;
    while (row < batch.rows() && is_blank(batch, row)) ++row;
    return row;
  });
  std::vector<Layout> layouts;
  for (std::size_t from = found ? found->second : batch.rows(); from < batch.rows();) {
    const auto layout_until = [&](std::size_t end) {
      const std::vector<Row> rows = read_head(batch, from, end);
      return Finder(source, rows, options.no_header ? HeaderRows{} : find_header(rows, source.merges))
          .layout(options.no_header);
    };
    Layout layout = layout_until(batch.rows());
    layout.first_block = found->first;
    layout.keeps_all_rows = options.keep_totals;
    const bool may_hold_more =
        source.block_count() == 1 && layouts.size() < most_stacked_tables && !options.keep_totals;
    // What the table is like is judged from its rows before the first blank one.
    std::size_t gap = may_hold_more && !layout.is_double_spaced ? layout.first_row + 2 : batch.rows();
    while (gap < batch.rows() && !is_blank(batch, gap)) ++gap;
    const std::size_t end = gap < batch.rows() ? next_table(batch, layout.first_row, layout_until(gap)) : batch.rows();
    if (end < batch.rows()) {
      layout = layout_until(end);
      layout.end_row = end;
      layout.notes.push_back({std::format("another table starts at {} {} (--keep-totals reads them as one)",
                                          source.line_word(), source.line_at(batch.position(end)))});
    }
    from = end;
    layouts.push_back(std::move(layout));
  }
  return layouts;
}

}  // namespace sleuth::read::layout
