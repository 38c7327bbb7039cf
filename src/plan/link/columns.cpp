// The words that name a column.
#include <algorithm>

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
      // What is unsold is not who is no seller.
      if (card::is_past(opposite) && is_a(flag.head(), Cue::party)) continue;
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
    // Nor is "box size" the number of boxes.
    if (word == "size" && !is_plural && card::singular(first_word(column.words)) != first_word(column.words))
      return false;
    return is_a(word, Cue::magnitude) || (word == "rate" && column.has_word("percent"));
  }
  if (word == "name") return column.is_text() && !column.is_id();
  if (word == "number" || word == "id") return column.is_number() && !column.is_time();
  return is_a(word, Cue::sorting) && column.distinct() <= 25 && !column.names_individuals() && !column.is_time();
}

bool names_table(const Lattice& lattice, const Match& match) {
  return lattice.any([&](const Mention& other) {
    return other.begin == match.begin && other.end == match.end && other.cost == 0 && other.expr &&
           other.expr->op == Op::rows;
  });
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
                                    is_a(lattice.word(match.begin), Cue::office_verb));
    if (is_false_friend(lattice, match, mention, table, column)) continue;
    // "Order" is no more the order's date or status than it is the order.
    const bool names_rows = std::ranges::any_of(table.names, [&](const Name& name) { return name.has(mention.text); });
    if (names_rows && match.cost > 0 && !column.is_id() && !column.has_word("name")) mention.cost += 2;
    lattice.mentions.push_back(mention);
    // "Soil types" and "satisfaction score" say what the column is, in a word that its header lacks.
    const auto is_named_next = [&](const ColumnFacts& other) {
      return &other != &column && !other.is(Role::measure) && last_word(other.words) == lattice.word(match.end);
    };
    if (is_a(lattice.word(match.end), Cue::magnitude) && table.find(is_named_next) != nullptr) continue;
    if (match.end == lattice.tokens.size() || mention.verb || (!match.literal && names_table(lattice, match)) ||
        !classifies(lattice.tokens[match.end].lemma, column))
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
    if (lattice.word(at).size() > (card::is_english(glued) ? 5 : 2) && lattice.word(at) == glued && !lattice.covers(at))
      lattice.mentions.push_back(thing(lattice, {at, at + 1, 1}, column_expr(column.id)));
  }
  if (column.is(Role::flag)) link_denials(lattice, column);
  link_by_content(lattice, column);
}

}  // namespace sleuth::plan
