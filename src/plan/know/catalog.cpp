#include "plan/know/catalog.hpp"

#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <ranges>
#include <set>

#include "base/names.hpp"
#include "base/text.hpp"
#include "card/inflect.hpp"
#include "plan/know/landmarks.hpp"
#include "plan/words/tokens.hpp"

namespace sleuth::plan {
namespace {

constexpr std::size_t longest_value = 120;

bool holds_months(const table::Column& column) {
  const auto is_month = [](const table::ValueCount& entry) { return entry.value.size() == 7 && day_from(entry.value); };
  return column.type.kind == table::Kind::text && !column.stats.values.empty() &&
         std::ranges::all_of(column.stats.values, is_month);
}

bool holds_places(const table::Column& column) {
  const auto& values = column.stats.values;
  if (column.type.kind != table::Kind::text || values.size() < 2) return false;
  const auto first = std::span(values).first(std::min<std::size_t>(values.size(), 6));
  const auto places = std::ranges::count_if(first, [](const table::ValueCount& entry) {
    return entry.value.size() > 2 && entry.value.size() < 40 && is_place(phrase_key(tokenize(entry.value)));
  });
  return 2 * static_cast<std::size_t>(places) > first.size();
}

bool starts_with_digit(std::string_view text) {
  const std::size_t first = text.find_first_not_of("$£€~#+-");
  return first != std::string_view::npos && std::isdigit(static_cast<unsigned char>(text[first])) != 0;
}

// The commonest values, or else the first.
std::vector<std::string_view> some_values(const table::Column& column) {
  std::vector<std::string_view> found(std::from_range, column.stats.samples);
  for (const table::ValueCount& entry : column.stats.values | std::views::take(40)) found.emplace_back(entry.value);
  std::ranges::sort(found);
  found.erase(std::ranges::unique(found).begin(), found.end());
  return found;
}

// Parts recur in any place of a list, but the "Texas" of "Austin, Texas" only in the last.
bool holds_lists(const table::Column& column) {
  if (column.type.kind != table::Kind::text) return column.type.kind == table::Kind::list;
  std::set<std::string_view> firsts;
  std::set<std::string_view> others;
  for (std::string_view value : some_values(column)) {
    if (value.starts_with('[') && value.ends_with(']')) return true;
    for (auto* parts = &firsts; !value.empty(); parts = &others) {
      const std::size_t end = std::min(value.find_first_of(",;|/&\n"), value.size());
      if (const std::string_view part = base::trim(value.substr(0, end)); part.size() > 1 && !starts_with_digit(part))
        parts->insert(part);
      value.remove_prefix(std::min(end + 1, value.size()));
    }
  }
  return std::ranges::count_if(others, [&](std::string_view part) { return firsts.contains(part); }) > 1;
}

bool holds_figures(const table::Column& column) {
  const std::vector<std::string_view> values = some_values(column);
  // Codes are all of one length, and have no separator of thousands.
  const auto is_no_code = [&](std::string_view value) {
    return value.size() != values.front().size() || (value.size() > 4 && value[value.size() - 4] == ',');
  };
  return column.type.kind == table::Kind::text && std::ranges::any_of(values, is_no_code) &&
         2 * std::ranges::count_if(values, starts_with_digit) > std::ssize(values);
}

std::optional<Unit> unit_in(const std::vector<Name>& names) {
  if (names.empty()) return std::nullopt;
  if (names.front().has("per"))
    return names.front().words[1].lemma == "per" ? std::nullopt : unit_named(names.front().words[0].lemma);
  for (const Name& name : names | std::views::reverse) {
    for (std::size_t at = name.words.size(); at-- > 0;) {
      const bool is_inside = at + 1 < name.asides && (at > 0 || name.words[at].lemma.size() <= 2);
      // "Avg HR" is a heart rate.
      const bool is_whole_name = at == 1 && name.words[at].lemma == "hr" &&
                                 is_a(name.words[0].lemma, {Cue::average, Cue::highest, Cue::lowest});
      if (is_whole_name) return std::nullopt;
      if (const auto unit = unit_named(name.words[at].lemma); unit && !is_inside) return unit;
    }
  }
  return std::nullopt;
}

// "flno" is the flight no of a table of flights, and "aid" the aircraft id. Otherwise empty.
std::string own_id(const std::string& header, const table::Table& table) {
  const std::string word = base::lower(header);
  if (word.size() < 3 || word.size() > 5 || (!word.ends_with("id") && !word.ends_with("no"))) return "";
  const std::string_view start(word.data(), word.size() - 2);
  const bool is_own = &header == &table.columns.front().header && table.name.starts_with(start);
  return is_own ? std::format("{} {}", card::singular(table.name), word.substr(start.size())) : "";
}

// "Weekly visits" are the visits per week, the closing stock is the stock, and so is the quantity on hand a quantity.
std::vector<Name> other_names(const std::string& header, const card::Meaning& meaning) {
  const std::string words = header_words(header);
  // "Internet access" is internet, and a union member is in a union.
  if (meaning.role == Role::flag && (words.ends_with(" access") || words.ends_with(" member")))
    return column_names(first_word(words));
  if (meaning.role != Role::measure) return {};
  for (const std::string_view start : {"number of persons ", "number of people "}) {
    if (words.starts_with(start)) return column_names(words.substr(start.size()));
  }
  // The 2.5 of "PM2.5" is one number.
  const std::vector<Token> tokens = tokenize(header);
  if (tokens.size() == 2 && tokens[1].kind == Token::Kind::number && tokens[1].text.contains('.'))
    return {{.words = {name_word(tokens[0].text), name_word(tokens[1].text)}, .head = 1, .asides = 2}};
  for (const auto& [ending, adverb] :
       {std::pair(" per day", "daily "), {" per week", "weekly "}, {" per month", "monthly "}}) {
    if (words.ends_with(ending)) return column_names(adverb + words.substr(0, words.rfind(" per ")));
  }
  if (words.starts_with("closing ") || words.starts_with("ending ") || words == "annual salary")
    return column_names(words.substr(words.find(' ')));
  if (!words.ends_with(" on hand") && !words.ends_with(" in stock")) return {};
  std::vector<Name> names = column_names(header);
  for (Name& name : names) name.head = 0;
  return names;
}

ColumnFacts column_facts(ColumnId id, const table::Table& table, card::Meaning meaning) {
  const table::Column& column = table.columns[id.column];
  const std::string& header = card::name_words(column.header).empty() ? column.name : column.header;
  ColumnFacts facts{.id = id, .source = &column, .meaning = meaning, .names = column_names(header)};
  // "Town/Village" is called by either word; "Cost/Unit" is not.
  if (const auto sides = base::split(header, '/'); sides.size() == 2 && column.type.kind == table::Kind::text) {
    for (const std::string& side : sides) {
      if (card::name_words(side).size() == 1 && base::trim(side).size() > 3)
        facts.names.append_range(column_names(side));
    }
  }
  if (const auto sides = base::split(header, '/'); sides.size() == 2 && is_a(header_words(sides[0]), Cue::money))
    facts.names.append_range(column_names(sides[0] + " per " + sides[1]));
  facts.names.append_range(other_names(header, meaning));
  facts.unique = card::is_unique(column, table);
  if (const auto spelled = own_id(header, table); facts.unique && !spelled.empty()) {
    facts.names.insert_range(facts.names.begin(), column_names(spelled));
    facts.meaning.role = Role::key;
  }
  const auto is_twin = [&](const table::Column& other) {
    return &other != &column && header_words(other.header) == header_words(header);
  };
  facts.words = header.find_first_of("([") != std::string::npos && std::ranges::any_of(table.columns, is_twin)
                    ? base::join(card::name_words(header), " ")
                    : header_words(header);
  if (header.starts_with("# of ")) facts.words.erase(0, 3);
  if (header.starts_with('%')) facts.words = std::string(base::trim("percent " + header_words(header.substr(1))));
  facts.is_month_text = holds_months(column);
  if (facts.is_month_text) facts.meaning.role = Role::date;
  facts.holds_places = holds_places(column);
  facts.holds_lists = holds_lists(column);
  facts.holds_figures = holds_figures(column);
  if (column.type.is_number()) {
    facts.least = std::strtod(column.stats.min.value_or("0").c_str(), nullptr);
    facts.most = std::strtod(column.stats.max.value_or("0").c_str(), nullptr);
  }
  if (facts.is(Role::measure)) {
    facts.unit = unit_in(facts.names);
    const bool is_part = column.unit == "%" || column.unit == "fraction" || facts.has_word("percent");
    const bool has_sign = std::ranges::any_of(wordings(Cue::currency), [&](std::string_view sign) {
      return sign.size() > 1 && std::isalpha(static_cast<unsigned char>(sign[0])) != 0 ? facts.has_word(sign)
                                                                                       : header.contains(sign);
    });
    const bool is_worth =
        (facts.words.ends_with(" value") || facts.words.ends_with(" total")) &&
        (is_a(facts.head(), Cue::undertaking) || base::is_one_of(facts.head(), {"current", "market", "stock", "item"}));
    const bool named = is_a(facts.head(), Cue::money) || facts.has_word("amount") || is_worth || has_sign;
    // A course's credits are counted.
    const bool counts =
        facts.words.ends_with("credits") && column.type.kind == table::Kind::integer && facts.most <= 200;
    facts.is_money = !is_part && (!column.unit.empty() || (named && !facts.unit && !counts));
  }
  return facts;
}

}  // namespace

bool ColumnFacts::has_classes() const {
  return is(Role::measure) && !is_money && source->type.kind == table::Kind::integer && distinct() <= 15 &&
         (distinct() <= 6 || source->stats.values.empty() || source->stats.values.front().count > 2) &&
         (meaning.additivity == Additivity::rate || (!accrues() && !unit && !has_word_of(Cue::trait)));
}

bool ColumnFacts::is_small_count() const {
  return is(Role::measure) && !is_money && !unit && source->type.kind == table::Kind::integer && distinct() <= 8 &&
         least >= 0 && most <= 16 && !has_word_of({Cue::stocked, Cue::accruing}) && !source->stats.values.empty() &&
         source->stats.values.front().count >= 10;
}

bool ColumnFacts::accrues() const {
  if (meaning.additivity == Additivity::rate || words.starts_with("total"))
    return meaning.additivity != Additivity::rate;
  const auto counts = [](const std::string& word) { return card::singular(word) != word || card::is_past(word); };
  return !has_word_of(Cue::personal) &&
         (is_money || meaning.additivity == Additivity::snapshot || has_word_of(Cue::accruing) ||
          std::ranges::any_of(base::split(words, ' '), counts));
}

std::uint64_t ColumnFacts::rows_with(std::string_view value) const {
  const auto found = std::ranges::find(source->stats.values, value, &table::ValueCount::value);
  return found == source->stats.values.end() ? 0 : found->count;
}

bool ColumnFacts::numbers_rows() const {
  return unique && source->type.kind == table::Kind::integer && least == 1 && most == static_cast<double>(distinct()) &&
         card::singular(words) == words;
}

bool ColumnFacts::has_word(std::string_view lemma) const {
  return std::ranges::any_of(names, [&](const Name& name) { return name.has(lemma); });
}

bool ColumnFacts::has_word_of(Cues kinds) const {
  return std::ranges::any_of(names, [&](const Name& name) {
    return std::ranges::any_of(name.words, [&](const NameWord& word) { return is_a(word.lemma, kinds); });
  });
}

std::string_view ColumnFacts::head() const {
  return names.empty() ? std::string_view() : names.front().words[names.front().head].lemma;
}

const ColumnFacts* TableFacts::sole(const std::function<bool(const ColumnFacts&)>& test) const {
  return std::ranges::count_if(columns, test) == 1 ? find(test) : nullptr;
}

const ColumnFacts* TableFacts::find(const std::function<bool(const ColumnFacts&)>& test) const {
  const auto found = std::ranges::find_if(columns, test);
  return found == columns.end() ? nullptr : &*found;
}

const ColumnFacts* TableFacts::called(std::string_view words) const {
  return find([&](const ColumnFacts& column) { return column.words == words; });
}

std::size_t TableFacts::count(Role role) const {
  return static_cast<std::size_t>(
      std::ranges::count_if(columns, [&](const ColumnFacts& column) { return column.is(role); }));
}

bool TableFacts::holds_beings() const {
  return holds_people || find([](const ColumnFacts& column) { return is_a(column.words, Cue::vital); }) != nullptr;
}

Catalog::Catalog(const card::Dataset& dataset, const std::stop_token& stop) : dataset_(dataset), paths_(dataset, stop) {
  for (const table::Table& table : dataset.profiled_tables(stop)) {
    TableFacts facts{.source = &table};
    for (const card::Meaning& meaning : card::meanings(table)) {
      facts.columns.push_back(column_facts({tables_.size(), facts.columns.size()}, table, meaning));
    }
    for (ColumnFacts& column : facts.columns) {
      // A number that joins two tables is an id, whatever it is called.
      if (column.is(Role::measure) && paths_.joins_on(column.id)) {
        column.meaning = {.role = column.unique ? Role::key : Role::reference};
      }
      if (!column.is_text() || column.is_month_text) continue;
      for (const table::ValueCount& entry : column.source->stats.values) {
        if (entry.value.size() > longest_value) continue;
        const std::vector<Token> tokens = tokenize(entry.value);
        values_.emplace_back(phrase_key(tokens), ListedValue{column.id, &entry.value});
        // "iOS" is two words as it is written, and one as it is typed.
        if (tokens.size() == 2 && tokens[1].glued && tokens[1].capital)
          values_.emplace_back(phrase_key(tokenize(base::fold(entry.value))), ListedValue{column.id, &entry.value});
      }
    }
    find_landmarks(facts);
    tables_.push_back(std::move(facts));
  }
  std::ranges::sort(values_, {}, &std::pair<std::string, ListedValue>::first);
}

const ColumnFacts* Catalog::column(const Expr& expr) const {
  return expr && expr->op == Op::column ? &(*this)[expr->column] : nullptr;
}

bool Catalog::is_measure(const Expr& expr) const {
  if (const ColumnFacts* facts = column(expr)) return facts->is(Role::measure);
  return expr->op == Op::some_measure || (expr->op >= Op::add && expr->op <= Op::elapsed && !aggregates(expr));
}

Additivity Catalog::additivity(const Expr& measure) const {
  if (const ColumnFacts* facts = column(measure)) return facts->meaning.additivity;
  if (measure->op == Op::divide || measure->op == Op::elapsed) return Additivity::rate;
  // A price times a quantity adds up, though a price does not.
  const bool adds = std::ranges::any_of(
      measure->args, [this](const Expr& arg) { return arg->op != Op::number && additivity(arg) != Additivity::rate; });
  return adds || measure->args.empty() ? Additivity::adds : Additivity::rate;
}

bool Catalog::is_time(const Expr& expr) const {
  if (const ColumnFacts* facts = column(expr)) return facts->is_time();
  return expr->op == Op::period || expr->op == Op::some_date;
}

std::optional<ColumnId> Catalog::id_beside(ColumnId name) const {
  const ColumnFacts& named = (*this)[name];
  if (named.is_id() || named.names.empty() || named.names.front().words.size() > 2) return std::nullopt;
  if (named.names.front().words.size() == 2 && !named.has_word("name")) return std::nullopt;
  for (const ColumnFacts& other : tables_[name.table].columns) {
    if (other.is_id() && other.head() == named.head() && other.names.front().words.size() == 2) return other.id;
  }
  return std::nullopt;
}

}  // namespace sleuth::plan
