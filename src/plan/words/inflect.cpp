#include "plan/words/inflect.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "embedded/plan_dictionary.hpp"

namespace sleuth::plan {
namespace {

using namespace std::string_view_literals;

constexpr std::array<std::pair<std::string_view, std::string_view>, 16> irregular{{
    {"person", "people"},
    {"man", "men"},
    {"woman", "women"},
    {"child", "children"},
    {"foot", "feet"},
    {"mouse", "mice"},
    {"life", "lives"},
    {"shelf", "shelves"},
    {"diagnosis", "diagnoses"},
    {"analysis", "analyses"},
    {"index", "indices"},
    {"quiz", "quizzes"},
    {"series", "series"},
    {"species", "species"},
    {"news", "news"},
    {"sku", "skus"},
}};

// The dictionary has one word to a line, in order.
bool is_listed(std::string_view word) {
  std::string_view rest = embedded::plan_dictionary;
  while (!rest.empty()) {
    const std::size_t begin = rest.substr(0, rest.size() / 2).rfind('\n') + 1;
    const std::size_t end = std::min(rest.find('\n', begin), rest.size());
    const std::string_view line = rest.substr(begin, end - begin);
    if (line == word) return true;
    rest = word < line ? rest.substr(0, begin) : rest.substr(std::min(end + 1, rest.size()));
  }
  return false;
}

bool is_suffixed(std::string_view word) {
  if (is_listed(word)) return true;
  constexpr std::array suffixes{"ed"sv,  "ing"sv,  "er"sv,   "est"sv, "ly"sv,   "ment"sv,
                                "ion"sv, "ness"sv, "able"sv, "ive"sv, "ication"sv};
  return std::ranges::any_of(suffixes, [&](std::string_view suffix) {
    if (!word.ends_with(suffix) || word.size() < suffix.size() + 2) return false;
    const std::string root(word.substr(0, word.size() - suffix.size()));
    const std::string shorter = root.substr(0, root.size() - 1);
    if (root.back() == 'i' && is_listed(shorter + "y")) return true;
    if (suffix == "ication") return is_listed(root + "y");
    return is_listed(root) || is_listed(root + "e");
  });
}

}  // namespace

std::string singular(std::string_view word) {
  for (const auto& [one, many] : irregular) {
    if (word == many) return std::string(one);
  }
  const auto without = [&](std::size_t count) { return std::string(word.substr(0, word.size() - count)); };
  if (word == "ids") return "id";
  if (word.size() < 4 || !word.ends_with('s') || word.ends_with("ss") || word.ends_with("us") || word.ends_with("sis")) {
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
  constexpr std::array suffixes{"ication"sv, "ation"sv, "ating"sv, "ated"sv, "ment"sv, "ance"sv, "ence"sv, "ing"sv,
                                "ion"sv,     "ure"sv,   "ate"sv,   "ed"sv,   "al"sv};
  std::string root(word);
  const auto strip = [&](std::string_view suffix) {
    const std::size_t least = suffix == "ed" || suffix == "ing" ? 3 : 4;
    if (!root.ends_with(suffix) || root.size() < suffix.size() + least) return false;
    root.resize(root.size() - suffix.size());
    return true;
  };
  if (word == "aged") return "age";
  for (const std::string_view suffix : suffixes) {
    if (strip(suffix)) break;
  }
  if (root.size() > 3 && "eyi"sv.contains(root.back())) root.pop_back();
  if (!strip("er")) strip("or");
  if (root.size() > 3 && root.back() == root[root.size() - 2]) root.pop_back();
  return root;
}

bool trusts_stem(std::string_view one, std::string_view other, std::string_view shared) {
  return shared.size() >= 5 || is_past(one) || is_past(other) || (shared.size() == 4 && one.ends_with("ing")) ||
         (shared.size() == 4 && other.ends_with("ing"));
}

bool is_past(std::string_view word) { return word.size() > 3 && word.ends_with("ed") && !word.ends_with("eed"); }

bool is_english(std::string_view word) {
  const std::string one = singular(word);
  if (is_listed(word) || is_suffixed(one)) return true;
  constexpr std::array prefixes{"un"sv, "re"sv, "in"sv, "de"sv, "dis"sv, "con"sv, "pro"sv, "non"sv, "pre"sv};
  return std::ranges::any_of(prefixes, [&](std::string_view prefix) {
    return one.starts_with(prefix) && one.size() >= prefix.size() + 3 && is_suffixed(one.substr(prefix.size()));
  });
}

}  // namespace sleuth::plan
