// The words that name a column, and those that only seem to.
#include <algorithm>

#include "base/names.hpp"
#include "base/text.hpp"
#include "card/inflect.hpp"
#include "plan/link/linkers.hpp"

namespace sleuth::plan {
namespace {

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
    if (word == "id") return column.source->type.kind == table::Kind::integer && !column.accrues() && !column.unit;
    if (word == "cost")
      return !column.unit && column.meaning.additivity == Additivity::adds && !column.is_money &&
             column.source->type.kind == table::Kind::decimal;
    if (word == "count")
      return !column.is_money && (column.meaning.additivity != Additivity::rate || column.words.ends_with('s'));
    if (word == "year") return column.least >= 1000 && column.most <= 2200;
    if (column.has_classes() && is_a(word, Cue::sorting)) return true;
    // "Order value" is no count of orders, and "stock value" none of stock.
    const bool is_plural = card::singular(column.words) != column.words && !unit_named(card::singular(column.words));
    if (!column.is_money && (word == "value" ? is_plural || column.has_word_of(Cue::stocked)
                                             : (word == "amount" || (word == "length" && !column.unit)) && is_plural))
      return false;
    return is_a(word, Cue::magnitude) || (word == "rate" && column.has_word("percent"));
  }
  if (word == "name") return column.is_text() && !column.is_id();
  if (word == "number" || word == "id") return column.is_number() && !column.is_time();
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

// What else a word can stand for depends on what else the table has.
bool is_wrong_synonym(const Mention& mention, const TableFacts& table, const ColumnFacts& column) {
  const auto has = [&](const auto& test) {
    return std::ranges::any_of(table.columns,
                               [&](const ColumnFacts& other) { return &other != &column && test(other); });
  };
  const std::string& word = mention.text;
  if (column.has_word(word)) return false;
  // What was spent is not the budget, where that has an actual figure beside it.
  const auto is_actual = [](const ColumnFacts& other) {
    return other.has_word("actual") || other.has_word_of(Cue::spending);
  };
  if (is_a(word, Cue::spending) && column.has_word_of(Cue::goal) && has(is_actual)) return true;
  // A line's total is not the price of one.
  const auto is_quantity = [](const ColumnFacts& other) { return other.head() == "quantity"; };
  if (word == "price" && column.meaning.additivity == Additivity::adds && has(is_quantity)) return true;
  // What is owed is not all that was due, where some of that was paid.
  const auto is_paid = [](const ColumnFacts& other) { return other.has_word("paid"); };
  if (base::is_one_of(word.substr(0, word.find(' ')), {"owe", "owed", "owing"}) && column.has_word("due") &&
      has(is_paid))
    return true;
  if (word == "person" && column.is(Role::flag)) return true;
  // "Cost" is not the price, where another figure goes by that very word.
  const auto goes_by_it = [&](const ColumnFacts& other) {
    return other.is(Role::measure) && other.head() == word &&
           (other.is_money == column.is_money || !column.is(Role::measure));
  };
  return mention.cost >= 3 && column.id != table.main_measure && has(goes_by_it);
}

// Whether words that resemble a column's name mean something else.
bool is_false_friend(const Lattice& lattice, const Match& match, const Mention& mention, const TableFacts& table,
                     const ColumnFacts& column) {
  const std::string_view first = lattice.word(match.begin);
  const std::string_view last = lattice.word(match.end - 1);
  // The "list" that opens a request is no listing.
  if (match.begin == 0 && !match.literal && is_a(first, Cue::list)) return true;
  if (!match.literal && is_wrong_synonym(mention, table, column)) return true;
  // Who "joined first" or was "elected first" did so before the others.
  if (is_a(last, {Cue::first, Cue::last}) && !column.words.ends_with(last) && column.has_word(last) &&
      !is_a(lattice.word(match.end), {Cue::and_, Cue::or_, Cue::comma}))
    return true;
  // "Money" is no more the money in than the money out.
  const auto is_way_out = [](const ColumnFacts& other) { return other.words.ends_with(" out"); };
  const auto comes_in = [](const Mention& other) { return other.cue == Cue::verb && other.end > other.begin + 1; };
  if (column.is(Role::measure) && column.words.ends_with(" in") && last != "in" &&
      std::ranges::any_of(table.columns, is_way_out) &&
      (std::ranges::contains(lattice.tokens, "out", &Token::text) || !lattice.any(comes_in)))
    return true;
  // "No bronze" denies it, though a column be headed No.
  if (first == "no" && match.end == match.begin + 1 &&
      is_a(lattice.word(match.begin - 1), {Cue::and_, Cue::with, Cue::has}) && match.end < lattice.tokens.size() &&
      lattice.tokens[match.end].kind == Token::Kind::word &&
      (!is_grammatical(lattice.word(match.end)) || is_a(lattice.word(match.begin - 1), Cue::has)))
    return true;
  // Nor are "no invoices" the invoice no, and who showed up is not a no-show.
  if ((first == "no" && column.words.ends_with(" no") && match.end > match.begin + 1) ||
      (column.is(Role::flag) && column.words.starts_with("no ") && !first.starts_with("no")))
    return true;
  // The teams are not just the home teams.
  const auto has_side = [&](const std::string& side) {
    return std::ranges::contains(table.columns, side + mention.text, &ColumnFacts::words);
  };
  if (mention.plural && has_side("home ") && has_side("away ") && column.words.ends_with(" " + mention.text) &&
      column.is_text())
    return true;
  // A model is not its year.
  if (column.meaning.is_year && mention.text == "model") return true;
  // A term is neither its start nor its end.
  const auto is_its_start = [&](const ColumnFacts& other) { return other.words == mention.text + " start"; };
  if (column.is_number() == (column.least >= 1000) && column.words == mention.text + " end" &&
      std::ranges::any_of(table.columns, is_its_start))
    return true;
  // Only "goods" are products.
  if (!match.literal && first == "good") return true;
  // "Five times" is a count.
  if (!match.literal && last == "times" && column.is(Role::measure)) return true;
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
  const bool counts = is_a(first, Cue::count) && lattice.word(match.begin + 1) == "of" &&
                      !column.words.contains(" of ") &&
                      (match.end <= match.begin + 2 ? first != "numbers" : mention.plural) && match.cost > 0;
  return column.is_id() && (mention.verb || counts);
}

// Words that name a column by what it holds: "country" for one of countries, "best seller" for one of products.
void link_by_content(Lattice& lattice, const ColumnFacts& column) {
  const bool holds_goods =
      column.is_text() && !column.is_id() && (column.head() == "product" || column.head() == "item");
  // A column that is called "country" holds no cities.
  const auto may_be = [&](const std::string& place) {
    if (place == "city" || place == "town") return column.has_word(place);
    return place == "location" || column.has_word(place) || !column.has_word_of(Cue::place) ||
           column.has_word("location") || column.has_word("region");
  };
  for (std::size_t at = 0; (holds_goods || column.holds_places) && at < lattice.tokens.size(); ++at) {
    const std::string& lemma = lattice.tokens[at].lemma;
    const bool sells =
        holds_goods && lemma == "seller" && is_a(lattice.word(at - 1), {Cue::best, Cue::top, Cue::worst, Cue::highest});
    if (sells || (column.holds_places && is_a(lemma, Cue::place) && lemma != "place" && may_be(lemma))) {
      lattice.mentions.push_back(thing(lattice, {at, at + 1, sells ? 2 : 5}, column_expr(column.id)));
    }
  }
}

}  // namespace

