#include "read/layout/select.hpp"

#include <algorithm>
#include <array>
#include <numeric>

#include "infer/words.hpp"
#include "read/layout/footer.hpp"

namespace sleuth::read::layout {
namespace {

/// Judges rows by one cell, and looks at the rest only when that one gives cause.
class Sieve {
 public:
  Sieve(const Layout& layout, Batch& batch, Findings& findings) : layout_(layout), batch_(batch), findings_(findings) {
    for (std::size_t c = 0; c < gives_cause_.size(); ++c) {
      const auto first = static_cast<char>(c);
      gives_cause_[c] = first <= ' ' || first == '#' || is_stroke(first);
    }
    // In a table of one column, a value may well equal the header.
    if (layout.headings.size() < 2 || layout.keeps_all_rows) return;
    for (const auto& top : layout.page_tops)
      keys_.emplace_back(layout.first_column < top.size() ? top[layout.first_column] : std::string_view());
    for (const std::string_view key : keys_) gives_cause_[key.empty() ? 0 : static_cast<unsigned char>(key[0])] = true;
  }

  [[nodiscard]] bool is_data(std::uint32_t row, std::string_view key) const {
    return (!key.empty() && !gives_cause_[static_cast<unsigned char>(key[0])]) || is_data_after_all(row, key);
  }

 private:
  [[nodiscard, gnu::noinline]] bool is_data_after_all(std::uint32_t row, std::string_view key) const {
    if (key.empty() || key[0] <= ' ' || is_stroke(key[0])) {
      key = infer::trimmed(key);
      if (std::ranges::all_of(key, is_stroke) && is_blank(batch_, row)) return leave_out(findings_.blank_rows);
    }
    if (layout_.has_comments && !layout_.keeps_all_rows && key.starts_with('#') &&
        layout_.profile.fit(read_row(batch_, row)).same == 0 && batch_.width(row) < layout_.width) {
      return leave_out(findings_.comments);
    }
    for (std::size_t i = 0; i < keys_.size(); ++i) {
      if (key.size() == keys_[i].size() && (key.empty() || key[0] == keys_[i][0]) &&
          repeats(row, layout_.page_tops[i])) {
        return leave_out(findings_.repeated_tops);
      }
    }
    return true;
  }

  static bool leave_out(std::size_t& count) { return ++count == 0; }

  [[nodiscard]] bool repeats(std::size_t row, const std::vector<std::string>& top) const {
    for (std::size_t column = 0; column < top.size(); ++column) {
      if (infer::trimmed(batch_.cell(row, column).text()) != top[column]) return false;
    }
    return is_blank(batch_, row, top.size());
  }

  const Layout& layout_;
  Batch& batch_;
  Findings& findings_;
  std::vector<std::string_view> keys_;
  std::array<bool, 256> gives_cause_{};  // By the cell's first byte.
};

/// Whether the excess of a wide row can only be a remark at its end, and not a delimiter within an earlier cell: the
/// last typed column must be at the end, or next to it, and hold its type.
bool has_only_extra_remark(const Row& row, const Layout& layout) {
  const std::size_t last = layout.width - 1;
  const std::size_t typed = layout.profile.is_typed(last) || last == 0 ? last : last - 1;
  const Shape after = row.shape(typed + 1);
  return layout.profile.is_typed(typed) && row.shape(typed) == layout.profile.shape(typed) &&
         layout.profile.fit(row).other == 0 && (after == Shape::text || after == Shape::empty);
}

void check_widths(const Source& source, const Layout& layout, Batch& batch, Selection& selection) {
  Findings& findings = selection.findings;
  selection.width = std::min(layout.width, batch.widest());
  if (batch.narrowest() == layout.width && batch.widest() == layout.width) return;
  const std::size_t named = layout.first_column + layout.headings.size();
  for (const std::uint32_t index : selection.rows) {
    const std::size_t width = batch.width(index);
    if (width == layout.width) continue;
    if (width < layout.width) {
      findings.short_rows += width < named && !layout.heading(width).header.empty() ? 1 : 0;
    } else if (!is_blank(batch, index, layout.width)) {
      const Row row = read_row(batch, index);
      const Findings::WideRow wide{row.position, row.cells.size()};
      selection.width = std::max(selection.width, wide.cells);
      if (findings.wide_rows++ == 0) findings.first_wide = wide;
      if (!findings.first_shifted && !has_only_extra_remark(row, layout)) findings.first_shifted = wide;
    }
  }
  if (selection.rows.empty()) return;
  const std::size_t last = selection.rows.back();
  if (batch.width(last) < layout.width && batch.position(last + 1) > source.size) {
    findings.cut_off = {batch.position(last), batch.width(last)};
  }
}

}  // namespace

void select_rows(const Source& source, const Layout& layout, Batch& batch, std::size_t block, bool is_last,
                 Selection& selection) {
  auto& rows = selection.rows;
  const std::size_t first = block == layout.first_block ? layout.first_row : 0;
  const std::size_t end = block == layout.last_block ? std::min(batch.rows(), layout.end_row) : batch.rows();
  rows.resize(std::max(first, end) - first);
  std::ranges::iota(rows, static_cast<std::uint32_t>(first));
  selection.width = batch.widest();
  selection.findings = {};
  if (source.names_cells) return;

  const Sieve sieve(layout, batch, selection.findings);
  std::array<Cell, 256> keys;
  std::size_t kept = 0;
  for (std::size_t start = 0; start < rows.size(); start += keys.size()) {
    const auto some = std::span(rows).subspan(start, std::min(keys.size(), rows.size() - start));
    batch.gather(layout.first_column, some, keys);
    for (std::size_t i = 0; i < some.size(); ++i) {
      if (sieve.is_data(some[i], keys[i].text())) rows[kept++] = some[i];
    }
  }
  rows.resize(kept);

  if (const std::size_t footer = is_last && !layout.keeps_all_rows ? count_footer_rows(layout, batch, rows) : 0;
      footer > 0) {
    selection.findings.footer_rows = footer;
    selection.findings.footer_start = read_row(batch, rows[kept - footer]).quoted();
    rows.resize(kept - footer);
  }
  if (source.delimiter != 0) check_widths(source, layout, batch, selection);
}

}  // namespace sleuth::read::layout
