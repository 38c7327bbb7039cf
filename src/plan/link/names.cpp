// Columns, tables, general nouns for rows, and the adjectives that rank by a column.
#include <algorithm>

#include "plan/link/linkers.hpp"
#include "plan/link/matcher.hpp"
#include "plan/words/inflect.hpp"

namespace sleuth::plan {
namespace {

Mention thing(const Lattice& lattice, const Match& match, Expr expr) {
  const Token& last = lattice.tokens[match.end - 1];
  const bool verb = is_past(last.text) || is_a(last.text, {Cue::deed, Cue::verb});
  const bool plural = std::ranges::any_of(std::span(lattice.tokens).subspan(match.begin, match.end - match.begin),
                                          [](const Token& token) { return token.text != token.lemma; });
  return {.kind = Mention::Kind::thing,
          .begin = match.begin,
          .end = match.end,
          .cost = match.cost,
          .expr = std::move(expr),
          .text = lattice.lemmas(match.begin, match.end),
          .plural = plural,
          .verb = verb && (!match.literal || is_past(last.text))};
}

// "Unpaid", "inactive" and "died" deny a flag.
void link_denials(Lattice& lattice, const ColumnFacts& flag) {
  for (std::size_t at = 0; at < lattice.tokens.size(); ++at) {
    const std::string_view word = lattice.tokens[at].lemma;
    std::vector<std::string_view> denied(std::from_range, opposites(word));
    for (const std::string_view prefix : {"un", "in", "non", "dis"}) {
      if (word.starts_with(prefix) && word.size() >= prefix.size() + 4) denied.push_back(word.substr(prefix.size()));
    }
    for (const std::string_view opposite : denied) {
      for (const Match& match : Matcher(opposite).matches(flag.names)) {
        lattice.mentions.push_back({.kind = Mention::Kind::condition,
                                    .begin = at,
                                    .end = at + 1,
                                    .cost = match.cost + 1 + (opposite == denied.front() ? 0 : 1),
                                    .expr = negated(make(Op::yes, {column_expr(flag.id)}))});
      }
    }
  }
}

bool classifies(const std::string& word, const ColumnFacts& column) {
  if (column.has_word(word)) return false;
  if (column.is(Role::flag)) return word == "status" || word == "flag";
  if (column.is(Role::measure)) {
    if (word == "time" || word == "duration") return column.unit && column.unit->dimension == "time";
    if (word == "count")
      return !column.is_money && (column.meaning.additivity != Additivity::rate || column.words.ends_with('s'));
    if (word == "year") return column.least >= 1000 && column.most <= 2200;
    if (column.has_classes() && is_a(word, Cue::sorting)) return true;
    return is_a(word, Cue::magnitude) || (word == "rate" && column.has_word("percent"));
  }
  if (word == "name") return column.is_text() && !column.is_id();
  if (word == "number") return column.is_number() && !column.is_time();
  return is_a(word, Cue::sorting) && column.distinct() <= 25 && !column.has_word_of(Cue::party) && !column.is_time() &&
         column.head() != "product" && column.head() != "item";
}

void link_column(Lattice& lattice, const Matcher& matcher, const TableFacts& table, const ColumnFacts& column) {
  for (const Match& match : matcher.matches(column.names, table.names)) {
    Mention mention = thing(lattice, match, column_expr(column.id));
    const std::string_view last = lattice.word(match.end - 1);
    mention.plural = mention.plural && !column.words.contains(last);
    // "shipped" tells of a date or a flag; it is not "shipping", the cost.
    if (column.is(Role::measure) && is_past(last) && column.head().ends_with("ing") && last != "rated") continue;
    // "order" is no more the order's date or status than it is the order.
    const bool names_rows = std::ranges::any_of(table.names, [&](const Name& name) { return name.has(mention.text); });
    if (names_rows && match.cost > 0 && !column.is_id() && !column.has_word("name")) mention.cost += 2;
    // "Deliveries" are not the delivery status.
    if (match.of_kind && mention.plural && !column.is(Role::measure)) continue;
    // A synonym for half a name is two guesses, which only amounts bear: "revenue" for the worldwide gross.
    if (match.partial && !match.literal && match.cost > 5 && !column.is_money) continue;
    // "Joined" and "order" can stand for their dates; "orders" and "publisher" cannot.
    const bool says_time = std::ranges::any_of(
        std::span(lattice.tokens).subspan(match.begin, match.end - match.begin), [](const Token& token) {
          return is_a(token.lemma, Cue::generic) || unit_named(token.lemma) || token.lemma == "season";
        });
    if (column.is_time() && match.cost > 0 && !says_time && !mention.verb &&
        (mention.plural || (!match.literal && last.ends_with("er") && !column.head().starts_with(last))))
      continue;
    // An id is not named by a verb, and "the number of orders" is not their order number.
    if (column.is_id() &&
        (mention.verb || (lattice.word(match.begin + 1) == "of" && is_a(lattice.word(match.begin), Cue::count) &&
                          !column.words.contains(" of "))))
      continue;
    lattice.mentions.push_back(mention);
    // "Soil types" and "satisfaction score" say what the column is, in a word that its header lacks.
    if (match.end == lattice.tokens.size() || mention.verb || !classifies(lattice.tokens[match.end].lemma, column))
      continue;
    mention.plural = mention.plural || lattice.tokens[match.end].lemma != lattice.word(match.end);
    mention.cost += 1;
    ++mention.end;
    lattice.mentions.push_back(std::move(mention));
  }
  for (std::size_t at = 1; (column.head() == "product" || column.head() == "item") && column.is_text() &&
                           !column.is_id() && at < lattice.tokens.size();
       ++at) {
    if (lattice.tokens[at].lemma == "seller" &&
        is_a(lattice.word(at - 1), {Cue::best, Cue::top, Cue::worst, Cue::highest})) {
      lattice.mentions.push_back(thing(lattice, {at, at + 1, 2}, column_expr(column.id)));
    }
  }
  if (column.is(Role::flag)) link_denials(lattice, column);
  for (std::size_t at = 0; column.holds_places && at < lattice.tokens.size(); ++at) {
    if (is_a(lattice.tokens[at].lemma, Cue::place)) {
      lattice.mentions.push_back(thing(lattice, {at, at + 1, 5}, column_expr(column.id)));
    }
  }
}

void link_table(Lattice& lattice, const Matcher& matcher, const Catalog& catalog, std::size_t index) {
  const TableFacts& table = catalog.table(index);
  for (const Match& match : matcher.matches(table.names)) {
    lattice.mentions.push_back(thing(lattice, match, table.owner ? column_expr(*table.owner) : rows_expr(index)));
    // "donations" are also what was donated.
    if (table.main_measure && is_a(lattice.tokens[match.end - 1].lemma, Cue::money)) {
      lattice.mentions.push_back(thing(lattice, match, column_expr(*table.main_measure)));
      ++lattice.mentions.back().cost;
    }
  }
  // A name in two columns is both of them, as `identity` has it.
  for (std::size_t at = 0; table.label.size() == 2 && at < lattice.tokens.size(); ++at) {
    if (lattice.tokens[at].lemma == "name")
      lattice.mentions.push_back(thing(lattice, {at, at + 1, 1}, column_expr(table.label.front())));
  }
  // Takings of any name are the main measure, where that is called no more than "total" or "amount".
  if (!table.main_measure ||
      !std::ranges::all_of(catalog[*table.main_measure].names.front().words, &NameWord::omissible))
    return;
  for (std::size_t at = 0; at < lattice.tokens.size(); ++at) {
    if (!is_a(lattice.tokens[at].lemma, Cue::takings) || is_a(table.noun, Cue::spending)) continue;
    lattice.mentions.push_back(
        thing(lattice, {.begin = at, .end = at + 1, .cost = 4, .literal = false}, column_expr(*table.main_measure)));
  }
}

// General nouns for rows count only where no column or table could be meant.
void link_general_nouns(Lattice& lattice, const Catalog& catalog) {
  const std::size_t linked = lattice.mentions.size();
  for (std::size_t at = 0; at < lattice.tokens.size(); ++at) {
    const bool taken = std::ranges::any_of(std::span(lattice.mentions).first(linked), [&](const Mention& mention) {
      return mention.kind == Mention::Kind::thing && mention.begin == at && mention.end == at + 1 && mention.cost <= 4;
    });
    for (std::size_t end = at + 1; end <= std::min(at + 2, lattice.tokens.size()); ++end) {
      const std::string noun = lattice.lemmas(at, end);
      const bool is_plain = noun == "row" || noun == "record";
      if (is_a(noun, Cue::records) && (!taken || is_plain || end > at + 1) && noun != "time") {
        lattice.mentions.push_back(thing(lattice, {at, end, is_plain ? 0 : 2}, make(Op::some_rows)));
      }
      for (const TableFacts& table : catalog.tables()) {
        const auto is_party = [](const ColumnFacts& column) { return is_a(column.head(), Cue::people); };
        const bool has_one =
            !taken && noun == "person" && !table.holds_people && std::ranges::count_if(table.columns, is_party) == 1;
        const auto party = std::ranges::find_if(table.columns, is_party);
        if (has_one && !party->is(Role::measure) && !party->has_word_of(Cue::sorting))
          lattice.mentions.push_back(thing(lattice, {at, end, 4}, column_expr(party->id)));
      }
      for (std::size_t table = 0; !taken && is_a(noun, Cue::people) && table < catalog.tables().size(); ++table) {
        const TableFacts& facts = catalog.table(table);
        if (!facts.holds_people ||
            (facts.noun != "row" && !is_a(facts.noun, Cue::records) && facts.noun != "respondent" && noun != "person" &&
             noun != "individual" && noun != "folk"))
          continue;
        lattice.mentions.push_back(thing(lattice, {at, end, 2}, named(rows_expr(table), noun)));
      }
    }
  }
}

void link_adjective(Lattice& lattice, const Catalog& catalog, Mention mention, const Adjective& adjective) {
  mention.kind = Mention::Kind::degree;
  mention.form = adjective.form;
  for (const TableFacts& table : catalog.tables()) {
    int found = 0;
    for (const Adjective::Scale& scale : adjective.scales) {
      const Matcher matcher(scale.noun);
      const auto words = static_cast<std::size_t>(std::ranges::count(scale.noun, ' ')) + 1;
      const std::size_t before = lattice.mentions.size();
      for (const ColumnFacts& column : table.columns) {
        const bool is_its_date = scale.noun == "date" && std::ranges::contains(table.times, column.id);
        const bool fits = scale.noun != "date" && (column.is(Role::measure) || column.is_time());
        const auto matches = fits ? matcher.matches(column.names, table.names) : std::vector<Match>();
        if (!is_its_date &&
            !std::ranges::any_of(matches, [&](const Match& one) { return one.end - one.begin == words; }))
          continue;
        mention.expr = column_expr(column.id);
        mention.descending = scale.descending;
        mention.cost = 1 + found + (is_its_date || matches.front().cost < 3 ? 0 : 1);
        lattice.mentions.push_back(mention);
      }
      // "longest" may be a distance or a duration, and then the readings must agree.
      if (lattice.mentions.size() > before && scale.noun != "duration") found += 2;
    }
  }
}

void link_adjectives(Lattice& lattice, const Catalog& catalog) {
  for (std::size_t at = 0; at < lattice.tokens.size(); ++at) {
    for (std::size_t end = at + 1; end <= std::min(at + 2, lattice.tokens.size()); ++end) {
      if (const auto found = adjective(lattice.phrase(at, end))) {
        link_adjective(lattice, catalog, {.begin = at, .end = end}, *found);
      }
    }
  }
}

}  // namespace

void link_names(Lattice& lattice, const Catalog& catalog) {
  const Matcher matcher(lattice);
  for (std::size_t index = 0; index < catalog.tables().size(); ++index) {
    const TableFacts& table = catalog.table(index);
    link_table(lattice, matcher, catalog, index);
    for (const ColumnFacts& column : table.columns) link_column(lattice, matcher, table, column);
  }
  link_general_nouns(lattice, catalog);
  link_adjectives(lattice, catalog);
}

}  // namespace sleuth::plan
