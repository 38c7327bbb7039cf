#include "ask/checks/meaning.hpp"

#include <algorithm>
#include <format>

#include "ask/checks/claim.hpp"
#include "ask/prompt/card.hpp"
#include "plan/words/vocabulary.hpp"

namespace sleuth::ask {
namespace {

using card::ColumnId;
using engine::Condition;
using plan::Cue;

// A word that sleuth does not know may stand for a column that no other word does: "revenue" for line_total.
Doubt dropped_word(const Claim& c) {
  auto unexplained_columns = std::ranges::count_if(c.outline.columns, [&](ColumnId column) {
    const card::Role role = c.meaning(column).role;
    const bool is_filtered = std::ranges::contains(c.outline.conditions, column, &Condition::column);
    return !c.mentions_column(column) && !is_filtered && role != card::Role::key && role != card::Role::reference;
  });
  for (const Mention& mention : c.mentions) {
    const bool is_filtered_on = std::ranges::any_of(
        c.outline.conditions, [&](const Condition& test) { return mention.could_mean(test.constant); });
    if (is_filtered_on || Question(c.question.background).has(mention.word)) continue;
    if (mention.is_unknown() && unexplained_columns-- <= 0) return doubt("ignores " + in_quotes(mention.word));
    const bool is_needed = !mention.named.empty() && mention.tables.empty() && !mention.is_value &&
                           !mention.cues.has({Cue::generic, Cue::sum, Cue::count, Cue::verb, Cue::filler});
    // "Class" may be the column pclass as well as the column class.
    const auto holds_the_word = [&](ColumnId column) { return c.name(column).contains(mention.word); };
    if (is_needed && !c.uses_any(mention.named) && std::ranges::none_of(c.outline.columns, holds_the_word))
      return doubt("ignores " + in_quotes(mention.word), c.name(*mention.named.begin()));
  }
  return std::nullopt;
}

}  // namespace

bool Claim::says(plan::Cues cues) const {
  return std::ranges::any_of(mentions, [&](const Mention& mention) { return mention.cues.has(cues); });
}

bool Claim::asks(std::string_view words) const {
  return std::ranges::any_of(mentions, [&](const Mention& mention) {
    return among(words, mention.word) && mention.named.empty() && !mention.is_value;
  });
}

const Mention* Claim::after(std::string_view words) const {
  bool has_begun = false;
  for (std::size_t i = 0; i < mentions.size(); ++i) {
    if (has_begun && !among("the a an our of each different distinct unique", mentions[i].word)) return &mentions[i];
    has_begun |=
        among(words, mentions[i].word) || (i > 0 && among(words, mentions[i - 1].word + "_" + mentions[i].word));
  }
  return nullptr;
}

bool Claim::mentions_column(ColumnId column) const {
  return Question(question.background).has_all(column_at(inquiry.dataset, column).name) ||
         std::ranges::any_of(mentions, [&](const Mention& mention) {
           return mention.named.contains(column) || mention.hinted.contains(column);
         });
}

bool Claim::calls(std::string_view functions) const {
  return std::ranges::any_of(outline.functions,
                             [&](const std::string& function) { return among(functions, function); });
}

bool Claim::uses_any(const std::set<ColumnId>& columns) const {
  return std::ranges::any_of(columns, [&](ColumnId column) {
    return outline.columns.contains(column) || outline.any_output.columns.contains(column);
  });
}

std::string Claim::name(ColumnId column) const { return qualified_name(inquiry.dataset, column); }

card::Meaning Claim::meaning(ColumnId column) const {
  return card::meanings(inquiry.dataset.profiled_tables()[column.table])[column.column];
}

Doubt doubt(const std::string& finding, const std::string& hint) {
  return Problem{"the query " + finding, std::format("That query {}.", finding), hint};
}

std::string lacking_word(const Inquiry& inquiry, const std::string& error) {
  if (inquiry.author != Author::small_model || !error.contains("no column")) return {};
  const Question column(error.substr(error.find("no column") + std::string_view("no column").size()));
  for (const Mention& mention : mentions_in(inquiry)) {
    if (mention.named.empty() && mention.hinted.empty() && mention.tables.empty() && !mention.is_value &&
        column.has_any(mention.word) && (mention.is_unknown() || mention.cues.has(Cue::people)))
      return mention.word;
  }
  return {};
}

std::optional<Problem> find_doubt(const Inquiry& inquiry, const Worked& worked) {
  const Claim claim{inquiry, inquiry.question, worked.outline, worked.step.result, mentions_in(inquiry)};
  Doubt found = doubt_filters(claim).or_else([&] { return doubt_computation(claim); }).or_else([&] {
    return dropped_word(claim);
  });
  // A doubt can rest on which values the tables hold.
  if (found && inquiry.share == Share::schema) found->for_model = "That query does not match the question.";
  return found;
}

}  // namespace sleuth::ask
