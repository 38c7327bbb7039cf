#include "ask/words.hpp"

#include <algorithm>
#include <span>

#include "base/text.hpp"
#include "card/inflect.hpp"
#include "plan/words/vocabulary.hpp"

namespace sleuth::ask {
namespace {

constexpr std::string_view function_words =
    "a about across after again all also am among an and any are as at be been before being between both but by can "
    "could did do does done during each either ever every for from get give got had has have having he her here his "
    "how "
    "i if in into is it its just let like list me much many more most my no none not of off on one only or other our "
    "out over per please s she should show so some such t tell than that the their them then there these they this "
    "those through to under up us versus vs was we were what whats when where whether which while who whom whose why "
    "will with within without would yes you your";

}  // namespace

Words words_of(std::string_view text) { return base::split(base::snake_case(base::fold(text)), '_'); }

bool is_function_word(std::string_view word) { return among(function_words, word); }

bool same_stem(std::string_view one, std::string_view other) {
  return one == other || card::stem(card::singular(one)) == card::stem(card::singular(other));
}

bool is_slip(std::string_view typed, std::string_view meant) {
  const std::size_t shorter = std::min(typed.size(), meant.size());
  const std::size_t longer = std::max(typed.size(), meant.size());
  const auto has_digit = [](std::string_view text) {
    return text.find_first_of("0123456789") != std::string_view::npos;
  };
  if (shorter < 4 || longer > shorter + 1 || has_digit(typed) || has_digit(meant)) return false;
  if (base::edit_distance(typed, meant) != 1) return false;
  const Words right = words_of(meant);
  return std::ranges::any_of(words_of(typed), [&](const std::string& word) {
    return !std::ranges::contains(right, word) && word.size() > 3 && !card::is_english(word) && !plan::is_place(word) &&
           plan::country_aliases(word).empty();
  });
}

std::string spaced(std::string_view name) { return base::replace_all(name, "_", " "); }

std::string listed(const Words& items) {
  if (items.size() < 2) return base::join(items, "");
  return base::join(std::span(items).first(items.size() - 1), ", ") + " and " + items.back();
}

std::string in_quotes(std::string_view value) { return '"' + base::clip(value, 60) + '"'; }

}  // namespace sleuth::ask
