#include <algorithm>
#include <array>
#include <format>
#include <set>

#include "base/text.hpp"
#include "base/words.hpp"
#include "card/inflect.hpp"
#include "plan/link/linkers.hpp"

namespace sleuth::plan {
namespace {

using WordSet = std::set<std::string, std::less<>>;

WordSet data_words(const Catalog& catalog) {
  WordSet words;
  const auto take = [&](const std::vector<Name>& names) {
    for (const Name& name : names) {
      for (const NameWord& word : name.words) words.insert(word.lemma);
    }
  };
  for (const TableFacts& table : catalog.tables()) {
    take(table.names);
    for (const ColumnFacts& column : table.columns) take(column.names);
  }
  // A short name that is near another is as likely a different name.
  for (const auto& [key, value] : catalog.values()) {
    if (catalog[value.column].distinct() > 60) continue;
    for (std::string& word : base::split(key, ' ')) {
      if (word.size() >= 6 || card::is_english(word)) words.insert(std::move(word));
    }
  }
  return words;
}

WordSet language_words() {
  WordSet words{"monthly", "weekly", "yearly", "quarterly", "quarter", "month", "year"};
  // A short month is too near other words.
  for (const std::string_view month : base::month_names) {
    if (month.size() > 4) words.emplace(month);
  }
  for (const std::string_view word : general_words()) words.emplace(word);
  return words;
}

// The forms of `known` that lie within `edits` of the token, one for each word.
WordSet near(const Token& token, const WordSet& known, std::size_t edits) {
  WordSet found;
  for (const std::string& word : known) {
    const bool starts_alike = word[0] == token.text[0] || (word.size() > 1 && word[1] == token.text[0]);
    if (word.size() < 3 || !starts_alike || word.size() > token.text.size() + edits) continue;
    const bool single = base::edit_distance(token.text, word) <= edits;
    const bool many = base::edit_distance(token.text, card::plural(word)) <= edits;
    const bool has_plural = found.contains(word) || found.contains(card::singular(word));
    if ((single || many) && !has_plural)
      found.insert(many && (!single || token.text.ends_with('s')) ? card::plural(word) : word);
  }
  return found;
}

// The word as the tables spell it in Britain, if they do.
std::optional<std::string> british(const std::string& word, const WordSet& known) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 6> changes{
      {{"or", "our"}, {"ter", "tre"}, {"iz", "is"}, {"old", "ould"}, {"ray", "rey"}, {"ire", "yre"}}};
  for (const auto& [ours, theirs] : changes) {
    const std::size_t at = word.rfind(ours);
    if (at == std::string::npos || at == 0) continue;
    std::string other = std::string(word).replace(at, ours.size(), theirs);
    if (known.contains(card::singular(other)) && !card::is_english(other)) return other;
  }
  return std::nullopt;
}

}  // namespace

bool correct_spelling(Lattice& lattice, const Catalog& catalog) {
  std::vector<WordSet> sources;
  bool changed = false;
  const auto respell = [&](Token& token, const std::string& word) {
    token.text = word;
    token.lemma = card::singular(word);
    changed = true;
  };
  for (std::size_t at = 0; at < lattice.tokens.size(); ++at) {
    Token& token = lattice.tokens[at];
    const bool fits = token.kind == Token::Kind::word && token.text.size() >= 3 && token.text.size() <= 24;
    if (!fits || token.quote != 0 || lattice.covers(at)) continue;
    if (sources.empty()) sources = {data_words(catalog), language_words()};
    if (const auto other = british(token.text, sources.front())) {
      respell(token, *other);
      continue;
    }
    if (card::is_english(token.text)) continue;
    // The plural of a short header such as "IP", or a name that has lost its apostrophe.
    if (const std::string one = token.text.substr(0, token.text.size() - 1);
        token.text.ends_with('s') && token.lemma != one && sources.front().contains(one)) {
      token.lemma = one;
      changed = true;
      continue;
    }
    WordSet found;
    for (std::size_t edits = 1; edits <= (token.text.size() >= 8 ? 2 : 1); ++edits) {
      for (const WordSet& known : sources) found = found.empty() ? near(token, known, edits) : found;
      // Of a short word, only swapped or dropped letters are slips; any other change makes another word.
      std::erase_if(found, [&](const std::string& word) {
        return token.text.size() <= 4 && word.size() <= token.text.size() &&
               !std::ranges::is_permutation(word, token.text);
      });
    }
    if (found.size() != 1 || found.contains(token.text)) continue;
    lattice.corrections.push_back(std::format("\"{}\" was read as \"{}\".", token.text, *found.begin()));
    respell(token, *found.begin());
  }
  return changed;
}

}  // namespace sleuth::plan
