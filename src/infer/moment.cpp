#include "infer/moment.hpp"

#include <algorithm>
#include <string>

#include "base/text.hpp"
#include "infer/words.hpp"
#include "table/spell.hpp"

namespace sleuth::infer {
namespace {

using namespace std::string_view_literals;
using table::microseconds_per_second;

constexpr std::size_t longest_moment = 64;
constexpr int first_short_year_of_last_century = 50;

/// English, German, French, Spanish, Italian, Portuguese and Dutch, without accents. Three letters of one will do.
constexpr std::array month_names = {
    " january januar janvier enero gennaio janeiro januari janner"sv,
    " february februar fevrier febrero febbraio fevereiro februari"sv,
    " march marz mars marzo marco maart mrt mrz"sv,
    " april avril abril aprile"sv,
    " may mai mayo maggio maio mei"sv,
    " june juni juin junio giugno junho"sv,
    " july juli juillet julio luglio julho"sv,
    " august aout agosto augustus"sv,
    " september septembre septiembre settembre setembro"sv,
    " october oktober octobre octubre ottobre outubro"sv,
    " november novembre noviembre novembro"sv,
    " december dezember decembre diciembre dicembre dezembro"sv,
};
constexpr std::string_view weekday_names = " monday tuesday wednesday thursday friday saturday sunday";

struct Zone {
  std::string_view name;
  int minutes;
};
/// Names such as IST and CST, which several zones share, are left out: a column with them stays text.
constexpr auto zones = std::to_array<Zone>({{"z", 0},
                                            {"utc", 0},
                                            {"gmt", 0},
                                            {"cet", 60},
                                            {"cest", 120},
                                            {"est", -300},
                                            {"edt", -240},
                                            {"pst", -480},
                                            {"pdt", -420},
                                            {"jst", 540}});

bool starts_a_name(std::string_view word, std::string_view names) {
  if (word.size() < 3) return false;
  for (auto at = names.find(' '); at != std::string_view::npos; at = names.find(' ', at + 1)) {
    if ((word[0] | 0x20) == names[at + 1] && is_word(word, names.substr(at + 1, word.size()))) return true;
  }
  return false;
}

int month_named(std::string_view word) {
  std::string folded;
  if (!std::ranges::all_of(word, is_letter)) word = folded = base::fold(word);
  for (int month = 1; month <= 12 && word.size() >= 3; ++month) {
    if (is_word(word, month_names[month - 1].substr(1, word.size()))) return month;
  }
  const auto found = std::ranges::find_if(month_names, [&](auto names) { return starts_a_name(word, names); });
  return found == month_names.end() ? 0 : static_cast<int>(found - month_names.begin()) + 1;
}

/// A run of digits, or a month's name.
struct Field {
  int value = 0;
  std::size_t digits = 0;

  [[nodiscard]] bool is_name() const { return digits == 0 && value != 0; }
  [[nodiscard]] bool is_short() const { return digits == 1 || digits == 2; }
  [[nodiscard]] bool is_year() const { return digits == 2 || digits == 4; }
};

class Reader {
 public:
  explicit Reader(std::string_view text) : rest_(text) {}

  std::optional<Moment> read() {
    if (!at_time()) {
      if (!read_date()) return std::nullopt;
      if (rest_.empty()) return moment_;
      if (moment_.has_time) return std::nullopt;
      if (!take('T') && !take('_') && !take(':') && !skip(", ")) return std::nullopt;
      if (take_word("at")) skip(" ");
    }
    if (!read_time() || !read_zone() || !rest_.empty()) return std::nullopt;
    if (!moment_.has_date && moment_.has_offset) return std::nullopt;
    return moment_;
  }

  std::optional<Moment> read_month() {
    Field month = field();
    const bool is_tagged = month.digits == 4 && word() == "M" && take('M');  // 2024M03, as statistics have it.
    if (!is_tagged && !skip("-/.,'")) return std::nullopt;
    Field year = field();
    if (month.digits == 4) std::swap(month, year);
    const bool is_year =
        year.digits == 4 ? year.value >= 1800 && year.value < 2200 : year.digits == 2 && month.is_name();
    if (!rest_.empty() || !is_year || month.digits > 2 || month.value < 1 || month.value > 12) return std::nullopt;
    return Moment{.fields = {year.value, month.value, 1},
                  .has_date = true,
                  .has_short_year = year.digits == 2,
                  .has_bare_month = !month.is_name() && !is_tagged};
  }

 private:
  [[nodiscard]] bool at_time() const { return rest_.size() > 3 && (rest_[1] == ':' || rest_[2] == ':'); }
  [[nodiscard]] char peek() const { return rest_.empty() ? '\0' : rest_[0]; }

  bool take(char c) {
    if (peek() != c) return false;
    rest_.remove_prefix(1);
    return true;
  }

  bool skip(std::string_view characters) {
    const std::size_t before = rest_.size();
    while (!rest_.empty() && (std::ranges::contains(characters, rest_[0]) || leading_space(rest_) > 0)) {
      rest_.remove_prefix(std::max(leading_space(rest_), 1UZ));
    }
    return rest_.size() != before;
  }

  [[nodiscard]] std::string_view word() const {
    std::size_t size = 0;
    while (size < rest_.size() && (is_letter(rest_[size]) || rest_[size] == '\xC3')) size += rest_[size] < 0 ? 2 : 1;
    return rest_.substr(0, size);
  }

  bool take_word(std::string_view lower) {
    if (!is_word(word(), lower)) return false;
    rest_.remove_prefix(lower.size());
    return true;
  }

