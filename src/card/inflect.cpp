#include "card/inflect.hpp"

#include <algorithm>
#include <array>
#include <format>
#include <utility>

#include "embedded/dictionary.hpp"

namespace sleuth::card {
namespace {

using namespace std::string_view_literals;

constexpr std::array<std::pair<std::string_view, std::string_view>, 21> irregular{{
    {"leaf", "leaves"},         {"half", "halves"},       {"loaf", "loaves"},   {"knife", "knives"},
    {"person", "people"},       {"man", "men"},           {"woman", "women"},   {"child", "children"},
    {"foot", "feet"},           {"mouse", "mice"},        {"life", "lives"},    {"shelf", "shelves"},
    {"diagnosis", "diagnoses"}, {"analysis", "analyses"}, {"index", "indices"}, {"quiz", "quizzes"},
    {"series", "series"},       {"species", "species"},   {"news", "news"},     {"sku", "skus"},
    {"staff", "staff"},
}};

constexpr std::array<std::pair<std::string_view, std::string_view>, 17> irregular_pasts{{
    {"sown", "sow"},
    {"written", "write"},
    {"taken", "take"},
    {"paid", "pay"},
    {"sold", "sell"},
    {"spent", "spend"},
    {"bought", "buy"},
    {"won", "win"},
    {"lost", "lose"},
    {"taught", "teach"},
    {"built", "build"},
    {"sent", "send"},
    {"lent", "lend"},
    {"driven", "drive"},
    {"drove", "drive"},
    {"flown", "fly"},
    {"held", "hold"},
}};

// The dictionary's lines are in order. Each is a word, and after a slash a letter for each affix that it takes.
bool is_listed(std::string_view word, std::string_view flags = {}) {
  const std::string_view all = embedded::dictionary;
  const auto line_at = [&](std::size_t begin) { return all.substr(begin, all.find('\n', begin) - begin); };
  const auto word_of = [](std::string_view line) { return line.substr(0, line.find('/')); };
  std::size_t low = 0;
  for (std::size_t high = all.size(); low < high;) {
    const std::size_t begin = all.substr(0, (low + high) / 2).rfind('\n') + 1;
    const std::string_view line = line_at(begin);
    if (word_of(line) < word) {
      low = begin + line.size() + 1;
    } else {
      high = begin;
    }
  }
  for (; low < all.size() && word_of(line_at(low)) == word; low += line_at(low).size() + 1) {
    const std::string_view own = line_at(low).substr(word.size());
    if (std::ranges::all_of(flags, [&](char flag) { return own.contains(flag); })) return true;
  }
  return false;
}

struct Affix {
  std::string_view text;
  char flag;
};

constexpr std::array<Affix, 14> suffixes{{{"ed", 'd'},
                                          {"ing", 'g'},
                                          {"ing", 'j'},
                                          {"er", 'r'},
                                          {"er", 'z'},
                                          {"est", 't'},
                                          {"ly", 'y'},
                                          {"ment", 'l'},
                                          {"ion", 'n'},
                                          {"ion", 'x'},
                                          {"ication", 'n'},
                                          {"ness", 'p'},
                                          {"able", 'b'},
                                          {"ive", 'v'}}};
constexpr std::array<Affix, 7> prefixes{
    {{"re", 'a'}, {"in", 'i'}, {"un", 'u'}, {"de", 'c'}, {"dis", 'e'}, {"con", 'f'}, {"pro", 'k'}}};

bool is_form(std::string_view word, const std::string& flags) {
  return is_listed(word, flags) || std::ranges::any_of(suffixes, [&](const Affix& suffix) {
           if (!word.ends_with(suffix.text) || word.size() < suffix.text.size() + 2) return false;
           const std::string root(word.substr(0, word.size() - suffix.text.size()));
           const std::string with_y = root.back() == 'i' ? root.substr(0, root.size() - 1) + "y" : root + "y";
           return std::ranges::any_of(std::array{root, root + "e", with_y},
                                      [&](const std::string& base) { return is_listed(base, flags + suffix.flag); });
         });
}

}  // namespace

std::string singular(std::string_view word) {
  for (const auto& [one, many] : irregular) {
    if (word == many) return std::string(one);
  }
  const auto without = [&](std::size_t count) { return std::string(word.substr(0, word.size() - count)); };
  if (word == "ids" || word == "ins") return without(1);
  if (word.size() < 4 || !word.ends_with('s') || word.ends_with("ss") || word.ends_with("us") ||
      word.ends_with("sis")) {
    return std::string(word);
  }
  if (word.ends_with("ies") && (is_listed(without(3) + "y") || !is_listed(without(1)))) return without(3) + "y";
  constexpr std::array hissing{"sses"sv, "xes"sv, "ches"sv, "shes"sv, "uses"sv, "oes"sv};
  const bool takes_es = std::ranges::any_of(hissing, [&](std::string_view ending) { return word.ends_with(ending); });
  return takes_es && !is_listed(without(1)) ? without(2) : without(1);
}

std::string plural(std::string_view phrase) {
  const std::size_t start = phrase.rfind(' ') + 1;
  const std::string_view word = phrase.substr(start);
  const std::string head(phrase.substr(0, start));
  for (const auto& [one, many] : irregular) {
    if (word == one) return head + std::string(many);
  }
  if (word.size() < 2 || singular(word) != word) return std::string(phrase);
  if (word.ends_with('y') && !"aeiou"sv.contains(word[word.size() - 2])) {
    return std::string(phrase.substr(0, phrase.size() - 1)) + "ies";
  }
  const bool hisses = word.ends_with('s') || word.ends_with('x') || word.ends_with("ch") || word.ends_with("sh");
  return std::string(phrase) + (hisses ? "es" : "s");
}

std::string stem(std::string_view word) {
  constexpr std::array endings{"ication"sv, "ation"sv, "ating"sv, "ated"sv, "ment"sv, "ance"sv, "ence"sv,
                               "ing"sv,     "ion"sv,   "ure"sv,   "ate"sv,  "ed"sv,   "al"sv};
  std::string root(word);
  const auto strip = [&](std::string_view suffix) {
    const std::size_t least = suffix == "ed" || suffix == "ing" ? 3 : 4;
    if (!root.ends_with(suffix) || root.size() < suffix.size() + least) return false;
    root.resize(root.size() - suffix.size());
    return true;
  };
  if (word == "aged") return "age";
  for (const auto& [past, present] : irregular_pasts) {
    if (word == past) root = present;
  }
  for (const std::string_view suffix : endings) {
    if (strip(suffix)) break;
  }
  if (root.size() > 3 && "eyi"sv.contains(root.back())) root.pop_back();
  if ((strip("er") || strip("or")) && root.back() == 'i') root.pop_back();
  if (root.size() > 3 && root.back() == root[root.size() - 2]) root.pop_back();
  return root;
}

bool trusts_stem(std::string_view one, std::string_view other, std::string_view shared) {
  return shared.size() >= 5 || std::format("{}y", other) == one || std::format("{}ing", one) == other ||
         std::format("{}ing", other) == one || is_past(one) || is_past(other) ||
         (shared.size() == 4 && one.ends_with("ing")) || (shared.size() == 4 && other.ends_with("ing"));
}

bool is_past(std::string_view word) {
  return (word.size() > 3 && word.ends_with("ed") && !word.ends_with("eed")) ||
         std::ranges::contains(irregular_pasts, word, &std::pair<std::string_view, std::string_view>::first);
}

bool is_english(std::string_view word) {
  const std::string one = singular(word);
  return is_listed(word) || is_form(one, "") || std::ranges::any_of(prefixes, [&](const Affix& prefix) {
           return one.starts_with(prefix.text) &&
                  is_form(std::string_view(one).substr(prefix.text.size()), {prefix.flag});
         });
}

}  // namespace sleuth::card
