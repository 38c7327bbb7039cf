#include "plan/words/vocabulary.hpp"

#include <algorithm>
#include <charconv>
#include <stdexcept>
#include <unordered_map>

#include "base/text.hpp"
#include "embedded/plan_abbreviations.hpp"
#include "embedded/plan_adjectives.hpp"
#include "embedded/plan_aliases.hpp"
#include "embedded/plan_countries.hpp"
#include "embedded/plan_cues.hpp"
#include "embedded/plan_opposites.hpp"
#include "embedded/plan_places.hpp"
#include "embedded/plan_synonyms.hpp"
#include "embedded/plan_units.hpp"

#define SLEUTH_QUOTED(...) #__VA_ARGS__
#define SLEUTH_NAMES(...) SLEUTH_QUOTED(__VA_ARGS__)

namespace sleuth::plan {
namespace {

using Wordings = std::vector<std::string_view>;
using Relation = std::unordered_map<std::string_view, Wordings>;

Wordings pieces(std::string_view text, std::string_view separator) {
  Wordings found;
  while (!text.empty()) {
    const std::size_t end = std::min(text.find(separator), text.size());
    if (const std::string_view piece = base::trim(text.substr(0, end)); !piece.empty()) found.push_back(piece);
    text.remove_prefix(std::min(end + separator.size(), text.size()));
  }
  return found;
}

// A line is "a, b, c" or "a, b: c, d"; one that starts with "# " is a comment.
struct Line {
  Wordings left;
  Wordings right;
};

std::vector<Line> lines(std::string_view file) {
  std::vector<Line> found;
  for (const std::string_view line : pieces(file, "\n")) {
    if (line.starts_with("# ")) continue;
    const std::size_t colon = std::min(line.find(": "), line.size());
    found.push_back({pieces(line.substr(0, colon), ", "), pieces(line.substr(std::min(colon + 1, line.size())), ", ")});
  }
  return found;
}

// Each phrase on the left leads to those on the right or, with no right side, to its neighbours.
Relation relation(std::string_view file) {
  Relation made;
  for (const Line& line : lines(file)) {
    for (const std::string_view phrase : line.left) {
      Wordings& targets = made[phrase];
      for (const std::string_view target : line.right.empty() ? line.left : line.right) {
        if (target != phrase) targets.push_back(target);
      }
    }
  }
  return made;
}

std::span<const std::string_view> related(const Relation& relation, std::string_view phrase) {
  const auto found = relation.find(phrase);
  return found == relation.end() ? std::span<const std::string_view>() : found->second;
}

struct CueTable {
  std::unordered_map<std::string_view, Cues> by_phrase;
  std::vector<Wordings> by_cue;
};

CueTable read_cues() {
  Wordings names = pieces(SLEUTH_NAMES(SLEUTH_CUES), ",");
  for (std::string_view& name : names) name.remove_suffix(name.ends_with('_') ? 1 : 0);
  CueTable table{.by_cue = std::vector<Wordings>(names.size())};
  for (const Line& line : lines(embedded::plan_cues)) {
    const auto index = static_cast<std::size_t>(std::ranges::find(names, line.left.front()) - names.begin());
    if (index == names.size()) throw std::logic_error("cues.txt names no such cue: " + std::string(line.left.front()));
    for (const std::string_view phrase : line.right) {
      table.by_phrase[phrase].add(static_cast<Cue>(index));
      table.by_cue[index].push_back(phrase);
    }
  }
  return table;
}

const CueTable& cue_table() {
  static const CueTable table = read_cues();
  return table;
}

const Relation& synonym_table() {
  static const Relation table = relation(embedded::plan_synonyms);
  return table;
}

const Relation& place_table() {
  static const Relation table = relation(embedded::plan_places);
  return table;
}

const std::vector<Line>& adjective_lines() {
  static const std::vector<Line> table = lines(embedded::plan_adjectives);
  return table;
}

}  // namespace

Cues cues_of(std::string_view phrase) {
  const auto found = cue_table().by_phrase.find(phrase);
  return found == cue_table().by_phrase.end() ? Cues() : found->second;
}

bool is_grammatical(std::string_view phrase) { return is_a(phrase, cue_range(Cue::filler, last_part)); }

std::span<const std::string_view> wordings(Cue cue) { return cue_table().by_cue[static_cast<std::size_t>(cue)]; }

std::span<const std::string_view> synonyms(std::string_view phrase) { return related(synonym_table(), phrase); }

std::span<const std::string_view> opposites(std::string_view word) {
  static const Relation table = relation(embedded::plan_opposites);
  return related(table, word);
}

std::span<const std::string_view> expansions(std::string_view word) {
  static const Relation table = relation(embedded::plan_abbreviations);
  return related(table, word);
}

std::span<const std::string_view> aliases(std::string_view phrase) {
  static const Relation table = relation(embedded::plan_aliases);
  const auto found = related(table, phrase);
  return found.empty() ? related(place_table(), phrase) : found;
}

bool is_place(std::string_view phrase) { return place_table().contains(phrase) || !country_aliases(phrase).empty(); }

std::span<const std::string_view> country_aliases(std::string_view phrase) {
  static const Relation table = relation(embedded::plan_countries);
  return related(table, phrase);
}

std::optional<Adjective> adjective(std::string_view phrase) {
  for (const Line& line : adjective_lines()) {
    if (!std::ranges::contains(line.left, phrase)) continue;
    const bool superlative = phrase.ends_with("est") || phrase.starts_with("best");
    const bool comparative = phrase.ends_with("er") && line.left.size() > 1;
    Adjective found{.form = superlative   ? Adjective::Form::superlative
                            : comparative ? Adjective::Form::comparative
                                          : Adjective::Form::plain};
    for (const std::string_view scale : line.right) found.scales.push_back({scale.substr(1), scale.front() == '+'});
    return found;
  }
  return std::nullopt;
}

std::optional<Unit> unit_named(std::string_view word) {
  static const std::vector<Line> table = lines(embedded::plan_units);
  for (const Line& line : table) {
    if (!std::ranges::contains(line.left, word)) continue;
    Unit unit{.name = line.left.front(), .dimension = line.right.front()};
    std::from_chars(line.right.back().begin(), line.right.back().end(), unit.size);
    return unit;
  }
  return std::nullopt;
}

std::vector<std::string_view> general_words() {
  Wordings words;
  for (const auto& entry : cue_table().by_phrase) words.append_range(pieces(entry.first, " "));
  for (const auto& entry : synonym_table()) words.append_range(pieces(entry.first, " "));
  for (const Line& line : adjective_lines()) words.append_range(line.left);
  return words;
}

}  // namespace sleuth::plan