void link_column(Lattice& lattice, const Matcher& matcher, const TableFacts& table, const ColumnFacts& column) {
  for (const Match& match : matcher.matches(column.names, table.names)) {
    Mention mention = thing(lattice, match, column_expr(column.id));
    mention.plural = mention.plural && !column.words.contains(lattice.word(match.end - 1));
    // "Who approves" points at the approver.
    mention.verb = mention.verb || (column.names_doer() && !match.literal && match.end == match.begin + 1 &&
                                    lattice.word(match.begin - 1) == "who");
    // So does "took office" at its date.
    mention.verb = mention.verb || (column.is_time() && match.end > match.begin + 1 &&
                                    base::is_one_of(lattice.word(match.begin), {"took", "left", "entered", "laid"}));
    if (is_false_friend(lattice, match, mention, table, column)) continue;
    // "Order" is no more the order's date or status than it is the order.
    const bool names_rows = std::ranges::any_of(table.names, [&](const Name& name) { return name.has(mention.text); });
    if (names_rows && match.cost > 0 && !column.is_id() && !column.has_word("name")) mention.cost += 2;
    lattice.mentions.push_back(mention);
    // "Soil types" and "satisfaction score" say what the column is, in a word that its header lacks.
    if (match.end == lattice.tokens.size() || mention.verb || !classifies(lattice.tokens[match.end].lemma, column))
      continue;
    mention.plural = mention.plural || lattice.tokens[match.end].lemma != lattice.word(match.end);
    if (lattice.tokens[match.end].lemma == "id") mention.text += " id";
    mention.cost += 1;
    ++mention.end;
    lattice.mentions.push_back(std::move(mention));
  }
  // "Shipmode".
  const std::string glued = base::replace_all(column.words, " ", "");
  for (std::size_t at = 0; column.words.contains(' ') && at < lattice.tokens.size(); ++at) {
    if (lattice.word(at).size() > 5 && lattice.word(at) == glued && !lattice.covers(at))
      lattice.mentions.push_back(thing(lattice, {at, at + 1, 1}, column_expr(column.id)));
  }
  if (column.is(Role::flag)) link_denials(lattice, column);
  link_by_content(lattice, column);
}

}  // namespace sleuth::plan
