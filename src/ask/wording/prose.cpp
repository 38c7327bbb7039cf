#include "ask/wording/prose.hpp"

#include <algorithm>
#include <chrono>
#include <format>

#include "ask/prompt/sharing.hpp"
#include "base/text.hpp"

namespace sleuth::ask {
namespace {

constexpr std::size_t longest_prose = 1000;
constexpr std::size_t longest_cell = 120;
constexpr std::string_view verdict_words =
    "rose risen rising fell fallen falling grew grown growing shrank shrunk increased decreased declined dropped "
    "climbed jumped surged soared plunged plummeted spiked improved worsened outperformed outperforms outsold exceeded "
    "exceeds beat beats went_up went_down is_up is_down was_up was_down are_up are_down is_higher is_lower was_higher "
    "was_lower are_higher are_lower were_higher were_lower got_worse got_better steadily significantly sharply "
    "strongly";

void add_name(Grounds& grounds, const std::string& name) {
  if (reads_like_an_instruction(name)) return;
  grounds.add_name(name);
  grounds.add_name(spaced(name));
  for (const Figure& figure : figures_in(name)) {
    if (figure.value >= 1900 && figure.value <= 2100) grounds.add(figure.value);
  }
}

// `day < '2024-10-01'` is "up to 30 September 2024".
void add_tested(Grounds& grounds, const std::string& constant) {
  if (const auto day = day_in(constant)) grounds.add_date(std::format("{:%F}", *day - std::chrono::days(1)));
  if (!grounds.add_date(constant)) grounds.add_figures_of(constant);
}

void add_results(Grounds& grounds, const engine::Result& result) {
  grounds.add(static_cast<double>(result.total));
  for (const engine::Row& row : result.rows) {
    for (std::size_t i = 0; i < row.size(); ++i) {
      if (!row[i]) continue;
      const table::Type& type = result.schema[i].type;
      if (type.is_number()) {
        grounds.add_computed(engine::to_number(row[i]).value_or(0));
      } else if (!grounds.add_date(*row[i])) {
        add_name(grounds, *row[i]);
      }
    }
  }
}

void add_date_ranges(Grounds& grounds, const card::Dataset& dataset) {
  for (const table::Table& table : dataset.profiled_tables()) {
    add_name(grounds, table.name);
    for (const table::Column& column : table.columns) {
      add_name(grounds, column.name);
      if (column.stats.from_sample) continue;
      if (!column.type.is_dated() && !any_among("year", words_of(column.name))) continue;
      for (const auto& end : {column.stats.min, column.stats.max}) {
        if (!grounds.add_date(end.value_or(""))) add_name(grounds, end.value_or(""));
      }
    }
  }
}

void add_given(Grounds& grounds, const Inquiry& inquiry, const engine::Outline& outline) {
  grounds.add_figures_of(inquiry.question.text);
  grounds.add_figures_of(inquiry.question.background);
  for (const engine::TableUse& use : outline.tables) add_name(grounds, inquiry.dataset.tables()[use.table].name);
  for (const card::ColumnId origin : outline.columns)
    add_name(grounds, inquiry.dataset.tables()[origin.table].columns[origin.column].name);
}

bool has_phrase(const Words& words, const std::string& phrase) {
  const Words wanted = words_of(phrase);
  return !wanted.empty() && std::ranges::contains_subrange(words, wanted);
}

}  // namespace

Grounds given_by_user(const Inquiry& inquiry, const engine::Outline& outline) {
  Grounds grounds;
  add_given(grounds, inquiry, outline);
  return grounds;
}

Prose::Prose(const Inquiry& inquiry, const std::vector<Worked>& steps, std::size_t answer_step, bool saw_results)
    : inquiry_(inquiry), steps_(steps), answer_step_(answer_step), saw_results_(saw_results) {
  if (!inquiry.by_model()) return;
  add_given(for_claims_, inquiry, {});
  for (const Worked& worked : steps) {
    add_given(for_claims_, inquiry, worked.outline);
    for (const std::string& constant : worked.outline.tested) add_tested(for_claims_, constant);
    for (const engine::Limit& limit : worked.outline.limits) for_claims_.add(static_cast<double>(limit.count));
    if (saw_results) add_results(for_claims_, worked.step.result);
  }
  for_claims_.add_date(std::format("{:%F}", inquiry.settings.today));
  add_date_ranges(for_claims_, inquiry.dataset);
  for_methods_ = for_claims_;
  for (const Worked& worked : steps) {
    for (const std::string& constant : worked.outline.constants) {
      add_tested(for_methods_, constant);
      const double share = engine::to_number(constant).value_or(1);
      if (share < 1) for_methods_.add(share * 100);  // "The 75th percentile".
    }
  }
  for (const int everyday : {0, 1, 2}) for_methods_.add(everyday);
}

std::optional<std::string> Prose::claim(const std::string& text) const { return filled(text, for_claims_, true); }
std::optional<std::string> Prose::method(const std::string& text) const { return filled(text, for_methods_, false); }

std::optional<Prose::Cited> Prose::cited(const reply::Reference& reference) const {
  const std::size_t index = reference.step.value_or(answer_step_);
  if (index >= steps_.size()) return std::nullopt;
  const Step& step = steps_[index].step;
  const auto column = position_of(step.result, reference.column);
  const std::size_t row = reference.row.value_or(step.result.total - 1);
  if (!column || row >= step.result.rows.size() || !step.result.rows[row][*column]) return std::nullopt;

  const ColumnStyle& style = step.styles[*column];
  const engine::Lineage& lineage = steps_[index].outline.output(*column, step.styles.size());
  return Cited{.text = base::clip(spell(step.result.rows[row][*column], style), longest_cell),
               .unit = style.unit,
               .is_quantity = style.kind == ColumnStyle::Kind::quantity,
               .may_be_percent =
                   lineage.constants.contains("100") || any_among("pct percent percentage", words_of(lineage.words))};
}

// "{revenue}k", "1{revenue}" and "{fraction}%" would each show another number than the cell's.
bool Prose::is_altered(const Cited& cell, const std::string& before, const std::string& after) {
  if (!cell.is_quantity) return false;
  const Figure read = figures_in("7" + after).front();
  const bool follows_a_digit = !before.empty() && before.back() >= '0' && before.back() <= '9';
  return follows_a_digit || read.value != 7 || (read.is_percent && !cell.may_be_percent && !cell.text.ends_with('%'));
}

std::optional<std::string> Prose::filled(const std::string& text, const Grounds& grounds, bool is_claim) const {
  const auto pieces = reply::pieces(text);
  if (!pieces || text.empty()) return std::nullopt;
  std::string whole = pieces->opening;
  std::string own_words = whole;
  bool cites_a_label = false;
  for (const auto& [reference, after] : pieces->rest) {
    const auto cell = cited(reference);
    if (!cell || (inquiry_.by_model() && is_altered(*cell, whole, after))) return std::nullopt;
    cites_a_label |= !cell->is_quantity;
    // The cell brings its own unit.
    if (whole.ends_with(cell->unit)) whole.resize(whole.size() - cell->unit.size());
    whole += cell->text + after.substr(cell->text.ends_with('%') && after.starts_with('%') ? 1 : 0);
    own_words += " " + after;
  }
  if (!inquiry_.by_model()) return whole;
  const bool is_blind = is_claim && !saw_results_;
  const bool stands =
      text.size() <= longest_prose && grounds.cover(own_words) && !(is_blind && is_a_guess(own_words, cites_a_label));
  return stands ? std::optional(whole) : std::nullopt;
}

bool Prose::is_a_guess(const std::string& own_words, bool cites_a_label) const {
  const Words words = words_of(own_words);
  const std::string opening = base::lower(own_words.substr(0, 4));
  if (opening == "yes," || opening == "yes." || opening.starts_with("no,") || opening.starts_with("no.")) return true;
  // "{plan} grew the most" leaves the verdict to a cell.
  const bool subject_is_a_cell = cites_a_label && any_among("which who what where when", inquiry_.question.words);
  Words unasked = words;
  if (!any_among("did has have is was are were does do",
                 {inquiry_.question.words.empty() ? "" : inquiry_.question.words[0]})) {
    std::erase_if(unasked, [&](const std::string& word) {
      return among(verdict_words, word) && std::ranges::contains(inquiry_.question.words, word);
    });
  }
  if (!subject_is_a_cell && any_among(verdict_words, unasked)) return true;

  // It names a row of the result that neither the question nor the query picked out.
  for (const Worked& worked : steps_) {
    const Step& step = worked.step;
    for (const engine::Row& row : step.result.rows) {
      for (std::size_t i = 0; i < row.size(); ++i) {
        const auto source = worked.outline.output(i, row.size()).same_as;
        if (!row[i] || !source || step.styles[i].kind != ColumnStyle::Kind::text || row[i]->size() < 3) continue;
        const bool is_picked = worked.outline.tested.contains(*row[i]) || inquiry_.question.has_all(*row[i]);
        if (own_words.contains(*row[i]) && !is_picked && has_phrase(words, *row[i])) return true;
      }
    }
  }
  return false;
}

}  // namespace sleuth::ask
