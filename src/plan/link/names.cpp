// Columns, tables, general nouns for rows, and the adjectives that rank by a column.
#include <algorithm>

#include "card/inflect.hpp"
#include "plan/link/linkers.hpp"
#include "plan/link/matcher.hpp"

namespace sleuth::plan {
namespace {

Mention thing(const Lattice& lattice, const Match& match, Expr expr) {
  const Token& last = lattice.tokens[match.end - 1];
  const bool verb = card::is_past(last.text) || is_a(last.text, {Cue::deed, Cue::verb});
  // "Units sold" are a noun.
  const Token& first = lattice.tokens[match.begin];
  const bool is_named = &first != &last && first.text != first.lemma && !is_a(first.text, {Cue::deed, Cue::verb});
  const bool plural = std::ranges::any_of(std::span(lattice.tokens).subspan(match.begin, match.end - match.begin),
                                          [](const Token& token) { return token.text != token.lemma; });
  return {.kind = Mention::Kind::thing,
          .begin = match.begin,
          .end = match.end,
          .cost = match.cost,
          .expr = std::move(expr),
          .text = lattice.lemmas(match.begin, match.end),
          .literal = match.literal,
          .plural = plural,
          .verb = verb && !is_named && (!match.literal || card::is_past(last.text) || lattice.word(match.end) == "us")};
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
  return is_a(word, Cue::sorting) && column.distinct() <= 25 && !column.names_individuals() && !column.is_time();
}

// "Joined" and "order" can stand for their dates; "orders" and "publisher" cannot.
bool can_name_time(const Lattice& lattice, const Match& match, const Mention& mention, const ColumnFacts& column) {
  const auto tells_time = [](const Token& token) {
    return is_a(token.lemma, Cue::generic) || unit_named(token.lemma) || token.lemma == "season";
  };
  const std::string_view last = lattice.word(match.end - 1);
  const bool is_agent = !match.literal && last.ends_with("er") && !column.head().starts_with(last);
  return match.cost == 0 || mention.verb || (!mention.plural && !is_agent) ||
         std::ranges::any_of(std::span(lattice.tokens).subspan(match.begin, match.end - match.begin), tells_time);
}

// Whether words that resemble a column's name mean something else.
bool is_false_friend(const Lattice& lattice, const Match& match, const Mention& mention, const ColumnFacts& column) {
  const std::string_view first = lattice.word(match.begin);
  const std::string_view last = lattice.word(match.end - 1);
  // The "list" that opens a request is no listing.
  if (match.begin == 0 && !match.literal && is_a(first, Cue::list)) return true;
  // A synonym for half a name is two guesses, which only amounts bear: "revenue" for the worldwide gross.
  if (match.partial && !match.literal && match.cost > (column.is_money || column.head() == "quantity" ? 6 : 5))
    return true;
  // "Ratings" may be the number of ratings; "rating" and "rated" are not.
  const bool is_tally = column.is(Role::measure) && is_a(column.names.front().words.front().lemma, Cue::tally);
  if (is_tally && match.cost > 0 && match.end == match.begin + 1 && !last.ends_with('s') && column.words.ends_with('s'))
    return true;
  // "Shipped" tells of a date or a flag; it is not "shipping", the cost.
  if (column.is(Role::measure)) return card::is_past(last) && column.head().ends_with("ing") && last != "rated";
  // "Deliveries" are not the delivery status.
  if (match.of_kind && mention.plural) return true;
  if (column.is_time()) return !can_name_time(lattice, match, mention, column);
  // An id is not named by a verb, and "the number of orders" is not their order number.
  const bool counts =
      is_a(first, Cue::count) && lattice.word(match.begin + 1) == "of" && !column.words.contains(" of ");
  return column.is_id() && (mention.verb || counts);
}

// Words that name a column by what it holds: "country" for one of countries, "best seller" for one of products.
void link_by_content(Lattice& lattice, const ColumnFacts& column) {
  const bool holds_goods =
      column.is_text() && !column.is_id() && (column.head() == "product" || column.head() == "item");
  for (std::size_t at = 0; (holds_goods || column.holds_places) && at < lattice.tokens.size(); ++at) {
    const std::string& lemma = lattice.tokens[at].lemma;
    const bool sells =
        holds_goods && lemma == "seller" && is_a(lattice.word(at - 1), {Cue::best, Cue::top, Cue::worst, Cue::highest});
    if (sells || (column.holds_places && is_a(lemma, Cue::place) && lemma != "place")) {
      lattice.mentions.push_back(thing(lattice, {at, at + 1, sells ? 2 : 5}, column_expr(column.id)));
    }
  }
}

void link_column(Lattice& lattice, const Matcher& matcher, const TableFacts& table, const ColumnFacts& column) {
  for (const Match& match : matcher.matches(column.names, table.names)) {
    Mention mention = thing(lattice, match, column_expr(column.id));
    mention.plural = mention.plural && !column.words.contains(lattice.word(match.end - 1));
    if (is_false_friend(lattice, match, mention, column)) continue;
    // "Order" is no more the order's date or status than it is the order.
    const bool names_rows = std::ranges::any_of(table.names, [&](const Name& name) { return name.has(mention.text); });
    if (names_rows && match.cost > 0 && !column.is_id() && !column.has_word("name")) mention.cost += 2;
    lattice.mentions.push_back(mention);
    // "Soil types" and "satisfaction score" say what the column is, in a word that its header lacks.
    if (match.end == lattice.tokens.size() || mention.verb || !classifies(lattice.tokens[match.end].lemma, column))
      continue;
    mention.plural = mention.plural || lattice.tokens[match.end].lemma != lattice.word(match.end);
    mention.cost += 1;
    ++mention.end;
    lattice.mentions.push_back(std::move(mention));
  }
  if (column.is(Role::flag)) link_denials(lattice, column);
  link_by_content(lattice, column);
}

// A table that only pairs trains with stations may be called train_station, but "train stations" are stations.
std::size_t table_meant(const Catalog& catalog, std::size_t index, const std::string& head) {
  const TableFacts& pairs = catalog.table(index);
  if (pairs.columns.size() != 2 || !std::ranges::all_of(pairs.columns, &ColumnFacts::is_id)) return index;
  for (std::size_t other = 0; other < catalog.tables().size(); ++other) {
    if (catalog.table(other).noun == head && catalog.paths().reaches(index, other)) return other;
  }
  return index;
}

void link_table(Lattice& lattice, const Matcher& matcher, const Catalog& catalog, std::size_t index) {
  const TableFacts& table = catalog.table(index);
  for (const Match& match : matcher.matches(table.names)) {
    const std::string& head = lattice.tokens[match.end - 1].lemma;
    if (match.begin == 0 && !match.literal && is_a(lattice.word(0), Cue::list)) continue;
    // "Members who take part in" are members, though a table of pairs be called that.
    if (match.end > match.begin + 1 && is_a(head, {Cue::verb, Cue::in})) continue;
    if (match.partial && card::is_past(lattice.word(match.end - 1))) continue;
    lattice.mentions.push_back(
        thing(lattice, match, table.owner ? column_expr(*table.owner) : rows_expr(table_meant(catalog, index, head))));
    // "Donations" are also what was donated.
    if (!table.main_measure || !is_a(head, Cue::money)) continue;
    lattice.mentions.push_back(thing(lattice, match, column_expr(*table.main_measure)));
    ++lattice.mentions.back().cost;
  }
}

// Order lines with a quantity and a price, and nothing else in money or off the price, took their product.
Expr implied_takings(const TableFacts& table) {
  Exprs factors(2);
  for (const ColumnFacts& column : table.columns) {
    const bool is_price = column.is_money && column.has_word("price");
    const bool is_quantity = column.is(Role::measure) && (column.head() == "quantity" || column.words == "units");
    if (!is_price && !is_quantity && !column.is_money && !column.has_word("discount")) continue;
    if ((!is_price && !is_quantity) || factors[is_price ? 1 : 0]) return nullptr;
    factors[is_price ? 1 : 0] = column_expr(column.id);
  }
  return factors[0] && factors[1] && !table.times.empty() && table.label.empty() ? make(Op::multiply, factors)
                                                                                 : nullptr;
}

// "Name" is both parts of a name in two columns, "first and last name" each, and takings of any name are a main measure
// that is just "total".
void link_landmarks(Lattice& lattice, const Catalog& catalog, const TableFacts& table) {
  const bool has_plain_total =
      table.main_measure && !is_a(table.noun, Cue::spending) &&
      std::ranges::all_of(catalog[*table.main_measure].names.front().words, &NameWord::omissible);
  const Expr product = implied_takings(table);
  for (std::size_t at = 0; at < lattice.tokens.size(); ++at) {
    const std::string& lemma = lattice.tokens[at].lemma;
    if (table.label.size() == 2 && lemma == "name")
      lattice.mentions.push_back(thing(lattice, {at, at + 1, 1}, column_expr(table.label.front())));
    if (table.label.size() == 2 && lemma == "first" && lattice.word(at + 1) == "and" && lattice.word(at + 2) == "last")
      lattice.mentions.push_back(thing(lattice, {at, at + 1}, column_expr(table.label.front())));
    if (product && is_a(lemma, Cue::takings))
      lattice.mentions.push_back(thing(lattice, {.begin = at, .end = at + 1, .cost = 2, .literal = false}, product));
    if (has_plain_total && is_a(lemma, Cue::takings)) {
      lattice.mentions.push_back(
          thing(lattice, {.begin = at, .end = at + 1, .cost = 4, .literal = false}, column_expr(*table.main_measure)));
    }
  }
}

// What a table of subscribers at the start of each period, and of those who then cancelled, says of churn.
void link_churn(Lattice& lattice, const TableFacts& table) {
  Exprs lost;
  Exprs opening;
  for (const ColumnFacts& column : table.columns) {
    if (!column.is(Role::measure) || column.is_money || column.meaning.additivity == Additivity::rate) continue;
    const Expr total = make(Op::sum, {column_expr(column.id)});
    if (column.has_word_of(Cue::churn)) lost.push_back(total);
    if (column.has_word_of(Cue::opening)) opening.push_back(total);
  }
  for (std::size_t at = 0; lost.size() == 1 && opening.size() == 1 && at < lattice.tokens.size(); ++at) {
    if (!is_a(lattice.word(at), Cue::churn) || card::singular(lattice.word(at + 1)) != "rate") continue;
    lattice.mentions.push_back(
        thing(lattice, {at, at + 2, 1},
              make({.op = Op::divide, .args = {lost[0], opening[0]}, .text = "fraction", .name = "churn rate"})));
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
      // Not everything in hours is a length of time that rows differ by.
      const auto is_scale = [&](const Match& match) {
        return match.end - match.begin == words && !(match.partial && unit_named(scale.noun));
      };
      for (const ColumnFacts& column : table.columns) {
        const bool is_its_date = scale.noun == "date" && std::ranges::contains(table.times, column.id);
        const bool fits = scale.noun != "date" && (column.is(Role::measure) || column.is_time());
        const auto matches = fits ? matcher.matches(column.names, table.names) : std::vector<Match>();
        if (!is_its_date && std::ranges::none_of(matches, is_scale)) continue;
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
    link_landmarks(lattice, catalog, table);
    link_churn(lattice, table);
    for (const ColumnFacts& column : table.columns) link_column(lattice, matcher, table, column);
  }
  link_general_nouns(lattice, catalog);
  link_adjectives(lattice, catalog);
}

}  // namespace sleuth::plan
