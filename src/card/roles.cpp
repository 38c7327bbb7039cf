#include "card/roles.hpp"

#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <format>

#include "base/text.hpp"
#include "base/words.hpp"
#include "card/inflect.hpp"

namespace sleuth::card {
namespace {

using base::among;
using base::any_among;
using Words = std::vector<std::string>;

constexpr std::string_view id_words = " id uuid guid key code no nr num number ref reference sku ssn isbn serial ";
constexpr std::string_view numbered_things =
    " customer client user member employee student patient account invoice product item store shop vendor supplier "
    "driver ";
constexpr std::string_view numbered_papers = " order receipt ticket bill claim booking lead quote job ";
constexpr std::string_view label_words = " zip zipcode postcode postal phone telephone fax pin ";
constexpr std::string_view class_words =
    " class pclass type category group tier priority month quarter week weekday day floor room classroom zone region "
    "district ward season round rnd stage status version store branch division cluster segment major advisor manager "
    "supervisor department dept team game match episode race leg heat lane pick track disc chapter aisle series table "
    "route line channel gate ";
constexpr std::string_view rate_words =
    " rate ratio pct percent percentage perc avg average mean median per price score rating rank ranking age grade "
    "index level margin share probability temperature temp humidity pressure speed velocity latitude longitude lat "
    "lon lng height elevation altitude depth width length density satisfaction csat nps gpa bmi ctr cpc cpm roi roas "
    "mpg horsepower hp acceleration displacement cylinders stars star tenure experience ph efficiency accuracy min max "
    "minimum maximum apr apy yield turbidity salinity conductivity odometer mileage frequency concentration diameter "
    "position reorder aqi threshold radius expectancy term bedrooms bathrooms size satisfied ";
constexpr std::string_view snapshot_words =
    " stock balance inventory subscribers headcount population occupants area sqft sqm capacity outstanding hand "
    "cumulative "
    "followers mrr arr start end opening closing ending beginning active backlog assets ytd ";
constexpr std::string_view row_words =
    " index idx row column unnamed sno respondent participant subject patient student sample case record entry "
    "observation obs customer employee member user person order invoice receipt ticket transaction trial run listing "
    "booking job bib tag ";
constexpr std::string_view counting_words = " total sum count num number qty quantity ";

double number_in(const std::optional<std::string>& text) { return text ? std::strtod(text->c_str(), nullptr) : 0; }

// "custid" and "stuid" are ids; "paid" and "acid" are not.
bool ends_in_glued_id(const std::string& word) {
  constexpr std::string_view ordinary =
      " paid unpaid prepaid repaid aid acid bid grid valid invalid solid liquid "
      "fluid rapid humid hybrid lipid covid void kid lid mid raid avoid orchid pyramid ";
  return word.size() > 2 && word.ends_with("id") && !among(ordinary, word);
}

bool is_named_as_id(const Words& words, const table::Column& column) {
  if (words.empty() || column.type.kind == table::Kind::boolean) return false;
  if (column.header.starts_with('#') && words.size() > 1) return false;
  // A bill's number is not what it came to.
  const bool is_sparse = number_in(column.stats.max) - number_in(column.stats.min) >=
                         1.2 * static_cast<double>(column.stats.distinct_count);
  if (words.size() == 1 && column.type.kind == table::Kind::integer &&
      (among(numbered_things, words[0]) ||
       (among(numbered_papers, words[0]) && !is_sparse && column.stats.distinct_count > 20)))
    return true;
  return column.header.ends_with('#') || among(id_words, words.back()) || words.front() == "id" ||
         ends_in_glued_id(words.back());
}

bool holds_years(const Words& words, const table::Column& column) {
  const double least = number_in(column.stats.min);
  const double most = number_in(column.stats.max);
  const bool named = std::ranges::any_of(words, [](const std::string& word) { return word.contains("year"); }) ||
                     any_among(" yr fy season founded built established opened vintage ", words);
  // Whole numbers that all lie within two centuries of today are years, whatever happened in them.
  const bool looks_so = column.type.kind == table::Kind::integer && column.unit.empty() && least >= 1850 &&
                        most <= 2050 && least < most && !any_among(rate_words, words);
  return looks_so || (named && least >= 1000 && most <= 2200);
}

Additivity additivity_of(const Words& words, const table::Column& column) {
  // A compound unit in brackets, as in "yield (t/ha)", is that of a ratio.
  const std::string_view header = column.header;
  if (header.substr(std::min(header.find_first_of("(["), header.size())).contains('/')) return Additivity::rate;
  if (column.unit == "%" || column.unit == "fraction" || column.header.contains('%')) return Additivity::rate;
  // "Days to flowering" is how long each took.
  if (words.size() > 2 && words[1] == "to" && among(" days weeks months hours minutes time ", words[0]))
    return Additivity::rate;
  const bool counts = any_among(counting_words, words) && !any_among(" per rate ratio pct percent score ", words);
  const bool is_unit_cost = words.size() > 1 && among(" unit hourly ", words.front());
  if ((any_among(rate_words, words) && !counts) || is_unit_cost) {
    // "duration_min" is in minutes, and a "stock level" is a stock.
    const bool in_minutes = words.size() > 1 && words.back() == "min";
    if (words.back() == "level" && any_among(snapshot_words, words)) return Additivity::snapshot;
    if (!in_minutes) return Additivity::rate;
  }
  if (any_among(" discount ", words) && number_in(column.stats.max) <= 1) return Additivity::rate;
  const bool is_movement = any_among(" new added lost churned sold received change ", words);
  return any_among(snapshot_words, words) && !is_movement ? Additivity::snapshot : Additivity::adds;
}

Meaning number_meaning(const Words& words, const table::Column& column) {
  if (holds_years(words, column)) return {.role = Role::category, .is_year = true};
  const bool whole = column.type.kind == table::Kind::integer;
  if (whole && any_among(label_words, words)) return {.role = Role::category};
  const bool is_class = !words.empty() && among(class_words, words.back()) && !any_among(" per of ", words);
  if (whole && is_class && column.stats.distinct_count <= table::most_listed_values) return {.role = Role::category};
  return {.role = Role::measure, .additivity = additivity_of(words, column)};
}

// A column of 0 and 1 that counts something ("children", "num_claims") merely happens to stay below 2.
bool is_flag(const Words& words, const table::Column& column) {
  if (!yes_value(column)) return false;
  if (!column.type.is_number()) return true;
  return column.stats.distinct_count == 2 && !any_among(counting_words, words) && !is_named_as_id(words, column);
}

// 1, 2, 3… or 1001, 1002… once each, under a name for what a row is.
bool numbers_rows(const Words& words, const table::Column& column, const table::Table& table) {
  const bool is_run =
      number_in(column.stats.max) - number_in(column.stats.min) + 1 == static_cast<double>(table.row_count);
  return column.type.kind == table::Kind::integer && table.row_count >= 20 && is_run && is_unique(column, table) &&
         column.unit.empty() && !words.empty() && words.size() <= 2 &&
         (among(row_words, words.back()) || words.front() == "unnamed" || words.front() == "column");
}

// "J1001", "J-2" and many more like them.
bool holds_codes(const table::Column& column) {
  const std::vector<std::string>& samples = column.stats.samples;
  const auto is_code = [&](const std::string& value) {
    const std::size_t digits = value.find_first_of("0123456789");
    return digits > 0 && digits <= 4 && (value[0] == '#' || std::isupper(static_cast<unsigned char>(value[0])) != 0) &&
           value[digits - 1] != ' ' && value.find_first_not_of("0123456789", digits) == std::string::npos &&
           samples.front().starts_with(value.substr(0, digits));
  };
  return column.type.kind == table::Kind::text && column.stats.distinct_count > 25 && !samples.empty() &&
         std::ranges::all_of(samples, is_code);
}

Meaning meaning_of(const table::Column& column, const table::Table& table) {
  const Words words = name_words(column);
  if (column.type.is_dated()) return {.role = Role::date};
  if (is_flag(words, column)) return {.role = Role::flag};
  const bool is_text = column.type.kind == table::Kind::text;
  if ((is_text || column.type.is_number()) && is_named_as_id(words, column) && !any_among(label_words, words)) {
    return {.role = is_unique(column, table) ? Role::key : Role::reference};
  }
  if (holds_codes(column)) return {.role = is_unique(column, table) ? Role::key : Role::reference};
  if (numbers_rows(words, column, table)) return {.role = Role::key};
  if (column.type.is_number()) return number_meaning(words, column);
  const std::uint64_t distinct = column.stats.distinct_count;
  const bool repeats = distinct * 2 <= table.row_count || (distinct <= 25 && distinct < table.row_count);
  return {.role = is_text && repeats ? Role::category : Role::text};
}

enum class Letter { lower, upper, digit, other };

Letter letter_kind(char c) {
  const auto byte = static_cast<unsigned char>(c);
  if (byte >= 0x80 || std::islower(byte) != 0) return Letter::lower;
  if (std::isupper(byte) != 0) return Letter::upper;
  return std::isdigit(byte) != 0 ? Letter::digit : Letter::other;
}

bool starts_word(std::string_view name, std::size_t at) {
  const Letter before = letter_kind(name[at - 1]);
  const Letter here = letter_kind(name[at]);
  if ((before == Letter::digit) != (here == Letter::digit)) return true;
  if (here != Letter::upper) return false;
  // The "R" of "IMDBRating", but not the "N" of "LName" or the "D" of "IDs".
  const bool ends_capitals = at >= 2 && letter_kind(name[at - 2]) == Letter::upper && at + 2 < name.size() &&
                             letter_kind(name[at + 1]) == Letter::lower;
  return (before == Letter::lower || ends_capitals) && !is_within_symbol(name, at);
}

}  // namespace

bool is_within_symbol(std::string_view text, std::size_t at) {
  const auto is_letter = [&](std::size_t place) {
    return place < text.size() && std::isalpha(static_cast<unsigned char>(text[place])) != 0;
  };
  std::size_t begin = at;
  std::size_t end = at;
  while (is_letter(begin - 1)) --begin;
  while (is_letter(end)) ++end;
  const std::string_view word = text.substr(begin, end - begin);
  return (word.starts_with("pH") && at == begin + 1) ||
         among(" kWh kW kVA kV kJ kN kPa hPa kHz kB mL dL uL mAh mA mV mS uS dB dBA mmHg ", std::string(word));
}

std::vector<std::string> name_words(std::string_view name) {
  std::string spaced;
  for (std::size_t at = 0; at < name.size(); ++at) {
    if (at > 0 && starts_word(name, at)) spaced += ' ';
    spaced += name[at];
  }
  return base::split(base::snake_case(base::fold(spaced)), '_');
}

std::vector<std::string> name_words(const table::Column& column) {
  return name_words(column.header.empty() ? column.name : column.header);
}

std::optional<std::string> yes_value(const table::Column& column) {
  if (column.type.kind == table::Kind::boolean) return "true";
  if (column.stats.values.empty() || column.stats.values.size() > 2) return std::nullopt;
  std::optional<std::string> yes;
  for (const table::ValueCount& entry : column.stats.values) {
    const std::string word = base::fold(entry.value);
    if (among(" 1 1.0 y yes t true ", word) && !yes) {
      yes = entry.value;
    } else if (!among(" 0 0.0 n no f false ", word)) {
      return std::nullopt;
    }
  }
  return yes;
}

bool is_unique(const table::Column& column, const table::Table& table) {
  const table::Stats& stats = column.stats;
  if (stats.null_count > 0) return false;
  // An estimated count is within a few per cent of the truth.
  return stats.distinct_is_exact ? stats.distinct_count == table.row_count
                                 : stats.distinct_count * 100 >= table.row_count * 96;
}

std::vector<Meaning> meanings(const table::Table& table) {
  std::vector<Meaning> found;
  found.reserve(table.columns.size());
  for (const table::Column& column : table.columns) found.push_back(meaning_of(column, table));
  // Where rows are dated "as of", what is not a movement is a stock.
  const auto is_as_of = [](const table::Column& column) {
    return column.type.is_dated() && any_among("as_of asof snapshot", name_words(column.header));
  };
  if (std::ranges::none_of(table.columns, is_as_of)) return found;
  for (std::size_t at = 0; at < found.size(); ++at) {
    const Words words = name_words(table.columns[at].header);
    if (found[at].role == Role::measure && found[at].additivity == Additivity::adds &&
        any_among("value units quantity qty shares", words) && std::ranges::none_of(words, is_past))
      found[at].additivity = Additivity::snapshot;
  }
  return found;
}

}  // namespace sleuth::card
