// The steps of `link`. Each `link_` adds one kind of mention to the lattice.
#pragma once

#include <stop_token>

#include "plan/know/catalog.hpp"
#include "plan/link/matcher.hpp"
#include "plan/link/mention.hpp"

namespace sleuth::plan {

void link_cues(Lattice& lattice);
void link_numbers(Lattice& lattice);
void link_times(Lattice& lattice);
/// Columns, tables, and the adjectives that rank by a column.
void link_names(Lattice& lattice, const Catalog& catalog);
/// Its parts.
void link_column(Lattice& lattice, const Matcher& matcher, const TableFacts& table, const ColumnFacts& column);
/// Whether words that resemble a column's name mean something else.
[[nodiscard]] bool is_false_friend(const Lattice& lattice, const Match& match, const Mention& mention,
                                   const TableFacts& table, const ColumnFacts& column);
void link_landmarks(Lattice& lattice, const Catalog& catalog, const TableFacts& table);
void link_churn(Lattice& lattice, const TableFacts& table);
void link_advertising_ratios(Lattice& lattice, const TableFacts& table);
/// The mention of `expr` by the words of a match.
[[nodiscard]] Mention thing(const Lattice& lattice, const Match& match, Expr expr);

void link_states(Lattice& lattice, const Catalog& catalog);
void link_asides(Lattice& lattice, const Catalog& catalog);
/// Values that the statistics list.
void link_values(Lattice& lattice, const Catalog& catalog);
/// Values of the other columns, for tokens that nothing else explains. Costs a scan if there are such tokens.
void link_unlisted_values(Lattice& lattice, const Catalog& catalog, const std::stop_token& stop);
/// The "shipped" of "shipped by air", where air is a ship mode, and the "bikes" of "electric bikes", where that is a
/// bike type. Only for unexplained tokens.
void link_introductions(Lattice& lattice, const Catalog& catalog);
/// "At Costco", in a statement whose descriptions have the name among other words. Only for unexplained tokens.
void link_merchants(Lattice& lattice, const Catalog& catalog);
/// Respells each unexplained non-word that has one nearest known word. Returns whether any was.
bool correct_spelling(Lattice& lattice, const Catalog& catalog);

void drop_weak_mentions(Lattice& lattice);
void price_cues(Lattice& lattice);
void settle_rivals(Lattice& lattice, const Catalog& catalog);

}  // namespace sleuth::plan
