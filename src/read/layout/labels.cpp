#include "read/layout/labels.hpp"

#include <algorithm>
#include <array>

#include "infer/words.hpp"
#include "table/values.hpp"

namespace sleuth::read::layout {
namespace {

/// Only ASCII letters are compared without case, so other words are listed as they are written.
constexpr auto total_words = std::to_array<std::string_view>(
    {"total",          "totals",   "subtotal",      "subtotals", "sum",    "summe",     "gesamt",     "gesamtsumme",
     "gesamtergebnis", "ergebnis", "zwischensumme", "insgesamt", "totaal", "subtotaal", "eindtotaal", "totale",
     "subtotale",      "totales",  "totaux",        "totalt",    "suma",   "summa",     "soma",       "somme",
     "razem",          "celkem",   "toplam",        "Итого",     "ИТОГО",  "Всего",     "合计",       "合計",
     "总计",           "総計",     "小计",          "小計",      "합계",   "कुल",        "योग"});
constexpr auto total_phrases =
    std::to_array<std::string_view>({"grand total", "grand totals", "sub total", "sub-total", "sous-total",
                                     "total général", "total general", "total geral", "all", "overall"});
constexpr auto average_words =
    std::to_array<std::string_view>({"average", "avg", "mean", "durchschnitt", "mittelwert", "moyenne", "promedio"});

template <std::size_t Size>
bool is_among(std::string_view text, const std::array<std::string_view, Size>& words) {
  return std::ranges::any_of(
      words, [&](std::string_view word) { return word.size() == text.size() && infer::is_word(text, word); });
}

bool is_in_word(char c) { return infer::is_letter(c) || c < 0; }

/// By the three low bytes, whatever their case.
constexpr std::size_t slot_of(std::uint64_t word) {
  return static_cast<std::uint32_t>(word | 0x202020) * (0x9E3779B1U << 8) >> 19;
}

constexpr std::size_t slot_of(const char* three) {
  const auto byte = [&](int i) { return std::uint64_t{static_cast<unsigned char>(three[i])} << (8 * i); };
  return slot_of(byte(0) | byte(1) | byte(2));
}

/// Marks the three bytes with which a label can start (1) or end (2).
constexpr auto ends_of_labels = [] {
  std::array<std::uint8_t, 1 << 13> marks{};
  const auto mark = [&](const auto& words, bool may_end) {
    for (const std::string_view word : words) {
      marks[slot_of(word.begin())] |= 1;
      if (may_end) marks[slot_of(word.end() - 3)] |= 2;
    }
  };
  mark(total_words, true);
  mark(std::to_array<std::string_view>({"grand", "all", "overall"}), false);  // The other phrases have such a word.
  mark(average_words, false);
  for (const char* decorated : {"al:", "al)", "al*", "al ", "ls:", "l *", "l**", " **"}) marks[slot_of(decorated)] |= 2;
  return marks;
}();

}  // namespace

Label label_of(std::string_view text) {
  if (text.size() > longest_label) return Label::none;
  while (!text.empty() && !is_in_word(text.front()) && !infer::is_digit(text.front())) text.remove_prefix(1);
  while (!text.empty() && !is_in_word(text.back()) && !infer::is_digit(text.back())) text.remove_suffix(1);
  if (is_among(text, total_words) || is_among(text, total_phrases)) return Label::total;
  if (is_among(text, average_words)) return Label::average;
  const std::string_view first(text.begin(), std::ranges::find_if_not(text, is_in_word));
  const std::string_view last(std::find_if_not(text.rbegin(), text.rend(), is_in_word).base(), text.end());
  const bool is_grand = infer::is_word(text.substr(0, 11), "grand total") ||
                        infer::is_word(text.substr(0, 9), "sub-total") ||
                        infer::is_word(text.substr(0, 9), "sub total");
  return is_grand || is_among(first, total_words) || is_among(last, total_words) ? Label::partial : Label::none;
}

void find_labels(std::span<const infer::Cell> cells, std::vector<LabelledRow>& found) {
  std::array<std::string_view, 16> lately_refused;  // "Summer" may fill a column.
  for (std::size_t row = 0; row < cells.size(); ++row) {
    const infer::Cell& cell = cells[row];
    const char* end = cell.data + std::max(cell.size, 3U) - 3;
    if (((ends_of_labels[slot_of(table::word_at(cell.data))] & 1) |
         (ends_of_labels[slot_of(table::word_at(end))] & 2)) == 0)
      continue;
    if (cell.empty() || (infer::bounds_figure(cell.text().front()) && infer::bounds_figure(cell.text().back())))
      continue;
    std::string_view& refused = lately_refused[cell.size % lately_refused.size()];
    if (cell.text() == refused) continue;
    const Label label = label_of(cell.text());
    if (label == Label::none) {
      refused = cell.text();
    } else {
      found.push_back({row, label, std::string(cell.text())});
    }
  }
}

}  // namespace sleuth::read::layout
