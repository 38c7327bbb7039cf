// Settles what can be settled among mentions of the same words, before the grammar sees them.
#include <algorithm>
#include <set>
#include <tuple>

#include "plan/link/linkers.hpp"

namespace sleuth::plan {
namespace {

// A table that is called so beats one that merely could be, and so does a column in its own table.
bool beats_neighbour(const Mention& best, const Mention& other) {
  if (best.kind != Mention::Kind::thing || best.expr->op != other.expr->op || other.cost <= best.cost) return false;
  if (best.expr->op != Op::column) return best.expr->op == Op::rows && best.literal;

  const bool is_clear = best.cost == 0 || (best.literal && best.cost <= 2 && !other.literal);
  return is_clear && best.expr->column.table == other.expr->column.table;
}

// A weak match is no rival to a good one for the same words, and bounding the rivals bounds the search.
bool is_outdone(const Mention& mention, std::span<const Mention> better) {
  constexpr int margin = 4;
  constexpr std::size_t most_kept = 12;
  if (better.empty() || mention.kind == Mention::Kind::cue) return false;
  const Mention& best = better.front();
  const bool names_column = best.kind == Mention::Kind::thing && best.cost == 0 && best.expr->op == Op::column;
  const bool is_guess = names_column && mention.cost >= (mention.expr->op == Op::rows ? 3 : 4);
  const auto outdoes = [&](const Mention& other) {
    return mention.expr && (same(other.expr, mention.expr) || beats_neighbour(other, mention));
  };
  return is_guess || mention.cost > best.cost + margin || better.size() == most_kept ||
         std::ranges::any_of(better, outdoes);
}

// With a table of customers at hand, "customers" are its rows, and not a column that refers to them.
bool table_displaces(std::size_t table, const Mention& other, const Catalog& catalog) {
  const ColumnFacts* column = catalog.column(other.expr);
  if (column == nullptr) return other.expr->op == Op::rows && other.cost > 0;
  const auto target = catalog.paths().target(column->id);
  if ((target && target->table == table) || catalog.table(table).key == column->id) return true;
  if (column->is_money || (column->is_time() && other.verb)) return false;
  return other.cost > 0 || (column->is_number() && column->id.table != table && !column->words.ends_with('s'));
}

bool displaces(const Mention& best, const Mention& other, const Catalog& catalog) {
  if (best.begin != other.begin || best.end != other.end || !best.names_data() || !other.names_data()) return false;
  if (best.kind == other.kind)
    return best.expr->op == Op::rows && best.cost == 0 && table_displaces(best.expr->column.table, other, catalog);
  // A value as it stands beats a column by a synonym, and a column beats part of a value.
  const int lead = other.kind == Mention::Kind::thing ? 3 : other.cost >= 5 ? 1 : 2;
  return other.cost >= 3 && other.cost >= best.cost + lead;
}

// "Paid in March" is about the date of payment, though Paid is a status too.
void favour_dates(Lattice& lattice, const Catalog& catalog) {
  for (Mention& value : lattice.mentions) {
    const auto is_date = [&](const Mention& other) {
      return other.kind == Mention::Kind::thing && other.begin == value.begin && other.end == value.end &&
             catalog.is_time(other.expr);
    };
    const auto is_time_after = [&](const Mention& other) {
      const bool is_timely = other.kind == Mention::Kind::moment || (other.expr && other.expr->op == Op::period);
      return is_timely && other.begin >= value.end && other.begin <= value.end + 2;
    };
    if (value.kind == Mention::Kind::condition && lattice.any(is_date) && lattice.any(is_time_after)) value.cost += 5;
  }
}

// "How much did we sell" is in money; "how many" would be in units.
void favour_money(Lattice& lattice, const Catalog& catalog) {
  const auto asks = [&](const Mention& cue) {
    return cue.cue == Cue::how_much && is_a(lattice.word(cue.end), {Cue::did, Cue::has});
  };
  if (!lattice.any(asks)) return;
  for (Mention& mention : lattice.mentions) {
    const ColumnFacts* column = mention.verb ? catalog.column(mention.expr) : nullptr;
    if (column != nullptr && is_a(mention.text, Cue::trade) && !column->is_money) mention.cost += 3;
  }
}

// "Sales" are money before they are rows, unless the question counts, lists or ranks them.
void favour_takings(Lattice& lattice, const Catalog& catalog) {
  for (Mention& rows : lattice.mentions) {
    if (rows.kind != Mention::Kind::thing || !rows.plural || !is_a(rows.text, Cue::takings)) continue;
    if (rows.expr->op != Op::rows && (catalog.column(rows.expr) == nullptr || !catalog.column(rows.expr)->is_id()))
      continue;
    const auto is_money = [&](const Mention& other) {
      return other.begin == rows.begin && other.end == rows.end && catalog.column(other.expr) != nullptr &&
             catalog.column(other.expr)->is_money;
    };
    const auto wants_rows = [&](const Mention& other) {
      const bool compares = Cues{Cue::greater, Cue::less, Cue::with, Cue::that, Cue::is, Cue::has}.has(other.cue) &&
                            other.begin >= rows.end;
      const bool is_near = other.end <= rows.begin && other.end + 2 >= rows.begin;
      return compares || Cues{Cue::count, Cue::list, Cue::all, Cue::which}.has(other.cue) ||
             (is_near && other.kind == Mention::Kind::number && other.number < 1000 &&
              lattice.word(rows.begin - 1) != "by");
    };
    if (lattice.any(is_money) && !lattice.any(wants_rows)) rows.cost += 4;
  }
}

// A column's own name is worth the join that reaches it, against a synonym of a nearer column.
void favour_own_names(Lattice& lattice) {
  const auto is_column = [](const Mention& mention) {
    return mention.kind == Mention::Kind::thing && mention.expr->op == Op::column;
  };
  for (Mention& mention : lattice.mentions) {
    const auto is_named_there = [&](const Mention& other) {
      return is_column(other) && other.cost == 0 && other.begin == mention.begin && other.end == mention.end;
    };
    if (is_column(mention) && !mention.literal && mention.cost >= 3 && lattice.any(is_named_there)) ++mention.cost;
  }
}

// The "segment" is the customer segment, before it is the category by a synonym.
void favour_last_words(Lattice& lattice, const Catalog& catalog) {
  const std::vector<Mention> all = lattice.mentions;
  std::erase_if(lattice.mentions, [&](const Mention& guess) {
    const ColumnFacts* guessed =
        guess.literal || guess.kind != Mention::Kind::thing ? nullptr : catalog.column(guess.expr);
    return guessed != nullptr && guessed->is_text() && !is_a(guess.text, Cue::generic) &&
           std::ranges::any_of(all, [&](const Mention& own) {
             const ColumnFacts* column =
                 own.begin == guess.begin && own.end == guess.end ? catalog.column(own.expr) : nullptr;
             return column != nullptr && own.literal && column->is_text() && column->id.table == guessed->id.table &&
                    last_word(column->words) == own.text && own.cost <= guess.cost;
           });
  });
}

// A "plan status" is no name for the plan, where a column is called "status".
void drop_false_classifiers(Lattice& lattice, const Catalog& catalog) {
  const std::vector<Mention> all = lattice.mentions;
  std::erase_if(lattice.mentions, [&](const Mention& whole) {
    const ColumnFacts* column = whole.kind == Mention::Kind::thing ? catalog.column(whole.expr) : nullptr;
    const auto is_other = [&](const Mention& last) {
      const ColumnFacts* other = last.begin + 1 == whole.end ? catalog.column(last.expr) : nullptr;
      return other != nullptr && other->is(Role::category) && other->words == lattice.word(last.begin);
    };
    return column != nullptr && column->is(Role::category) && whole.end - whole.begin > 1 &&
           column->words == lattice.phrase(whole.begin, whole.end - 1) && std::ranges::any_of(all, is_other);
  });
}

// Where a column is called "number", "the number of the tram" is not its id.
void favour_numbers(Lattice& lattice) {
  const auto is_exact = [](const Mention& mention) {
    return mention.kind == Mention::Kind::thing && mention.text == "number" && mention.cost == 0;
  };
  if (!lattice.any(is_exact)) return;
  std::erase_if(lattice.mentions, [](const Mention& mention) {
    return mention.kind == Mention::Kind::thing && !mention.literal && mention.text.contains("number");
  });
}

// Where a question names some tables, a word that fits a column of one of them is not about the others.
void favour_named_tables(Lattice& lattice) {
  std::set<std::size_t> named;
  for (const Mention& mention : lattice.mentions) {
    if (mention.expr && mention.expr->op == Op::rows && mention.cost <= 1) named.insert(mention.expr->column.table);
  }
  // Nor is a part of a table's whole name another table.
  for (Mention& mention : lattice.mentions) {
    const auto holds_it = [&](const Mention& other) {
      return other.cost == 0 && other.expr && other.expr->op == Op::rows && other.begin <= mention.begin &&
             mention.end <= other.end && other.end - other.begin > mention.end - mention.begin;
    };
    if (mention.expr && mention.expr->op == Op::rows && lattice.any(holds_it)) mention.cost += 3;
  }
  // There, a header of several words that is given as it is written names no other column.
  for (Mention& mention : lattice.mentions) {
    const auto is_exact = [&](const Mention& other) {
      return other.begin == mention.begin && other.end == mention.end && other.cost == 0 &&
             other.kind == Mention::Kind::thing && other.expr->op == Op::column &&
             named.contains(other.expr->column.table);
    };
    if (mention.kind == Mention::Kind::thing && mention.cost > 0 && mention.end > mention.begin + 1 &&
        lattice.any(is_exact))
      mention.cost += 8;
  }
  for (Mention& mention : lattice.mentions) {
    if (named.empty() || !mention.expr || mention.expr->op == Op::rows) continue;
    const auto tables = tables_of({mention.expr});
    if (tables.size() == 1 && !named.contains(tables.front())) ++mention.cost;
  }
}

// In "the status codes and the orders for each code", that is the same code.
void favour_antecedents(Lattice& lattice) {
  const std::vector<Mention> all = lattice.mentions;
  std::erase_if(lattice.mentions, [&](const Mention& word) {
    const auto is_earlier = [&](const Mention& full) {
      return full.kind == Mention::Kind::thing && full.cost == 0 && full.expr->op == Op::column && full.plural &&
             full.end < word.begin && full.text.ends_with(" " + word.text);
    };
    const auto is_its_own = [&](const Mention& full) { return is_earlier(full) && same(full.expr, word.expr); };
    return word.kind == Mention::Kind::thing && word.cost > 0 && is_a(lattice.word(word.begin - 1), Cue::each) &&
           std::ranges::any_of(all, is_earlier) && std::ranges::none_of(all, is_its_own);
  });
}

// In a table of shifts, each of them early or late, "shifts" are rows, and "by shift" goes by that column.
void part_rows_from_kinds(Lattice& lattice, const Catalog& catalog) {
  const std::vector<Mention> all = lattice.mentions;
  const auto is_rows = [](const Mention& one) { return one.expr && one.expr->op == Op::rows && one.literal; };
  const auto is_kind = [&](const Mention& one, const Mention& rows) {
    const ColumnFacts* column = one.begin == rows.begin && one.end == rows.end ? catalog.column(one.expr) : nullptr;
    return column != nullptr && is_rows(rows) && one.literal && one.cost <= 1 && column->is(Role::category) &&
           column->id.table == rows.expr->column.table && column->distinct() <= 12 &&
           last_word(catalog.table(column->id.table).noun) == one.text;
  };
  std::erase_if(lattice.mentions, [&](const Mention& one) {
    const Cues before = cues_of(lattice.word(one.begin - 1));
    if (before.has({Cue::by, Cue::each, Cue::which}) && !one.plural)
      return std::ranges::any_of(all, [&](const Mention& kind) { return is_kind(kind, one); });
    return one.plural && lattice.word(one.begin - 1) == "many" &&
           std::ranges::any_of(all, [&](const Mention& rows) { return is_kind(one, rows); }) &&
           std::ranges::any_of(all, [&](const Mention& other) { return other.begin >= one.end && other.names_data(); });
  });
}

// "Male/female" are two sides, and no quotient unless the question says "ratio".
void read_slashed_values(Lattice& lattice) {
  if (lattice.any([](const Mention& one) { return one.cue == Cue::ratio; })) return;
  for (Mention& slash : lattice.mentions) {
    const auto has_twin = [&](const Mention& left) {
      return left.kind == Mention::Kind::condition && left.end == slash.begin && lattice.any([&](const Mention& right) {
        return right.kind == Mention::Kind::condition && right.begin == slash.end &&
               sole_column(right.expr) == sole_column(left.expr);
      });
    };
    if (slash.cue == Cue::divided && lattice.word(slash.begin) == "/" && lattice.any(has_twin)) slash.cue = Cue::and_;
  }
}

// "Office/team" is a pair, and not one for each of the other.
void drop_slashes(Lattice& lattice, const Catalog& catalog) {
  if (lattice.any([](const Mention& mention) { return mention.cue == Cue::chart; })) return;
  const auto is_pair = [&](const Mention& slash) {
    return slash.cue == Cue::per && lattice.word(slash.begin) == "/" && lattice.any([&](const Mention& other) {
      const ColumnFacts* column = other.end == slash.begin && !other.plural ? catalog.column(other.expr) : nullptr;
      return column != nullptr && other.cost == 0 && column->is_text();
    });
  };
  std::vector<Mention> kept;
  std::ranges::remove_copy_if(lattice.mentions, std::back_inserter(kept), is_pair);
  lattice.mentions = std::move(kept);
}

}  // namespace

void drop_weak_mentions(Lattice& lattice) {
  const auto slot = [](const Mention& mention) { return std::tuple(mention.begin, mention.end, mention.kind); };
  std::ranges::stable_sort(lattice.mentions, {},
                           [&](const Mention& mention) { return std::pair(slot(mention), mention.cost); });
  std::vector<Mention> kept;
  std::size_t first = 0;
  for (Mention& mention : lattice.mentions) {
    if (kept.empty() || slot(kept[first]) != slot(mention)) first = kept.size();
    if (!is_outdone(mention, std::span(kept).subspan(first))) kept.push_back(std::move(mention));
  }
  lattice.mentions = std::move(kept);
}

void settle_rivals(Lattice& lattice, const Catalog& catalog) {
  favour_dates(lattice, catalog);
  favour_money(lattice, catalog);
  part_rows_from_kinds(lattice, catalog);
  favour_antecedents(lattice);
  std::vector<Mention> kept;
  for (const Mention& mention : lattice.mentions) {
    if (!lattice.any([&](const Mention& best) { return displaces(best, mention, catalog); })) kept.push_back(mention);
  }
  lattice.mentions = std::move(kept);
  favour_takings(lattice, catalog);
  read_slashed_values(lattice);
  drop_slashes(lattice, catalog);
  favour_numbers(lattice);
  favour_last_words(lattice, catalog);
  drop_false_classifiers(lattice, catalog);
  favour_own_names(lattice);
  favour_named_tables(lattice);
}

}  // namespace sleuth::plan
