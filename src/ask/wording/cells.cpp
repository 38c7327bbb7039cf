#include "ask/wording/cells.hpp"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <format>

#include "ask/words.hpp"
#include "base/text.hpp"
#include "card/roles.hpp"

namespace sleuth::ask {
namespace {

using Kind = ColumnStyle::Kind;
using reply::Format;

struct Column {
  const engine::Field& field;
  const engine::Lineage& lineage;
  Words name;
  std::vector<std::string> cells;  // Those that are not missing.
  std::vector<double> numbers;
};

Kind dated_kind(const Column& column) {
  const auto all = [&](auto test) { return std::ranges::all_of(column.cells, test); };
  const bool whole_days = all(
      [](std::string_view cell) { return cell.size() == 10 || (cell.size() == 19 && cell.ends_with(" 00:00:00")); });
  if (!whole_days) return Kind::time;
  const Words clues = words_of(column.field.name + " " + column.lineage.words);
  if (!all([](const std::string& cell) { return cell.substr(8, 2) == "01"; })) return Kind::day;
  const auto in_months = [&](std::string_view months) {
    return all([&](const std::string& cell) { return among(months, cell.substr(5, 2)); });
  };
  if (any_among("year", clues) && !any_among("month quarter", clues) && in_months("01")) return Kind::year;
  if (any_among("quarter", clues) && in_months("01 04 07 10")) return Kind::quarter;
  return any_among("month", clues) ? Kind::month : Kind::day;
}

bool is_code(const Column& column, const card::Dataset& dataset) {
  if (const auto origin = column.lineage.same_as) {
    return card::meanings(dataset.profiled_tables()[origin->table])[origin->column].role != card::Role::measure;
  }
  constexpr std::string_view parts = "year decade quarter month week day hour dayofweek isodow weekday";
  const Words made_of = words_of(column.lineage.words);
  if (!made_of.empty() && among("total number count average median", made_of.front())) return false;
  const bool is_whole = std::ranges::all_of(column.numbers, [](double number) { return number == std::floor(number); });
  return is_whole && ((!made_of.empty() && among(parts, made_of.front())) ||
                      (column.name.size() == 1 && among(parts, column.name[0])) ||
                      (!column.name.empty() && among("id rank", column.name.back())));
}

bool is_within_one(const Column& column) {
  return std::ranges::all_of(column.numbers, [](double number) { return std::abs(number) <= 1; });
}

Format inferred_format(const Column& column) {
  const engine::Lineage& lineage = column.lineage;
  if (lineage.unit == "%") return Format::percent;
  if (lineage.unit == "fraction") return Format::fraction;
  if (!lineage.unit.empty()) return Format::money;
  const bool is_named_a_share = any_among("pct percent percentage share rate", column.name);
  if (is_named_a_share && lineage.constants.contains("100")) return Format::percent;
  const bool is_computed = !lineage.same_as && column.field.type.kind != table::Kind::integer;
  // The average of a column called "rate" may be in any unit.
  const bool is_new_name = !any_among("pct percent percentage share rate", words_of(lineage.words));
  return is_named_a_share && is_within_one(column) && is_computed && is_new_name ? Format::fraction : Format::number;
}

// Taking a percentage for a fraction would show it a hundred times too large, and the reverse too small.
Format checked_format(const Column& column, Format asked) {
  const engine::Lineage& lineage = column.lineage;
  if (asked == Format::money) return asked;
  if (lineage.unit == "%" || (lineage.constants.contains("100") && lineage.words.contains("×"))) return Format::percent;
  const bool is_a_ratio = lineage.words.contains(" / ") && !lineage.constants.contains("100") &&
                          is_within_one(column) && !any_among("pct percent percentage", words_of(lineage.words));
  return lineage.unit == "fraction" || is_a_ratio ? Format::fraction : asked;
}

bool is_exact(const Column& column, Format format) {
  const table::Type& type = column.field.type;
  const bool is_short = type.kind == table::Kind::integer || (type.kind == table::Kind::decimal && type.scale <= 2);
  return format != Format::fraction && (is_short || column.lineage.same_as);
}

std::optional<int> decimals_of(const Column& column, Format format) {
  const table::Type& type = column.field.type;
  const bool is_share = format == Format::percent || format == Format::fraction;
  if (type.kind == table::Kind::integer) return 0;
  if (is_exact(column, format)) return type.kind == table::Kind::decimal ? std::optional(type.scale) : std::nullopt;

  constexpr int most_decimals = 12;
  const int usual = is_share ? 1 : 2;
  int decimals = format == Format::money || is_share ? usual : 0;
  for (const double number : column.numbers) {
    const double size = std::abs(number) * (format == Format::fraction ? 100 : 1);
    if (size == std::floor(size)) continue;
    // Enough that a small value keeps its leading digits.
    const int needed = size >= 1 ? usual : usual - static_cast<int>(std::floor(std::log10(size)));
    decimals = std::max(decimals, needed > most_decimals ? usual : needed);
  }
  return decimals;
}

ColumnStyle style_of(const Column& column, const reply::ColumnFormat* asked, const card::Dataset& dataset) {
  const bool is_unnamed = column.field.name.contains('(') && !column.lineage.words.empty();
  ColumnStyle style{.label = is_unnamed ? column.lineage.words : spaced(column.field.name)};
  if (column.field.type.kind == table::Kind::boolean) style.kind = Kind::flag;
  if (column.field.type.is_dated()) style.kind = dated_kind(column);
  if (!column.field.type.is_number()) return style;

  const bool has_format = asked != nullptr && asked->format != Format::number;
  style.kind = !has_format && is_code(column, dataset) ? Kind::code : Kind::quantity;
  if (style.kind == Kind::code) return style;
  style.format = has_format ? checked_format(column, asked->format) : inferred_format(column);
  if (style.format == Format::money) {
    style.unit = column.lineage.unit.empty() && asked != nullptr ? asked->unit : column.lineage.unit;
    if (style.unit == "%" || style.unit == "fraction") style.unit.clear();
  }
  style.decimals = decimals_of(column, style.format);
  style.is_exact = is_exact(column, style.format);
  return style;
}

std::string dressed(std::string number, const ColumnStyle& style) {
  if (style.kind == Kind::code) return number;
  const bool is_negative = number.starts_with('-') && number.find_first_of("123456789") != std::string::npos;
  if (number.starts_with('-')) number.erase(0, 1);
  const bool unit_is_a_code = !style.unit.empty() && std::isalpha(static_cast<unsigned char>(style.unit.back())) != 0;
  const bool is_share = style.format == Format::percent || style.format == Format::fraction;
  return std::format("{}{}{}{}{}", is_negative ? "-" : "", style.unit, unit_is_a_code ? " " : "",
                     base::group_digits(number), is_share ? "%" : "");
}

}  // namespace

std::vector<ColumnStyle> styles_of(const engine::Result& result, const engine::Outline& outline,
                                   const std::vector<reply::ColumnFormat>& formats, const card::Dataset& dataset) {
  std::vector<ColumnStyle> styles;
  for (std::size_t i = 0; i < result.schema.size(); ++i) {
    const engine::Field& field = result.schema[i];
    Column column{field, outline.output(i, result.schema.size()), words_of(field.name), {}, {}};
    for (const engine::Row& row : result.rows) {
      if (row[i]) column.cells.push_back(*row[i]);
      if (const auto number = engine::to_number(row[i])) column.numbers.push_back(*number);
    }
    const auto asked = std::ranges::find(formats, field.name, &reply::ColumnFormat::column);
    styles.push_back(style_of(column, asked == formats.end() ? nullptr : &*asked, dataset));
  }
  return styles;
}

std::string spell(double number, const ColumnStyle& style) {
  if (style.format == Format::fraction) number *= 100;
  if (style.decimals) return dressed(std::format("{:.{}f}", number, *style.decimals), style);
  const int decimals = number == std::floor(number) ? 0 : 2;
  return dressed(std::abs(number) < 1 && style.unit.empty() ? std::format("{:.3g}", number)
                                                            : std::format("{:.{}f}", number, decimals),
                 style);
}

std::string spell(const engine::Cell& cell, const ColumnStyle& style) {
  if (!cell) return {};
  switch (style.kind) {
    case Kind::quantity: {
      const auto number = engine::to_number(cell);
      if (!number) return *cell;
      return style.is_exact ? dressed(*cell, style) : spell(*number, style);
    }
    case Kind::flag:
      return *cell == "true" ? "yes" : "no";
    case Kind::day:
      return cell->substr(0, 10);
    case Kind::month:
      return cell->substr(0, 7);
    case Kind::quarter:
      return std::format("{} Q{}", cell->substr(0, 4), (std::stoi(cell->substr(5, 2)) + 2) / 3);
    case Kind::year:
      return cell->substr(0, 4);
    default:
      return *cell;
  }
}

std::vector<std::vector<std::string>> spell(const std::vector<engine::Row>& rows,
                                            const std::vector<ColumnStyle>& styles) {
  std::vector<std::vector<std::string>> lines;
  for (const engine::Row& row : rows) {
    auto& line = lines.emplace_back();
    for (std::size_t i = 0; i < row.size(); ++i) line.push_back(spell(row[i], styles[i]));
  }
  return lines;
}

std::optional<std::size_t> position_of(const engine::Result& result, const std::string& name) {
  for (std::size_t i = 0; i < result.schema.size(); ++i) {
    if (base::lower(result.schema[i].name) == base::lower(name)) return i;
  }
  return std::nullopt;
}

}  // namespace sleuth::ask
