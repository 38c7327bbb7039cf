#include "ask/mentions.hpp"

#include <algorithm>
#include <span>

#include "ask/period.hpp"
#include "base/text.hpp"
#include "card/inflect.hpp"
#include "card/roles.hpp"
#include "plan/words/vocabulary.hpp"

namespace sleuth::ask {
namespace {

bool is_form_of(const std::string& word, std::string_view part) {
  const auto stands_for = [](std::string_view short_form, std::string_view long_form) {
    return std::ranges::any_of(plan::expansions(short_form),
                               [&](std::string_view full) { return same_stem(full, long_form); });
  };
  return same_stem(word, part) || is_slip(word, part) || is_slip(card::singular(word), part) ||
         stands_for(part, word) || stands_for(word, part);
}

Words related_to(const std::string& word) {
  Words related;
  for (const std::string_view synonym : plan::synonyms(card::singular(word))) related.append_range(words_of(synonym));
  if (const auto adjective = plan::adjective(word)) {
    for (const auto& scale : adjective->scales) related.append_range(words_of(scale.noun));
  }
  return related;
}

void link(Mention& mention, const std::vector<table::Table>& tables) {
  const Words related = related_to(mention.word);
  const auto is_named = [&](const std::string& part) { return is_form_of(mention.word, part); };
  const auto is_hinted = [&](const std::string& part) {
    return std::ranges::any_of(related, [&](const std::string& other) { return is_form_of(other, part); });
  };
  for (std::size_t t = 0; t < tables.size(); ++t) {
    const Words own = words_of(tables[t].name);
    if (std::ranges::any_of(own, is_named) || std::ranges::any_of(own, is_hinted)) mention.tables.insert(t);
    for (std::size_t c = 0; c < tables[t].columns.size(); ++c) {
      const table::Column& column = tables[t].columns[c];
      const Words parts = card::name_words(column);
      // "Units" are not what a unit price holds.
      if (mention.word == "units" && parts.size() > 1 && parts[0] == "unit") continue;
      if (std::ranges::any_of(parts, is_named)) {
        mention.named.insert({t, c});
      } else if (std::ranges::any_of(parts, is_hinted)) {
        mention.hinted.insert({t, c});
      }
    }
  }
}

}  // namespace

bool Mention::could_mean(const std::string& value) const {
  const std::string folded = base::fold(value);
  const Words parts = words_of(value);
  const auto is_like = [&](const std::string& part) {
    const bool is_near = word.size() > 4 && base::edit_distance(word, part) <= 1;
    return is_near || is_form_of(word, part) || std::ranges::contains(related_to(word), part) ||
           (part.size() > 3 && word.starts_with(part));
  };
  return !is_function_word(word) &&
         (std::ranges::any_of(parts, is_like) || std::ranges::contains(plan::aliases(card::singular(word)), folded) ||
          std::ranges::contains(plan::country_aliases(word), folded));
}

bool Mention::is_unknown() const {
  // These cues are kinds of nouns, which still have to name something.
  plan::Cues found = cues;
  using enum plan::Cue;
  found.remove({money, spending, place,   party,     goods,    main_date,    event_date,   flow,
                merit, trait,    stocked, unstemmed, spoiler,  table_filler, value_filler, this_,
                tally, standing, stage,   narrative, accruing, churn,        opening,      occasion});
  return found.empty() && this->named.empty() && hinted.empty() && tables.empty() && !is_value &&
         !is_function_word(word) && !plan::unit_named(word);
}

std::vector<Mention> mentions_in(const Inquiry& inquiry) {
  const Words& words = inquiry.question.words;
  std::vector<Mention> mentions(words.size());
  for (std::size_t i = 0; i < words.size(); ++i) {
    Mention& mention = mentions[i];
    mention.word = words[i];
    mention.cues.add(plan::cues_of(card::singular(words[i])));
    for (std::size_t size = 1; size <= plan::longest_phrase && i + size <= words.size(); ++size) {
      const plan::Cues cues = plan::cues_of(base::join(std::span(words).subspan(i, size), " "));
      for (std::size_t part = i; part < i + size; ++part) mentions[part].cues.add(cues);
    }
    mention.is_value = words[i].find_first_of("0123456789") != std::string::npos ||
                       names_a_time(Question("in " + words[i])) ||
                       std::ranges::any_of(inquiry.question.values, [&](const NamedValue& named) {
                         return std::ranges::contains(words_of(named.phrase), words[i]);
                       });
    if (!is_function_word(words[i])) link(mention, inquiry.dataset.tables());
  }
  return mentions;
}

}  // namespace sleuth::ask
