#include "ask/question.hpp"

#include <algorithm>
#include <ranges>
#include <span>

#include "ask/period.hpp"
#include "base/text.hpp"
#include "card/values.hpp"

namespace sleuth::ask {
namespace {

constexpr std::size_t longest_phrase = 6;
constexpr std::size_t most_words = 120;
constexpr std::size_t most_named_values = 20;

struct Phrase {
  std::string typed;
  std::string sought;
  std::size_t first = 0;  // Its words' positions in the question.
  std::size_t last = 0;
};

std::string without_punctuation(std::string_view text) {
  constexpr std::string_view marks = "\"'`()[]?!.,;:";
  const std::string plain = base::replace_all(base::replace_all(base::replace_all(text, "’", "'"), "“", ""), "”", "");
  const auto first = plain.find_first_not_of(marks);
  return first == std::string::npos ? "" : plain.substr(first, plain.find_last_not_of(marks) - first + 1);
}

// "IT" is a department, but "it" is not.
bool could_name_a_value(const std::string& phrase) {
  const Words words = words_of(phrase);
  if (phrase.find_first_not_of("0123456789.,") == std::string::npos && phrase.size() < 4) return false;
  const bool is_capitals =
      phrase.size() > 1 && std::ranges::all_of(phrase, [](char c) { return c >= 'A' && c <= 'Z'; });
  return is_capitals || !std::ranges::all_of(words, is_function_word);
}

Words forms_of(const std::string& typed, const std::string& bare) {
  Words forms{bare};
  if (typed != bare) forms.push_back(typed);  // "Acme Inc."
  const std::string lower = base::lower(bare);
  for (const auto& [ending, singular] : {std::pair("'s", ""), {"s", ""}, {"es", ""}, {"ies", "y"}}) {
    const std::size_t size = std::string_view(ending).size();
    if (lower.size() > size + 2 && lower.ends_with(ending))
      forms.push_back(lower.substr(0, lower.size() - size) + singular);
  }
  if (lower.size() > 6 && lower.ends_with("ing"))
    forms.push_back(lower.substr(0, lower.size() - (lower[lower.size() - 4] == lower[lower.size() - 5] ? 4 : 3)));
  if (lower.size() > 2) forms.push_back(lower + "s");
  if (lower.contains(' ')) forms.push_back(base::replace_all(lower, " ", "-"));
  if (lower.contains(' ')) forms.push_back(base::replace_all(lower, " ", "_"));
  if (lower.contains('-')) forms.push_back(base::replace_all(lower, "-", " "));
  return forms;
}

// "Denial rate" is the share that is Denied.
Words outcomes_of(const std::string& noun) {
  Words outcomes{noun == "win" ? "won" : noun + (noun.ends_with('e') ? "d" : "ed")};
  for (const std::string_view ending : {"ation", "ion", "al"}) {
    if (noun.ends_with(ending)) outcomes.push_back(noun.substr(0, noun.size() - ending.size()) + "ed");
  }
  return outcomes;
}

std::vector<Phrase> phrases_of(const std::string& text) {
  Words tokens = base::split(base::replace_all(text, "\n", " "), ' ');
  std::erase(tokens, "");
  tokens.resize(std::min(tokens.size(), most_words));
  std::vector<Phrase> phrases;
  for (std::size_t first = 0; first < tokens.size(); ++first) {
    for (std::size_t size = 1; size <= longest_phrase && first + size <= tokens.size(); ++size) {
      const std::string typed = base::join(std::span(tokens).subspan(first, size), " ");
      const std::string bare = without_punctuation(typed);
      if (!could_name_a_value(bare)) continue;
      Words forms = forms_of(typed, bare);
      if (first + size < tokens.size() && base::lower(without_punctuation(tokens[first + size])) == "rate")
        forms.append_range(outcomes_of(base::lower(bare)));
      for (std::string& form : forms) phrases.push_back({bare, std::move(form), first, first + size - 1});
    }
  }
  return phrases;
}

using Found = std::vector<std::pair<const Phrase*, NamedValue>>;

// "Paid" in "total paid amount", or in "paid in May" where there is a paid date.
bool is_part_of_a_name(const std::string& phrase, const Question& question, const std::vector<table::Table>& tables) {
  const auto is_in = [&](const std::string& name) { return Question(name).has_all(phrase) && question.has_all(name); };
  const auto is_in_column = [&](const table::Column& column) {
    return is_in(column.name) ||
           (column.type.is_dated() && names_a_time(question) && Question(column.name).has_all(phrase));
  };
  return std::ranges::any_of(tables, [&](const table::Table& table) {
    return is_in(table.name) || std::ranges::any_of(table.columns, is_in_column);
  });
}

void add_slips(const std::vector<Phrase>& phrases, const std::vector<table::Table>& tables, Found& found) {
  std::vector<std::pair<const Phrase*, std::string>> open;
  for (const Phrase& phrase : phrases) {
    const bool is_matched = std::ranges::any_of(found, [&](const auto& match) {
      return match.first->first <= phrase.first && phrase.last <= match.first->last;
    });
    if (phrase.sought == phrase.typed && !is_matched) open.emplace_back(&phrase, base::fold(phrase.typed));
  }
  for (const auto& [t, table] : std::views::enumerate(tables)) {
    for (const auto& [c, column] : std::views::enumerate(table.columns)) {
      // What looks like a slip may be a value that the sample lacks.
      if (column.type.kind != table::Kind::text || column.stats.from_sample) continue;
      for (const table::ValueCount& entry : column.stats.values) {
        const std::string folded = base::fold(entry.value);
        for (const auto& [phrase, typed] : open) {
          if (!is_slip(typed, folded)) continue;
          const card::ColumnId origin{static_cast<std::size_t>(t), static_cast<std::size_t>(c)};
          found.emplace_back(phrase, NamedValue{phrase->typed, origin, entry.value, true});
        }
      }
    }
  }
}

}  // namespace

bool Question::has(std::string_view word) const {
  return std::ranges::any_of(words, [&](const std::string& own) { return same_stem(own, word); });
}

bool Question::has_all(std::string_view phrase) const {
  const Words wanted = words_of(phrase);
  return !wanted.empty() && std::ranges::all_of(wanted, [&](const std::string& word) { return has(word); });
}

bool Question::has_any(std::string_view phrase) const {
  return std::ranges::any_of(words_of(phrase),
                             [&](const std::string& word) { return !is_function_word(word) && has(word); });
}

std::vector<NamedValue> named_values(const Question& question, const card::Dataset& dataset,
                                     const std::stop_token& stop) {
  const std::vector<Phrase> phrases = phrases_of(question.text);
  Words sought;
  for (const Phrase& phrase : phrases) sought.push_back(phrase.sought);
  Found found;
  for (card::ValueMatch& match : card::find_values(dataset.sample(stop), sought, stop)) {
    const Phrase& phrase = phrases[match.phrase];
    found.emplace_back(&phrase, NamedValue{phrase.typed, match.column, std::move(match.value)});
  }
  add_slips(phrases, dataset.profiled_tables(), found);

  std::vector<NamedValue> values;
  for (const auto& [phrase, named] : found) {
    // "York" names nothing within "New York".
    const bool is_within_another = std::ranges::any_of(found, [&](const auto& other) {
      return other.first->first <= phrase->first && phrase->last <= other.first->last &&
             other.first->last - other.first->first > phrase->last - phrase->first;
    });
    const bool is_repeat = std::ranges::any_of(
        values, [&](const NamedValue& kept) { return kept.column == named.column && kept.value == named.value; });
    if (!is_within_another && !is_repeat && values.size() < most_named_values) {
      values.push_back(named);
      values.back().is_also_a_name = is_part_of_a_name(named.phrase, question, dataset.tables());
    }
  }
  return values;
}

}  // namespace sleuth::ask
