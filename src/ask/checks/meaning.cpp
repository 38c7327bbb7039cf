#include "ask/checks/meaning.hpp"

#include <algorithm>
#include <format>

#include "ask/checks/claim.hpp"
#include "ask/terms.hpp"
#include "plan/words/vocabulary.hpp"

namespace sleuth::ask {
namespace {

using card::ColumnId;
using engine::Condition;
using plan::Cue;

std::string nothing_about(const std::string& word) { return std::format("No column is about {}.", in_quotes(word)); }

// The named column takes the place of one of its kind that no word accounts for.
Doubt should_use(const Claim& c, const Mention& mention) {
  const std::string finding = "ignores " + in_quotes(mention.word);
  for (const ColumnId used : c.outline.columns) {
    const auto meant = c.named_as(&mention, {c.meaning(used).role});
    if (meant && meant->table == used.table && !c.filters_on(used) &&
        !c.question.has_all(column_at(c.inquiry.dataset, used).name) &&
        (!c.mentions_column(used) || c.question.has_all(column_at(c.inquiry.dataset, *meant).name)))
      return doubt(finding, c.name(*meant), with_text(c.name(used), c.name(*meant)));
  }
  return doubt(finding, c.name(*mention.named.begin()));
}

// A noun that the tables know nothing of can be another name for their rows, or for a row's own name. Any other
// unknown word may stand for a column that no word accounts for.
Doubt unknown_word(const Claim& c, const Mention& mention, std::vector<ColumnId>& unexplained) {
  const std::string before = &mention == c.mentions.data() ? "" : (&mention - 1)->word;
  const bool is_a_noun = among("which by per each on for of our average avg median total many", before) &&
                         !mention.word.ends_with("ed") && !mention.word.ends_with("ing");
  const auto could_be_it = [&](ColumnId column) {
    return !is_a_noun || (c.is_unique(column) && c.meaning(column).role == card::Role::text);
  };
  if (const auto column = std::ranges::find_if(unexplained, could_be_it); column != unexplained.end()) {
    unexplained.erase(column);
    return std::nullopt;
  }
  return Fault{.finding = "ignores " + in_quotes(mention.word),
               .lacking = is_a_noun ? nothing_about(mention.word) : ""};
}

Doubt dropped_word(const Claim& c) {
  std::vector<ColumnId> unexplained;
  std::ranges::copy_if(c.outline.columns, std::back_inserter(unexplained), [&](ColumnId column) {
    const card::Role role = c.meaning(column).role;
    const bool is_filtered = std::ranges::contains(c.outline.conditions, column, &Condition::column);
    return !c.mentions_column(column) && !is_filtered && role != card::Role::key && role != card::Role::reference;
  });
  const std::vector<Term> terms = terms_in(c);
  const bool has_a_product = product_in(c).has_value();
  for (const Mention& mention : c.mentions) {
    const bool is_filtered_on = std::ranges::any_of(
        c.outline.conditions, [&](const Condition& test) { return mention.could_mean(test.constant); });
    if (is_filtered_on || std::ranges::contains(terms, mention.word, &Term::phrase) ||
        Question(c.question.background).has(mention.word))
      continue;
    if (has_a_product && (mention.cues.has(Cue::takings) || mention.word == "worth")) continue;
    if (Doubt found = mention.is_unknown() ? unknown_word(c, mention, unexplained) : std::nullopt) return found;
    const bool is_needed = &mention != c.after("all") && !mention.named.empty() && mention.tables.empty() &&
                           !mention.is_value &&
                           !mention.cues.has({Cue::generic, Cue::sum, Cue::count, Cue::verb, Cue::filler});
    // "Class" may be the column pclass as well as the column class.
    const auto holds_the_word = [&](ColumnId column) { return c.name(column).contains(mention.word); };
    if (is_needed && !c.uses_any(mention.named) && std::ranges::none_of(c.outline.columns, holds_the_word))
      return should_use(c, mention);
  }
  return std::nullopt;
}

}  // namespace

bool Claim::calls(std::string_view functions) const {
  return std::ranges::any_of(outline.functions,
                             [&](const std::string& function) { return among(functions, function); });
}

bool Claim::filters_on(ColumnId column) const {
  return clauses &&
         std::ranges::any_of(clauses->where, [&](const engine::Piece& test) { return test.columns.contains(column); });
}

bool Claim::uses_any(const std::set<ColumnId>& columns) const {
  return std::ranges::any_of(columns, [&](ColumnId column) {
    return outline.columns.contains(column) || outline.any_output.columns.contains(column);
  });
}

std::string lacking_word(const Inquiry& inquiry, const std::string& error) {
  if (!error.contains("no column")) return {};
  const Question column(error.substr(error.find("no column") + std::string_view("no column").size()));
  for (const Mention& mention : mentions_in(inquiry)) {
    if (mention.named.empty() && mention.hinted.empty() && mention.tables.empty() && !mention.is_value &&
        column.has_any(mention.word) && (mention.is_unknown() || mention.cues.has(Cue::people)))
      return nothing_about(mention.word);
  }
  return {};
}

std::optional<Problem> find_doubt(const Inquiry& inquiry, const Worked& worked) {
  const Claim claim{Reading(inquiry), worked.outline, worked.step.result, worked.clauses};
  Doubt found;
  for (const auto check : {doubt_filters, doubt_computation, doubt_arrangement, dropped_word, doubt_levels}) {
    if (!found) found = check(claim);
  }
  if (!found) return std::nullopt;
  // A doubt can rest on which values the tables hold.
  const std::string told = inquiry.share == Share::schema ? "does not match the question" : found->finding;
  return Problem{.for_user = "the query " + found->finding,
                 .for_model = std::format("That query {}.", told),
                 .hint = found->hint,
                 .lacking = found->lacking,
                 .mended = worked.clauses ? mended(*worked.clauses, found->mend, inquiry.dataset) : ""};
}

}  // namespace sleuth::ask
