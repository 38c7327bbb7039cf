#include "read/xlsx/number_format.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <format>
#include <optional>

#include "base/text.hpp"
#include "infer/units.hpp"
#include "infer/words.hpp"
#include "table/spell.hpp"

namespace sleuth::read::xlsx {
namespace {

using table::Kind;
using table::microseconds_per_day;
using table::microseconds_per_second;

/// A format's first section, split into what it shows as written and the letters that stand for parts of the value.
struct Section {
  std::string symbols;  // In lower case.
  std::string literals;
  bool is_duration = false;
};

Section first_section(std::string_view code) {
  Section section;
  for (std::size_t i = 0; i < code.size() && code[i] != ';'; ++i) {
    const char c = code[i];
    if (c == '"' || c == '[') {
      const std::string_view inner = code.substr(0, code.find(c == '"' ? '"' : ']', i + 1)).substr(i + 1);
      i += inner.size() + 1;
      if (c == '"') section.literals += inner;
      if (c == '[' && inner.starts_with('$')) section.literals += inner.substr(0, inner.find('-')).substr(1);
      section.is_duration |= c == '[' && !inner.empty() && inner.find_first_not_of("hHmMsS") == std::string_view::npos;
    } else if (c == '\\' || c == '_' || c == '*') {
      if (++i < code.size() && c == '\\') section.literals += code[i];
      while (c != '\\' && i + 1 < code.size() && (code[i + 1] & 0xC0) == 0x80) ++i;
    } else if (c == '$' || c < 0) {
      section.literals += c;
    } else {
      section.symbols += infer::is_letter(c) ? static_cast<char>(c | 0x20) : c;
    }
  }
  return section;
}

std::optional<double> to_double(std::string_view text) {
  double value = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
  return error == std::errc() && end == text.end() && std::isfinite(value) ? std::optional(value) : std::nullopt;
}

/// False if no date has that serial.
bool spell_moment(double serial, const NumberFormat& format, bool counts_from_1904, std::string& out) {
  constexpr std::int64_t day_of_1970 = 25'569;
  constexpr std::int64_t day_of_1904 = 1'462;
  constexpr std::int64_t false_leap_day = 60;  // Spreadsheets count a 29 February 1900.
  if (serial < -600'000 || serial > 2'950'000 + (counts_from_1904 ? 0 : 8'465.999) ||
      (serial < 0 && !format.shows_date))
    return false;
  const std::int64_t step = format.shows_split_seconds ? 1000 : microseconds_per_second;
  const std::int64_t steps_per_day = microseconds_per_day / step;
  const std::int64_t moment = std::llround(serial * static_cast<double>(steps_per_day)) * step;
  const bool is_first_day = moment >= 0 && moment < microseconds_per_day;
  if (format.is_duration || (is_first_day && (format.shows_time || !counts_from_1904))) {
    // A date of zero is what a formula makes of an empty cell.
    out = moment == 0 && !format.shows_time ? "" : table::spell(moment, {.kind = Kind::time});
    return true;
  }
  const std::int64_t shift = counts_from_1904 ? day_of_1904 : serial > 0 && serial < false_leap_day ? 1 : 0;
  const std::int64_t from_1970 = moment + (shift - day_of_1970) * microseconds_per_day;
  out = format.shows_time || moment % microseconds_per_day != 0
            ? table::spell(from_1970, {.kind = Kind::timestamp})
            : table::spell(from_1970 / microseconds_per_day, {.kind = Kind::date});
  return true;
}

/// A spreadsheet shows 15 digits. If those end early, the rest is the noise of binary arithmetic.
std::string_view without_noise(std::string_view stored, std::array<char, 64>& buffer) {
  constexpr int digits_shown = 15;
  constexpr std::ptrdiff_t most_digits_if_noise = 13;
  const bool is_plain = std::ranges::none_of(stored, infer::is_letter);
  if (is_plain && (stored.size() <= digits_shown || !stored.contains('.')))
    return stored.ends_with(".0") ? stored.substr(0, stored.size() - 2) : stored;
  auto value = to_double(stored);
  if (!value || std::abs(*value) >= 9e18 || (*value != 0 && std::abs(*value) < 1e-9)) return stored;
  const std::string_view shown(
      buffer.data(), std::to_chars(buffer.begin(), buffer.end(), *value, std::chars_format::general, digits_shown).ptr);
  const std::string_view digits = shown.substr(std::min(shown.find_first_not_of("-0."), shown.size()));
  if (std::ranges::count_if(digits, infer::is_digit) <= most_digits_if_noise) value = to_double(shown);
  return {buffer.data(), std::to_chars(buffer.begin(), buffer.end(), *value, std::chars_format::fixed).ptr};
}

}  // namespace

NumberFormat built_in_format(std::size_t id) {
  const auto is_within = [&](std::size_t first, std::size_t last) { return id >= first && id <= last; };
  if (is_within(9, 10)) return {.unit = infer::fraction};
  if (id == 22) return {.shows_date = true, .shows_time = true};
  if (is_within(18, 21) || is_within(32, 33) || is_within(45, 47))
    return {.shows_time = true, .shows_split_seconds = id == 47, .is_duration = id == 46};
  return {.shows_date = is_within(14, 17) || is_within(27, 36) || is_within(50, 58) || is_within(71, 74)};
}

NumberFormat parse_format(std::string_view code) {
  const Section section = first_section(code);
  const std::string symbols = base::replace_all(section.symbols, "general", "");
  const auto has_any = [&](std::string_view letters) { return symbols.find_first_of(letters) != std::string::npos; };
  const bool has_places = has_any("#?") || (has_any("0") && !symbols.contains("s.0") && !section.is_duration);
  if (!has_places && (has_any("ymdhs") || section.is_duration)) {
    const bool shows_time = has_any("hs") || section.is_duration;
    return {.shows_date = has_any("yd") || !shows_time,
            .shows_time = shows_time,
            .shows_split_seconds = symbols.contains(".0"),
            .is_duration = section.is_duration};
  }
  if (has_any("%")) return {.unit = infer::fraction};
  const bool is_padded = symbols.size() > 1 && symbols.size() < 32 &&
                         symbols.find_first_not_of('0') == std::string::npos && section.literals.empty();
  return {.unit = infer::unit_spelled(infer::trimmed(section.literals)),
          .padded_digits = is_padded ? symbols.size() : 0};
}

infer::Cell spell_number(std::string_view stored, const NumberFormat& format, bool counts_from_1904,
                         std::string& buffer) {
  const auto cell = [](std::string_view text, infer::Origin origin, infer::Unit unit = 0) {
    return infer::Cell{text.data(), static_cast<std::uint32_t>(text.size()), origin, unit};
  };
  if (format.shows_date || format.shows_time) {
    if (const auto serial = to_double(stored); serial && spell_moment(*serial, format, counts_from_1904, buffer))
      return cell(buffer, infer::Origin::text);
  }
  std::array<char, 64> digits;
  const std::string_view number = without_noise(stored, digits);
  if (number.size() < format.padded_digits && std::ranges::all_of(number, infer::is_digit)) {
    return cell(buffer.assign(format.padded_digits - number.size(), '0').append(number), infer::Origin::text);
  }
  // In the text, the currency survives if the column mixes several and so is no number.
  if (format.unit > infer::fraction)
    return cell(buffer.assign(infer::unit_name(format.unit)).append(" ").append(number), infer::Origin::number);
  return cell(number.data() == stored.data() ? number : buffer.assign(number), infer::Origin::number, format.unit);
}

}  // namespace sleuth::read::xlsx
