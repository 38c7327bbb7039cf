#include "ask/wording/figures.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <format>
#include <map>
#include <ranges>
#include <sstream>

#include "ask/words.hpp"
#include "base/text.hpp"

namespace sleuth::ask {
namespace {

using Values = std::map<std::string_view, double>;

const Values& number_words() {
  static const Values words = {
      {"zero", 0},      {"one", 1},       {"two", 2},       {"three", 3},      {"four", 4},     {"five", 5},
      {"six", 6},       {"seven", 7},     {"eight", 8},     {"nine", 9},       {"ten", 10},     {"eleven", 11},
      {"twelve", 12},   {"thirteen", 13}, {"fourteen", 14}, {"fifteen", 15},   {"sixteen", 16}, {"seventeen", 17},
      {"eighteen", 18}, {"nineteen", 19}, {"twenty", 20},   {"thirty", 30},    {"forty", 40},   {"fifty", 50},
      {"sixty", 60},    {"seventy", 70},  {"eighty", 80},   {"ninety", 90},    {"twice", 2},    {"double", 2},
      {"doubled", 2},   {"doubles", 2},   {"doubling", 2},  {"thrice", 3},     {"triple", 3},   {"tripled", 3},
      {"triples", 3},   {"tripling", 3},  {"quadruple", 4}, {"quadrupled", 4}, {"half", 0.5},   {"halved", 0.5}};
  return words;
}

const Values& scale_words() {
  static const Values words = {{"dozen", 12},    {"hundred", 1e2}, {"thousand", 1e3}, {"lakh", 1e5},
                               {"million", 1e6}, {"crore", 1e7},   {"billion", 1e9},  {"trillion", 1e12}};
  return words;
}

double scale_of(std::string_view word) {
  if (word.ends_with('s')) word.remove_suffix(1);
  const auto found = scale_words().find(word);
  return found == scale_words().end() ? 0 : found->second;
}

struct Token {
  std::string text;
  enum class Kind { word, digits, foreign_digits, mark } kind = Kind::mark;
  bool is_glued = false;  // To the token before it.
};

Token::Kind kind_of(char32_t point) {
  if (point >= U'0' && point <= U'9') return Token::Kind::digits;
  const auto category = utf8proc_category(static_cast<utf8proc_int32_t>(point));
  const bool is_han_number = std::u32string_view(U"〇二三四五六七八九十百千万萬億亿").contains(point);
  if ((category >= UTF8PROC_CATEGORY_ND && category <= UTF8PROC_CATEGORY_NO) || is_han_number)
    return Token::Kind::foreign_digits;
  return category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_LO ? Token::Kind::word : Token::Kind::mark;
}

std::vector<Token> tokens_of(std::string_view text) {
  std::u32string points = base::code_points(base::fold(text));
  std::erase_if(points, [](char32_t point) {
    return utf8proc_category(static_cast<utf8proc_int32_t>(point)) == UTF8PROC_CATEGORY_CF;
  });
  const auto digits_at = [&](std::size_t at) {
    return std::min(points.find_first_not_of(U"0123456789", at), points.size()) - at;
  };
  std::vector<Token> tokens;
  bool is_glued = false;
  for (std::size_t i = 0; i < points.size(); ++i) {
    const char32_t point = points[i];
    const bool in_number = is_glued && tokens.back().kind == Token::Kind::digits && !tokens.back().text.contains('.');
    // Indian grouping has pairs before the last three digits.
    const bool groups = point == U',' && (digits_at(i + 1) == 3 ||
                                          (digits_at(i + 1) == 2 && i + 3 < points.size() && points[i + 3] == U','));
    if (in_number && groups) continue;
    const bool is_point = point == U'.' && digits_at(i + 1) > 0 && (in_number || !is_glued);
    const Token::Kind kind = is_point ? Token::Kind::digits : kind_of(point);
    if (point != U' ') {
      if (!is_glued || kind != tokens.back().kind || kind == Token::Kind::mark) tokens.push_back({"", kind, is_glued});
      tokens.back().text += base::utf8({&point, 1});
    }
    is_glued = point != U' ';
  }
  return tokens;
}

class Reader {
 public:
  explicit Reader(std::string_view text) : tokens_(tokens_of(text)) {}

  std::vector<Figure> figures() {
    std::vector<Figure> found;
    for (; at_ < tokens_.size(); ++at_) {
      const Token& token = tokens_[at_];
      std::optional<Figure> figure;
      if (token.kind == Token::Kind::foreign_digits) figure = Figure{.value = std::nan("")};
      if (token.kind == Token::Kind::digits) figure = in_digits();
      if (token.kind == Token::Kind::word) figure = in_words();
      if (!figure) continue;
      for (; scale_of(next()) != 0; ++at_) scale(*figure, scale_of(next()));
      figure->is_percent = among("% percent pct", next());
      found.push_back(*figure);
    }
    return found;
  }

 private:
  [[nodiscard]] std::string_view next(std::size_t ahead = 1) const {
    return at_ + ahead < tokens_.size() ? std::string_view(tokens_[at_ + ahead].text) : "";
  }
  [[nodiscard]] std::string_view before() const {
    const std::size_t back = at_ > 1 && tokens_[at_ - 1].text == "-" ? 2 : 1;
    return at_ >= back ? std::string_view(tokens_[at_ - back].text) : "";
  }
  static void scale(Figure& figure, double factor) {
    figure.value *= factor;
    figure.rounding *= factor;
  }

