#include "plan/words/tokens.hpp"

#include <algorithm>
#include <array>
#include <cctype>

#include "base/text.hpp"
#include "card/inflect.hpp"
#include "card/roles.hpp"

namespace sleuth::plan {
namespace {

using namespace std::string_view_literals;

constexpr std::array quote_marks{"\""sv, "'"sv, "`"sv, "“"sv, "”"sv, "‘"sv, "’"sv};
constexpr std::array wide_symbols{">="sv, "<="sv, "!="sv, "<>"sv, "=="sv, "≥"sv, "≤"sv, "€"sv,     "£"sv,
                                  "₹"sv,  "¥"sv,  "–"sv,  "—"sv,  "×"sv,  "…"sv, "°"sv, "\u00a0"sv};

class Scanner {
 public:
  explicit Scanner(std::string_view text) : text_(text) {}

  std::vector<Token> run() {
    while (at_ < text_.size()) {
      if (const std::size_t size = match(quote_marks, at_); size > 0) {
        quote_mark(size);
      } else if (digit(at_) || (text_[at_] == '.' && digit(at_ + 1) && !follows_word())) {
        number();
      } else if (letter(at_)) {
        word();
      } else {
        symbol();
      }
    }
    // A mark that was never closed quotes nothing.
    for (Token& token : tokens_) token.quote = open_ && token.quote == quotes_ ? 0 : token.quote;
    return std::move(tokens_);
  }

 private:
  [[nodiscard]] std::size_t match(std::span<const std::string_view> marks, std::size_t at) const {
    const auto found = std::ranges::find_if(marks, [&](auto mark) { return text_.substr(at).starts_with(mark); });
    return found == marks.end() ? 0 : found->size();
  }
  [[nodiscard]] int byte(std::size_t at) const { return at < text_.size() ? static_cast<unsigned char>(text_[at]) : 0; }
  [[nodiscard]] bool digit(std::size_t at) const { return std::isdigit(byte(at)) != 0; }
  [[nodiscard]] bool letter(std::size_t at) const {
    if (byte(at) < 0x80) return std::isalpha(byte(at)) != 0;
    return match(quote_marks, at) == 0 && match(wide_symbols, at) == 0;
  }
  [[nodiscard]] bool touches_last() const { return !tokens_.empty() && tokens_.back().end == at_; }
  [[nodiscard]] bool follows_word() const { return touches_last() && tokens_.back().kind != Token::Kind::symbol; }

  Token& push(Token::Kind kind, std::string text, std::size_t end) {
    Token token{.kind = kind, .text = text, .lemma = std::move(text), .begin = at_, .end = end};
    token.glued = touches_last();
    token.quote = open_ ? quotes_ : 0;
    at_ = end;
    return tokens_.emplace_back(std::move(token));
  }

  void quote_mark(std::size_t size) {
    std::size_t end = at_ + size;
    if (!follows_word() || !letter(end)) {
      const bool opens = !open_ && !follows_word();
      quotes_ += opens ? 1 : 0;
      open_ = opens;
      at_ = end;
      return;
    }
    while (letter(end)) ++end;
    const std::string ending = base::fold(text_.substr(at_ + size, end - at_ - size));
    if (ending == "t" && tokens_.back().text.ends_with('n')) {
      tokens_.back().text.pop_back();
      tokens_.back().lemma = tokens_.back().text;
      push(Token::Kind::word, "not", end);
    } else if (" s re ve d ll m "sv.contains(" " + ending + " ")) {
      at_ = tokens_.back().end = end;
    } else {
      at_ += size;
    }
  }

  // Thousands, and the pairs of "1,20,000", but not the list "1,2".
  [[nodiscard]] bool groups_digits(std::size_t at) const {
    if (byte(at) != ',' || !digit(at + 1) || !digit(at + 2)) return false;
    return digit(at + 3) ? !digit(at + 4) : groups_digits(at + 3);
  }

  void number() {
    std::string digits;
    std::size_t end = at_;
    for (;; ++end) {
      if (digit(end) || (byte(end) == '.' && digit(end + 1) && !digits.contains('.'))) {
        digits += text_[end];
      } else if (digits.size() > 18 || !groups_digits(end)) {
        break;
      }
    }
    push(Token::Kind::number, digits, end);
  }

  void word() {
    std::size_t end = at_ + 1;
    // "unitPrice" is two words, as it is in a header.
    const auto humps = [&] {
      return std::islower(byte(end - 1)) != 0 && std::isupper(byte(end)) != 0 && !card::is_within_symbol(text_, end);
    };
    while (letter(end) && !humps()) ++end;
    const std::string_view written = text_.substr(at_, end - at_);
    Token& token = push(Token::Kind::word, base::fold(written), end);
    token.lemma = card::singular(token.text);
    token.capital = std::isupper(byte(token.begin)) != 0;
    token.shouted = token.capital && std::ranges::none_of(written, [](char c) { return c >= 'a' && c <= 'z'; });
  }

  void symbol() {
    const std::size_t size = std::max<std::size_t>(match(wide_symbols, at_), 1);
    const std::string_view mark = text_.substr(at_, size);
    const bool between_numbers = follows_word() && tokens_.back().kind == Token::Kind::number && digit(at_ + size);
    const bool joins = mark == "-" && follows_word() && (letter(at_ + 1) || digit(at_ + 1)) && !between_numbers;
    if (joins || byte(at_) <= ' ' || mark == "_" || mark == "\u00a0" || mark == "°") {
      at_ += size;
    } else {
      push(Token::Kind::symbol, mark == "–" ? "-" : std::string(mark), at_ + size);
    }
  }

  std::string_view text_;
  std::size_t at_ = 0;
  std::vector<Token> tokens_;
  int quotes_ = 0;
  bool open_ = false;
};

}  // namespace

std::vector<Token> tokenize(std::string_view text) { return Scanner(text).run(); }

std::string phrase_key(std::span<const Token> tokens) {
  std::string key;
  for (const Token& token : tokens) {
    const bool dash = token.text == "-" && !token.glued;
    if (token.kind == Token::Kind::symbol && (dash || ",.()/:!?"sv.contains(token.text))) continue;
    if (!key.empty()) key += ' ';
    key += token.text == "&" ? "and" : token.lemma;
  }
  return key;
}

}  // namespace sleuth::plan
