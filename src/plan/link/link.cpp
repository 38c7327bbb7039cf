#include "plan/link/link.hpp"

#include <algorithm>

#include "card/inflect.hpp"
#include "plan/link/linkers.hpp"

namespace sleuth::plan {
namespace {

// Quotations, and the word after "contains" or "starts with".
void link_literals(Lattice& lattice) {
  const auto add = [&](std::size_t begin, std::size_t end, int cost) {
    lattice.mentions.push_back(
        {.kind = Mention::Kind::literal, .begin = begin, .end = end, .cost = cost, .text = lattice.typed(begin, end)});
  };
  for (std::size_t begin = 0, end = 0; begin < lattice.tokens.size(); begin = end) {
    while (end < lattice.tokens.size() && lattice.tokens[end].quote == lattice.tokens[begin].quote) ++end;
    if (lattice.tokens[begin].quote != 0) add(begin, end, 0);
  }
  // "With Express in the name".
  for (std::size_t at = 1; at < lattice.tokens.size(); ++at) {
    const bool is_sought = lattice.word(at + 1) == "in" && is_a(lattice.word(at + 2), Cue::the) &&
                           card::singular(lattice.word(at + 3)) == "name";
    if (is_sought && (lattice.tokens[at].capital || cues_of(lattice.word(at)).empty()) &&
        lattice.tokens[at].quote == 0 && is_a(lattice.word(at - 1), {Cue::with, Cue::has}))
      add(at, at + 1, 1);
  }
  for (std::size_t i = 0, count = lattice.mentions.size(); i < count; ++i) {
    const std::size_t at = lattice.mentions[i].end;
    const bool searches =
        Cues{Cue::contains, Cue::starts_with, Cue::ends_with, Cue::named}.has(lattice.mentions[i].cue);
    if (!searches || at == lattice.tokens.size() || lattice.tokens[at].quote != 0) continue;
    const bool is_letter = lattice.word(at - 1) == "letter" && lattice.word(at).size() == 1;
    const bool plain = cues_of(lattice.word(at)).empty() || lattice.tokens[at].shouted || is_letter;
    if (plain && lattice.tokens[at].kind != Token::Kind::symbol) add(at, at + 1, 1);
  }
}

void link_definitions(Lattice& lattice, const Definitions& definitions) {
  for (const auto& [begin, end] : lattice.spans(longest_phrase)) {
    const auto found = definitions.meanings.find(lattice.lemmas(begin, end));
    if (found == definitions.meanings.end()) continue;
    // The user's meaning is the only one, though the word may still be part of a longer name.
    std::erase_if(lattice.mentions, [&](const Mention& other) { return other.begin >= begin && other.end <= end; });
    lattice.mentions.push_back({.kind = is_condition(found->second) ? Mention::Kind::condition : Mention::Kind::thing,
                                .begin = begin,
                                .end = end,
                                .expr = found->second,
                                .text = found->first});
  }
}

void link_known(Lattice& lattice, const Catalog& catalog, const Definitions& definitions, const std::stop_token& stop) {
  lattice.mentions.clear();
  link_cues(lattice);
  link_literals(lattice);
  link_numbers(lattice);
  link_times(lattice);
  link_values(lattice, catalog);
  link_names(lattice, catalog);
  link_states(lattice, catalog);
  link_definitions(lattice, definitions);
  link_asides(lattice, catalog);
  link_unlisted_values(lattice, catalog, stop);
}

}  // namespace

Lattice link(const std::string& question, const Catalog& catalog, const Definitions& definitions,
             const std::stop_token& stop) {
  Lattice lattice{.source = question, .tokens = tokenize(question)};
  link_known(lattice, catalog, definitions, stop);
  if (correct_spelling(lattice, catalog)) link_known(lattice, catalog, definitions, stop);
  link_introductions(lattice, catalog);
  link_merchants(lattice, catalog);
  drop_weak_mentions(lattice);
  price_cues(lattice);
  settle_rivals(lattice, catalog);
  return lattice;
}

}  // namespace sleuth::plan
