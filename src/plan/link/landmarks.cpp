// Words for what a table has under no header of its own: its rows' names, its takings, its churn.
#include <algorithm>

#include "card/inflect.hpp"
#include "plan/link/linkers.hpp"

namespace sleuth::plan {
namespace {

// Order lines with a quantity and a price, and nothing else in money or off the price, took their product. Jobs with
// just a fee took that.
Expr implied_takings(const TableFacts& table) {
  if (table.times.empty() || !table.label.empty()) return nullptr;
  const auto may_multiply = [](const ColumnFacts& column) {
    return column.is(Role::measure) &&
           (column.is_money || column.has_word_of(Cue::stocked) || column.has_word("discount"));
  };
  const ColumnFacts* fee = table.sole(may_multiply);
  if (fee != nullptr && is_a(fee->words, Cue::asking_price) && !is_a(table.noun, Cue::spending) &&
      (fee->meaning.additivity == Additivity::adds || (table.key && table.count(Role::measure) == 1)))
    return column_expr(fee->id);
  Exprs factors(2);
  for (const ColumnFacts& column : table.columns) {
    const bool is_price = column.is_money && column.has_word("price");
    const bool is_quantity = column.is(Role::measure) && (column.head() == "quantity" || column.words == "units");
    if (!is_price && !is_quantity && !column.is_money && !column.has_word("discount")) continue;
    if ((!is_price && !is_quantity) || factors[is_price ? 1 : 0]) return nullptr;
    factors[is_price ? 1 : 0] = column_expr(column.id);
  }
  return factors[0] && factors[1] ? make(Op::multiply, factors) : nullptr;
}

// Where each row is one order, that is its value too.
void link_implied_takings(Lattice& lattice, const TableFacts& table) {
  const Expr product = implied_takings(table);
  if (!product) return;
  const bool has_lines = table.owner || table.find([](const ColumnFacts& column) {
    return column.is(Role::reference) && is_a(column.head(), Cue::itemised);
  }) != nullptr;
  for (std::size_t at = 0; at < lattice.tokens.size(); ++at) {
    const bool is_value = lattice.word(at) == "value" || lattice.word(at) == "worth";
    const bool is_of_row = is_value && lattice.word(at - 1) == last_word(table.noun);
    // The sales of a table of jobs may be its rows.
    const bool is_takings =
        is_a(lattice.tokens[at].lemma, Cue::takings) && (product->op != Op::column || !lattice.covers(at));
    if (is_value ? !has_lines : is_takings) {
      lattice.mentions.push_back(
          thing(lattice, {.begin = is_of_row ? at - 1 : at, .end = at + 1, .cost = 2, .literal = false}, product));
    }
  }
}

}  // namespace

// "Name" is both parts of a name in two columns, "first and last name" each, and takings of any name are a main measure
// that is just "total".
void link_landmarks(Lattice& lattice, const Catalog& catalog, const TableFacts& table) {
  const bool has_plain_total =
      table.main_measure && !is_a(table.noun, Cue::spending) &&
      (std::ranges::all_of(catalog[*table.main_measure].names.front().words, &NameWord::omissible) ||
       is_a(catalog[*table.main_measure].words, Cue::plain_takings));
  const bool takes_money = table.main_measure && !is_a(table.noun, Cue::spending) &&
                           !catalog[*table.main_measure].has_word_of(Cue::spending) &&
                           catalog[*table.main_measure].least >= 0;
  link_implied_takings(lattice, table);
  for (std::size_t at = 0; at < lattice.tokens.size(); ++at) {
    const std::string& lemma = lattice.tokens[at].lemma;
    if (table.label.size() == 2 && lemma == "name")
      lattice.mentions.push_back(thing(lattice, {at, at + 1, 1}, column_expr(table.label.front())));
    if (table.label.size() == 2 && lemma == "full" && card::singular(lattice.word(at + 1)) == "name") {
      lattice.mentions.push_back(thing(lattice, {at, at + 2}, column_expr(table.label.front())));
      lattice.mentions.back().text = "name";
    }
    // The column "castle" of a table of castles holds their names.
    if (table.label.size() == 1 && lemma == "name" && catalog[table.label.front()].words == table.noun)
      lattice.mentions.push_back(thing(lattice, {at, at + 1, 1}, column_expr(table.label.front())));
    if (table.label.size() == 2 && lemma == "first" && lattice.word(at + 1) == "and" && lattice.word(at + 2) == "last")
      lattice.mentions.push_back(thing(lattice, {at, at + 1}, column_expr(table.label.front())));

    for (std::size_t end = at + 1; takes_money && end <= std::min(at + 2, lattice.tokens.size()); ++end) {
      const bool asks_sum = is_a(lattice.word(end), {Cue::most, Cue::least, Cue::more}) ||
                            is_a(lattice.word(end + 1), {Cue::most, Cue::least}) ||
                            (lattice.word(at - 1) == "we" && lattice.word(at - 2) == "did");
      if (!asks_sum || !is_a(lattice.phrase(at, end), Cue::earning)) continue;
      lattice.mentions.push_back(
          thing(lattice, {.begin = at, .end = end, .cost = 4, .literal = false}, column_expr(*table.main_measure)));
      lattice.mentions.back().verb = true;
    }
    if (has_plain_total && is_a(lemma, Cue::takings)) {
      lattice.mentions.push_back(
          thing(lattice, {.begin = at, .end = at + 1, .cost = 4, .literal = false}, column_expr(*table.main_measure)));
    }
  }
}

// These have one definition each, so they need no column of their own.
void link_advertising_ratios(Lattice& lattice, const TableFacts& table) {
  const auto total_of = [&](std::initializer_list<std::string_view> heads) {
    const auto is_it = [&](const ColumnFacts& column) {
      return column.is(Role::measure) && std::ranges::contains(heads, column.head());
    };
    const ColumnFacts* column = table.sole(is_it);
    return column != nullptr ? make(Op::sum, {column_expr(column->id)}) : nullptr;
  };
  for (const auto& [begin, end] : lattice.spans(4)) {
    const Cues cues = cues_of(lattice.phrase(begin, end));
    if (!cues.has({Cue::click_rate, Cue::ad_return})) continue;
    const bool clicks = cues.has(Cue::click_rate);
    const Exprs sides = clicks ? Exprs{total_of({"click"}), total_of({"impression"})}
                               : Exprs{total_of({"revenue"}), total_of({"spend", "spent"})};
    const auto holds_it = [&](const ColumnFacts& column) {
      return is_a(column.words, cues.among({Cue::click_rate, Cue::ad_return}));
    };
    if (!sides[0] || !sides[1] || table.find(holds_it) != nullptr) continue;
    const Expr ratio = make({.op = Op::divide, .args = sides, .text = clicks ? "fraction" : ""});
    lattice.mentions.push_back(thing(lattice, {begin, end, 1}, ratio));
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

}  // namespace sleuth::plan
