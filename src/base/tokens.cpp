#include "base/tokens.hpp"

#include <cmath>

namespace sleuth::base {
namespace {

enum class Run { letters, digits, spaces, punctuation, non_ascii };

Run run_of(char c) {
  if (static_cast<unsigned char>(c) >= 0x80) return Run::non_ascii;
  if ((c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z')) return Run::letters;
  if (c >= '0' && c <= '9') return Run::digits;
  return c == ' ' || c == '\n' ? Run::spaces : Run::punctuation;
}

// Byte-pair tokenizers first split text into such runs, so a run's length predicts its cost far better than bytes do.
double tokens_in(Run run, std::string_view text, bool precedes_word) {
  const auto length = static_cast<double>(text.size());
  switch (run) {
    case Run::letters:
      return length <= 5 ? 1.1 : 1.1 + (length - 5) / 7;
    case Run::digits:
      return std::ceil(length / 3);
    case Run::non_ascii:
      return std::ceil(length / 3.5);
    case Run::spaces:
      return text == " " && precedes_word ? 0 : 1;
    case Run::punctuation:
      return text.size() == 1 && precedes_word ? 0.3 : std::ceil(length / 3.5);
  }
  return 0;
}

}  // namespace

std::size_t estimate_tokens(std::string_view text) {
  double tokens = 0;
  while (!text.empty()) {
    const Run run = run_of(text.front());
    std::size_t length = 1;
    while (length < text.size() && run_of(text[length]) == run) ++length;
    tokens += tokens_in(run, text.substr(0, length), length < text.size() && run_of(text[length]) == Run::letters);
    text.remove_prefix(length);
  }
  return static_cast<std::size_t>(std::lround(tokens));
}

}  // namespace sleuth::base
