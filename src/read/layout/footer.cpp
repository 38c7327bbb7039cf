#include "read/layout/footer.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "infer/words.hpp"
#include "read/layout/labels.hpp"

namespace sleuth::read::layout {
namespace {

constexpr std::size_t most_footer_rows = 60;

/// Whether text starts as notes under a table do.
bool announces_note(std::string_view text) {
  static constexpr auto starts = std::to_array<std::string_view>(
      {"source:",   "sources:",   "source ",      "note:",        "notes:",      "note ",     "nb:",     "n.b.",
       "quelle",    "fuente",     "fonte:",       "stand:",       "*",           "†",         "©",       "(c)",
       "copyright", "generated ", "exported ",    "printed ",     "downloaded ", "prepared ", "report ", "end of ",
       "page ",     "disclaimer", "confidential", "last updated", "data as of",  "as of ",    "# "});
  const std::string lower = base::lower(text.substr(0, 80));
  const bool counts_rows =
      std::ranges::any_of(lower, infer::is_digit) && (lower.contains(" row") || lower.contains(" record") ||
                                                      lower.starts_with("rows") || lower.starts_with("records"));
  return counts_rows || lower == "notes" || lower == "eof" ||
         std::ranges::any_of(starts, [&](std::string_view start) { return lower.starts_with(start); });
}

enum class Verdict {
  data,
  note_if_apart,  // It could be a record that lacks most of its values.
  note,
};

Verdict judge(const Row& row, const Layout& layout) {
  const Profile::Fit fit = layout.profile.fit(row);
  const std::string_view start = row.cells[row.first];
  const std::size_t columns = layout.headings.size();
  if (row.shapes[row.first] != Shape::text) return Verdict::data;
  const bool is_announced = announces_note(start);
  if (columns == 1)
    return is_announced || (fit.other > 0 && start.contains(' ')) ? Verdict::note_if_apart : Verdict::data;
  if (row.filled == 1) {
    const auto words = std::ranges::count(start, ' ') + 1;
    if (row.first > layout.first_column && !is_announced && fit.other == 0) return Verdict::note_if_apart;
    return is_announced || (fit.other > 0 && words > 1) || (words > 6 && layout.profile.has_typed())
               ? Verdict::note
               : Verdict::note_if_apart;
  }
  if (label_of(start) != Label::none && fit.same > 0 && !is_announced)
    return Verdict::data;  // For the search for totals.
  // A note that a delimiter has split, or a name and its value: "Prepared by:, Finance".
  const bool is_sparse = 2 * row.filled <= columns || (row.filled == 2 && columns == 3);
  if (is_announced || start.ends_with(':')) {
    if (fit.same == 0 && (fit.other > 0 || is_sparse)) return Verdict::note;
    return is_sparse || start.ends_with(':') ? Verdict::note_if_apart : Verdict::data;
  }
  const bool starts_out_of_place = layout.profile.is_typed(row.first);
  if (fit.same == 0 && starts_out_of_place) return start.contains(' ') ? Verdict::note : Verdict::note_if_apart;
  const bool is_unlike = fit.same == 0 && fit.other > (is_sparse ? 0U : 1U);
  return is_unlike || (is_sparse && starts_out_of_place) ? Verdict::note_if_apart : Verdict::data;
}

/// Whether `row` holds the figures of a statement's summary, which has `names` of its own.
bool is_summary(const Row& names, const Row& row, const Layout& layout) {
  return names.index + 1 == row.index && names.is_all_text() && names.filled == row.filled &&
         layout.profile.fit(names).other >= 2 && layout.profile.fit(row).other > 0;
}

bool is_total(const Row& row) {
  return std::ranges::any_of(row.cells, [](std::string_view cell) { return label_of(cell) == Label::total; });
}

}  // namespace

std::size_t count_footer_rows(const Layout& layout, Batch& batch, std::span<const std::uint32_t> rows) {
  // The footer starts at the highest row, below all that is data, that is surely a note or is set apart.
  std::size_t footer = 0;
  for (std::size_t count = 1; count <= std::min(rows.size(), most_footer_rows); ++count) {
    const std::size_t at = rows.size() - count;
    const Row row = read_row(batch, rows[at]);
    Verdict verdict = judge(row, layout);
    if (verdict == Verdict::data && at > 0 && is_summary(read_row(batch, rows[at - 1]), row, layout))
      verdict = Verdict::note_if_apart;
    if (verdict == Verdict::data || (at == 0 && rows[0] <= layout.first_row + 1)) break;
    const bool follows_gap = rows[at] > 0 && is_blank(batch, rows[at] - 1) && !layout.is_double_spaced;
    if (verdict == Verdict::note || follows_gap || (at > 0 && is_total(read_row(batch, rows[at - 1])))) footer = count;
  }
  return footer;
}

}  // namespace sleuth::read::layout
