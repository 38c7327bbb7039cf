#include "ask/terms.hpp"

#include <algorithm>
#include <format>
#include <ranges>

#include "ask/period.hpp"
#include "ask/prompt/sharing.hpp"
#include "base/text.hpp"
#include "card/inflect.hpp"
#include "plan/words/vocabulary.hpp"

namespace sleuth::ask {
namespace {

using card::ColumnId;
using card::Role;
using engine::Piece;
using plan::Cue;

bool is_denied_at(const Words& words, std::size_t position) {
  while (position > 0 && among("the a an in on at by from for to be been get got yet", words[position - 1])) --position;
  const std::size_t first = position - std::min(position, 2UZ);
  return position > 0 &&
         (among("not non t excluding except without outside isnt arent wasnt werent didnt dont doesnt havent hasnt",
                words[position - 1]) ||
          among("other_than apart_from", words[first] + "_" + words[position - 1]));
}

void add_values(const Reading& reading, std::vector<Term>& terms) {
  const Words& words = reading.question.words;
  for (const NamedValue& named : likeliest_values(reading.inquiry)) {
    const auto position =
        static_cast<std::size_t>(std::ranges::search(words, words_of(named.phrase)).begin() - words.begin());
    auto term = std::ranges::find(terms, named.column, &Term::column);
    if (term == terms.end())
      term = terms.insert(term, {named.column, {}, named.phrase, position, {}, is_denied_at(words, position)});
    term->values.push_back(named.value);
  }
  for (Term& term : terms) {
    const std::string list =
        base::join(term.values | std::views::transform(one_line_literal) | std::ranges::to<Words>(), ", ");
    const std::string test = term.values.size() == 1 ? std::format("{} {}", term.is_denied ? "<>" : "=", list)
                                                     : std::format("{}IN ({})", term.is_denied ? "NOT " : "", list);
    term.test = {reading.name(term.column) + " " + test, {term.column}};
  }
}

// A flag that the question splits by, or names both ways, tests nothing.
std::optional<Term> flag_term(const Reading& reading, ColumnId flag) {
  const table::Column& column = column_at(reading.inquiry.dataset, flag);
  Words parts = words_of(column.name);
  std::erase_if(parts, [](const std::string& part) { return plan::is_a(part, Cue::generic); });
  if (parts.empty() || reading.says("vs versus whether status")) return std::nullopt;
  std::optional<Term> term;
  const Words& words = reading.question.words;
  for (std::size_t i = 0; i < words.size(); ++i) {
    const bool is_opposite = (words[i].starts_with("in") || words[i].starts_with("un")) && words[i].size() > 4 &&
                             same_stem(words[i].substr(2), parts[0]);
    const Mention& mention = reading.mentions[i];
    const bool is_named = same_stem(words[i], parts[0]) && reading.question.has_all(base::join(parts, " ")) &&
                          reading.named_as(&mention, {Role::flag, Role::measure, Role::category}) == flag;
    if (mention.is_value || (!is_named && !is_opposite)) continue;
    if (term || (i > 0 && among("by per each", words[i - 1]))) return std::nullopt;
    const bool is_denied = is_opposite != (is_denied_at(words, i) || (i > 0 && words[i - 1] == "no"));
    term = {flag, reading.piece(flag), words[i], i, {}, is_denied};
  }
  if (term && column.type.kind != table::Kind::boolean) {
    const std::string yes = card::yes_value(column).value_or("");
    term->test.sql += (term->is_denied ? " <> " : " = ") + (column.type.is_number() ? yes : one_line_literal(yes));
  } else if (term && term->is_denied) {
    term->test.sql.insert(0, "NOT ");
  }
  return term;
}

bool is_additive(const Reading& reading, ColumnId measure) {
  return reading.meaning(measure).additivity == card::Additivity::adds;
}

Words name_words(const Reading& reading, ColumnId id) {
  return card::name_words(column_at(reading.inquiry.dataset, id));
}

// Money that adds up: revenue, an amount, a cost.
bool is_a_total(const Reading& reading, ColumnId column) {
  const Words words = name_words(reading, column);
  return reading.meaning(column).role == Role::measure && is_additive(reading, column) &&
         std::ranges::any_of(words,
                             [](const std::string& word) { return plan::is_a(card::singular(word), Cue::flow); });
}

// The date as one of these periods: the month of a year, or the day of a week.
Piece date_as(const Reading& reading, ColumnId date, const std::string& period) {
  const std::string name = reading.name(date);
  Piece piece{std::format("DATE_TRUNC('{}', {})", period, name), {date}, false, period};
  if (period == "year") piece.sql = std::format("YEAR({})", name);
  if (period == "hour") piece.sql = std::format("HOUR({})", name);
  if (period == "weekday") piece.sql = reading.inquiry.dataset.dialect()(engine::phrase::weekday_name, name);
  if (period == "day" && column_at(reading.inquiry.dataset, date).type.kind == table::Kind::date)
    piece = {name, {date}};
  return piece;
}

std::string period_of(const std::string& adverb) {
  if (adverb == "daily") return "day";
  return among("weekly monthly quarterly yearly", adverb) ? adverb.substr(0, adverb.size() - 2) : "";
}

// What "per day" or "per customer" counts. "Per region" only splits.
std::optional<Piece> units_of_an_average(const Reading& reading) {
  const Mention* unit = reading.after("per");
  std::string period = unit != nullptr && among(period_words, unit->word) ? unit->word : "";
  for (const Mention& mention : reading.mentions) {
    if (period.empty() && mention.named.empty()) period = period_of(mention.word);
  }
  if (const auto date = date_column(reading.inquiry); date && !period.empty())
    return Piece{date_as(reading, *date, period).sql, {*date}};
  const auto thing = reading.label_named(unit);
  const bool is_one_of_many = thing && (unit->cues.has(Cue::party) || reading.meaning(*thing).role == Role::reference);
  return is_one_of_many ? std::optional(reading.piece(*thing)) : std::nullopt;
}

// The first measure with one of these words in its name.
std::optional<ColumnId> measure_called(const Reading& reading, std::string_view words) {
  for (const auto& [column, meaning] : reading.columns()) {
    if (meaning.role == Role::measure && any_among(words, name_words(reading, column))) return column;
  }
  return std::nullopt;
}

Piece divided(const Reading& reading, Piece total, const Piece& by) {
  total.sql = reading.inquiry.dataset.dialect()(engine::phrase::quotient, total.sql, by.sql);
  total.columns.insert_range(by.columns);
  return total;
}

}  // namespace

std::vector<NamedValue> likeliest_values(const Inquiry& inquiry) {
  const Question& question = inquiry.question;
  const auto likelihood = [&](const NamedValue& named) {
    const std::string& column = column_at(inquiry.dataset, named.column).name;
    const auto follows = [&](const std::string& word, Cue end) {
      const auto is_that_end = [&](const std::string& part) { return plan::is_a(part, end); };
      return std::ranges::contains_subrange(question.words, words_of(word + " " + named.phrase)) &&
             std::ranges::any_of(words_of(column), is_that_end);
    };
    return std::tuple(
        follows("from", Cue::origin) || follows("to", Cue::destination) || follows("to the", Cue::destination),
        question.has_all(column), question.has_any(column));
  };
  std::vector<NamedValue> likeliest;
  for (const NamedValue& named : question.values) {
    if (named.is_also_a_name) continue;
    const auto rival = std::ranges::find(likeliest, named.phrase, &NamedValue::phrase);
    if (rival == likeliest.end()) {
      likeliest.push_back(named);
    } else if (likelihood(named) > likelihood(*rival)) {
      *rival = named;
    }
  }
  return likeliest;
}

std::vector<Term> terms_in(const Reading& reading) {
  std::vector<Term> terms;
  add_values(reading, terms);
  for (const auto& [column, meaning] : reading.columns()) {
    if (meaning.role != Role::flag || std::ranges::contains(terms, column, &Term::column)) continue;
    if (auto term = flag_term(reading, column)) terms.push_back(std::move(*term));
  }
  std::ranges::stable_sort(terms, {}, &Term::position);
  return terms;
}

bool asks_for_percent(const Reading& reading) {
  const std::string& text = reading.question.text;
  const auto sign = text.rfind('%');
  const bool stands_alone = sign != std::string::npos && (sign == 0 || text[sign - 1] == ' ' || text[sign - 1] == '(');
  return stands_alone || (reading.asks("percent percentage pct") && !reading.sets_a_bound()) ||
         reading.says("what_percent what_percentage what_pct in_percent");
}

bool asks_for_share(const Reading& reading) {
  return asks_for_percent(reading) || reading.asks("share proportion fraction rate ratio");
}

std::optional<AskedShare> share_in(const Reading& reading) {
  const std::vector<Term> terms = terms_in(reading);
  if (!asks_for_share(reading) || terms.empty() || reading.sets_a_bound() ||
      reading.says({Cue::growth, Cue::fall, Cue::versus}) || reading.says("ratio"))
    return std::nullopt;
  // The part stands just before "rate", or else last, and not straight after "percent of" with more to come.
  const Term* part = &terms.back();
  if (reading.asks("rate")) {
    const auto is_its_name = [&](const Term& term) {
      const std::size_t next = term.position + words_of(term.phrase).size();
      return next < reading.mentions.size() && reading.mentions[next].word == "rate";
    };
    const auto found = std::ranges::find_if(terms, is_its_name);
    if (found == terms.end()) return std::nullopt;
    part = &*found;
  } else if (const auto rest = reading.mentions | std::views::drop(part->position); std::ranges::any_of(
                 rest, [](const Mention& next) { return among("are is were was got had have", next.word); })) {
    return std::nullopt;
  }
  Piece measure = divided(reading, {std::format("COUNT_IF({})", part->test.sql), {part->column}, true}, {"COUNT(*)"});
  const auto amounts = reading.measures();
  auto amount = product_in(reading);
  if (!amount && !amounts.empty()) {
    if (amounts.size() > 1 || !is_additive(reading, amounts[0])) return std::nullopt;
    amount = reading.piece(amounts[0]);
  }
  const bool is_of_something_else =
      reading.says(Cue::takings) || std::ranges::any_of(reading.mentions, &Mention::is_unknown);
  if (!amount && is_of_something_else) return std::nullopt;
  if (amount) {
    measure = divided(
        reading,
        {std::format("SUM(CASE WHEN {} THEN {} ELSE 0 END)", part->test.sql, amount->sql), {part->column}, true},
        total_of(*amount));
  }
  if (asks_for_percent(reading)) measure.sql.insert(0, "100.0 * ");
  return AskedShare{*part, measure};
}

Piece total_of(const Piece& amount) { return {std::format("SUM({})", amount.sql), amount.columns, true}; }

std::optional<ColumnId> amount_in(const Reading& reading) {
  std::vector<ColumnId> amounts = reading.measures();
  for (const auto& [column, meaning] : amounts.empty() ? reading.columns() : decltype(reading.columns()){}) {
    if (is_a_total(reading, column)) amounts.push_back(column);
  }
  return amounts.size() == 1 ? std::optional(amounts[0]) : std::nullopt;
}

std::optional<ColumnId> quantity_in(const Reading& reading) {
  return measure_called(reading, "qty quantity units on_hand stock");
}

std::optional<Piece> product_in(const Reading& reading) {
  const auto means_money = [&](const Mention& mention) {
    return (mention.cues.has(Cue::takings) || among("worth value", mention.word)) && mention.named.empty() &&
           std::ranges::none_of(mention.hinted, [&](ColumnId column) { return is_a_total(reading, column); });
  };
  if (reading.counted() != nullptr || reading.says("count_of count_by count_per") ||
      std::ranges::none_of(reading.mentions, means_money))
    return std::nullopt;
  const auto quantity = quantity_in(reading);
  auto price = measure_called(reading, "price");
  if (!price) price = measure_called(reading, "unit_cost");
  if (!quantity || !price) return std::nullopt;
  return Piece{reading.name(*quantity) + " * " + reading.name(*price), {*quantity, *price}};
}

std::optional<Piece> quotient_in(const Reading& reading) {
  const auto amounts = reading.measures();
  const auto divisor = reading.named_as(reading.after("per"), {Role::measure});
  if (divisor && amounts.size() == 2 && amounts[1] == *divisor && is_additive(reading, amounts[0]) &&
      !column_at(reading.inquiry.dataset, *divisor).name.contains("per_"))
    return divided(reading, reading.aggregate("SUM(", amounts[0]), reading.aggregate("SUM(", *divisor));
  const auto units = reading.asks("average avg mean") ? units_of_an_average(reading) : std::nullopt;
  if (!units || amounts.size() > 1) return std::nullopt;
  const Piece count{std::format("COUNT(DISTINCT {})", units->sql), units->columns, true};
  if (amounts.empty()) {
    const bool counts_rows = std::ranges::none_of(reading.mentions, &Mention::is_unknown);
    return counts_rows ? std::optional(divided(reading, {"COUNT(*)", {}, true}, count)) : std::nullopt;
  }
  const auto is_trait = [](const std::string& word) { return plan::is_a(card::singular(word), Cue::personal); };
  if (!is_additive(reading, amounts[0]) || std::ranges::any_of(words_of(reading.name(amounts[0])), is_trait))
    return std::nullopt;
  return divided(reading, reading.aggregate("SUM(", amounts[0]), count);
}

std::optional<Piece> date_part_in(const Reading& reading) {
  const auto date = date_column(reading.inquiry);
  if (!date) return std::nullopt;
  const bool is_an_average = reading.asks("average avg mean");
  const Mention* unit = reading.after(is_an_average ? "by each which what" : "by each per which what busiest quietest");
  if (reading.says("day_of weekday") && reading.says("week weekday")) return date_as(reading, *date, "weekday");
  if (unit != nullptr && !reading.named_as(unit, {Role::category, Role::measure}) &&
      (among(period_words, unit->word) || unit->word == "hour"))
    return date_as(reading, *date, unit->word);
  for (const Mention& mention : reading.mentions) {
    if (!is_an_average && mention.named.empty() && !period_of(mention.word).empty())
      return date_as(reading, *date, period_of(mention.word));
  }
  return std::nullopt;
}

}  // namespace sleuth::ask
