#include "plan/know/names.hpp"

#include <algorithm>
#include <cctype>

#include "base/text.hpp"
#include "card/inflect.hpp"
#include "card/roles.hpp"
#include "plan/words/vocabulary.hpp"

namespace sleuth::plan {
namespace {

using Words = std::vector<std::string>;

constexpr std::size_t most_words = 12;
constexpr std::size_t most_spellings = 4;

bool is_digits(const std::string& word) { return std::isdigit(static_cast<unsigned char>(word[0])) != 0; }

// The dictionary is American, and lacks "cancelled".
bool is_known(const std::string& word) {
  return !expansions(card::singular(word)).empty() || card::is_english(word) ||
         (card::is_past(word) && !cues_of(word).empty());
}

// "custid" as "cust id", and "unitprice" as "unit price".
Words parted(const std::string& word) {
  if (word.size() > 2 && word.size() < 5 && word.ends_with("id") && (!is_known(word) || word == "rid" || word == "hid"))
    return {word.substr(0, word.size() - 2), "id"};
  if (word.size() < 5 || word.size() > 24 || is_digits(word) || is_known(word)) return {word};
  if (word.ends_with("id")) return {word.substr(0, word.size() - 2), "id"};
  if (word.ends_with("name")) return {word.substr(0, word.size() - 4), "name"};
  for (std::size_t cut = word.size() - 2; cut >= 3; --cut) {
    const std::string tail = word.substr(cut);
    const bool tail_fits = tail.size() > 3 ? is_known(tail) : !expansions(tail).empty() || tail == "age";
    if (tail_fits && is_known(word.substr(0, cut))) return {word.substr(0, cut), tail};
  }
  return {word};
}

std::vector<Words> spellings(const Words& written) {
  std::vector<Words> found{{}};
  for (const std::string& whole : written) {
    for (const std::string& word : parted(whole)) {
      std::vector<Words> longer;
      // A single letter is a unit only at the end: "weight g".
      const bool is_letter = word.size() == 1 && word != "n" && (&whole != &written.back() || written.size() == 1) &&
                             !std::ranges::contains(written, "per");
      const auto full = is_letter                  ? expansions("")
                        : expansions(word).empty() ? expansions(card::singular(word))
                                                   : expansions(word);
      for (const Words& start : found) {
        for (const std::string_view phrase : full) longer.emplace_back(start).append_range(base::split(phrase, ' '));
        if (full.empty()) longer.emplace_back(start).push_back(word);
      }
      longer.resize(std::min(longer.size(), most_spellings));
      found = std::move(longer);
    }
  }
  if (!std::ranges::contains(found, written)) found.push_back(written);
  return found;
}

Name name_from(const Words& words) {
  Name name;
  for (const std::string& word : words) name.words.push_back(name_word(word));
  // In "price in dollars" and "days to ship" the head stands before the preposition; in "number of cows", after.
  std::size_t end = words.size();
  for (std::size_t i = 1; i < words.size() && end == words.size(); ++i) {
    const bool links = words[i] == "in" || words[i] == "of" || words[i] == "per" || words[i] == "at";
    if (links && !name.words[i - 1].omissible) end = i;
  }
  name.asides = words.size();
  name.head = words.size() - 1;
  for (std::size_t i = 0; i < end; ++i) {
    if (!name.words[i].omissible && !is_digits(words[i])) name.head = i;
  }
  return name;
}

std::size_t asides_start(std::string_view header) {
  const std::size_t bracket = header.find_first_of("([");
  return bracket == std::string_view::npos || card::name_words(header.substr(0, bracket)).empty() ? header.size()
                                                                                                  : bracket;
}

std::vector<Name> names_from(Words words) {
  std::erase(words, "");
  // A formula such as "NO3" is one word.
  if (words.size() == 2 && !expansions(words[0] + " " + words[1]).empty())
    words = base::split(expansions(words[0] + " " + words[1]).front(), ' ');
  if (words.empty()) return {};
  words.resize(std::min(words.size(), most_words));
  std::vector<Name> names;
  for (const Words& spelling : spellings(words)) names.push_back(name_from(spelling));
  return names;
}

}  // namespace

bool Name::has(std::string_view lemma) const { return std::ranges::contains(words, lemma, &NameWord::lemma); }

NameWord name_word(const std::string& word) {
  NameWord made{.lemma = card::singular(word)};
  if (!is_a(made.lemma, Cue::unstemmed)) made.stem = card::stem(made.lemma);
  made.clipped = word.size() >= 3 && !is_digits(word) && !card::is_english(word);
  made.omissible = is_a(made.lemma, Cue::generic) || unit_named(made.lemma) || word.size() == 1;
  return made;
}

std::string header_words(std::string_view header) {
  return base::join(card::name_words(header.substr(0, asides_start(header))), " ");
}

std::vector<Name> column_names(std::string_view header) {
  const auto words_in = [](std::string_view part) {
    return card::name_words(base::replace_all(part, "%", " percent "));
  };
  const std::size_t start = asides_start(header);
  const Words core = words_in(header.substr(0, start));
  std::vector<Name> names = names_from(core);
  const bool asks = header.substr(0, start).contains('?') && core.size() > 2;
  const std::vector<Name> asides = names_from(words_in(base::replace_all(header.substr(start), "/", " per ")));
  for (Name& name : names) {
    for (NameWord& word : name.words) {
      word.aside = asks && is_a(word.lemma, cue_range(Cue::filler, Cue::when)) && !is_a(word.lemma, Cue::verb);
      word.clipped = word.clipped || (word.lemma.size() >= 3 && base::lower(header).contains(word.lemma + "."));
    }
    // Any word of a question may be the one that people call it by.
    if (asks) name.head = 0;
    for (NameWord word : asides.empty() ? std::vector<NameWord>() : asides.front().words) {
      word.aside = asides.front().words.size() > 1 && (asides.front().has("per") || !unit_named(word.lemma));
      word.omissible = true;
      name.words.push_back(std::move(word));
    }
    name.asides = name.words.size() - (asides.empty() ? 0 : asides.front().words.size());
  }
  return names;
}

std::vector<Name> table_names(std::string_view name) {
  const Words all = card::name_words(name);
  Words words = all;
  std::erase_if(words, [](const std::string& word) {
    return word.empty() || is_digits(word) || word.size() == 1 || is_a(card::singular(word), Cue::table_filler);
  });
  std::vector<Name> names = names_from(words);
  // "Car listings" are cars too.
  if (words.size() > 1 && is_a(card::singular(words.back()), Cue::records))
    names.append_range(names_from({words.begin(), words.end() - 1}));
  if (words != all && !words.empty()) names.append_range(names_from(all));
  return names;
}

}  // namespace sleuth::plan
