// Columns, tables, general nouns for rows, and the adjectives that rank by a column.
#include <algorithm>

#include "plan/link/linkers.hpp"
#include "plan/link/matcher.hpp"
#include "plan/words/inflect.hpp"

namespace sleuth::plan {
namespace {

using Kind = Mention::Kind;

Mention thing(const Lattice& lattice, const Match& match, Expr expr) {
  const Token& last = lattice.tokens[match.end - 1];
  const bool verb = is_past(last.text) || is_a(last.text, {Cue::deed, Cue::verb});
  const bool plural = std::ranges::any_of(std::span(lattice.tokens).subspan(match.begin, match.end - match.begin),
                                          [](const Token& token) { return token.text != token.lemma; });
  return {.kind = Kind::thing,
          .begin = match.begin,
          .end = match.end,
          .cost = match.cost,
          .expr = std::move(expr),
          .text = lattice.lemmas(match.begin, match.end),
          .plural = plural,
          .verb = verb && (!match.literal || is_past(last.text))};
}

// "unpaid" and "inactive" deny a flag.
void link_denials(Lattice& lattice, const ColumnFacts& flag) {
  for (std::size_t at = 0; at < lattice.tokens.size(); ++at) {
    for (const std::string_view prefix : {"un", "in", "non", "dis"}) {
      const std::string_view word = lattice.word(at);
      if (!word.starts_with(prefix) || word.size() < prefix.size() + 4) continue;
      for (const Match& match : Matcher(word.substr(prefix.size())).matches(flag.names)) {
        lattice.mentions.push_back({.kind = Kind::condition, .begin = at, .end = at + 1, .cost = match.cost + 1,
                                    .expr = negated(make(Op::yes, {column_expr(flag.id)}))});
      }
    }
  }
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
    lattice.mentions.push_back(std::move(mention));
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
  // "sale_date" tells that the rows are sales.
  if (table.times.size() != 1 || table.noun != "row" || table.owner) return;
  const ColumnFacts& date = catalog[table.times.front()];
  for (std::size_t at = 0; at < lattice.tokens.size(); ++at) {
    if (lattice.tokens[at].lemma == date.head() && date.has_word("date") && date.head() != "date") {
      lattice.mentions.push_back(thing(lattice, {at, at + 1, 3}, rows_expr(index)));
    }
  }
}

// General nouns for rows count only where no column or table could be meant.
void link_general_nouns(Lattice& lattice, const Catalog& catalog) {
  const std::size_t linked = lattice.mentions.size();
  for (std::size_t at = 0; at < lattice.tokens.size(); ++at) {
    const bool taken = std::ranges::any_of(std::span(lattice.mentions).first(linked), [&](const Mention& mention) {
      return mention.kind == Kind::thing && mention.begin == at && mention.end == at + 1 && mention.cost <= 4;
    });
    for (std::size_t end = at + 1; end <= std::min(at + 2, lattice.tokens.size()); ++end) {
      const std::string noun = lattice.lemmas(at, end);
      const bool is_plain = noun == "row" || noun == "record";
      if (is_a(noun, Cue::records) && (!taken || is_plain || end > at + 1) && noun != "time") {
        lattice.mentions.push_back(thing(lattice, {at, end, is_plain ? 0 : 2}, make(Op::some_rows)));
      }
      for (std::size_t table = 0; !taken && is_a(noun, Cue::people) && table < catalog.tables().size(); ++table) {
        const TableFacts& facts = catalog.table(table);
        if (!facts.holds_people || (facts.noun != "row" && noun != "person" && noun != "individual")) continue;
        lattice.mentions.push_back(thing(lattice, {at, end, 2}, named(rows_expr(table), noun)));
      }
    }
  }
}

void link_adjective(Lattice& lattice, const Catalog& catalog, Mention mention, const Adjective& adjective) {
  mention.kind = Kind::degree;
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
        if (!is_its_date && !std::ranges::any_of(matches, [&](const Match& one) { return one.end - one.begin == words; })) continue;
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
