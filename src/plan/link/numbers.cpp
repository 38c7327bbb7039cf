// Numbers in digits and in words, ordinals and units.
#include <algorithm>
#include <array>
#include <cstdlib>
#include <optional>

#include "plan/link/linkers.hpp"

namespace sleuth::plan {
namespace {

using namespace std::string_view_literals;

constexpr std::array small{"zero"sv,    "one"sv,     "two"sv,       "three"sv,    "four"sv,
                           "five"sv,    "six"sv,     "seven"sv,     "eight"sv,    "nine"sv,
                           "ten"sv,     "eleven"sv,  "twelve"sv,    "thirteen"sv, "fourteen"sv,
                           "fifteen"sv, "sixteen"sv, "seventeen"sv, "eighteen"sv, "nineteen"sv};
constexpr std::array tens{"twenty"sv, "thirty"sv, "forty"sv, "fifty"sv, "sixty"sv, "seventy"sv, "eighty"sv, "ninety"sv};
constexpr std::array ordinals{"first"sv, "second"sv,  "third"sv,  "fourth"sv, "fifth"sv,
                              "sixth"sv, "seventh"sv, "eighth"sv, "ninth"sv,  "tenth"sv};
constexpr std::array<std::pair<std::string_view, double>, 15> scales{{
    {"dozen", 12},
    {"hundred", 1e2},
    {"k", 1e3},
    {"thousand", 1e3},
    {"grand", 1e3},
    {"lakh", 1e5},
    {"m", 1e6},
    {"mm", 1e6},
    {"mn", 1e6},
    {"mil", 1e6},
    {"million", 1e6},
    {"crore", 1e7},
    {"b", 1e9},
    {"bn", 1e9},
    {"billion", 1e9},
}};

std::optional<double> position(std::span<const std::string_view> words, std::string_view word) {
  const auto found = std::ranges::find(words, word);
  return found == words.end() ? std::nullopt : std::optional(static_cast<double>(found - words.begin()));
}

void add_number(Lattice& lattice, std::size_t begin, std::size_t end, double value, int cost = 0) {
  Mention mention{.kind = Mention::Kind::number, .begin = begin, .end = end, .cost = cost, .number = value};
  if (lattice.word(begin) != "a" && lattice.word(begin) != "half") lattice.mentions.push_back(mention);
  if (end == lattice.tokens.size()) return;
  const Token& next = lattice.tokens[end];
  const auto scale = std::ranges::find(scales, next.lemma, &std::pair<std::string_view, double>::first);
  if (scale == scales.end()) return;
  mention.end = end + 1;
  mention.number *= scale->second;
  // "5m" is metres wherever a column is.
  mention.cost += unit_named(next.lemma) ? 3 : 0;
  lattice.mentions.push_back(mention);
}

void link_digits(Lattice& lattice, std::size_t at) {
  const Token& token = lattice.tokens[at];
  // More digits than a double keeps can only be an id, which the value linker finds.
  if (token.text.size() > 15) return;
  const double value = std::strtod(token.text.c_str(), nullptr);
  if (" st nd rd th "sv.contains(" " + std::string(lattice.word(at + 1)) + " ") && lattice.tokens[at + 1].glued) {
    lattice.mentions.push_back({.kind = Mention::Kind::ordinal, .begin = at, .end = at + 2, .number = value});
  }
  const bool signed_number = token.glued && lattice.word(at - 1) == "-" && !lattice.tokens[at - 1].glued;
  add_number(lattice, signed_number ? at - 1 : at, at + 1, signed_number ? -value : value);
}

void link_word(Lattice& lattice, std::size_t at) {
  const std::string_view word = lattice.word(at);
  if (const auto value = position(small, word)) add_number(lattice, at, at + 1, *value);
  if (const auto ten = position(tens, word)) {
    const double ones = position(std::span(small).first(10), lattice.word(at + 1)).value_or(0);
    add_number(lattice, at, at + (ones > 0 ? 2 : 1), *ten * 10 + 20 + ones);
  }
  if (word == "once" || word == "twice") {
    lattice.mentions.push_back({.kind = Mention::Kind::number,
                                .begin = at,
                                .end = at + 1,
                                .number = word == "once" ? 1.0 : 2.0,
                                .text = "times"});
  }
  if (word == "a") add_number(lattice, at, at + 1, 1);
  if (word == "half" && lattice.word(at + 1) == "a") add_number(lattice, at, at + 2, 0.5);
  if (const auto place = position(ordinals, word)) {
    lattice.mentions.push_back({.kind = Mention::Kind::ordinal, .begin = at, .end = at + 1, .number = *place + 1});
  }
}

void link_unit(Lattice& lattice, std::size_t at) {
  for (std::size_t end = at + 1; end <= std::min(at + 3, lattice.tokens.size()); ++end) {
    const auto unit = unit_named(lattice.lemmas(at, end));
    const bool follows_number =
        at > 0 && (lattice.tokens[at - 1].kind == Token::Kind::number || lattice.word(at - 1) == "/");
    if (!unit || (lattice.word(at).size() == 1 && !follows_number)) continue;
    lattice.mentions.push_back({.kind = Mention::Kind::unit, .begin = at, .end = end, .text = std::string(unit->name)});
  }
}

}  // namespace

void link_numbers(Lattice& lattice) {
  for (std::size_t at = 0; at < lattice.tokens.size(); ++at) {
    if (lattice.tokens[at].kind == Token::Kind::number) link_digits(lattice, at);
    if (lattice.tokens[at].kind != Token::Kind::word) continue;
    link_word(lattice, at);
    link_unit(lattice, at);
  }
}

}  // namespace sleuth::plan
