// Tables, general nouns for rows, and the adjectives that rank by a column.
#include <algorithm>

#include "base/names.hpp"
#include "card/inflect.hpp"
#include "plan/link/linkers.hpp"

namespace sleuth::plan {
namespace {

// A table that only pairs trains with stations may be called train_station, but "train stations" are stations.
std::size_t table_meant(const Catalog& catalog, std::size_t index, const std::string& head) {
  const TableFacts& pairs = catalog.table(index);
  if (pairs.columns.size() != 2 || !std::ranges::all_of(pairs.columns, &ColumnFacts::is_id)) return index;
  for (std::size_t other = 0; other < catalog.tables().size(); ++other) {
    if (catalog.table(other).noun == head && catalog.paths().reaches(index, other)) return other;
  }
  return index;
}

bool is_log(const TableFacts& table) {
  return is_a(card::singular(card::name_words(table.source->name).back()), Cue::diary);
}

void link_table(Lattice& lattice, const Matcher& matcher, const Catalog& catalog, std::size_t index) {
  const TableFacts& table = catalog.table(index);
  for (const Match& match : matcher.matches(table.names)) {
    const std::string& head = lattice.tokens[match.end - 1].lemma;
    if (match.begin == 0 && !match.literal && is_a(lattice.word(0), Cue::list)) continue;
    if (!match.literal && base::is_one_of(head, {"value", "amount", "total", "worth", "left"})) continue;
    // "Members who take part in" are members, though a table of pairs be called that.
    if (match.end > match.begin + 1 && is_a(head, {Cue::verb, Cue::in})) continue;
    if ((match.partial || (!match.literal && match.end > match.begin + 1)) &&
        card::is_past(lattice.word(match.end - 1)))
      continue;
    // "Plants in the category" and "plants of type" are no plant categories or types.
    const Token& first = lattice.tokens[match.begin];
    if (match.end > match.begin + 2 &&
        (lattice.word(match.begin + 1) == "in" || (lattice.word(match.begin + 1) == "of" && first.text != first.lemma)))
      continue;
    // The rows of a van log are no vans, and a table of germination has no more germinated than its column says.
    const ColumnFacts* namesake = table.called(lattice.phrase(match.begin, match.end));
    if (namesake != nullptr && (match.literal ? !namesake->unique && namesake->is(Role::category) && is_log(table)
                                              : namesake->is(Role::measure)))
      continue;
    const auto counts_heads = [](const ColumnFacts& column) { return column.has_word_of(Cue::headcount); };
    if (is_a(head, Cue::headcount) && table.find(counts_heads) != nullptr) continue;
    // A table of customers' addresses is named for its pairs, where addresses have a table of their own.
    const bool names_owner =
        table.owner && head != "line" && (match.end == match.begin + 1 || !catalog.paths().target(*table.owner));
    // "Spending" is what expenses came to, and "takings" what sales did.
    const bool is_mass = head == "spending" && table.main_measure;
    if (!is_mass && (match.literal || head == "sale" || !is_a(head, Cue::takings))) {
      lattice.mentions.push_back(thing(
          lattice, match, names_owner ? column_expr(*table.owner) : rows_expr(table_meant(catalog, index, head))));
    }
    // "Donations" are also what was donated.
    if (!table.main_measure || !is_a(head, Cue::money) ||
        (!match.literal && catalog[*table.main_measure].has_word_of(Cue::goal)))
      continue;
    lattice.mentions.push_back(thing(lattice, match, column_expr(*table.main_measure)));
    ++lattice.mentions.back().cost;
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
      const auto is_called_so = [&](const TableFacts& table) {
        return !table.names.empty() && table.names.front().has(noun) && table.noun != "row";
      };
      const auto is_of_money = [](const TableFacts& table) {
        return table.price && !table.times.empty() && !table.holds_people;
      };
      const bool is_event = (is_a(noun, Cue::undertaking) && std::ranges::any_of(catalog.tables(), is_called_so)) ||
                            (is_a(noun, Cue::dealing) && std::ranges::all_of(catalog.tables(), is_of_money));
      if (is_event && !lattice.covers(at) && catalog.tables().size() == 1)
        lattice.mentions.push_back(thing(lattice, {at, end, 3}, make(Op::some_rows)));
      // "The record attendance" and "the record for goals" are the highest.
      const bool is_best = lattice.word(at) == "record" && lattice.word(at - 1) == "the" &&
                           at + 1 < lattice.tokens.size() &&
                           (lattice.word(at + 1) == "for" || !is_grammatical(lattice.word(at + 1)));
      if (is_a(noun, Cue::records) && (!taken || is_plain || end > at + 1) && noun != "time" && !is_best) {
        lattice.mentions.push_back(thing(lattice, {at, end, is_plain ? 0 : 2}, make(Op::some_rows)));
      }
      for (const TableFacts& table : catalog.tables()) {
        const auto is_party = [](const ColumnFacts& column) { return is_a(column.head(), Cue::people); };
        const ColumnFacts* party = !taken && noun == "person" && !table.holds_people ? table.sole(is_party) : nullptr;
        if (party != nullptr && !party->is(Role::measure) && !party->is(Role::flag) &&
            !party->has_word_of(Cue::sorting))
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

// Where bakers have a table, "the names of bakers" are not the bakeries' names.
void drop_other_forms(Lattice& lattice, const Catalog& catalog) {
  std::erase_if(lattice.mentions, [&](const Mention& mention) {
    const ColumnFacts* column =
        mention.kind == Mention::Kind::thing && !mention.literal ? catalog.column(mention.expr) : nullptr;
    if (column == nullptr || !column->has_word("name") || mention.end == mention.begin + 1) return false;
    return std::ranges::any_of(catalog.tables(), [&](const TableFacts& table) {
      return &table != &catalog.table(column->id.table) && mention.text.ends_with(" " + table.noun) &&
             !column->has_word(table.noun);
    });
  });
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
        // The date of an event, such as when it was automated, does not tell a thing's age.
        const bool tells_age = (column.has_word_of({Cue::main_date, Cue::event_date}) &&
                                (!table.holds_people || column.has_word("birth"))) ||
                               !adjective.scales.front().noun.starts_with("age");
        const bool is_its_date = scale.noun == "date" && tells_age && std::ranges::contains(table.times, column.id);
        const bool is_other_end = scale.descending && column.words.starts_with("min ");
        const bool fits = scale.noun != "date" && !is_other_end && (column.is(Role::measure) || column.is_time());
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
      // Who has been there the longest is not told by any length.
      const bool is_tenure =
          lattice.word(at).starts_with("long") && std::ranges::contains(lattice.tokens, "been", &Token::text);
      // Nor is the highest ranked the tallest.
      const bool is_adverb =
          is_a(lattice.word(at), {Cue::highest, Cue::lowest, Cue::higher}) && lattice.word(end).starts_with("rank");
      // Nor the longest to pay by any one column.
      const bool is_wait = lattice.word(at).starts_with("long") && lattice.word(end) == "to" &&
                           !lattice.word(end + 1).starts_with("short") && lattice.word(end + 1) != "the";
      if (const auto found = adjective(lattice.phrase(at, end)); found && !is_tenure && !is_adverb && !is_wait) {
        link_adjective(lattice, catalog, {.begin = at, .end = end}, *found);
      }
    }
  }
}

}  // namespace

Mention thing(const Lattice& lattice, const Match& match, Expr expr) {
  const Token& last = lattice.tokens[match.end - 1];
  const bool earns = is_a(lattice.phrase(match.begin, match.end), Cue::earning);
  const bool is_phrasal = last.text == "up" && card::is_past(lattice.word(match.end - 2));
  const bool verb = earns || is_phrasal || card::is_past(last.text) || is_a(last.text, {Cue::deed, Cue::verb});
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
          .verb = verb && !is_named &&
                  (!match.literal || is_phrasal || card::is_past(last.text) || lattice.word(match.end) == "us")};
}

void link_names(Lattice& lattice, const Catalog& catalog) {
  const Matcher matcher(lattice);
  for (std::size_t index = 0; index < catalog.tables().size(); ++index) link_table(lattice, matcher, catalog, index);
  for (const TableFacts& table : catalog.tables()) {
    link_landmarks(lattice, catalog, table);
    link_churn(lattice, table);
    link_advertising_ratios(lattice, table);
    for (const ColumnFacts& column : table.columns) link_column(lattice, matcher, table, column);
  }
  drop_other_forms(lattice, catalog);
  link_general_nouns(lattice, catalog);
  link_adjectives(lattice, catalog);
}

}  // namespace sleuth::plan