  std::optional<Figure> in_digits() {
    const Token& token = tokens_[at_];
    if (token.is_glued && among("q1 q2 q3 q4 h1 h2", std::string(before()) + token.text)) return std::nullopt;
    Figure figure;
    std::from_chars(token.text.data(), token.text.data() + token.text.size(), figure.value);
    const auto point = token.text.find('.');
    figure.rounding = 0.5 / std::pow(10, point == std::string::npos ? 0 : token.text.size() - point - 1);
    for (const auto& [suffix, factor] : {std::pair("k", 1e3), {"m", 1e6}, {"b", 1e9}, {"bn", 1e9}}) {
      if (next() == suffix && tokens_[at_ + 1].is_glued) scale(figure, factor);
    }
    return figure;
  }

  std::optional<Figure> in_words() {
    std::string_view word = tokens_[at_].text;
    if (scale_of(word) != 0) return Figure{.value = scale_of(word), .is_word = true};
    const bool is_fraction =
        among("third quarter fifth tenth", word) && before() == "a" && !among("- column table", next());
    if (is_fraction || among("thirds fifths tenths", word)) return Figure{.value = std::nan(""), .is_word = true};
    if (word.ends_with("fold")) word.remove_suffix(4);
    const auto known = number_words().find(word);
    if (known == number_words().end() || is_idiom(word)) return std::nullopt;

    Figure figure{.value = known->second, .is_word = true};
    const std::size_t ahead = next() == "-" ? 2 : 1;
    const auto units = number_words().find(next(ahead));
    if (figure.value >= 20 && units != number_words().end() && units->second >= 1 && units->second < 10) {
      figure.value += units->second;
      at_ += ahead;
    }
    if (among("third thirds quarter quarters fifth tenth", next(ahead)) && next(ahead + 1) == "of")
      figure.value = std::nan("");
    return figure;
  }

  [[nodiscard]] bool is_idiom(std::string_view word) const {
    const std::string_view following = next(next() == "-" ? 2 : 1);
    if (word == "one")
      return among("the each which that this any no every", before()) || among("of per off time way", following);
    if (word == "half") return among("first second last each per", before());
    return word == "double" && following.starts_with("count");
  }

  std::vector<Token> tokens_;
  std::size_t at_ = 0;
};

bool has_near(const std::set<double>& values, double wanted, double distance) {
  const double reach = distance + wanted * 1e-12;
  const auto first = values.lower_bound(wanted - reach);
  return first != values.end() && *first <= wanted + reach;
}

}  // namespace

std::vector<Figure> figures_in(std::string_view text) { return Reader(text).figures(); }

std::optional<std::chrono::sys_days> day_in(const std::string& text) {
  std::istringstream stream(text);
  std::chrono::sys_days day;
  return text.size() >= 10 && stream >> std::chrono::parse("%F", day) ? std::optional(day) : std::nullopt;
}

void Grounds::add(double value) {
  if (std::isfinite(value)) exact_.insert(std::abs(value));
}

void Grounds::add_figures_of(std::string_view text) {
  for (const Figure& figure : figures_in(text)) {
    add(figure.value);
    if (figure.is_percent) add(figure.value / 100);
  }
}

void Grounds::add_computed(double value) { computed_.insert(std::abs(value)); }

void Grounds::add_name(std::string_view name) {
  constexpr std::size_t longest_name = 40;
  const std::string folded = base::fold(name);
  const bool is_only_a_number = folded.find_first_not_of("0123456789.,%$ -+") == std::string::npos;
  if (folded.size() <= longest_name && !is_only_a_number && !figures_in(folded).empty()) names_.insert(folded);
}

bool Grounds::add_date(std::string_view text) {
  const auto day = day_in(text.size() == 7 ? std::string(text) + "-01" : std::string(text));
  if (!day) return false;
  const std::chrono::year_month_day date(*day);
  add(static_cast<int>(date.year()));
  names_.insert(std::format("{:%F}", date));
  names_.insert(std::format("{:%Y-%m}", date));
  const std::string month = base::lower(std::format("{:%b}", date));
  const std::string full_month = base::lower(std::format("{:%B}", date));
  for (const std::string_view ending : {"", "st", "nd", "rd", "th"})
    names_.insert(std::format("{}{} {}", static_cast<unsigned>(date.day()), ending, month));
  for (const std::string& name : {month, full_month})
    names_.insert(std::format("{} {}", name, static_cast<unsigned>(date.day())));
  return true;
}

bool Grounds::cover(const Figure& figure) const {
  if (std::isnan(figure.value)) return false;
  if (has_near(exact_, figure.value, 0) || has_near(computed_, figure.value, figure.rounding)) return true;
  return figure.is_percent &&
         (has_near(exact_, figure.value / 100, 0) || has_near(computed_, figure.value / 100, figure.rounding / 100));
}

bool Grounds::cover(std::string_view text) const {
  std::string rest = base::fold(text);
  const auto is_digit_at = [&](std::size_t at) { return at < rest.size() && rest[at] >= '0' && rest[at] <= '9'; };
  // In reverse, so that "2024-03-01" goes before "2024-03" can leave its "01" behind.
  for (const std::string& name : std::views::reverse(names_)) {
    for (auto at = rest.find(name); at != std::string::npos; at = rest.find(name, at + 1)) {
      const std::size_t end = at + name.size();
      const bool splits_a_number =
          (is_digit_at(at) && is_digit_at(at - 1)) || (is_digit_at(end - 1) && is_digit_at(end));
      if (!splits_a_number) rest.replace(at, name.size(), " ");
    }
  }
  return std::ranges::all_of(figures_in(rest), [&](const Figure& figure) { return cover(figure); });
}

}  // namespace sleuth::ask
