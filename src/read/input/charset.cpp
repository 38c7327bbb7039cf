#include "read/input/charset.hpp"

#include <uchardet/uchardet.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdint>
#include <format>
#include <memory>

#include "base/error.hpp"
#include "base/text.hpp"
#include "infer/words.hpp"

namespace sleuth::read {
namespace {

std::string uchardet_guess(std::string_view lines) {
  const std::unique_ptr<uchardet, void (*)(uchardet_t)> detector(uchardet_new(), uchardet_delete);
  uchardet_handle_data(detector.get(), lines.data(), lines.size());
  uchardet_data_end(detector.get());
  const std::string name = uchardet_get_charset(detector.get());
  return name == "SHIFT_JIS" ? "CP932" : name == "EUC-KR" ? "CP949" : name;  // What Windows writes under those names.
}

/// How many characters stand where no word has them: a symbol within a word, or a capital after a small letter.
std::size_t oddities(std::string_view lines, const std::string& encoding) {
  std::string text;
  if (!Converter(encoding).convert(lines, text)) return ~0UZ;
  const std::u32string points = base::code_points(" " + text + " ");
  const auto is_ascii_letter = [](char32_t point) {
    return point < 0x80 && infer::is_letter(static_cast<char>(point));
  };
  std::size_t count = 0;
  for (std::size_t i = 1; i + 1 < points.size(); ++i) {
    if (points[i] < 0x80 || std::u32string_view(U"’‘“”–—…·´°º®™\u00A0\u00AD").contains(points[i])) continue;
    const std::string character = base::utf8({&points[i], 1});
    const bool is_letter = points[i] >= U'À' && points[i] != U'ƒ' && !base::snake_case(character).empty();
    const bool is_capital = is_letter && base::lower(character) != character;
    const bool follows_small = points[i - 1] >= 'a' && points[i - 1] <= 'z';
    const bool is_within = is_ascii_letter(points[i - 1]) && is_ascii_letter(points[i + 1]);
    const bool is_control = points[i] < 0xA0 || (points[i] == U'‚' && follows_small);
    count += is_control || (is_capital && follows_small) || (!is_letter && is_within) ? 1 : 0;
  }
  return count;
}

}  // namespace

Converter::Converter(const std::string& encoding) : state_(iconv_open("UTF-8", encoding.c_str())) {
  if (reinterpret_cast<std::intptr_t>(state_) != -1) return;
  throw base::Error(base::Fault::usage, std::format("there is no encoding \"{}\"", base::clip(encoding, 40)),
                    "use a name such as utf-8, utf-16le, windows-1252 or shift_jis");
}

Converter::~Converter() { iconv_close(state_); }

bool Converter::convert(std::string_view& bytes, std::string& out) {
  char* in = const_cast<char*>(bytes.data());
  std::size_t in_left = bytes.size();
  int cause = E2BIG;
  while (cause == E2BIG) {
    std::array<char, 16384> buffer;
    char* end = buffer.data();
    std::size_t room = buffer.size();
    cause = iconv(state_, &in, &in_left, &end, &room) == ~0UZ ? errno : 0;
    out.append(buffer.data(), end);
  }
  bytes = {in, in_left};
  return cause != EILSEQ;
}

std::string guess_encoding(std::string_view lines) {
  // On a few accents uchardet's guess is chance; it needs whole words of another script, or many accents.
  constexpr std::size_t enough_accents = 40;
  std::size_t high = 0;
  std::size_t in_runs = 0;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    high += lines[i] < 0 ? 1 : 0;
    in_runs += lines[i] < 0 && i > 0 && lines[i - 1] < 0 ? 1 : 0;
  }
  std::string guess = uchardet_guess(lines);
  const bool is_western =
      guess.empty() || guess == "UTF-8" || guess == "ASCII" || guess == "ISO-8859-1" || guess == "ISO-8859-15";
  if (!is_western && 5 * in_runs >= 2 * high && !guess.starts_with("ISO-8859-2") && guess != "WINDOWS-1250")
    return guess;

  std::string best = "WINDOWS-1252";
  if (high >= enough_accents && (guess == "WINDOWS-1250" || guess == "ISO-8859-2")) best = guess;
  if (high >= enough_accents && (guess == "ISO-8859-9" || guess == "ISO-8859-3")) best = "WINDOWS-1254";
  std::size_t fewest = oddities(lines, best);
  for (const char* rival : {"WINDOWS-1252", "MACINTOSH", "WINDOWS-1250", "CP850"}) {
    if (const std::size_t count = fewest > 0 ? oddities(lines, rival) : 0; count < fewest / 2 + fewest % 2) {
      best = rival;
      fewest = count;
    }
  }
  return best;
}

}  // namespace sleuth::read
