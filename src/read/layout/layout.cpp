#include "read/layout/layout.hpp"

#include <algorithm>
#include <format>
#include <set>

#include "base/text.hpp"
#include "read/layout/header.hpp"
#include "read/layout/headings.hpp"

namespace sleuth::read::layout {
namespace {

class Finder {
 public:
  Finder(const Source& source, Rows rows, HeaderRows header)
      : source_(source),
        titles_(rows.first(header.first)),
        header_(rows.subspan(header.first, header.end - header.first)),
        body_(rows.subspan(header.end)),
        captions_(header.captions) {}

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
    } else if (captions_ > 0) {
      note(std::format("{} under the names only {} the columns (--header-row {} keeps such {}s as data)",
                       base::counted(captions_, word), captions_ == 1 ? "describes" : "describe",
                       line(header_[header_.size() - captions_ - 1]), word));
    } else if (header_.size() > 1) {
      note(std::format("{0}s {1} to {2} were joined into one header (--header-row {2} uses the last alone)", word,
                       line(header_[0]), line(header_.back())));
    } else if (layout_.profile.fit(header_[0]).same > 0) {
      note(std::format("the numbers in {} {} were taken as names (--no-header keeps them as data)", word,
                       line(header_[0])));
    } else if (may_be_title()) {
      note(std::format("{0} {1} is unlike the {0}s below it; if it has the names, give --header-row {1}", word,
                       line(body_[0])),
           true);
    }
  }

  /// Among text alone, whether the first row of data has a value of its own wherever the others repeat theirs.
  [[nodiscard]] bool may_be_title() const {
    if (layout_.profile.has_typed() || body_.size() < 8) return false;
    std::size_t categories = 0;
    for (std::size_t column = 0; column < body_[0].cells.size(); ++column) {
      std::set<std::string_view> values;
      for (const Row& row : body_.subspan(1)) values.insert(row.cell(column));
      if (values.contains(body_[0].cell(column))) return false;
      categories += 3 * values.size() < body_.size() ? 1 : 0;
    }
    return categories >= 2;
  }

  const Source& source_;
  Rows titles_;
  Rows header_;
  Rows body_;
  std::size_t captions_;
  Layout layout_;
};

}  // namespace

Heading Layout::heading(std::size_t column) const {
  if (column < first_column) return {.name = std::format("margin_{}", first_column - column)};
  column -= first_column;
  return column < headings.size() ? headings[column] : Heading{.name = std::format("column_{}", column + 1)};
}

Layout layout_of(const Source& source, Rows rows, const Options& options) {
  const bool is_chosen = options.header_row || options.no_header;
  const HeaderRows header = is_chosen ? HeaderRows{0, options.no_header ? 0U : 1U} : find_header(rows, source.merges);
  Layout layout = Finder(source, rows, header).layout(is_chosen);
  layout.keeps_all_rows = options.keep_totals;
  return layout;
}

}  // namespace sleuth::read::layout
