#include "ask/reading.hpp"

#include <algorithm>
#include <format>

#include "ask/wording/figures.hpp"
#include "card/inflect.hpp"
#include "plan/words/vocabulary.hpp"

namespace sleuth::ask {

using card::ColumnId;
using card::Role;
using plan::Cue;

Reading::Reading(const Inquiry& asked) : inquiry(asked), question(asked.question), mentions(mentions_in(asked)) {
  for (const table::Table& table : asked.dataset.profiled_tables()) meanings.push_back(card::meanings(table));
}

bool Reading::says(plan::Cues cues) const {
  return std::ranges::any_of(mentions, [&](const Mention& mention) { return mention.cues.has(cues); });
}

bool Reading::asks(std::string_view words) const {
  return std::ranges::any_of(mentions, [&](const Mention& mention) {
    return among(words, mention.word) && mention.named.empty() && !mention.is_value;
  });
}

const Mention* Reading::after(std::string_view words) const {
  bool has_begun = false;
  for (std::size_t i = 0; i < mentions.size(); ++i) {
    if (has_begun && !among("the a an our of each different distinct unique", mentions[i].word)) return &mentions[i];
    has_begun |=
        among(words, mentions[i].word) || (i > 0 && among(words, mentions[i - 1].word + "_" + mentions[i].word));
  }
  return nullptr;
}

const Mention* Reading::counted() const {
  const Mention* first = after("how_many number_of");
  if (first == nullptr) return nullptr;
  for (const Mention* word = first; word != mentions.data() + mentions.size() && !is_function_word(word->word);
       ++word) {
    if (card::singular(word->word) != word->word &&
        !(word->is_value && word != &mentions.back() && !word[1].tables.empty()))
      return word;
  }
  return first;
}

bool Reading::is_unique(ColumnId column) const {
  return card::is_unique(column_at(inquiry.dataset, column), inquiry.dataset.profiled_tables()[column.table]);
}

bool Reading::mentions_column(ColumnId column) const {
  return Question(question.background).has_all(column_at(inquiry.dataset, column).name) ||
         std::ranges::any_of(mentions, [&](const Mention& mention) {
           return mention.named.contains(column) || mention.hinted.contains(column);
         });
}

bool Reading::sets_a_bound() const {
  return !figures_in(question.text).empty() &&
         says("over above under below than at_least at_most or_more or_less or_fewer");
}

std::optional<ColumnId> Reading::named_as(const Mention* mention, std::initializer_list<Role> roles) const {
  std::optional<ColumnId> best;
  std::tuple<std::ptrdiff_t, bool, std::ptrdiff_t> best_fit;
  for (const ColumnId column : mention == nullptr ? std::set<ColumnId>{} : mention->named) {
    const Words words = words_of(column_at(inquiry.dataset, column).name);
    const auto is_said = [&](const std::string& word) { return question.has(word); };
    const auto is_missed = [&](const std::string& word) { return !is_said(word) && !plan::is_a(word, Cue::generic); };
    const std::tuple fit(-std::ranges::count_if(words, is_missed),
                         words.size() > 1 && std::ranges::contains_subrange(question.words, words),
                         std::ranges::count_if(words, is_said));
    if (!std::ranges::contains(roles, meaning(column).role) || (best && fit <= best_fit)) continue;
    best = column;
    best_fit = fit;
  }
  return best;
}

std::optional<ColumnId> Reading::label_named(const Mention* mention) const {
  return named_as(mention, {Role::category, Role::reference, Role::text});
}

std::vector<ColumnId> Reading::measures() const {
  std::vector<ColumnId> named;
  std::set<ColumnId> hinted;
  for (const Mention& mention : mentions) {
    if (mention.is_value || !mention.tables.empty() || mention.word == "times") continue;
    for (const ColumnId column : mention.hinted) {
      if (meaning(column).role == Role::measure && !mention.cues.has(Cue::sum)) hinted.insert(column);
    }
    const auto column = named_as(&mention, {Role::measure});
    if (!column || std::ranges::contains(named, *column)) continue;
    const bool is_whole = question.has_all(column_at(inquiry.dataset, *column).name);
    if (is_whole || (!label_named(&mention) && !mention.cues.has({Cue::sum, Cue::count, Cue::average})))
      named.push_back(*column);
  }
  if (named.empty() && hinted.size() == 1) named.push_back(*hinted.begin());
  return named;
}

std::vector<std::pair<ColumnId, card::Meaning>> Reading::columns() const {
  std::vector<std::pair<ColumnId, card::Meaning>> all;
  for (std::size_t t = 0; t < meanings.size(); ++t) {
    for (std::size_t c = 0; c < meanings[t].size(); ++c) all.emplace_back(ColumnId{t, c}, meanings[t][c]);
  }
  return all;
}

std::string Reading::name(ColumnId column) const { return engine::column_text(inquiry.dataset.tables(), column); }

engine::Piece Reading::aggregate(std::string_view opening, ColumnId column) const {
  return {std::format("{}{})", opening, name(column)), {column}, true};
}

}  // namespace sleuth::ask
