#include "ask/bound.hpp"

#include <algorithm>
#include <format>

#include "ask/period.hpp"
#include "ask/wording/figures.hpp"
#include "card/inflect.hpp"
#include "plan/words/vocabulary.hpp"

namespace sleuth::ask {
namespace {

using card::ColumnId;
using card::Role;

struct Number {
  double value = 0;
  std::size_t first = 0;  // Its words: "2.5" has two.
  std::size_t end = 0;
};

bool starts_with_a_digit(const std::string& word) { return word[0] >= '0' && word[0] <= '9'; }

std::optional<Number> only_number(const Question& question) {
  const auto is_a_year = [&](double value) { return value >= 1900 && value <= 2100 && names_a_time(question); };
  auto figures = figures_in(question.text);
  std::erase_if(figures, [&](const Figure& figure) { return is_a_year(figure.value); });
  if (figures.size() != 1 || figures[0].is_word || figures[0].is_percent || question.text.contains('-'))
    return std::nullopt;
  const Words& words = question.words;
  const auto first = std::ranges::find_if(words, [&](const std::string& word) {
    return starts_with_a_digit(word) && !is_a_year(engine::to_number(word).value_or(0));
  });
  const auto end = std::find_if_not(first, words.end(), starts_with_a_digit);
  const bool is_in_a_value = first == words.end() || std::ranges::any_of(question.values, [&](const NamedValue& named) {
                               return std::ranges::contains(words_of(named.phrase), *first);
                             });
  if (is_in_a_value) return std::nullopt;
  return Number{figures[0].value, static_cast<std::size_t>(first - words.begin()),
                static_cast<std::size_t>(end - words.begin())};
}

/// The sign, and how many words before the number say it.
std::pair<std::string_view, std::size_t> sign_before(const Words& words, const Number& number) {
  const auto back = [&](std::size_t steps) { return number.first >= steps ? words[number.first - steps] : ""; };
  const Words rest(words.begin() + static_cast<std::ptrdiff_t>(number.end), words.end());
  if (any_among("or_more or_above or_over or_higher or_older or_longer and_over and_above", rest)) return {">=", 0};
  if (any_among("or_less or_fewer or_below or_under or_lower or_younger or_shorter and_under", rest)) return {"<=", 0};
  if (among("no not", back(3)) || among("no not", back(2))) return {"", 0};
  if (back(2) == "at" && among("least most", back(1))) return {back(1) == "least" ? ">=" : "<=", 2};
  if (among("over above exceeding", back(1))) return {">", 1};
  if (among("under below", back(1))) return {"<", 1};
  if (back(1) != "than") return {is_function_word(back(1)) && !among("many with of", back(1)) ? "" : "=", 0};
  if (among("more greater higher longer older larger bigger heavier", back(2))) return {">", 2};
  return {among("less fewer lower shorter younger smaller lighter", back(2)) ? "<" : "", 2};
}

std::optional<ColumnId> numbers_named(const Reading& reading, std::size_t position) {
  if (position >= reading.mentions.size() || !reading.mentions[position].tables.empty()) return std::nullopt;
  const Mention& mention = reading.mentions[position];
  const auto column = mention.named.size() == 1 || !plan::unit_named(card::singular(mention.word))
                          ? reading.named_as(&mention, {Role::measure, Role::category})
                          : std::nullopt;
  return column && column_at(reading.inquiry.dataset, *column).type.is_number() ? column : std::nullopt;
}

}  // namespace

std::optional<plan::Unit> unit_of(const Reading& reading, ColumnId column) {
  for (const std::string& word : words_of(column_at(reading.inquiry.dataset, column).name)) {
    if (auto unit = plan::unit_named(card::singular(word))) return unit;
  }
  return std::nullopt;
}

std::optional<engine::Piece> bound_in(const Reading& reading) {
  const auto number = only_number(reading.question);
  if (!number || reading.says("top bottom first last between in_total times")) return std::nullopt;
  const Words& words = reading.question.words;
  const auto [sign, sign_size] = sign_before(words, *number);
  auto column = numbers_named(reading, number->end);
  for (std::size_t back = 1; !column && back <= (sign == "=" ? 1 : 2) && back + sign_size <= number->first; ++back)
    column = numbers_named(reading, number->first - sign_size - back);
  if (!column || sign.empty()) return std::nullopt;

  std::string bound = std::format("{}", number->value);
  if (number->value >= 1e5) bound = std::format("{:.0f}", number->value);
  const auto said = number->end < words.size() ? plan::unit_named(card::singular(words[number->end])) : std::nullopt;
  const auto own = unit_of(reading, *column);
  if (said && own && said->dimension == own->dimension && said->size != own->size)
    bound = reading.inquiry.dataset.dialect()(engine::phrase::quotient, std::format("{} * {}", bound, said->size),
                                              own->size);
  return engine::Piece{std::format("{} {} {}", reading.name(*column), sign, bound), {*column}};
}

}  // namespace sleuth::ask