  Field number(std::size_t most_digits = 9) {
    Field field;
    for (; is_digit(peek()) && field.digits < most_digits; ++field.digits, rest_.remove_prefix(1)) {
      field.value = field.value * 10 + (peek() - '0');
    }
    return field;
  }

  Field field() {
    if (is_digit(peek())) return number();
    const std::string_view name = word();
    rest_.remove_prefix(name.size());
    return {.value = month_named(name)};
  }

  /// Passes what stands between two fields of a date. Returns it if it is a lone slash, dash or point.
  char separator() {
    const char first = peek();
    if ((first == '/' || first == '-' || first == '.') && rest_.size() > 1 && rest_[1] != ' ') {
      rest_.remove_prefix(1);
      return first;
    }
    if (!take_word("st") && !take_word("nd") && !take_word("rd")) take_word("th");
    skip(".,-'");
    if (take_word("of") || take_word("de")) skip(" ");
    return '\0';
  }

  bool read_date() {
    if (const std::string_view name = word(); starts_a_name(name, weekday_names)) {
      rest_.remove_prefix(name.size());
      skip(".,");
    }
    const Field first = field();
    const char between = separator();
    const Field second = field();
    const bool regular = separator() == between && between != '\0';
    moment_.has_date = true;
    if (first.is_name() && at_time() && (!read_time() || !read_zone())) return false;  // Jan 5 10:00:00 UTC 2024
    if (moment_.has_time) skip(" ");
    const Field third = number();
    moment_.has_dashes = between == '-';
    if (first.digits == 4 && third.is_short() && (second.is_name() || (second.is_short() && regular))) {
      moment_.fields = {first.value, second.value, third.value};
      return true;
    }
    if (!third.is_year()) return false;
    moment_.has_short_year = third.digits == 2;
    if (first.is_name() || second.is_name()) {
      const Field day = first.is_name() ? second : first;
      moment_.fields = {third.value, (first.is_name() ? first : second).value, day.value};
      return day.is_short();
    }
    moment_.fields = {first.value, second.value, third.value};
    moment_.needs_order = true;
    // 1.2.10 is a version or a section.
    const bool is_unpadded = between == '.' && moment_.has_short_year && first.digits + second.digits < 4;
    return regular && first.is_short() && second.is_short() && !is_unpadded;
  }

  bool read_time() {
    auto [hour, hour_digits] = number(2);
    if (hour_digits == 0 || !take(':')) return false;
    const Field minute = number();
    const bool has_seconds = moment_.has_seconds = take(':');
    const Field second = has_seconds ? number() : Field{.digits = 2};
    if (minute.digits != 2 || minute.value > 59 || second.digits != 2 || second.value > 59) return false;
    if (has_seconds && (take('.') || take(','))) {
      const Field fraction = number(6);
      if (fraction.digits == 0) return false;
      moment_.time = fraction.value;
      for (std::size_t i = fraction.digits; i < 6; ++i) moment_.time *= 10;
      moment_.is_too_fine = number().value != 0;
    }
    skip(" ");
    if (const char half = static_cast<char>(peek() | 0x20); take_half_of_day()) {
      if (hour > 12) return false;
      hour = hour % 12 + (half == 'p' ? 12 : 0);
    }
    moment_.has_time = true;
    moment_.time += (hour * 3600 + minute.value * 60 + second.value) * microseconds_per_second;
    return hour < 24;
  }

  bool take_half_of_day() {
    if (take_word("am") || take_word("pm")) return true;
    if (!is_word(rest_.substr(0, 4), "a.m.") && !is_word(rest_.substr(0, 4), "p.m.")) return false;
    rest_.remove_prefix(4);
    return true;
  }

  bool read_zone() {
    skip(" ");
    int minutes = 0;
    if (const std::string_view name = word(); !name.empty()) {
      const auto* zone = std::ranges::find_if(zones, [&](const Zone& known) { return is_word(name, known.name); });
      if (zone == zones.end()) return false;
      rest_.remove_prefix(name.size());
      minutes = zone->minutes;
    }
    if (const char sign = peek(); take('+') || take('-')) {
      const Field hour = number(2);
      take(':');
      const Field minute = number(2);
      if (hour.digits == 0 || hour.value > 14 || minute.digits == 1 || minute.value > 59) return false;
      minutes = (hour.value * 60 + minute.value) * (sign == '-' ? -1 : 1);
      // The name after an offset, as in "+0530 IST", adds nothing.
      if (moment_.has_date && skip(" ")) rest_.remove_prefix(word().size());
    }
    moment_.has_offset = minutes != 0;
    moment_.time -= minutes * 60 * microseconds_per_second;
    return true;
  }

  std::string_view rest_;
  Moment moment_;
};

}  // namespace

std::optional<std::int32_t> Moment::days(DateOrder order) const {
  auto [year, month, day] = fields;
  if (needs_order && order == DateOrder::ymd && !has_short_year) return std::nullopt;
  if (needs_order && order != DateOrder::ymd) std::swap(year, day);
  if (needs_order && order == DateOrder::mdy) std::swap(month, day);
  if (has_short_year) year += year < first_short_year_of_last_century ? 2000 : 1900;
  return days_of(static_cast<unsigned>(year), static_cast<unsigned>(month), static_cast<unsigned>(day));
}

std::optional<Moment> parse_moment(std::string_view text) {
  if (text.size() < 4 || text.size() > longest_moment) return std::nullopt;
  return Reader(text).read();
}

std::optional<Moment> parse_month(std::string_view text) {
  if (text.size() < 5 || text.size() > longest_moment) return std::nullopt;
  return Reader(text).read_month();
}

}  // namespace sleuth::infer
